/* Whether the grid would deform something small, or open a seam. Lengths here are in steps. */
#include <vitrine/support.h>

#include "vertex/plan.h"
#include "vertex/vector.h"

/* No vertex may move by more than its part's size over this, */
#define PART_RATIO 256.0
/* nor by more than the width of its widest triangle, or its longest line, over this. */
#define DETAIL_RATIO 16.0
/* Coordinates this close differ only by the rounding of floats. */
#define SAME_PLACE (1.0 / 128)
/* Points are crowded if this share of them have another in the same cube of 16 steps. */
#define CROWDED_SHARE 0.125

typedef struct part {
	float min[3], max[3];
	float moved; /* squared, as are `widths` */
} part;

typedef struct key_list {
	uint64_t *keys;
	size_t count, capacity;
} key_list;

typedef struct survey {
	vitr_plan *plan;
	float *widths; /* for each vertex of the piece in hand */
	part *parts;
	key_list ties, points;
} survey;

static bool add_key(key_list *list, uint64_t key, vitr_error *error)
{
	if (!vitr_reserve(&list->keys, &list->capacity, list->count + 1, sizeof(key), error))
		return false;
	list->keys[list->count++] = key;
	return true;
}

static int compare_keys(const void *a, const void *b)
{
	uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
	return (x > y) - (x < y);
}

/* How many keys differ from the one before, but only in their lowest bits. */
static size_t count_near_misses(key_list *list, int low_bits)
{
	size_t count = 0;
	if (list->count > 1)
		qsort(list->keys, list->count, sizeof(uint64_t), compare_keys);
	for (size_t i = 1; i < list->count; i++) {
		uint64_t difference = list->keys[i] ^ list->keys[i - 1];
		count += difference != 0 && difference >> low_bits == 0;
	}
	return count;
}

/* Squared: a line's length, or a triangle's least height. */
static double width_of(double points[3][3], uint32_t corners)
{
	double longest = vitr_distance_squared(points[0], points[1]), normal[3];
	if (corners == 2)
		return longest;
	double second = vitr_distance_squared(points[1], points[2]);
	double third = vitr_distance_squared(points[2], points[0]);
	longest = VITR_MAX(longest, VITR_MAX(second, third));
	vitr_face_normal(normal, points[0], points[1], points[2]);
	return longest > 0 ? vitr_dot(normal, normal) / longest : 0;
}

/* A sliver among larger triangles does no harm, so each vertex keeps its widest. */
static void measure_widths(survey *s, const vitr_piece *piece)
{
	const vitr_geometry *geometry = piece->geometry;
	uint32_t corners = vitr_corner_count(geometry->primitive);
	for (uint32_t i = 0; i < geometry->vertex_count; i++)
		s->widths[i] = 0;
	for (uint32_t first = 0; corners > 1 && first < geometry->index_count; first += corners) {
		const uint32_t *indices = &geometry->indices[first];
		double points[3][3] = { 0 };
		for (uint32_t k = 0; k < corners; k++)
			vitr_plan_point(points[k], s->plan, piece, indices[k]);
		float width = (float)width_of(points, corners);
		for (uint32_t k = 0; k < corners; k++)
			s->widths[indices[k]] = VITR_MAX(s->widths[indices[k]], width);
	}
}

/* What has no width, to within rounding, covers no pixel and cannot be harmed. */
static bool too_small(double size_squared, double moved_squared, double ratio)
{
	return size_squared > SAME_PLACE * SAME_PLACE / 64 &&
	       size_squared < moved_squared * ratio * ratio;
}

/*
 * Vertices that meet only to within rounding are parted if a tie falls between them. So each one
 * near a tie leaves a key: its place in half steps, then the way it rounds on each axis.
 */
static bool note_tie(survey *s, const double point[3], const double offset[3], vitr_error *error)
{
	uint64_t place = 0, ways = 0;
	bool near_any = false;
	for (int axis = 0; axis < 3; axis++) {
		bool near = fabs(offset[axis]) > 0.5 - SAME_PLACE, up = offset[axis] < 0;
		int64_t halves = 2 * (int64_t)(point[axis] - offset[axis]) + (!near ? 0
									      : up  ? -1
										    : 1);
		place = place << 18 | (uint64_t)(halves + 1);
		ways = ways << 1 | (near && up);
		near_any |= near;
	}
	return !near_any || add_key(&s->ties, place << 3 | ways, error);
}

static void grow_part(part *p, const double point[3], double moved)
{
	for (int axis = 0; axis < 3; axis++) {
		p->min[axis] = VITR_MIN(p->min[axis], (float)point[axis]);
		p->max[axis] = VITR_MAX(p->max[axis], (float)point[axis]);
	}
	p->moved = VITR_MAX(p->moved, (float)moved);
}

static bool check_vertex(survey *s, const vitr_piece *piece, uint32_t vertex, vitr_error *error)
{
	vitr_plan *plan = s->plan;
	vitr_topology topology = piece->geometry->topology[vertex];
	double point[3], offset[3];
	vitr_plan_point(point, plan, piece, vertex);
	for (int axis = 0; axis < 3; axis++)
		offset[axis] = point[axis] - (double)lrint(point[axis]);
	double moved = vitr_dot(offset, offset);

	grow_part(&s->parts[topology.part], point, moved);
	plan->wide |= too_small(s->widths[vertex], moved, DETAIL_RATIO);
	plan->wide |= plan->neighbours == VITR_MEETS_AT_BORDER && topology.on_border && moved > 0;
	if (piece->geometry->primitive != VITR_POINTS)
		return note_tie(s, point, offset, error);
	/* The cube of 16 steps, then enough of the exact place to tell points apart. */
	uint64_t within =
		(uint64_t)(offset[0] * 9973 + offset[1] * 7919 + offset[2] * 6007 + 16384);
	return add_key(&s->points, vitr_curve_place(point) << 16 | within, error);
}

static bool check_piece(survey *s, const vitr_piece *piece, vitr_error *error)
{
	const vitr_geometry *geometry = piece->geometry;
	for (uint32_t i = 0; i < geometry->part_count; i++)
		s->parts[i] = (part){ .min = { INFINITY, INFINITY, INFINITY } };
	measure_widths(s, piece);
	for (uint32_t i = 0; i < geometry->vertex_count && !s->plan->wide; i++)
		if (!check_vertex(s, piece, i, error))
			return false;
	for (uint32_t i = 0; i < geometry->part_count && !s->plan->wide; i++) {
		double min[3], max[3];
		vitr_from_floats(min, s->parts[i].min);
		vitr_from_floats(max, s->parts[i].max);
		/* A part with no size at all may be too small for these floats to measure. */
		s->plan->wide = vitr_distance_squared(min, max) <
				s->parts[i].moved * PART_RATIO * PART_RATIO;
	}
	return true;
}

bool vitr_plan_check_shapes(vitr_plan *plan, vitr_error *error)
{
	if (plan->wide)
		return true;
	survey s = {
		.plan = plan,
		.widths = vitr_alloc(plan->most_vertices, sizeof(float), error),
		.parts = vitr_alloc(plan->most_parts, sizeof(part), error),
	};
	bool ok = s.widths && s.parts;
	for (size_t i = 0; ok && i < plan->entry_count && !plan->wide; i++)
		ok = check_piece(&s, plan->entries[i].piece, error);
	if (ok && !plan->wide)
		plan->wide = count_near_misses(&s.ties, 3) > 0 ||
			     (double)count_near_misses(&s.points, 16 + 3 * 4) >
				     CROWDED_SHARE * (double)s.points.count;
	free(s.widths);
	free(s.parts);
	free(s.ties.keys);
	free(s.points.keys);
	return ok;
}
