/* The pictures of a folder, in turn. It keeps no list, so the folder may change at any time. */
#ifndef SCREEN_WIDGETS_ALBUM_H
#define SCREEN_WIDGETS_ALBUM_H

#include <limits.h>
#include <vitrine/error.h>

typedef struct vitr_album {
	const char *folder;
	bool shuffle;
	uint32_t round;		 /* seeds the shuffle */
	char name[NAME_MAX + 1]; /* the present one; empty before the first, or if there is none */
	size_t count;		 /* as of the last turn */
} vitr_album;

/* By its ending alone. */
bool vitr_names_picture(const char *path);

/* Moves to the next, by name with numbers in order, and after the last to the first. */
bool vitr_album_turn(vitr_album *album, vitr_error *error);

#endif
