/*
 * The quick way to stroke a line that never turns back along x, as a chart's does. Each column of
 * pixels meets such a stroke once, so its top and bottom say everything. However dense or noisy the
 * line, nothing overlaps, and the vertices depend on its width and not on its points.
 */
#ifndef VITR_CANVAS_PATH_GRAPH_H
#define VITR_CANVAS_PATH_GRAPH_H

#include "canvas/path/envelope.h"
#include "canvas/path/spans.h"

/* False, with nothing drawn, if it does not suit. Failures are the mesh's. */
bool vitr_graph_stroke(vitr_envelope *e, vitr_spans *spans, vitr_path_mesh *mesh,
		       const vitr_nib *pen, const vitr_corner *corners,
		       const vitr_contour *contour);

#endif
