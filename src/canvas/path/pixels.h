/* Exact coverage, for the parts of a line of pixels where edges are too close for a ramp each. */
#ifndef VITR_CANVAS_PATH_PIXELS_H
#define VITR_CANVAS_PATH_PIXELS_H

#include "canvas/path/spans.h"

/* Adds `amount` to the coverage of all that lies past an edge which runs between two positions. */
void vitr_pixels_add_edge(vitr_spans *spans, float from, float to, float amount);

/*
 * Draws the pixels from `first` to `last`, which hold all the edges added, to within `tolerance`.
 * `inside` is the state after them.
 */
void vitr_pixels_draw(vitr_spans *spans, int first, int last, bool inside, float tolerance);

#endif
