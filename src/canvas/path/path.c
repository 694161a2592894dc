#include <string.h>
#include <vitrine/support.h>

#include "canvas/path/plane.h"
#include "canvas/path/verbs.h"

#define TURN (2 * M_PI)

struct vitr_path {
	uint8_t *verbs;
	vitr_path_point *points;
	size_t verb_count, verb_capacity, point_count, point_capacity;
	vitr_path_box hull;
	vitr_path_point start, current; /* of the last subpath */
	vitr_error failure;
};

vitr_path *vitr_path_create(vitr_error *error)
{
	vitr_path *path = vitr_alloc(1, sizeof(*path), error);
	if (path)
		vitr_path_clear(path);
	return path;
}

void vitr_path_destroy(vitr_path *path)
{
	if (!path)
		return;
	free(path->verbs);
	free(path->points);
	free(path);
}

void vitr_path_clear(vitr_path *path)
{
	path->verb_count = path->point_count = 0;
	path->hull = VITR_NO_BOX;
	path->failure.code = VITR_OK;
}

bool vitr_path_check(const vitr_path *path, vitr_error *error)
{
	return path->failure.code == VITR_OK ||
	       vitr_fail(error, path->failure.code, "path: %s", path->failure.message);
}

bool vitr_path_get_view(const vitr_path *path, vitr_path_view *view, vitr_error *error)
{
	if (!vitr_path_check(path, error))
		return false;
	*view = (vitr_path_view){ path->verbs, path->points, path->verb_count, path->point_count,
				  path->hull };
	return true;
}

/* False unless the path is still good. */
static bool require(vitr_path *path, bool condition, const char *cause)
{
	if (!condition && path->failure.code == VITR_OK)
		vitr_error_set(&path->failure, VITR_ERROR_INPUT, "%s", cause);
	return path->failure.code == VITR_OK;
}

/* The sum of some floats, as doubles, is finite only if each of them is. */
static bool require_finite(vitr_path *path, double sum)
{
	return require(path, isfinite(sum), "a coordinate, size or angle is not a finite number");
}

static bool make_room(vitr_path *path, size_t verbs, size_t points)
{
	if (points > VITR_MAX_PATH_POINTS - path->point_count)
		return vitr_fail(&path->failure, VITR_ERROR_INPUT, "it has more than %d points",
				 VITR_MAX_PATH_POINTS);
	verbs += path->verb_count;
	points += path->point_count;
	return (verbs <= path->verb_capacity && points <= path->point_capacity) ||
	       (vitr_reserve(&path->verbs, &path->verb_capacity, verbs, 1, &path->failure) &&
		vitr_reserve(&path->points, &path->point_capacity, points, sizeof(*path->points),
			     &path->failure));
}

static inline void append(vitr_path *path, uint8_t verb, const vitr_path_point *points,
			  size_t count)
{
	double sum = 0;
	for (size_t i = 0; i < count; i++)
		sum += (double)points[i].x + points[i].y;
	if (!require_finite(path, sum) || !make_room(path, 1, count))
		return;
	path->verbs[path->verb_count++] = verb;
	for (size_t i = 0; i < count; i++) {
		path->points[path->point_count++] = points[i];
		if (verb != VITR_VERB_ARC) {
			vitr_box_add(&path->hull, points[i]);
			path->current = points[i];
		}
	}
}

static bool is_open(const vitr_path *path)
{
	return path->verb_count > 0 && path->verbs[path->verb_count - 1] != VITR_VERB_CLOSE;
}

void vitr_path_move_to(vitr_path *path, float x, float y)
{
	path->start = (vitr_path_point){ x, y };
	append(path, VITR_VERB_MOVE, &path->start, 1);
}

static void ensure_subpath(vitr_path *path, float x, float y)
{
	if (path->verb_count == 0)
		vitr_path_move_to(path, x, y);
	else if (!is_open(path))
		vitr_path_move_to(path, path->start.x, path->start.y);
}

void vitr_path_line_to(vitr_path *path, float x, float y)
{
	bool starts = path->verb_count == 0;
	ensure_subpath(path, x, y);
	if (!starts)
		append(path, VITR_VERB_LINE, &(vitr_path_point){ x, y }, 1);
}

void vitr_path_cubic_to(vitr_path *path, float control1_x, float control1_y, float control2_x,
			float control2_y, float x, float y)
{
	vitr_path_point points[] = { { control1_x, control1_y },
				     { control2_x, control2_y },
				     { x, y } };
	ensure_subpath(path, control1_x, control1_y);
	append(path, VITR_VERB_CUBIC, points, VITR_COUNT(points));
}

static float cubic_control(double end, double quadratic_control)
{
	return (float)((end + 2 * quadratic_control) / 3);
}

void vitr_path_quadratic_to(vitr_path *path, float control_x, float control_y, float x, float y)
{
	ensure_subpath(path, control_x, control_y);
	vitr_path_cubic_to(path, cubic_control(path->current.x, control_x),
			   cubic_control(path->current.y, control_y), cubic_control(x, control_x),
			   cubic_control(y, control_y), x, y);
}

void vitr_path_close(vitr_path *path)
{
	if (is_open(path))
		append(path, VITR_VERB_CLOSE, NULL, 0);
}

static vitr_path_point point_on_arc(const vitr_path_point arc[4], double angle)
{
	double c = cos(angle), s = sin(angle);
	return (vitr_path_point){ (float)(arc[0].x + arc[1].x * c + arc[2].x * s),
				  (float)(arc[0].y + arc[1].y * c + arc[2].y * s) };
}

static bool arc_passes(vitr_path_point angles, double angle)
{
	double turns = (angles.y < 0 ? angles.x - angle : angle - angles.x) / TURN;
	return (turns - floor(turns)) * TURN <= fabsf(angles.y);
}

/* Widens a range to where centre + u cos t + v sin t turns back. */
static void add_extremes(float *low, float *high, float centre, double u, double v,
			 vitr_path_point angles)
{
	double peak = atan2(v, u);
	float amplitude = (float)sqrt(u * u + v * v);
	if (arc_passes(angles, peak))
		*high = vitr_greater(*high, centre + amplitude);
	if (arc_passes(angles, peak + M_PI))
		*low = vitr_lesser(*low, centre - amplitude);
}

/* A line that only mends a rounding error would point anywhere, and get a join. */
static void reach_arc(vitr_path *path, const vitr_path_point arc[4])
{
	vitr_path_point first = point_on_arc(arc, arc[3].x);
	ensure_subpath(path, first.x, first.y);
	float size = fabsf(first.x) + fabsf(first.y) + fabsf(arc[0].x) + fabsf(arc[0].y);
	if (fabsf(first.x - path->current.x) + fabsf(first.y - path->current.y) > 5e-7F * size)
		vitr_path_line_to(path, first.x, first.y);
}

void vitr_path_elliptical_arc(vitr_path *path, float x, float y, float radius_x, float radius_y,
			      float rotation_radians, float start_radians, float sweep_radians)
{
	if (!require_finite(path, (double)x + y + radius_x + radius_y + rotation_radians +
					  start_radians + sweep_radians) ||
	    !require(path, radius_x >= 0 && radius_y >= 0, "a radius is negative"))
		return;
	float c = cosf(rotation_radians), s = sinf(rotation_radians);
	vitr_path_point angles = { (float)fmod(start_radians, TURN),
				   vitr_held(sweep_radians, (float)-TURN, (float)TURN) };
	vitr_path_point arc[] = {
		{ x, y }, { radius_x * c, radius_x * s }, { -radius_y * s, radius_y * c }, angles
	};
	reach_arc(path, arc);
	append(path, VITR_VERB_ARC, arc, VITR_COUNT(arc));

	vitr_path_box *hull = &path->hull;
	path->current = point_on_arc(arc, (double)angles.x + angles.y);
	vitr_box_add(hull, path->current);
	add_extremes(&hull->left, &hull->right, x, arc[1].x, arc[2].x, angles);
	add_extremes(&hull->top, &hull->bottom, y, arc[1].y, arc[2].y, angles);
	require_finite(path, (double)hull->left + hull->top + hull->right + hull->bottom);
}

void vitr_path_arc(vitr_path *path, float x, float y, float radius, float start_radians,
		   float sweep_radians)
{
	vitr_path_elliptical_arc(path, x, y, radius, radius, 0, start_radians, sweep_radians);
}

void vitr_path_ellipse(vitr_path *path, float x, float y, float radius_x, float radius_y)
{
	vitr_path_move_to(path, x + radius_x, y);
	vitr_path_elliptical_arc(path, x, y, radius_x, radius_y, 0, 0, (float)TURN);
	vitr_path_close(path);
}

void vitr_path_rectangle(vitr_path *path, float x, float y, float width, float height)
{
	vitr_path_rounded_rectangle(path, x, y, width, height, 0);
}

void vitr_path_rounded_rectangle(vitr_path *path, float x, float y, float width, float height,
				 float radius)
{
	if (!require_finite(path, (double)x + y + width + height + radius))
		return;
	float r = vitr_lesser(radius, vitr_lesser(fabsf(width), fabsf(height)) / 2);
	float left = x + vitr_lesser(width, 0), right = x + vitr_greater(width, 0);
	float top = y + vitr_lesser(height, 0), bottom = y + vitr_greater(height, 0);
	vitr_path_point centres[] = { { right - r, top + r },
				      { right - r, bottom - r },
				      { left + r, bottom - r },
				      { left + r, top + r } };
	vitr_path_move_to(path, left + r, top);
	for (int i = 0; i < 4; i++) {
		if (r == 0)
			vitr_path_line_to(path, centres[i].x, centres[i].y);
		else
			vitr_path_arc(path, centres[i].x, centres[i].y, r,
				      (float)((i - 1) * M_PI_2), (float)M_PI_2);
	}
	vitr_path_close(path);
}

static vitr_path_point read_point(const uint8_t *element, bool doubles)
{
	vitr_path_point point;
	vitr_far_point far;
	if (!doubles) {
		memcpy(&point, element, sizeof(point));
		return point;
	}
	memcpy(&far, element, sizeof(far));
	return (vitr_path_point){ (float)far.x, (float)far.y };
}

void vitr_path_polyline(vitr_path *path, vitr_array points)
{
	bool doubles = points.type == VITR_TYPE_DOUBLE;
	bool floats = points.type == VITR_TYPE_FLOAT || points.type == VITR_TYPE_DEFAULT;
	size_t size = doubles ? sizeof(vitr_far_point) : sizeof(vitr_path_point);
	size_t stride = points.stride ? points.stride : size;
	if (!points.data || points.count == 0 ||
	    !require(path, doubles || floats, "a polyline's points must be float or double") ||
	    !require(path, stride >= size, "a polyline's stride is less than one point") ||
	    !make_room(path, points.count, points.count))
		return;

	vitr_path_point *added = &path->points[path->point_count];
	vitr_path_box hull = path->hull;
	for (size_t i = 0; i < points.count; i++) {
		vitr_path_point point =
			read_point((const uint8_t *)points.data + i * stride, doubles);
		if (!isfinite((double)point.x + point.y)) {
			vitr_error_set(&path->failure, VITR_ERROR_INPUT,
				       "points[%zu] of a polyline is not a finite number", i);
			return;
		}
		added[i] = point;
		vitr_box_add(&hull, point);
	}
	memset(&path->verbs[path->verb_count], VITR_VERB_LINE, points.count);
	path->verbs[path->verb_count] = VITR_VERB_MOVE;
	path->verb_count += points.count;
	path->point_count += points.count;
	path->hull = hull;
	path->start = added[0];
	path->current = added[points.count - 1];
}
