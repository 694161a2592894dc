/*
 * Curves to straight lines. The corners lie a little outside the curve, by h^2 / 12 of its second
 * derivative for a step h, so the lines enclose the same area as the curve does. The first and last
 * step are shortened to h / sqrt(6), which lays those two lines along the tangents.
 */
#ifndef VITR_CANVAS_PATH_FLATTEN_H
#define VITR_CANVAS_PATH_FLATTEN_H

#include "canvas/path/tracer.h"

/* In pixels. A line strays by two thirds of this at its ends, and by one third at its middle. */
#define VITR_FLATNESS 0.15F
#define VITR_END_STEP 0.40824829F

typedef struct vitr_flattening {
	vitr_path_transform transform;
	float flatness;
	float half_width; /* of the stroke, whose outer edge must be as flat */
} vitr_flattening;

void vitr_flatten(vitr_tracer *tracer, const vitr_path_view *view, const vitr_flattening *how);

/* Corners needed for a curve whose second derivative, over the whole of it, is `bend`. */
static inline double vitr_flat_corners(double bend, double flatness)
{
	return ceil(sqrt(bend / (8 * flatness)) + 1 - 2 * VITR_END_STEP);
}

/* As a fraction of the curve. */
static inline double vitr_flat_step(int corners)
{
	return 1 / (corners - 1 + 2.0 * VITR_END_STEP);
}

#endif
