#include "canvas/path/graph.h"

#include "canvas/path/pixels.h"

enum { SAMPLES = 8 }; /* across a column */

/* The notches between the corners of a wider stroke would show. */
#define MAX_RADIUS 4.0F
#define EMPTY 1e9F
#define TOLERANCE 0.14F
/* How far an edge's extremes may lie from those of its ramp, in pixels and in ramps. */
#define MISFIT_PIXELS 0.3F
#define MISFIT_RAMPS 0.06F
/* The two ramps may share this much of the shorter one. */
#define RAMP_OVERLAP 0.6F

/* One side of the stroke: its least y at each sample. The lower side is kept upside down. */
typedef struct column {
	vitr_four half[2];
} column;

enum { UPPER, LOWER };

typedef struct envelope {
	column *sides[2];
	vitr_four *knots;
	float left; /* of the first column, which is empty, as is the last */
	int count;
	float limits[2]; /* of each side, from the path's bounds */
} envelope;

static inline void add_edge(const envelope *e, int side, vitr_path_point a, vitr_path_point b)
{
	static const vitr_four offsets = { 0.5F / SAMPLES, 1.5F / SAMPLES, 2.5F / SAMPLES,
					   3.5F / SAMPLES };
	float from = a.x - e->left, to = b.x - e->left;
	if (!(from < to))
		return;
	float sign = side == UPPER ? 1 : -1, slope = sign * (b.y - a.y) / (to - from),
	      y = sign * a.y;
	int first = (int)from, last = (int)to;
	vitr_four x = offsets + (float)first;
	for (column *c = &e->sides[side][first]; c <= &e->sides[side][last]; c++) {
		for (int i = 0; i < 2; i++, x += 0.5F) {
			vitr_four_flags beyond = (x < from) | (x > to);
			vitr_four penalty =
				(vitr_four)(beyond & (vitr_four_flags)vitr_four_of(4 * EMPTY));
			c->half[i] = vitr_four_min(c->half[i], (x - from) * slope + y + penalty);
		}
	}
}

/* For the few edges that may bound the stroke on either side, and run either way. */
static void add_any_edge(const envelope *e, vitr_path_point a, vitr_path_point b)
{
	for (int side = UPPER; side <= LOWER; side++)
		add_edge(e, side, a.x < b.x ? a : b, a.x < b.x ? b : a);
}

static void add_crossbar(const envelope *e, vitr_path_point at, vitr_path_point heading,
			 float radius)
{
	vitr_path_point left = vitr_point_left(heading);
	add_any_edge(e, vitr_point_along(at, left, radius), vitr_point_along(at, left, -radius));
}

static void add_cap(const envelope *e, const vitr_pen *pen, vitr_path_point end,
		    vitr_path_point outward)
{
	vitr_path_point points[VITR_PEN_MAX_POINTS], left = vitr_point_left(outward);
	vitr_path_point from = vitr_point_along(end, left, pen->radius);
	size_t count = vitr_pen_cap(points, pen, end, outward);
	for (size_t i = 0; i < count; from = points[i++])
		add_any_edge(e, from, points[i]);
	add_any_edge(e, from, vitr_point_along(end, left, -pen->radius));
}

/* Each side is followed forwards. On the inner side of a corner it steps back, which adds nothing.
 */
static void add_sides(const envelope *e, const vitr_pen *pen, const vitr_corner *corners,
		      size_t count)
{
	const float radius = pen->radius;
	vitr_path_point points[VITR_PEN_MAX_POINTS], left = vitr_point_left(corners->heading);
	vitr_path_point upper = vitr_point_along(corners->at, left, radius);
	vitr_path_point lower = vitr_point_along(corners->at, left, -radius);
	for (const vitr_corner *corner = corners + 1; corner < corners + count; corner++) {
		vitr_path_point in = corner[-1].heading;
		vitr_path_point before = vitr_point_left(in),
				after = vitr_point_left(corner->heading);
		if (in.y >= corner->heading.y) {
			size_t added = vitr_pen_join(points, pen, corner, in, -1);
			for (size_t i = 0; i < added; lower = points[i++])
				add_edge(e, LOWER, lower, points[i]);
			add_edge(e, UPPER, upper, vitr_point_along(corner->at, before, radius));
			upper = vitr_point_along(corner->at, after, radius);
		} else {
			size_t added = vitr_pen_join(points, pen, corner, in, 1);
			for (size_t i = 0; i < added; upper = points[i++])
				add_edge(e, UPPER, upper, points[i]);
			add_edge(e, LOWER, lower, vitr_point_along(corner->at, before, -radius));
			lower = vitr_point_along(corner->at, after, -radius);
		}
	}
}

/* Near the ends, no later leg hides the ends of the legs. */
static void add_ends(const envelope *e, const vitr_pen *pen, const vitr_corner *corners,
		     size_t count)
{
	const vitr_corner *last = &corners[count - 1];
	add_cap(e, pen, corners->at, vitr_point_reversed(corners->heading));
	add_cap(e, pen, last->at, last->heading);
	for (const vitr_corner *corner = corners + 1; corner < last; corner++) {
		if (vitr_lesser(corner->at.x - corners->at.x, last->at.x - corner->at.x) >
		    2 * pen->radius)
			continue;
		add_crossbar(e, corner->at, corner[-1].heading, pen->radius);
		add_crossbar(e, corner->at, corner->heading, pen->radius);
	}
}

/* Lane i of the result is from `rows[i]`. */
static inline void transpose(vitr_four out[4], vitr_four a, vitr_four b, vitr_four c, vitr_four d)
{
	vitr_four ab_low = { a[0], b[0], a[1], b[1] }, ab_high = { a[2], b[2], a[3], b[3] };
	vitr_four cd_low = { c[0], d[0], c[1], d[1] }, cd_high = { c[2], d[2], c[3], d[3] };
	out[0] = (vitr_four){ ab_low[0], ab_low[1], cd_low[0], cd_low[1] };
	out[1] = (vitr_four){ ab_low[2], ab_low[3], cd_low[2], cd_low[3] };
	out[2] = (vitr_four){ ab_high[0], ab_high[1], cd_high[0], cd_high[1] };
	out[3] = (vitr_four){ ab_high[2], ab_high[3], cd_high[2], cd_high[3] };
}

typedef struct ramps {
	vitr_four centre, length;
	vitr_four_flags fit;
} ramps;

/* For four columns: the ramps with the mean and the variance of their samples, blurred by a pixel.
 */
static inline ramps fit_ramps(const column *c, float limit)
{
	vitr_four y[SAMPLES];
	transpose(y, c[0].half[0], c[1].half[0], c[2].half[0], c[3].half[0]);
	transpose(y + 4, c[0].half[1], c[1].half[1], c[2].half[1], c[3].half[1]);
	vitr_four sum = vitr_four_of(0), squares = sum, least = y[0], most = y[0];
#pragma GCC unroll 8
	for (int i = 1; i < SAMPLES; i++) {
		sum += y[i] - y[0];
		squares += (y[i] - y[0]) * (y[i] - y[0]);
		least = vitr_four_min(least, y[i]);
		most = vitr_four_max(most, y[i]);
	}
	vitr_four mean = sum / SAMPLES, centre = y[0] + mean;
	vitr_four variance = vitr_four_abs(squares / SAMPLES - mean * mean);
	vitr_four spread_squared = variance * (12.0F * SAMPLES * SAMPLES / (SAMPLES * SAMPLES - 1));
	vitr_four length = vitr_four_sqrt(spread_squared + 1);
	vitr_four expected = vitr_four_sqrt(spread_squared) * ((SAMPLES - 1) / (2.0F * SAMPLES));
	vitr_four misfit = vitr_four_max(vitr_four_abs(centre - least - expected),
					 vitr_four_abs(most - centre - expected));
	return (ramps){ centre, length,
			(misfit <= MISFIT_PIXELS + MISFIT_RAMPS * length) & (most < EMPTY) &
				(centre - length / 2 >= limit) };
}

/* A column that two ramps do not describe gets a NaN. */
static void fit_columns(const envelope *e)
{
	for (int i = 0; i < e->count; i += 4) {
		ramps rise = fit_ramps(&e->sides[UPPER][i], e->limits[UPPER]);
		ramps fall = fit_ramps(&e->sides[LOWER][i], e->limits[LOWER]);
		vitr_four full = rise.centre + rise.length / 2,
			  fading = -fall.centre - fall.length / 2;
		vitr_four_flags fit =
			rise.fit & fall.fit &
			(full - fading <= RAMP_OVERLAP * vitr_four_min(rise.length, fall.length));
		transpose(&e->knots[i], vitr_four_pick(fit, full - rise.length, vitr_four_of(NAN)),
			  full, fading, fading + fall.length);
	}
}

static float sample_at(const column *columns, int sample)
{
	return columns[sample / SAMPLES].half[sample / 4 % 2][sample % 4];
}

/* Half of what an edge climbs across one sample, judged by the gentler of its neighbours. */
static float half_climb(const column *columns, int sample)
{
	float y = sample_at(columns, sample);
	float before = y - sample_at(columns, sample - 1),
	      after = sample_at(columns, sample + 1) - y;
	return before * after > 0 ? vitr_lesser(fabsf(before), fabsf(after)) / 2 : 0;
}

static void draw_exactly(const envelope *e, vitr_spans *spans, int index)
{
	float least = INFINITY, most = -INFINITY;
	for (int sample = index * SAMPLES; sample < (index + 1) * SAMPLES; sample++) {
		float ends[] = { sample_at(e->sides[UPPER], sample),
				 -sample_at(e->sides[LOWER], sample) };
		if (ends[UPPER] >= ends[LOWER])
			continue;
		for (int side = UPPER; side <= LOWER; side++) {
			float climb = vitr_lesser(half_climb(e->sides[side], sample),
						  (ends[LOWER] - ends[UPPER]) / 2);
			float from =
				vitr_held(ends[side] - climb, e->limits[UPPER], -e->limits[LOWER]);
			float to =
				vitr_held(ends[side] + climb, e->limits[UPPER], -e->limits[LOWER]);
			vitr_pixels_add_edge(spans, from, to,
					     (side == UPPER ? 1.0F : -1.0F) / SAMPLES);
			least = vitr_lesser(least, from);
			most = vitr_greater(most, to);
		}
	}
	if (least <= most)
		vitr_pixels_draw(spans, vitr_floor(least), vitr_floor(most), false, TOLERANCE);
	vitr_spans_next_line(spans);
}

static void draw_columns(const envelope *e, vitr_spans *spans)
{
	for (int i = 1; i < e->count - 1; i++) {
		int first = i;
		while (!isnan(e->knots[i][0]))
			i++;
		vitr_spans_add_lines(spans, &e->knots[first], (size_t)(i - first));
		if (i < e->count - 1)
			draw_exactly(e, spans, i);
	}
	vitr_spans_end(spans);
}

static bool suits(const vitr_pen *pen, const vitr_corner *corners, const vitr_contour *contour)
{
	if (contour->closed || pen->radius > MAX_RADIUS ||
	    contour->box.right - contour->box.left < 8 * pen->radius)
		return false;
	for (size_t i = 0; i < contour->count; i++) {
		if (corners[i].heading.x < 0)
			return false;
	}
	return true;
}

bool vitr_graph_stroke(vitr_graph *graph, vitr_spans *spans, vitr_path_mesh *mesh,
		       const vitr_pen *pen, const vitr_corner *corners, const vitr_contour *contour)
{
	if (!suits(pen, corners, contour))
		return false;
	vitr_path_box box = vitr_box_grown(contour->box, pen->reach + 1);
	int left = vitr_floor(box.left) - 1;
	size_t count = ((size_t)(vitr_floor(box.right) - left) + 5) & ~(size_t)3;
	if (!vitr_reserve(&graph->memory, &graph->capacity, 5 * count, sizeof(vitr_four),
			  mesh->error)) {
		mesh->failed = true;
		return true;
	}
	for (size_t i = 0; i < 4 * count; i++)
		graph->memory[i] = vitr_four_of(EMPTY);
	column *columns = (column *)graph->memory;
	envelope e = { { columns, columns + count },
		       graph->memory + 4 * count,
		       (float)left,
		       (int)count,
		       { box.top, -box.bottom } };
	add_sides(&e, pen, corners, contour->count);
	add_ends(&e, pen, corners, contour->count);
	fit_columns(&e);
	if (vitr_spans_begin(spans, (vitr_canvas_lines){ mesh, true }, left + 1, box.top,
			     box.bottom))
		draw_columns(&e, spans);
	return true;
}
