#include "canvas/packing.h"

#include <endian.h>
#include <string.h>

static uint32_t uv_of(const vitr_canvas_vertex *vertex)
{
	return vertex->uv[0] | (uint32_t)vertex->uv[1] << 16;
}

/* Without the byte that the shader does not read. */
static uint32_t shape_of(const vitr_canvas_vertex *vertex)
{
	uint32_t shape;
	memcpy(&shape, vertex->shape, sizeof(shape));
	return le32toh(shape) & 0xffffff;
}

bool vitr_pack_cores(vitr_canvas_core *restrict cores, const vitr_canvas_vertex *restrict vertices,
		     size_t count)
{
	bool whole = true;
	for (size_t i = 0; i < count; i++) {
		const vitr_canvas_vertex *vertex = &vertices[i];
		uint32_t uv = uv_of(vertex), shape = shape_of(vertex);
		uint32_t bytes = htole32(uv ? uv : shape | (uint32_t)VITR_IS_SHAPE << 24);
		memcpy(cores[i].plane_point, vertex->plane_position, sizeof(cores->plane_point));
		memcpy(cores[i].uv_or_shape, &bytes, sizeof(bytes));
		memcpy(cores[i].color, vertex->color, sizeof(cores->color));
		if (vertex->plane_position[2] != 1 || (uv && shape))
			whole = false;
	}
	return whole;
}

void vitr_pack_rests(vitr_canvas_rest *rests, const vitr_canvas_vertex *vertices, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		rests[i] = (vitr_canvas_rest){ .plane_w = { vertices ? vertices[i].plane_position[2]
								     : 1 } };
		if (vertices && uv_of(&vertices[i]))
			memcpy(rests[i].shape, vertices[i].shape, sizeof(rests->shape));
	}
}

static bool has(const uint16_t triangle[3], uint16_t index)
{
	return triangle[0] == index || triangle[1] == index || triangle[2] == index;
}

static uint16_t third(const uint16_t triangle[3], uint16_t a, uint16_t b)
{
	return triangle[0] ^ triangle[1] ^ triangle[2] ^ a ^ b;
}

/*
 * Repeats indices, which makes triangles with no area, to get to one that shares no edge. It starts
 * on an even place, since the order of its corners decides how a GPU rounds, and a shape must come
 * out the same whatever was drawn before it.
 */
static size_t jump(uint16_t *strip, size_t length, const uint16_t triangle[3], const uint16_t *next)
{
	unsigned first = !next || !has(next, triangle[0]) ? 0 : has(next, triangle[1]) ? 2 : 1;
	if (length > 0) {
		strip[length] = strip[length - 1];
		strip[length + 1] = strip[length + 2] = triangle[first];
		length += 2 + length % 2;
	}
	for (unsigned i = 0; i < 3; i++)
		strip[length++] = triangle[(first + i) % 3];
	return length;
}

size_t vitr_pack_strip(uint16_t *restrict strip, const uint16_t *restrict triangles, size_t count)
{
	size_t length = 0;
	uint16_t a = 0, b = 0, c = 0; /* the strip's last three */
	for (const uint16_t *t = triangles, *end = triangles + count; t < end; t += 3) {
		if (t[0] == t[1] || t[1] == t[2] || t[0] == t[2])
			continue;
		bool joins = length > 0 && has(t, c);
		if (joins && has(t, b)) {
			a = b, b = c;
			strip[length++] = c = third(t, a, b);
		} else if (joins && has(t, a)) {
			/* A fan: going back to its hub turns the last triangle round. */
			strip[length - 1] = a;
			strip[length++] = b = c;
			strip[length++] = c = third(t, a, b);
		} else {
			length = jump(strip, length, t, t + 3 < end ? t + 3 : NULL);
			a = strip[length - 3], b = strip[length - 2], c = strip[length - 1];
		}
	}
	return length;
}
