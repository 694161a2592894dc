/* The quick way to fill a convex polygon: a fan, with a fringe one pixel wide. */
#ifndef VITR_CANVAS_PATH_CONVEX_H
#define VITR_CANVAS_PATH_CONVEX_H

#include "canvas/path/contours.h"
#include "canvas/path/mesh.h"

/* False, with nothing drawn, if the polygon is not convex, or too thin or pointed for a fringe. */
bool vitr_convex_fill(vitr_path_mesh *mesh, const vitr_corner *corners,
		      const vitr_contour *contour);

/*
 * 1 if a closed contour turns once to the right and never to the left, -1 the other way round, and
 * otherwise 0. Also 0 if a turn's cosine is below `sharpest`, or if an edge would vanish when all
 * are moved inwards by `inset`.
 */
float vitr_convex_side(const vitr_corner *corners, size_t count, float sharpest, float inset);

#endif
