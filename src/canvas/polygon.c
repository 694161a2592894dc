#include "canvas/polygon.h"

enum { FLOATS = sizeof(vitr_polygon_corner) / sizeof(float) };

vitr_polygon_corner vitr_polygon_corner_unpack(const vitr_canvas_vertex *vertex)
{
	const float *p = vertex->plane_position;
	const uint8_t *color = vertex->color, *shape = vertex->shape;
	return (vitr_polygon_corner){ { p[0], p[1], p[2] },
				      { vertex->uv[0], vertex->uv[1] },
				      { color[0], color[1], color[2], color[3] },
				      { shape[0], shape[1], shape[2] } };
}

vitr_canvas_vertex vitr_polygon_corner_pack(const vitr_polygon_corner *corner)
{
	const float *p = corner->position, *color = corner->color, *shape = corner->shape;
	return (vitr_canvas_vertex){
		{ p[0], p[1], p[2] },
		{ (uint16_t)lrintf(corner->uv[0]), (uint16_t)lrintf(corner->uv[1]) },
		{ vitr_byte(color[0]), vitr_byte(color[1]), vitr_byte(color[2]),
		  vitr_byte(color[3]) },
		{ vitr_byte(shape[0]), vitr_byte(shape[1]), vitr_byte(shape[2]), 0 },
	};
}

static void append(vitr_polygon *polygon, const vitr_polygon_corner *corner)
{
	if (polygon && polygon->count < VITR_POLYGON_CORNERS)
		polygon->corners[polygon->count++] = *corner;
}

/* Always from the inside out, so that the two triangles on an edge get the very same point. */
static vitr_polygon_corner crossing(const vitr_polygon_corner *in, float in_side,
				    const vitr_polygon_corner *out, float out_side)
{
	float from[FLOATS], to[FLOATS], share = in_side / (in_side - out_side);
	share = share > 0 ? share : 0; /* it is NaN if a side overflowed */
	memcpy(from, in, sizeof(from));
	memcpy(to, out, sizeof(to));
	for (int i = 0; i < FLOATS; i++)
		from[i] += (to[i] - from[i]) * share;
	vitr_polygon_corner corner;
	memcpy(&corner, from, sizeof(corner));
	return corner;
}

void vitr_polygon_cut(vitr_polygon *polygon, const float line[3], vitr_polygon *outside)
{
	float sides[VITR_POLYGON_CORNERS];
	unsigned count = polygon->count, beyond = 0;
	for (unsigned i = 0; i < count; i++) {
		sides[i] = vitr_line_side(line, polygon->corners[i].position);
		beyond += sides[i] < 0;
	}
	if (outside)
		outside->count = 0;
	if (beyond == 0)
		return;

	vitr_polygon_corner corners[VITR_POLYGON_CORNERS];
	memcpy(corners, polygon->corners, count * sizeof(vitr_polygon_corner));
	polygon->count = 0;
	for (unsigned i = 0; i < count; i++) {
		unsigned next = i + 1 < count ? i + 1 : 0;
		if (sides[i] >= 0)
			append(polygon, &corners[i]);
		if (sides[i] <= 0)
			append(outside, &corners[i]);
		if ((sides[i] > 0 && sides[next] < 0) || (sides[i] < 0 && sides[next] > 0)) {
			unsigned in = sides[i] > 0 ? i : next, out = i + next - in;
			vitr_polygon_corner corner =
				crossing(&corners[in], sides[in], &corners[out], sides[out]);
			append(polygon, &corner);
			append(outside, &corner);
		}
	}
	if (polygon->count < 3)
		polygon->count = 0;
}
