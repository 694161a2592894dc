#include "canvas/path/outline.h"

static void add_points(vitr_outliner *outliner, const vitr_path_point *points, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		vitr_far_point p = vitr_map_point(&outliner->to_device, points[i]);
		if (outliner->begun)
			vitr_tracer_line(&outliner->tracer, p, false);
		else
			vitr_tracer_begin(&outliner->tracer, p);
		outliner->begun = true;
	}
}

static void end_polygon(vitr_outliner *outliner)
{
	vitr_tracer_end(&outliner->tracer, true);
	outliner->begun = false;
}

/* Where the legs are too short for their edges to meet, the outline detours through the corner. */
static size_t inner_side(vitr_path_point *points, float radius, const vitr_corner *corner,
			 vitr_path_point in, float shorter_leg)
{
	vitr_path_point at = corner->at, out = corner->heading;
	if (vitr_point_dot(in, out) > -0.99F &&
	    2 * radius * vitr_point_setback(in, out) <= shorter_leg) {
		points[0] = vitr_point_along(at, vitr_point_miter(in, out), radius);
		return 1;
	}
	points[0] = vitr_point_along(at, vitr_point_left(in), radius);
	points[1] = at;
	points[2] = vitr_point_along(at, vitr_point_left(out), radius);
	return 3;
}

/* The left side of a corner. Walked backwards, that is the other side. */
static void add_corner(vitr_outliner *outliner, const vitr_corner *before, vitr_corner corner,
		       bool backwards)
{
	vitr_path_point points[VITR_PEN_MAX_POINTS], in = before->heading;
	if (backwards) {
		in = vitr_point_reversed(corner.heading);
		corner.heading = vitr_point_reversed(before->heading);
	}
	const vitr_nib *pen = outliner->pen;
	size_t count = vitr_point_cross(in, corner.heading) >= 0
			       ? vitr_nib_join(points, pen, &corner, in, 1)
			       : inner_side(points, pen->radius, &corner, in,
					    vitr_lesser(before->length, corner.length));
	add_points(outliner, points, count);
}

static void add_cap(vitr_outliner *outliner, vitr_path_point end, vitr_path_point outward)
{
	vitr_path_point points[VITR_PEN_MAX_POINTS];
	add_points(outliner, points, vitr_nib_cap(points, outliner->pen, end, outward));
}

void vitr_outline(vitr_outliner *outliner, const vitr_corner *corners, size_t count, bool closed)
{
	const vitr_corner *last = &corners[count - 1];
	const vitr_contours *polygons = outliner->tracer.contours;
	size_t joins = closed ? count : count - 1;

	if (closed)
		add_corner(outliner, last, corners[0], false);
	else
		add_cap(outliner, corners->at, vitr_point_reversed(corners->heading));
	for (size_t i = 1; i < joins && !polygons->failed; i++)
		add_corner(outliner, &corners[i - 1], corners[i], false);

	if (closed) {
		end_polygon(outliner);
		add_corner(outliner, last, corners[0], true);
	} else {
		add_cap(outliner, last->at, last->heading);
	}
	for (size_t i = joins; i > 1 && !polygons->failed; i--)
		add_corner(outliner, &corners[i - 2], corners[i - 1], true);
	end_polygon(outliner);
}
