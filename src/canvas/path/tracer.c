#include "canvas/path/tracer.h"

/* A dash of no length is drawn this long, so that its caps have a direction. */
#define DOT_LENGTH (4 * VITR_SAME_POINT)

static vitr_path_point near_point(vitr_far_point p)
{
	return (vitr_path_point){ (float)p.x, (float)p.y };
}

static vitr_far_point transposed(vitr_far_point p)
{
	return (vitr_far_point){ p.y, p.x };
}

static double distance(vitr_far_point a, vitr_far_point b)
{
	return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/* Slides `p` along its line to `other` until its x is in range. The line must reach the range. */
static vitr_far_point slid(vitr_far_point p, vitr_far_point other, double low, double high)
{
	double x = VITR_MIN(VITR_MAX(p.x, low), high);
	if (x == p.x)
		return p;
	vitr_far_point nearer = fabs(p.x - x) < fabs(other.x - x) ? p : other;
	return (vitr_far_point){ x,
				 nearer.y + (x - nearer.x) * ((other.y - p.y) / (other.x - p.x)) };
}

/* Keeps the part of a line whose x is in range. False if there is none. */
static bool cut_x(vitr_far_point line[2], double low, double high)
{
	vitr_far_point a = line[0], b = line[1];
	if (VITR_MAX(a.x, b.x) < low || VITR_MIN(a.x, b.x) > high)
		return false;
	line[0] = slid(a, b, low, high);
	line[1] = slid(b, a, low, high);
	return true;
}

static bool cut(vitr_far_point line[2], vitr_path_box box)
{
	if (!cut_x(line, box.left, box.right))
		return false;
	vitr_far_point turned[] = { transposed(line[0]), transposed(line[1]) };
	if (!cut_x(turned, box.top, box.bottom))
		return false;
	line[0] = transposed(turned[0]);
	line[1] = transposed(turned[1]);
	return true;
}

static bool on_one_side(vitr_path_box box, vitr_path_point a, vitr_path_point b, vitr_path_point c)
{
	return (a.x == b.x && b.x == c.x && (a.x == box.left || a.x == box.right)) ||
	       (a.y == b.y && b.y == c.y && (a.y == box.top || a.y == box.bottom));
}

/* Of a run along one side of the box, only the ends are kept. */
static void add_clamped(vitr_tracer *tracer, vitr_far_point far)
{
	vitr_contours *contours = tracer->contours;
	vitr_path_box box = tracer->box;
	vitr_path_point p = { vitr_held((float)far.x, box.left, box.right),
			      vitr_held((float)far.y, box.top, box.bottom) };
	size_t count = contours->corner_count;
	if (count >= contours->first + 2 &&
	    on_one_side(box, p, contours->corners[count - 1].at, contours->corners[count - 2].at))
		contours->corner_count--;
	vitr_contours_add(contours, p, false);
}

static void clamp_line(vitr_tracer *tracer, vitr_far_point to)
{
	vitr_path_box box = tracer->box;
	vitr_far_point line[] = { tracer->current, to };
	if (cut_x(line, box.left, box.right)) {
		vitr_far_point inside[] = { line[0], line[1] };
		add_clamped(tracer, line[0]);
		if (cut(inside, box)) {
			add_clamped(tracer, inside[0]);
			add_clamped(tracer, inside[1]);
		}
		add_clamped(tracer, line[1]);
	}
	add_clamped(tracer, to);
}

static void lift(vitr_tracer *tracer)
{
	if (tracer->down)
		vitr_contours_finish(tracer->contours, false);
	tracer->down = false;
}

static void next_dash(vitr_tracer *tracer)
{
	tracer->dash = (tracer->dash + 1) % tracer->dashes->count;
	tracer->dash_left = tracer->dashes->lengths[tracer->dash];
}

/* Moves through the pattern in constant time, drawing nothing. */
static void pass_dashes(vitr_tracer *tracer, double length)
{
	if (!tracer->dashes)
		return;
	length = fmod(length, tracer->dashes->period);
	while (length > 0 && length >= tracer->dash_left) {
		length -= tracer->dash_left;
		next_dash(tracer);
	}
	tracer->dash_left -= length;
}

static void skip(vitr_tracer *tracer, double length)
{
	lift(tracer);
	pass_dashes(tracer, length);
	tracer->moved = true;
}

static void add_along(vitr_tracer *tracer, const vitr_far_point line[2], double fraction)
{
	vitr_far_point p = { line[0].x + (line[1].x - line[0].x) * fraction,
			     line[0].y + (line[1].y - line[0].y) * fraction };
	vitr_contours_add(tracer->contours, near_point(p), false);
}

static void draw_dashes(vitr_tracer *tracer, const vitr_far_point line[2], bool smooth)
{
	double length = distance(line[0], line[1]), per_pixel = length > 0 ? 1 / length : 0;
	for (double done = 0; !tracer->contours->failed; next_dash(tracer)) {
		if (tracer->dash % 2 == 0 && !tracer->down) {
			add_along(tracer, line, done * per_pixel);
			tracer->down = true;
			tracer->began_down |= !tracer->moved;
		}
		tracer->moved = true;
		if (!tracer->dashes || tracer->dash_left > length - done) {
			tracer->dash_left -= length - done;
			if (tracer->down)
				vitr_contours_add(tracer->contours, near_point(line[1]), smooth);
			return;
		}
		done += tracer->dash_left;
		bool dot = tracer->dashes->lengths[tracer->dash] == 0;
		if (tracer->down)
			add_along(tracer, line, (dot ? done + DOT_LENGTH : done) * per_pixel);
		lift(tracer);
	}
}

static void cut_line(vitr_tracer *tracer, vitr_far_point to, bool smooth)
{
	vitr_far_point from = tracer->current, line[] = { from, to };
	if (!cut(line, tracer->box)) {
		skip(tracer, distance(from, to));
		return;
	}
	if (line[0].x != from.x || line[0].y != from.y)
		skip(tracer, distance(from, line[0]));
	draw_dashes(tracer, line, smooth);
	if (line[1].x != to.x || line[1].y != to.y)
		skip(tracer, distance(line[1], to));
}

void vitr_tracer_clip_line(vitr_tracer *tracer, vitr_far_point to, bool smooth)
{
	if (tracer->mode == VITR_TRACE_CLAMP)
		clamp_line(tracer, to);
	else
		cut_line(tracer, to, smooth);
}

void vitr_tracer_lines(vitr_tracer *tracer, const vitr_far_point *points, size_t count, bool smooth)
{
	if (tracer->mode != VITR_TRACE_ALL) {
		for (size_t i = 0; i < count; i++)
			vitr_tracer_line(tracer, points[i], smooth);
		return;
	}
	vitr_path_point near[VITR_TRACE_MANY];
	size_t i = 0;
	do
		near[i] = near_point(points[i]);
	while (++i < count);
	vitr_contours_add_many(tracer->contours, near, count, smooth);
	tracer->current = points[count - 1];
}

void vitr_tracer_bypass(vitr_tracer *tracer, vitr_far_point to, double length)
{
	if (tracer->mode == VITR_TRACE_CUT) {
		skip(tracer, length);
		tracer->current = to;
	} else {
		vitr_tracer_line(tracer, to, true);
	}
}

void vitr_tracer_begin(vitr_tracer *tracer, vitr_far_point start)
{
	tracer->start = tracer->current = start;
	tracer->first_contour = tracer->contours->count;
	tracer->moved = false;
	tracer->down = tracer->began_down = tracer->mode != VITR_TRACE_CUT;
	tracer->dash = 0;
	if (tracer->down) {
		vitr_tracer_line(tracer, start, false);
	} else if (tracer->dashes) {
		tracer->dash_left = tracer->dashes->lengths[0];
		pass_dashes(tracer, tracer->dashes->offset);
	}
}

/* The last piece of a closed subpath runs on into the first, so that they get a join. */
static void take_over_first_piece(vitr_tracer *tracer)
{
	vitr_contours *contours = tracer->contours;
	vitr_contour *piece = &contours->list[tracer->first_contour];
	for (size_t i = 0; i < piece->count; i++) {
		vitr_corner corner = contours->corners[piece->first + i];
		vitr_contours_add(contours, corner.at, corner.smooth);
	}
	piece->count = 0;
}

void vitr_tracer_end(vitr_tracer *tracer, bool closed)
{
	closed |= tracer->fills;
	if (closed)
		vitr_tracer_line(tracer, tracer->start, false);
	bool loops = closed && tracer->down && tracer->began_down;
	bool whole = tracer->first_contour == tracer->contours->count;
	if (loops && !whole)
		take_over_first_piece(tracer);
	vitr_contours_finish(tracer->contours, loops && whole);
}
