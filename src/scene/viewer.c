#include "scene/viewer.h"

#include <vitrine/support.h>

#include "scene/scene.h"

#define DEFAULT_FOV_DEGREES 35.0
#define START_DEGREES 25.0 /* round from the front, so that a box shows two sides */
#define RAISE_DEGREES 20.0
#define MARGIN 1.07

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
static bool shows(const vitr_node *node, const vitr_node_part *part)
{
	const double *m = vitr_node_part_matrix(node, part)->m;
	bool has_size = vitr_dot(m, m) + vitr_dot(m + 4, m + 4) + vitr_dot(m + 8, m + 8) > 0;
	return node->shown && (has_size || part->span->batch->primitive == VITR_POINTS);
}

static vitr_bounds shown_bounds(const vitr_node *node, const vitr_node_part *part)
{
	return shows(node, part) ? vitr_node_part_bounds(node, part) : VITR_NO_BOUNDS;
}

/* All that a part passes through while its clips play. */
static vitr_bounds framed_bounds(const vitr_node *node, const vitr_node_part *part)
{
	vitr_bounds sweep;
	return node->shown && vitr_node_part_sweep(node, part, &sweep) ? sweep
								       : shown_bounds(node, part);
}

static vitr_bounds all_bounds(const vitr_node *root,
			      vitr_bounds bounds_of(const vitr_node *, const vitr_node_part *))
{
	vitr_bounds all = VITR_NO_BOUNDS;
	for (const vitr_node *node = root; node; node = vitr_node_walk(node, root)) {
		for (size_t i = 0; i < node->part_count; i++) {
			vitr_bounds bounds = bounds_of(node, &node->parts[i]);
			vitr_bounds_add(&all, &bounds);
		}
	}
	return all;
}

vitr_bounds vitr_nodes_bounds(const vitr_node *root)
{
	return all_bounds(root, shown_bounds);
}

vitr_bounds vitr_framed_bounds(const vitr_node *root)
{
	return all_bounds(root, framed_bounds);
}

/* How far a part, which fills `box`, reaches from the upright axis through `centre`. */
static double reach(const vitr_node *node, const vitr_node_part *part, vitr_bounds box,
		    const double centre[3])
{
	double x = fabs((box.min[0] + box.max[0]) / 2 - centre[0]);
	double z = fabs((box.min[2] + box.max[2]) / 2 - centre[2]);
	double to_corner =
		hypot(x + (box.max[0] - box.min[0]) / 2, z + (box.max[2] - box.min[2]) / 2);

	/* A round part stays well inside its box's corners, as long as it stands upright. */
	const double *m = vitr_node_part_matrix(node, part)->m;
	vitr_bounds sweep;
	if (vitr_node_part_sweep(node, part, &sweep))
		return fmin(to_corner, hypot(x, z) + vitr_node_part_sweep_radius(node, part));
	if (vitr_node_part_skin(node, part) || m[4] != 0 || m[6] != 0)
		return to_corner;
	/* The larger singular value: a turn under a stretch hides it from both axes. */
	double stretch = (hypot(m[0] + m[10], m[2] - m[8]) + hypot(m[0] - m[10], m[2] + m[8])) / 2;
	return fmin(to_corner, hypot(x, z) + stretch * part->span->radius);
}

/* Widens the rings from the one below the box to the one above it. */
static void widen(vitr_viewer *viewer, vitr_bounds box, double radius)
{
	double gap = viewer->ring_gap;
	for (int i = 0; i < VITR_RINGS; i++) {
		double y = viewer->floor + i * gap;
		if (gap == 0 || (y + gap > box.min[1] && y - gap < box.max[1]))
			viewer->radii[i] = fmax(viewer->radii[i], radius);
	}
}

static void enclose(vitr_viewer *viewer, const vitr_node *node, const vitr_node_part *part)
{
	vitr_bounds box = framed_bounds(node, part);
	if (!vitr_bounds_empty(&box))
		widen(viewer, box, reach(node, part, box, viewer->target));
}

/* Whatever its rate, so that the view holds still. What falls below `floor` is let go. */
static vitr_bounds plume_of(const vitr_emitter *emitter, double floor)
{
	vitr_bounds box = vitr_emitter_bounds(emitter, true);
	box.min[1] = fmin(fmax(box.min[1], floor), box.max[1]);
	return box;
}

static void enclose_plume(vitr_viewer *viewer, vitr_bounds box)
{
	double x = (box.min[0] + box.max[0]) / 2 - viewer->target[0];
	double z = (box.min[2] + box.max[2]) / 2 - viewer->target[2];
	widen(viewer, box,
	      hypot(x, z) + fmax(box.max[0] - box.min[0], box.max[2] - box.min[2]) / 2);
}

/* The distances at which the rings just fit inside each edge of the view. */
typedef struct fit {
	double top, bottom, side;
} fit;

static double upward_slope(double fov_degrees)
{
	return MARGIN / tan(radians(fov_degrees) / 2);
}

static fit fit_rings(const vitr_viewer *viewer, double raise, double fov_degrees, double aspect)
{
	double up = upward_slope(fov_degrees), across = up / aspect, s = sin(raise), c = cos(raise);
	fit least = { 0 };
	for (int i = 0; i < VITR_RINGS; i++) {
		double r = viewer->radii[i];
		double y = viewer->floor + i * viewer->ring_gap - viewer->target[1];
		least.top = fmax(least.top, r * fabs(c - up * s) + y * (s + up * c));
		least.bottom = fmax(least.bottom, r * fabs(c + up * s) + y * (s - up * c));
		least.side = fmax(least.side, r * hypot(c, across) + y * s);
	}
	return least;
}

/*
 * From above, the near edge of a model's foot looms, so a camera on its middle leaves it low in the
 * picture. The target is also the pivot, and so stays within the middle third.
 */
static void balance(vitr_viewer *viewer, double height)
{
	double raise = radians(RAISE_DEGREES);
	fit least = fit_rings(viewer, raise, DEFAULT_FOV_DEGREES, 1);
	double shift =
		(least.top - least.bottom) / (2 * upward_slope(DEFAULT_FOV_DEGREES) * cos(raise));
	viewer->target[1] += fmax(-height / 6, fmin(shift, height / 6));
}

static void measure(vitr_viewer *viewer, const vitr_node *root)
{
	vitr_bounds all = vitr_framed_bounds(root);
	const vitr_emitters *emitters = &root->scene->emitters;
	double floor = vitr_bounds_empty(&all) ? -INFINITY : all.min[1];
	for (size_t i = 0; i < emitters->count; i++) {
		vitr_bounds plume = plume_of(emitters->all[i], floor);
		vitr_bounds_add(&all, &plume);
	}
	viewer->stale = vitr_bounds_empty(&all);
	if (viewer->stale)
		all = (vitr_bounds){ 0 };
	for (int axis = 0; axis < 3; axis++)
		viewer->target[axis] = (all.min[axis] + all.max[axis]) / 2;
	double height = all.max[1] - all.min[1];
	viewer->floor = all.min[1];
	viewer->ring_gap = height / (VITR_RINGS - 1);
	bool has_size = height > 0 || all.max[0] > all.min[0] || all.max[2] > all.min[2];
	for (int i = 0; i < VITR_RINGS; i++)
		viewer->radii[i] = has_size ? 0 : 1;
	for (const vitr_node *node = root; node; node = vitr_node_walk(node, root))
		for (size_t i = 0; i < node->part_count; i++)
			enclose(viewer, node, &node->parts[i]);
	for (size_t i = 0; i < emitters->count; i++)
		enclose_plume(viewer, plume_of(emitters->all[i], floor));
	balance(viewer, height);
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
	fit least = fit_rings(viewer, raise, fov, aspect > 0 ? aspect : 1);
	double distance = fmax(fmax(least.top, least.bottom), least.side) /
			  (table->zoom > 0 ? table->zoom : 1);
	const double away[3] = { sin(round) * cos(raise), sin(raise), cos(round) * cos(raise) };

	vitr_camera camera = { .up = { 0, 1, 0 }, .fov_degrees = fov };
	for (int axis = 0; axis < 3; axis++) {
		camera.target[axis] = viewer->target[axis];
		camera.eye[axis] = viewer->target[axis] + distance * away[axis];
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
