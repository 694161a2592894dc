/*
 * The quick way to stroke a line that cannot touch itself, such as a segment, an arc or a ring: one
 * strip along it, with two vertices a corner.
 */
#ifndef VITR_CANVAS_PATH_BAND_H
#define VITR_CANVAS_PATH_BAND_H

#include "canvas/path/mesh.h"
#include "canvas/path/pen.h"

/* False, with nothing drawn, if it does not suit. `circular` says that it is part of one circle. */
bool vitr_band_stroke(vitr_path_mesh *mesh, const vitr_nib *pen, const vitr_corner *corners,
		      const vitr_contour *contour, bool circular);

#endif
