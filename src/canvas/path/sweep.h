/*
 * Fills any polygons, one line of pixels at a time. No crossing is ever computed and no topology is
 * kept from line to line, so rounding cannot break it.
 */
#ifndef VITR_CANVAS_PATH_SWEEP_H
#define VITR_CANVAS_PATH_SWEEP_H

#include "canvas/path/chains.h"
#include "canvas/path/sort.h"
#include "canvas/path/spans.h"

typedef struct vitr_sweep {
	vitr_chains chains;
	vitr_ranked *ranks; /* the four lists below, each with room for every chain */
	size_t rank_capacity;
	vitr_ranked *waiting; /* by their tops */
	vitr_ranked *active;  /* in the current line, from the left */
	vitr_ranked *slice;   /* in a slice of that line */
	vitr_ranked *spare;
	vitr_spans *spans;
	int inside_mask; /* a winding number with any of these bits is inside */
} vitr_sweep;

/* Failures are the mesh's. */
void vitr_sweep_fill(vitr_sweep *sweep, vitr_spans *spans, vitr_path_mesh *mesh,
		     const vitr_contours *contours, vitr_fill_rule rule);
void vitr_sweep_release(vitr_sweep *sweep);

#endif
