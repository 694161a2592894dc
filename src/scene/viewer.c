#include "scene/viewer.h"

#include "base/error.h"
#include "base/memory.h"

#define DEFAULT_FOV_DEGREES 35.0
#define START_DEGREES 25.0 /* round from the front, so that a box shows two sides */
#define RAISE_DEGREES 15.0
#define MARGIN 1.04

static double radians(double degrees)
{
	return fmod(degrees, 360) * (M_PI / 180);
}

static bool check_fov(double degrees, vitr_error *error)
{
	return (degrees >= 0 && degrees < 180) ||
	       vitr_fail(error, VITR_ERROR_INPUT,
			 "the field of view must be between 0 and 180 degrees");
}

bool vitr_viewer_set_camera(vitr_viewer *viewer, const vitr_camera *camera, vitr_error *error)
{
	vitr_camera filled = *camera;
	double ahead[3], side[3];
	for (int axis = 0; axis < 3; axis++)
		ahead[axis] = camera->target[axis] - camera->eye[axis];
	double distance = vitr_normalize(ahead), up = vitr_normalize(filled.up);
	if (!isfinite(distance + up + camera->orthographic_height))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the camera has a number that is not finite");
	if (distance == 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "the camera's eye is at its target");
	if (!check_fov(camera->fov_degrees, error))
		return false;

	if (up == 0)
		filled.up[1] = 1;
	/* Looking straight down, a plan has -Z at its top. */
	vitr_cross(side, ahead, filled.up);
	if (vitr_normalize(side) < 1e-9) {
		bool upright = fabs(ahead[1]) > 0.5;
		filled.up[0] = 0;
		filled.up[1] = upright ? 0 : 1;
		filled.up[2] = upright ? copysign(1, ahead[1]) : 0;
	}
	if (filled.fov_degrees == 0)
		filled.fov_degrees = DEFAULT_FOV_DEGREES;
	viewer->camera = filled;
	viewer->fixed = true;
	return true;
}

bool vitr_viewer_set_turntable(vitr_viewer *viewer, const vitr_turntable *turntable,
			       vitr_error *error)
{
	if (!isfinite(turntable->turn_degrees + turntable->tilt_degrees + turntable->zoom) ||
	    turntable->zoom < 0)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the turntable needs finite angles, and a zoom above zero");
	if (!check_fov(turntable->fov_degrees, error))
		return false;
	viewer->turntable = *turntable;
	viewer->fixed = false;
	return true;
}

bool vitr_viewers_agree(const vitr_viewer *a, const vitr_viewer *b)
{
	return a->fixed == b->fixed && vitr_same_bytes(&a->camera, &b->camera, sizeof(a->camera)) &&
	       vitr_same_bytes(&a->turntable, &b->turntable, sizeof(a->turntable));
}

/* Files hide a node by scaling it to nothing, and may leave it anywhere. Points still show. */
static bool shows(const vitr_node *node, const vitr_part *part)
{
	const double *m = vitr_part_matrix(node, part)->m;
	bool has_size = vitr_dot(m, m) + vitr_dot(m + 4, m + 4) + vitr_dot(m + 8, m + 8) > 0;
	return node->shown && (has_size || part->span->batch->primitive == VITR_POINTS);
}

vitr_bounds vitr_nodes_bounds(const vitr_node *root)
{
	vitr_bounds all = VITR_NO_BOUNDS;
	for (const vitr_node *node = root; node; node = vitr_node_walk(node, root)) {
		for (size_t i = 0; i < node->part_count; i++) {
			if (!shows(node, &node->parts[i]))
				continue;
			vitr_bounds bounds = vitr_part_bounds(node, &node->parts[i]);
			vitr_bounds_add(&all, &bounds);
		}
	}
	return all;
}

/* How far a part reaches from the upright axis through `centre`. */
static double reach(const vitr_node *node, const vitr_part *part, const double centre[3])
{
	vitr_bounds box = vitr_part_bounds(node, part);
	if (vitr_bounds_empty(&box))
		return 0;
	double x = fabs((box.min[0] + box.max[0]) / 2 - centre[0]);
	double z = fabs((box.min[2] + box.max[2]) / 2 - centre[2]);
	double to_corner =
		hypot(x + (box.max[0] - box.min[0]) / 2, z + (box.max[2] - box.min[2]) / 2);

	/* A round part stays well inside its box's corners, as long as it stands upright. */
	const double *m = vitr_part_matrix(node, part)->m;
	if (node->skin || m[4] != 0 || m[6] != 0)
		return to_corner;
	/* The larger singular value: a turn under a stretch hides it from both axes. */
	double stretch = (hypot(m[0] + m[10], m[2] - m[8]) + hypot(m[0] - m[10], m[2] + m[8])) / 2;
	return fmin(to_corner, hypot(x, z) + stretch * part->span->radius);
}

static void measure(vitr_viewer *viewer, const vitr_node *root)
{
	vitr_bounds all = vitr_nodes_bounds(root);
	viewer->stale = vitr_bounds_empty(&all);
	if (viewer->stale)
		all = (vitr_bounds){ 0 };
	for (int axis = 0; axis < 3; axis++)
		viewer->centre[axis] = (all.min[axis] + all.max[axis]) / 2;
	viewer->half_height = (all.max[1] - all.min[1]) / 2;
	viewer->radius = 0;
	for (const vitr_node *node = root; node; node = vitr_node_walk(node, root))
		for (size_t i = 0; i < node->part_count; i++)
			if (shows(node, &node->parts[i]))
				viewer->radius = fmax(viewer->radius,
						      reach(node, &node->parts[i], viewer->centre));
	if (viewer->radius + viewer->half_height == 0)
		viewer->radius = 1;
}

/* The distance at which the cylinder just fits inside each side of the view. */
static double framing_distance(const vitr_viewer *viewer, double raise, double fov_degrees,
			       double aspect)
{
	double up = MARGIN / tan(radians(fov_degrees) / 2), across = up / aspect;
	double s = sin(raise), c = cos(raise), r = viewer->radius, h = viewer->half_height;
	double top = r * fabs(c - up * s) + h * fabs(s + up * c);
	double bottom = r * fabs(c + up * s) + h * fabs(s - up * c);
	double side = r * hypot(c, across) + h * fabs(s);
	return fmax(fmax(top, bottom), side);
}

vitr_camera vitr_viewer_camera(vitr_viewer *viewer, const vitr_node *root, double aspect)
{
	if (viewer->fixed)
		return viewer->camera;
	if (viewer->stale)
		measure(viewer, root);
	const vitr_turntable *table = &viewer->turntable;
	double fov = table->fov_degrees > 0 ? table->fov_degrees : DEFAULT_FOV_DEGREES;
	double round = radians(START_DEGREES - table->turn_degrees);
	double raise = radians(fmax(-89, fmin(89, RAISE_DEGREES + table->tilt_degrees)));
	double distance = framing_distance(viewer, raise, fov, aspect > 0 ? aspect : 1) /
			  (table->zoom > 0 ? table->zoom : 1);
	const double away[3] = { sin(round) * cos(raise), sin(raise), cos(round) * cos(raise) };

	vitr_camera camera = { .up = { 0, 1, 0 }, .fov_degrees = fov };
	for (int axis = 0; axis < 3; axis++) {
		camera.target[axis] = viewer->centre[axis];
		camera.eye[axis] = viewer->centre[axis] + distance * away[axis];
	}
	return camera;
}

vitr_matrix vitr_viewer_to_light(const vitr_viewer *viewer)
{
	if (viewer->fixed)
		return VITR_IDENTITY;
	double half = radians(viewer->turntable.turn_degrees - START_DEGREES) / 2;
	return vitr_matrix_compose((double[3]){ 0 }, (double[]){ 0, sin(half), 0, cos(half) },
				   (double[]){ 1, 1, 1 });
}
