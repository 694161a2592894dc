/*
 * The picture, for any number of viewers. One is captured only when a viewer asks for it, and is
 * encoded once, on that viewer's thread. A slow viewer asks seldom, and so skips pictures.
 */
#ifndef REMOTE_VIEWFINDER_H
#define REMOTE_VIEWFINDER_H

#include <vitrine/capture.h>
#include <vitrine/support.h>

#include "remote/desk.h"

typedef enum vitr_film {
	VITR_FILM_BLANK,
	VITR_FILM_ASKED,    /* the output may be writing the pixels */
	VITR_FILM_EXPOSED,  /* the pixels are there, and no viewer has had them */
	VITR_FILM_ENCODING, /* a thread is reading them */
} vitr_film;

/* It must not move. */
typedef struct vitr_viewfinder {
	vitr_desk *desk;
	vitr_output *output;
	vitr_timer rest; /* frees everything once nobody has asked for a while */

	/* Under the desk's lock. */
	vitr_film film;
	vitr_captured picture;
	vitr_error fault;  /* in place of the picture */
	bool wanted_now;   /* of the one that is asked for */
	uint64_t captures; /* so far */
	unsigned viewers;  /* that are waiting */
	vitr_bytes jpeg;   /* the newest */
	uint32_t number;   /* of that */
} vitr_viewfinder;

/* On the loop's thread. */
void vitr_viewfinder_init(vitr_viewfinder *finder, vitr_desk *desk, vitr_output *output);
void vitr_viewfinder_release(vitr_viewfinder *finder);

/*
 * For other threads, which free `file->data`. That is NULL if there was none by `due_ns`.
 * The first gives a JPEG other than the one with that number, and the new one's number.
 */
bool vitr_viewfinder_next(vitr_viewfinder *finder, uint32_t *number, int64_t due_ns,
			  vitr_bytes *file, vitr_error *error);
bool vitr_viewfinder_snapshot(vitr_viewfinder *finder, int64_t due_ns, vitr_bytes *file,
			      vitr_error *error);

#endif
