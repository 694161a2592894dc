#include "canvas/path/flatten.h"

#include "canvas/path/verbs.h"

/* A curve that needs more corners is halved, so that what lies outside the box can be left out. */
enum { MAX_CORNERS = VITR_TRACE_MANY, MAX_HALVINGS = 40, LENGTH_SAMPLES = 32 };

/* A smaller circle gets as many corners as one of this radius. */
#define MIN_RADIUS 2.0

typedef struct arc {
	vitr_far_point centre, u, v;
	double start, sweep;
} arc;

static vitr_far_point plus(vitr_far_point a, vitr_far_point b, double scale)
{
	return (vitr_far_point){ a.x + b.x * scale, a.y + b.y * scale };
}

static vitr_far_point halfway(vitr_far_point a, vitr_far_point b)
{
	return (vitr_far_point){ (a.x + b.x) / 2, (a.y + b.y) / 2 };
}

static double norm(vitr_far_point v)
{
	return sqrt(v.x * v.x + v.y * v.y);
}

static bool outside(const vitr_tracer *tracer, const vitr_far_point *hull, int count)
{
	vitr_path_box box = VITR_NO_BOX;
	for (int i = 0; i < count; i++)
		vitr_box_add(&box, (vitr_path_point){ (float)hull[i].x, (float)hull[i].y });
	return !vitr_boxes_meet(box, tracer->box);
}

/* The weights of Simpson's rule. */
static double length_weight(int sample)
{
	int weight = sample == 0 || sample == LENGTH_SAMPLES ? 1 : 2 + 2 * (sample % 2);
	return weight / (3.0 * LENGTH_SAMPLES);
}

/* The curve is p[0] + c[0] t + c[1] t^2 + c[2] t^3. */
static void cubic_terms(vitr_far_point c[3], const vitr_far_point p[4])
{
	c[0] = (vitr_far_point){ 3 * (p[1].x - p[0].x), 3 * (p[1].y - p[0].y) };
	c[1] = plus((vitr_far_point){ 3 * (p[2].x - p[1].x), 3 * (p[2].y - p[1].y) }, c[0], -1);
	c[2] = plus(plus(p[3], p[0], -1), plus(p[1], p[2], -1), 3);
}

static double cubic_length(const vitr_far_point c[3])
{
	double length = 0;
	for (int i = 0; i <= LENGTH_SAMPLES; i++) {
		double t = (double)i / LENGTH_SAMPLES;
		length += length_weight(i) * norm(plus(plus(c[0], c[1], 2 * t), c[2], 3 * t * t));
	}
	return length;
}

static void trace_cubic(vitr_tracer *tracer, const vitr_far_point p[4], const vitr_far_point c[3],
			int corners)
{
	double step = vitr_flat_step(corners), end_step = VITR_END_STEP * step;
	double bulge = step * step / 12;
	vitr_far_point points[MAX_CORNERS];
	points[0] = plus(p[0], c[0], end_step);
	for (int i = 1; i < corners - 1; i++) {
		double t = end_step + i * step;
		vitr_far_point corner = plus(plus(p[0], c[0], t), c[1], t * t - 2 * bulge);
		points[i] = plus(corner, c[2], t * (t * t - 6 * bulge));
	}
	points[corners - 1] = plus(p[3], plus(p[2], p[3], -1), 3 * end_step);
	vitr_tracer_lines(tracer, points, (size_t)corners, true);
}

static void flatten_cubic(vitr_tracer *tracer, const vitr_far_point p[4], double flatness,
			  int halvings, bool ends_smooth)
{
	vitr_far_point c[3];
	cubic_terms(c, p);
	if (halvings == MAX_HALVINGS || outside(tracer, p, 4)) {
		vitr_tracer_bypass(tracer, p[3], tracer->dashes ? cubic_length(c) : 0);
		return;
	}
	double bend = 2 * fmax(norm(c[1]), norm(plus(c[1], c[2], 3)));
	double corners = vitr_flat_corners(bend, flatness);
	if (corners <= MAX_CORNERS) {
		trace_cubic(tracer, p, c, VITR_MAX((int)corners, 2));
		vitr_tracer_line(tracer, p[3], ends_smooth);
		return;
	}
	vitr_far_point half[7] = { p[0], halfway(p[0], p[1]), [5] = halfway(p[2], p[3]), p[3] };
	half[2] = halfway(half[1], halfway(p[1], p[2]));
	half[4] = halfway(half[5], halfway(p[1], p[2]));
	half[3] = halfway(half[2], half[4]);
	flatten_cubic(tracer, half, flatness, halvings + 1, true);
	flatten_cubic(tracer, half + 3, flatness, halvings + 1, ends_smooth);
}

static vitr_far_point arc_point(const arc *a, double angle, double scale)
{
	return plus(plus(a->centre, a->u, cos(angle) * scale), a->v, sin(angle) * scale);
}

static double arc_length(const arc *a)
{
	double length = 0;
	for (int i = 0; i <= LENGTH_SAMPLES; i++) {
		vitr_far_point tangent =
			arc_point(&(arc){ .u = a->u, .v = a->v },
				  a->start + a->sweep * i / LENGTH_SAMPLES + M_PI_2, 1);
		length += length_weight(i) * norm(tangent);
	}
	return length * fabs(a->sweep);
}

/* An arc of up to a quarter turn lies within its ends and the point where their tangents meet. */
static bool arc_outside(const vitr_tracer *tracer, const arc *a, vitr_far_point end)
{
	if (tracer->mode == VITR_TRACE_ALL || fabs(a->sweep) > 2)
		return false;
	vitr_far_point hull[] = { tracer->current, end,
				  arc_point(a, a->start + a->sweep / 2, 1 / cos(a->sweep / 2)) };
	return outside(tracer, hull, VITR_COUNT(hull));
}

static double longer_radius(const arc *a)
{
	double uu = a->u.x * a->u.x + a->u.y * a->u.y, vv = a->v.x * a->v.x + a->v.y * a->v.y;
	double uv = a->u.x * a->v.x + a->u.y * a->v.y;
	return sqrt((uu + vv) / 2 + norm((vitr_far_point){ (uu - vv) / 2, uv }));
}

static void trace_arc(vitr_tracer *tracer, const arc *a, int corners)
{
	double step = a->sweep * vitr_flat_step(corners), scale = 1 + step * step / 12;
	double first = a->start + VITR_END_STEP * step;
	vitr_far_point points[MAX_CORNERS], turn = { cos(step), sin(step) };
	vitr_far_point at = { cos(first) * scale, sin(first) * scale };
	for (int i = 0; i < corners; i++) {
		points[i] = plus(plus(a->centre, a->u, at.x), a->v, at.y);
		at = (vitr_far_point){ at.x * turn.x - at.y * turn.y,
				       at.x * turn.y + at.y * turn.x };
	}
	vitr_tracer_lines(tracer, points, (size_t)corners, true);
}

static void flatten_arc(vitr_tracer *tracer, arc a, const vitr_flattening *how, int halvings,
			bool ends_smooth)
{
	vitr_far_point end = arc_point(&a, a.start + a.sweep, 1);
	if (halvings == MAX_HALVINGS || arc_outside(tracer, &a, end)) {
		vitr_tracer_bypass(tracer, end, tracer->dashes ? arc_length(&a) : 0);
		return;
	}
	double bend = (longer_radius(&a) + how->half_width) * a.sweep * a.sweep;
	double corners =
		vitr_flat_corners(VITR_MAX(bend, MIN_RADIUS * a.sweep * a.sweep), how->flatness);
	if (corners <= MAX_CORNERS) {
		trace_arc(tracer, &a, (int)corners);
		vitr_tracer_line(tracer, end, ends_smooth);
		return;
	}
	a.sweep /= 2;
	flatten_arc(tracer, a, how, halvings + 1, true);
	a.start += a.sweep;
	flatten_arc(tracer, a, how, halvings + 1, ends_smooth);
}

typedef struct reader {
	const uint8_t *verb, *end;
	const vitr_path_point *point;
} reader;

static bool take_verb(reader *r, uint8_t verb)
{
	bool found = r->verb < r->end && *r->verb == verb;
	r->verb += found;
	return found;
}

/* Takes one curve, or some lines. False at the end of the subpath. */
static bool follow(vitr_tracer *tracer, reader *r, const vitr_flattening *how)
{
	const vitr_path_transform *t = &how->transform;
	const vitr_path_point *p = r->point;
	vitr_far_point points[VITR_TRACE_MANY];
	size_t count = 0;
	for (; count < VITR_TRACE_MANY && take_verb(r, VITR_VERB_LINE); count++)
		points[count] = vitr_map_point(t, p[count]);
	if (count > 0) {
		vitr_tracer_lines(tracer, points, count, false);
	} else if (take_verb(r, VITR_VERB_CUBIC)) {
		points[0] = tracer->current;
		for (; count < 3; count++)
			points[count + 1] = vitr_map_point(t, p[count]);
		flatten_cubic(tracer, points, how->flatness, 0, false);
	} else if (take_verb(r, VITR_VERB_ARC)) {
		arc a = { vitr_map_point(t, p[0]), vitr_map_vector(t, p[1]),
			  vitr_map_vector(t, p[2]), p[3].x, p[3].y };
		flatten_arc(tracer, a, how, 0, false);
		count = 4;
	}
	r->point += count;
	return count > 0;
}

void vitr_flatten(vitr_tracer *tracer, const vitr_path_view *view, const vitr_flattening *how)
{
	reader r = { view->verbs, view->verbs + view->verb_count, view->points };
	while (!tracer->contours->failed && take_verb(&r, VITR_VERB_MOVE)) {
		vitr_far_point start = vitr_map_point(&how->transform, *r.point++);
		if (r.verb == r.end || *r.verb == VITR_VERB_MOVE)
			continue;
		vitr_tracer_begin(tracer, start);
		while (!tracer->contours->failed && follow(tracer, &r, how))
			;
		vitr_tracer_end(tracer, take_verb(&r, VITR_VERB_CLOSE));
	}
}
