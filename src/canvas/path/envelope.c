#include "canvas/path/envelope.h"

/* Keeps the slope of an upright edge finite. */
#define LEAST_RUN 1e-6F

/* Four edges, with x counted from the first column. */
typedef struct edges {
	vitr_four from, to, y, slope;
	vitr_four_flags first; /* half vitr_envelope_column */
} edges;

static inline edges make_edges(vitr_four from, vitr_four to, vitr_four from_y, vitr_four to_y)
{
	return (edges){ from, to, from_y,
			(to_y - from_y) / vitr_four_max(to - from, vitr_four_of(LEAST_RUN)),
			__builtin_convertvector(from + from, vitr_four_flags) };
}

static inline void lower_half(vitr_four *half, vitr_four x, const edges *e, int i)
{
	vitr_four_flags beyond = (x < e->from[i]) | (x > e->to[i]);
	vitr_four penalty = (vitr_four)(beyond & (vitr_four_flags)vitr_four_of(1e30F));
	*half = vitr_four_min(*half, (x - e->from[i]) * e->slope[i] + e->y[i] + penalty);
}

/* It takes three halves at a time, so that all edges up to a pixel wide take the same branch. */
static inline void lower_side(vitr_envelope_column *side, const edges *four, int i)
{
	const vitr_four offsets = (vitr_four){ 0.5F, 1.5F, 2.5F, 3.5F } / VITR_COLUMN_SAMPLES;
	const edges e = *four;
	vitr_four *half = (vitr_four *)side + e.first[i], x = offsets + (float)e.first[i] / 2;
	do {
		lower_half(half, x, &e, i);
		lower_half(half + 1, x + 0.5F, &e, i);
		lower_half(half + 2, x + 1, &e, i);
		half += 3;
		x += 1.5F;
	} while (x[0] <= e.to[i]);
}

static void add_edge(const vitr_envelope *e, int side, vitr_path_point a, vitr_path_point b)
{
	float sign = side == VITR_UPPER ? 1 : -1;
	edges edge = make_edges(vitr_four_of(a.x - e->left), vitr_four_of(b.x - e->left),
				vitr_four_of(sign * a.y), vitr_four_of(sign * b.y));
	lower_side(e->sides[side], &edge, 0);
}

/* For the few edges that may bound the stroke on either side, and run either way. */
static void add_any_edge(const vitr_envelope *e, vitr_path_point a, vitr_path_point b)
{
	for (int side = VITR_UPPER; side <= VITR_LOWER; side++)
		add_edge(e, side, a.x < b.x ? a : b, a.x < b.x ? b : a);
}

static void add_crossbar(const vitr_envelope *e, vitr_path_point at, vitr_path_point heading,
			 float radius)
{
	vitr_path_point left = vitr_point_left(heading);
	add_any_edge(e, vitr_point_along(at, left, radius), vitr_point_along(at, left, -radius));
}

static void add_cap(const vitr_envelope *e, const vitr_nib *pen, vitr_path_point end,
		    vitr_path_point outward)
{
	vitr_path_point points[VITR_PEN_MAX_POINTS], left = vitr_point_left(outward);
	vitr_path_point from = vitr_point_along(end, left, pen->radius);
	size_t count = vitr_nib_cap(points, pen, end, outward);
	for (size_t i = 0; i < count; from = points[i++])
		add_any_edge(e, from, points[i]);
	add_any_edge(e, from, vitr_point_along(end, left, -pen->radius));
}

/* What a miter or a round join adds to a bevel. */
static void add_join(const vitr_envelope *e, const vitr_nib *pen, const vitr_corner *corner)
{
	int side = corner->heading.y < corner[-1].heading.y ? VITR_LOWER : VITR_UPPER;
	vitr_path_point points[VITR_PEN_MAX_POINTS], in = corner[-1].heading;
	float left = side == VITR_UPPER ? 1 : -1;
	size_t count = vitr_nib_join(points, pen, corner, in, left);
	vitr_path_point from =
		vitr_point_along(corner->at, vitr_point_left(in), left * pen->radius);
	for (size_t i = 0; i < count; from = points[i++])
		add_edge(e, side, from, points[i]);
	add_edge(
		e, side, from,
		vitr_point_along(corner->at, vitr_point_left(corner->heading), left * pen->radius));
}

/* Loads x, y and the heading of four corners. Past the last, that one is repeated. */
static inline void load_corners(vitr_four out[4], const vitr_corner *corners, size_t first,
				size_t last)
{
	vitr_four rows[4];
#pragma GCC unroll 4
	for (size_t i = 0; i < 4; i++) {
		const vitr_corner *c = &corners[VITR_MIN(first + i, last)];
		rows[i] = (vitr_four){ c->at.x, c->at.y, c->heading.x, c->heading.y };
	}
	vitr_four_transpose(out, rows[0], rows[1], rows[2], rows[3]);
}

/* The two edges of each leg, and a bevel on the outer side of each corner. */
static void add_legs(const vitr_envelope *e, float radius, const vitr_corner *corners, size_t last)
{
	vitr_envelope_column *const sides[] = { e->sides[VITR_UPPER], e->sides[VITR_LOWER] };
	for (size_t first = 0; first < last; first += 4) {
		vitr_four a[4], b[4];
		load_corners(a, corners, first, last);
		load_corners(b, corners, first + 1, last);
		vitr_four from = a[0] - e->left, to = b[0] - e->left;
		vitr_four lift = a[2] * radius, shift = a[3] * radius;
		vitr_four_flags valley = b[3] < a[3];
		vitr_four sign = vitr_four_pick(valley, vitr_four_of(-1), vitr_four_of(1));
		edges upper = make_edges(from + shift, to + shift, a[1] - lift, b[1] - lift);
		edges lower = make_edges(from - shift, to - shift, -a[1] - lift, -b[1] - lift);
		edges bevel = make_edges(to + sign * shift, to + sign * b[3] * radius,
					 sign * b[1] - lift, sign * b[1] - b[2] * radius);
#pragma GCC unroll 4
		for (int i = 0; i < 4; i++) {
			lower_side(sides[VITR_UPPER], &upper, i);
			lower_side(sides[VITR_LOWER], &lower, i);
			lower_side(sides[valley[i] & 1], &bevel, i);
		}
	}
}

bool vitr_envelope_find(vitr_envelope *e, const vitr_nib *pen, const vitr_corner *corners,
			const vitr_contour *contour, vitr_error *error)
{
	vitr_path_box box = vitr_box_grown(contour->box, pen->reach + 1);
	int left = vitr_floor(box.left) - 1;
	size_t count = ((size_t)(vitr_floor(box.right) - left) + 6) & ~(size_t)3;
	if (!vitr_reserve(&e->memory, &e->capacity, 5 * count, sizeof(vitr_four), error))
		return false;
	vitr_envelope_column *columns = (vitr_envelope_column *)e->memory;
	*e = (vitr_envelope){
		e->memory,   e->capacity, { columns, columns + count }, e->memory + 4 * count,
		(float)left, (int)count,  { box.top, -box.bottom }
	};
	for (size_t i = 0; i < count; i++)
		columns[2 * i] = columns[2 * i + 1] =
			(vitr_envelope_column){ { vitr_four_of(VITR_NO_INK),
						  vitr_four_of(VITR_NO_INK) } };

	const vitr_corner *last = &corners[contour->count - 1];
	add_legs(e, pen->radius, corners, contour->count - 1);
	add_cap(e, pen, corners->at, vitr_point_reversed(corners->heading));
	add_cap(e, pen, last->at, last->heading);
	const float from = corners->at.x + 2 * pen->radius, to = last->at.x - 2 * pen->radius;
	for (const vitr_corner *corner = corners + 1; corner < last; corner++) {
		if ((corner->smooth || pen->join != VITR_JOIN_BEVEL) &&
		    vitr_point_dot(corner[-1].heading, corner->heading) < pen->bevel_cosine)
			add_join(e, pen, corner);
		/* Near the ends, no other leg hides the ends of these. */
		if (corner->at.x < from || corner->at.x > to) {
			add_crossbar(e, corner->at, corner[-1].heading, pen->radius);
			add_crossbar(e, corner->at, corner->heading, pen->radius);
		}
	}
	return true;
}
