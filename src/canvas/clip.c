#include "canvas/clip.h"

enum { MAX_CORNER_STEPS = 24 };

#define TOLERANCE 0.06F /* pixels between a corner and the lines that stand for it */

/* Lines are carried by the inverse, which also holds where a corner is behind the eye. */
static vitr_edge place_edge(const vitr_transform *inverse, float a, float b, float c)
{
	const float *m = inverse->m;
	vitr_edge edge = { a * m[0] + b * m[3] + c * m[6], a * m[1] + b * m[4] + c * m[7],
			   a * m[2] + b * m[5] + c * m[8], 0.5F };
	float length = fmaxf(hypotf(edge.a, edge.b), 1e-30F);
	edge.a /= length;
	edge.b /= length;
	edge.c /= length;
	if ((edge.a == 0 || edge.b == 0) && fabsf(edge.c - rintf(edge.c)) < 1e-3F)
		edge = (vitr_edge){ edge.a, edge.b, rintf(edge.c), 0 };
	return edge;
}

static void make_edges(vitr_clip *clip, const vitr_transform *inverse, vitr_path_box box,
		       float radius, unsigned steps)
{
	static const float outward[5][2] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 }, { 1, 0 } };
	vitr_path_box centres = vitr_box_grow(box, -radius);
	for (unsigned side = 0; side < 4; side++) {
		const float *from = outward[side], *to = outward[side + 1];
		float x = from[0] + to[0] > 0 ? centres.right : centres.left;
		float y = from[1] + to[1] > 0 ? centres.bottom : centres.top;
		for (unsigned step = 0; step < steps; step++) {
			float angle = (float)M_PI_2 * (float)step / (float)steps;
			float nx = from[0] * cosf(angle) + to[0] * sinf(angle);
			float ny = from[1] * cosf(angle) + to[1] * sinf(angle);
			/* Drawn in a little, so that the lines stray as far inside as outside. */
			float reach =
				step ? radius * cosf(0.6F * (float)M_PI_4 / (float)steps) : radius;
			clip->edges[clip->edge_count++] =
				place_edge(inverse, -nx, -ny, nx * x + ny * y + reach);
		}
	}
}

/* Two smoothed edges that meet at a sharp angle reach far past their corner. */
static void fence(vitr_clip *clip, vitr_area area)
{
	vitr_path_box box = vitr_area_box(area);
	const vitr_edge sides[] = { { 1, 0, -box.left, 0 },
				    { -1, 0, box.right, 0 },
				    { 0, 1, -box.top, 0 },
				    { 0, -1, box.bottom, 0 } };
	memcpy(clip->edges + clip->edge_count, sides, sizeof(sides));
	clip->edge_count += 4;
}

bool vitr_clip_add(vitr_frame *frame, uint32_t *offset, const vitr_transform *transform,
		   vitr_rect rect, float radius, vitr_error *error)
{
	vitr_path_box box = vitr_rect_box(rect);
	radius = fmaxf(fminf(radius, fminf(rect.width, rect.height) / 2), 0);
	/* Tangents an angle t apart stray r t^2 / 8 from their circle. */
	float pixels = radius * vitr_transform_scale(transform, box);
	float wanted = ceilf((float)M_PI_2 * sqrtf(pixels / (8 * TOLERANCE)));
	unsigned steps = (unsigned)fmaxf(fminf(wanted, MAX_CORNER_STEPS), 1);

	uint32_t parent_offset = *offset;
	vitr_clip *clip = vitr_frame_extend(
		frame, sizeof(*clip) + sizeof(vitr_edge) * 4 * (steps + 1), offset, error);
	if (!clip)
		return false;
	*clip = (vitr_clip){ .parent = parent_offset };
	vitr_transform inverse;
	if (rect.width > 0 && rect.height > 0 && vitr_transform_invert(&inverse, transform)) {
		make_edges(clip, &inverse, box, radius, steps);
		vitr_area area = vitr_transform_bounds(transform, box);
		if (!vitr_transform_is_upright(transform))
			fence(clip, area);
		/* A smoothed edge reaches a little further. */
		clip->bounds =
			(vitr_area){ area.x - 1, area.y - 1, area.width + 2, area.height + 2 };
	}
	const vitr_clip *parent = vitr_frame_clip(frame, parent_offset);
	clip->bounds = vitr_area_meet(clip->bounds, parent ? parent->bounds : VITR_EVERYWHERE);
	clip->hash = vitr_hash(parent ? parent->hash : 0, clip->edges,
			       clip->edge_count * sizeof(vitr_edge));
	return true;
}
