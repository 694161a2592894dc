/*
 * Polygons cut into chains that never go back up. Here y is the direction of the sweep and x runs
 * along a line of pixels; the two are swapped if the polygons are simpler that way.
 */
#ifndef VITR_CANVAS_PATH_CHAINS_H
#define VITR_CANVAS_PATH_CHAINS_H

#include "canvas/path/contours.h"
#include "canvas/path/ribbon.h"

typedef struct vitr_chain {
	const vitr_path_point *next, *last; /* the segment that ends at `next` is the current one */
	float top, bottom;
	int winding; /* 1 or -1 */

	/* What it does within the current line of pixels. */
	const vitr_path_point *entered; /* `next` at the top of the line */
	float left, right, entry, exit;
	vitr_edge_ramp ramp;
	bool simple; /* it crosses the whole line, and the ramp describes it well */
} vitr_chain;

typedef struct vitr_chains {
	vitr_path_point *points;
	vitr_chain *list;
	size_t point_capacity, count, capacity;
	bool swapped;
	vitr_path_box box;
} vitr_chains;

bool vitr_chains_build(vitr_chains *chains, const vitr_contours *contours, vitr_error *error);
void vitr_chains_release(vitr_chains *chains);

/* Call for each line that the chain touches, in order. */
void vitr_chain_cross_line(vitr_chain *chain, float line);

/* On the segment that ends at `end`, which is not level; held to its ends. */
static inline float vitr_segment_x(const vitr_path_point *end, float y)
{
	float fraction = vitr_held((y - end[-1].y) / (end->y - end[-1].y), 0, 1);
	return end[-1].x + (end->x - end[-1].x) * fraction;
}

#endif
