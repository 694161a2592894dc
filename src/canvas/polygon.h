/* Convex polygons of canvas vertices, in floats, for cutting. */
#ifndef VITR_CANVAS_POLYGON_H
#define VITR_CANVAS_POLYGON_H

#include "canvas/frame.h"

enum { VITR_POLYGON_CORNERS = 112 }; /* a triangle around the roundest clip, and then some */

typedef struct vitr_polygon_corner {
	float position[3], uv[2], color[4], shape[3];
} vitr_polygon_corner;

typedef struct vitr_polygon {
	unsigned count;
	vitr_polygon_corner corners[VITR_POLYGON_CORNERS];
} vitr_polygon;

/* line[0] x + line[1] y + line[2] w: positive on the inside. */
static inline float vitr_line_side(const float line[3], const float position[3])
{
	return line[0] * position[0] + line[1] * position[1] + line[2] * position[2];
}

vitr_polygon_corner vitr_polygon_corner_unpack(const vitr_canvas_vertex *vertex);
vitr_canvas_vertex vitr_polygon_corner_pack(const vitr_polygon_corner *corner);

/* Keeps the inside. `outside` may be NULL. Either may be left with no corners. */
void vitr_polygon_cut(vitr_polygon *polygon, const float line[3], vitr_polygon *outside);

#endif
