/* Rounded rectangles are most of a dashboard, so they go to triangles without being a path. */
#ifndef VITR_CANVAS_ROUNDED_H
#define VITR_CANVAS_ROUNDED_H

#include "canvas/path/tessellator.h"

enum { VITR_ROUNDED_STEPS = 32, VITR_ROUNDED_POINTS = 4 * (VITR_ROUNDED_STEPS + 1) };

typedef struct vitr_rounded {
	vitr_path_vertex vertices[2 * VITR_ROUNDED_POINTS];
	uint16_t indices[9 * VITR_ROUNDED_POINTS];
} vitr_rounded;

/*
 * In device pixels: a fill, or with `border` above zero a band inside the edge. Returns false, for
 * the general tessellator to take over, if it is very small or very large.
 */
bool vitr_rounded_make(vitr_rounded *storage, vitr_path_box box, float radius, float border,
		       vitr_path_batch *batch);

#endif
