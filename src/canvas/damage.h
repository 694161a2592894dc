/* What changed between frames. */
#ifndef VITR_CANVAS_DAMAGE_H
#define VITR_CANVAS_DAMAGE_H

#include "canvas/frame.h"

enum { VITR_REMEMBERED_CHANGES = 16 };

/* The last few changes, in the picture's pixels, since a buffer may be some frames old. */
typedef struct vitr_history {
	struct vitr_change {
		uint64_t revision;
		vitr_damage damage;
	} changes[VITR_REMEMBERED_CHANGES];
	unsigned next;
	uint64_t forgotten; /* the latest revision whose change is no longer here */
} vitr_history;

/* Joins areas where they overlap, where that costs little, and to keep within `most`. */
void vitr_damage_add(vitr_damage *damage, vitr_area area, unsigned most);

void vitr_frames_compare(const vitr_frame *before, const vitr_frame *after, vitr_damage *damage);

void vitr_history_add(vitr_history *history, uint64_t revision, const vitr_damage *damage);

/* What to repaint in a picture of `size` that holds revision `since`. */
vitr_damage vitr_history_since(const vitr_history *history, uint64_t since, vitr_size size);

#endif
