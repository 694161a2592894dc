#include "canvas/rounded.h"

#include <math.h>

#include "canvas/area.h"

enum { A_PIXEL = 15 }; /* of `rise` and `fall` */

#define MAX_BORDER 15.0F
#define MAX_FAN_RADIUS 16.0F /* as far as a ramp reaches */
#define MAX_RADIUS 400.0F

static bool fits(vitr_path_box box, float radius, float border)
{
	return radius >= 1.5F && radius <= MAX_RADIUS && box.left > -VITR_REACH &&
	       box.top > -VITR_REACH && box.right < VITR_REACH && box.bottom < VITR_REACH &&
	       (border == 0 || (border >= 1 && border <= MAX_BORDER && border + 0.5F <= radius));
}

/* Outward directions over a quarter turn. Those between the ends bulge, so chords err both ways. */
static unsigned make_directions(vitr_path_point *directions, float radius)
{
	unsigned steps = 1 + (unsigned)(1.5F * sqrtf(radius));
	float angle = (float)M_PI_2 / (float)steps, c = cosf(angle), s = sinf(angle);
	vitr_path_point at = { 1 + angle * angle / 11, 0 };
	directions[0] = (vitr_path_point){ 1, 0 };
	for (unsigned i = 1; i < steps; i++)
		directions[i] = at = (vitr_path_point){ at.x * c - at.y * s, at.x * s + at.y * c };
	directions[steps] = (vitr_path_point){ 0, 1 };
	return steps;
}

typedef struct corner {
	vitr_path_point centre, sign;
	bool backward;
} corner;

/* Clockwise from the bottom right. */
static corner corner_of(vitr_path_box box, float radius, unsigned index)
{
	bool right = index == 0 || index == 3, below = index < 2;
	return (corner){ { right ? box.right - radius : box.left + radius,
			   below ? box.bottom - radius : box.top + radius },
			 { right ? 1 : -1, below ? 1 : -1 },
			 index % 2 };
}

static vitr_path_vertex vertex_at(const corner *c, vitr_path_point way, float distance,
				  uint8_t rise, uint8_t fall)
{
	return (vitr_path_vertex){ c->centre.x + c->sign.x * way.x * distance,
				   c->centre.y + c->sign.y * way.y * distance,
				   rise,
				   fall,
				   255,
				   0 };
}

static uint16_t *add_triangle(uint16_t *index, unsigned a, unsigned b, unsigned c)
{
	index[0] = (uint16_t)a;
	index[1] = (uint16_t)b;
	index[2] = (uint16_t)c;
	return index + 3;
}

/* A fill whose ramp runs right to the centres of its corners. Those that coincide are one. */
static vitr_path_batch make_fans(vitr_rounded *storage, vitr_path_box box, float radius)
{
	vitr_path_point directions[VITR_ROUNDED_STEPS + 1];
	unsigned steps = make_directions(directions, radius), count = 0, hubs[4], rim = 0;
	uint8_t depth = (uint8_t)ceilf((radius + 0.5F) * A_PIXEL);
	vitr_path_vertex *vertices = storage->vertices;
	uint16_t *index = storage->indices;
	for (unsigned k = 0; k < 4; k++) {
		corner c = corner_of(box, radius, k);
		const vitr_path_vertex *before = k > 0 ? &vertices[hubs[k - 1]] : NULL;
		bool shares = before && before->x == c.centre.x && before->y == c.centre.y;
		hubs[k] = shares ? hubs[k - 1] : count;
		if (!shares)
			vertices[count++] = vertex_at(&c, directions[0], 0, depth, 255);
		for (unsigned i = shares; i <= steps; i++) {
			vertices[count] = vertex_at(&c, directions[c.backward ? steps - i : i],
						    radius + 0.5F, 0, 255);
			if (i == 0 && k > 0)
				index = add_triangle(index, hubs[k - 1], rim, hubs[k]);
			if (i > 0 || k > 0)
				index = add_triangle(index, hubs[k], rim, count);
			rim = count++;
		}
	}
	if (vertices[rim].y != vertices[1].y) {
		index = add_triangle(index, hubs[3], rim, 1);
		index = add_triangle(index, hubs[3], 1, hubs[0]);
		if (hubs[0] != hubs[1]) {
			index = add_triangle(index, hubs[3], hubs[0], hubs[2]);
			index = add_triangle(index, hubs[0], hubs[2], hubs[1]);
		}
	}
	return (vitr_path_batch){ vertices, storage->indices, count,
				  (size_t)(index - storage->indices) };
}

/* A strip around the edge, and for a fill what lies within it. */
static vitr_path_batch make_ring(vitr_rounded *storage, vitr_path_box box, float radius,
				 float border)
{
	vitr_path_point directions[VITR_ROUNDED_STEPS + 1];
	unsigned steps = make_directions(directions, radius), points = 4 * (steps + 1);
	float outer = radius + 0.5F, inner = radius - border - 0.5F;
	uint8_t across = (uint8_t)lrintf((border + 1) * A_PIXEL);
	uint8_t outer_fall = border > 0 ? across : 255, inner_fall = border > 0 ? 0 : 255;

	vitr_path_vertex *vertex = storage->vertices;
	for (unsigned k = 0; k < 4; k++) {
		corner c = corner_of(box, radius, k);
		for (unsigned i = 0; i <= steps; i++) {
			vitr_path_point way = directions[c.backward ? steps - i : i];
			*vertex++ = vertex_at(&c, way, outer, 0, outer_fall);
			*vertex++ = vertex_at(&c, way, inner, across, inner_fall);
		}
	}

	uint16_t *index = storage->indices;
	for (unsigned i = 0; i < 2 * points; i += 2) {
		unsigned next = i + 2 < 2 * points ? i + 2 : 0;
		index = add_triangle(index, i, i + 1, next);
		index = add_triangle(index, i + 1, next, next + 1);
	}
	/* By halves, not as a fan, whose long slivers would each touch many of a tiler's tiles. */
	for (unsigned gap = 1; border == 0 && gap + 1 < points; gap *= 2) {
		for (unsigned i = 0; i + gap < points; i += 2 * gap) {
			unsigned last = i + 2 * gap < points ? i + 2 * gap : 0;
			if (last != i)
				index = add_triangle(index, 2 * i + 1, 2 * (i + gap) + 1,
						     2 * last + 1);
		}
	}
	return (vitr_path_batch){ storage->vertices, storage->indices, 2 * (size_t)points,
				  (size_t)(index - storage->indices) };
}

bool vitr_rounded_make(vitr_rounded *storage, vitr_path_box box, float radius, float border,
		       vitr_path_batch *batch)
{
	radius = VITR_MIN(radius, VITR_MIN(box.right - box.left, box.bottom - box.top) / 2);
	if (!fits(box, radius, border))
		return false;
	*batch = border == 0 && radius <= MAX_FAN_RADIUS ? make_fans(storage, box, radius)
							 : make_ring(storage, box, radius, border);
	return true;
}
