/*
 * Finds the commands that reach into an area, without reading them all. Things that are drawn in
 * turn mostly lie together, so it keeps the bounds of each stretch of the frame.
 */
#ifndef VITR_CANVAS_FINDER_H
#define VITR_CANVAS_FINDER_H

#include "canvas/frame.h"

enum { VITR_FINDER_STRETCHES = 256 };

/* It finds a group, and nothing within one. */
typedef struct vitr_finder {
	const vitr_frame *frame;
	unsigned shift; /* from a command's index to its stretch's */
	vitr_area stretches[VITR_FINDER_STRETCHES];
} vitr_finder;

/* It is good until the frame changes. */
void vitr_finder_make(vitr_finder *finder, const vitr_frame *frame);

/* The first from `index` on, or the frame's count. */
size_t vitr_finder_next(const vitr_finder *finder, size_t index, vitr_area area);

/* One past the last before `end`, or 0. */
size_t vitr_finder_back(const vitr_finder *finder, size_t end, vitr_area area);

#endif
