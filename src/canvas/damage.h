/* What changed between frames. */
#ifndef VITR_CANVAS_DAMAGE_H
#define VITR_CANVAS_DAMAGE_H

#include "canvas/frame.h"

enum { VITR_REMEMBERED_CHANGES = 16, VITR_MOST_AREAS = 256 };

/* Areas of the picture that do not overlap. */
typedef struct vitr_areas {
	vitr_area list[VITR_MOST_AREAS];
	unsigned count;
	bool crowded; /* there were too many to keep apart */
} vitr_areas;

/* The last few changes, in the picture's pixels, since a buffer may be some frames old. */
typedef struct vitr_damage_log {
	struct vitr_change {
		uint64_t revision;
		vitr_areas damage;
	} changes[VITR_REMEMBERED_CHANGES];
	unsigned next;
	uint64_t forgotten; /* the latest revision whose change is no longer here */
} vitr_damage_log;

/* Joins areas where they overlap, where that adds at most `free_pixels`, and to keep within `most`.
 */
void vitr_areas_add(vitr_areas *areas, vitr_area area, unsigned most, int free_pixels);

/* The same, as finely as is worth repainting. */
void vitr_damage_add(vitr_areas *damage, vitr_area area);

void vitr_frames_compare(const vitr_frame *before, const vitr_frame *after, vitr_areas *damage);

void vitr_damage_log_add(vitr_damage_log *history, uint64_t revision, const vitr_areas *damage);

/* What is out of date in a picture of `size` that holds revision `since`. */
vitr_areas vitr_damage_log_since(const vitr_damage_log *history, uint64_t since, vitr_size size);

#endif
