/*
 * Gradients as vertex colours. Cut along the stops, and a radial one into sectors too, each piece
 * is one that the GPU interpolates in full precision, with no texture and no shader of its own.
 */
#ifndef VITR_CANVAS_GRADIENT_H
#define VITR_CANVAS_GRADIENT_H

#include "canvas/polygon.h"

enum { VITR_SECTORS = 64 };

typedef struct vitr_shading {
	const vitr_ramp *ramp;
	/* Lines that give the offset along a linear one; for a radial one, x and y in radii. */
	float across[3], down[3];
} vitr_shading;

typedef bool vitr_polygon_fn(void *user, vitr_polygon *polygon);

/* `to_user` is affine, and takes vertices to where the ramp was described. */
vitr_shading vitr_shading_make(const vitr_ramp *ramp, const vitr_transform *to_user);

/* Multiplies the pieces of `polygon`, which it uses up, by the gradient, and hands on each. */
bool vitr_shading_apply(const vitr_shading *shading, vitr_polygon *polygon, vitr_polygon_fn *next,
			void *user);

#endif
