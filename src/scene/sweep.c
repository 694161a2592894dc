/*
 * The room that a clip takes, found by stepping through it. Boxes that turn overstate that, so each
 * part is followed by its landmarks: its outermost vertices, for each joint if it has any.
 */
#include <vitrine/support.h>

#include "scene/model.h"
#include "vertex/stored.h"

enum {
	AXES = 13,
	MOST_LANDMARKS = 1 << 16, /* further parts are followed by their boxes */
	STEPS_A_SECOND = 15,
	FEWEST_STEPS = 16,
	MOST_STEPS = 360,
	WORK = 1 << 20, /* steps, times the nodes and vertices that each must move */
};

static const double axes[AXES][3] = {
	{ 1, 0, 0 },  { 0, 1, 0 },  { 0, 0, 1 },  { 1, 1, 0 },	{ 1, -1, 0 },
	{ 1, 0, 1 },  { 1, 0, -1 }, { 0, 1, 1 },  { 0, 1, -1 }, { 1, 1, 1 },
	{ 1, 1, -1 }, { 1, -1, 1 }, { -1, 1, 1 },
};

/* The farthest either way along each axis. */
typedef struct extremes {
	double reach[2 * AXES];
	uint32_t vertices[2 * AXES]; /* plus one */
} extremes;

typedef struct follower {
	const vitr_node *node;
	const vitr_node_part *part;
	size_t first, count; /* of the landmarks */
} follower;

typedef struct survey {
	follower *followers;
	uint32_t *landmarks;
	size_t follower_count, follower_capacity, landmark_count, landmark_capacity;
	size_t work;
	extremes groups[VITR_MAX_JOINTS];
	vitr_bounds bounds;
	/* The farthest points in sixteen level directions, of which the radius is taken. */
	double compass[16][2], reach[16], rim[16][2];
} survey;

static void take_vertex(extremes *group, const double point[3], uint32_t vertex)
{
	for (int i = 0; i < 2 * AXES; i++) {
		double reach = vitr_dot(axes[i / 2], point) * (i % 2 ? -1 : 1);
		if (!group->vertices[i] || reach > group->reach[i]) {
			group->reach[i] = reach;
			group->vertices[i] = vertex + 1;
		}
	}
}

static size_t heaviest_joint(vitr_packed_skin skin)
{
	int best = 0;
	for (int k = 1; k < 4; k++)
		best = skin.weights[k] > skin.weights[best] ? k : best;
	return skin.joints[best];
}

static void keep_distinct(survey *s, const extremes *group)
{
	for (int i = 0; i < 2 * AXES && group->vertices[i]; i++) {
		int first = 0;
		while (group->vertices[first] != group->vertices[i])
			first++;
		if (first == i)
			s->landmarks[s->landmark_count++] = group->vertices[i] - 1;
	}
}

static bool find_landmarks(survey *s, const vitr_node_part *part, vitr_error *error)
{
	const vitr_chunk *chunk = part->span->batch->decoding;
	const vitr_range *range = part->span->range;
	size_t groups = part->skin ? part->skin->joint_count : 1;
	if (!vitr_reserve(&s->landmarks, &s->landmark_capacity,
			  s->landmark_count + groups * 2 * AXES, sizeof(uint32_t), error))
		return false;
	memset(s->groups, 0, groups * sizeof(extremes));
	for (uint32_t i = range->first_vertex; i < range->first_vertex + range->vertex_count; i++) {
		double point[3];
		vitr_stored_position(point, chunk, i);
		take_vertex(&s->groups[part->skin ? heaviest_joint(vitr_stored_skin(chunk, i)) : 0],
			    point, i);
	}
	for (size_t i = 0; i < groups; i++)
		keep_distinct(s, &s->groups[i]);
	return true;
}

static bool follow(survey *s, const vitr_node *node, const vitr_node_part *part, vitr_error *error)
{
	follower own = { node, part, s->landmark_count, 0 };
	bool morphs = part->span->batch->live != NULL;
	/* A morph changes which vertices are outermost, but its own box is exact. */
	if (s->landmark_count < MOST_LANDMARKS && (part->skin || !morphs) &&
	    !find_landmarks(s, part, error))
		return false;
	own.count = s->landmark_count - own.first;
	s->work += VITR_MAX(own.count, 8) + (morphs ? part->span->range->vertex_count : 0);
	if (!vitr_reserve(&s->followers, &s->follower_capacity, s->follower_count + 1, sizeof(own),
			  error))
		return false;
	s->followers[s->follower_count++] = own;
	return true;
}

static void take_point(survey *s, const vitr_matrix *to_model, double point[3])
{
	vitr_matrix_point(point, to_model, point);
	if (!isfinite(point[0] + point[1] + point[2]))
		return;
	bool first = vitr_bounds_empty(&s->bounds);
	vitr_bounds_add_point(&s->bounds, point);
	for (size_t i = 0; i < VITR_COUNT(s->compass); i++) {
		double reach = s->compass[i][0] * point[0] + s->compass[i][1] * point[2];
		if (first || reach > s->reach[i]) {
			s->reach[i] = reach;
			s->rim[i][0] = point[0];
			s->rim[i][1] = point[2];
		}
	}
}

static void take_follower(survey *s, const follower *at, const vitr_matrix *to_model)
{
	vitr_bounds box = vitr_node_part_bounds(at->node, at->part);
	/* Files hide a node by scaling it to nothing, and may leave it anywhere. */
	if (!at->node->shown || vitr_same_bytes(box.min, box.max, sizeof(box.min)))
		return;
	vitr_matrix matrix =
		vitr_matrix_multiply(to_model, vitr_node_part_matrix(at->node, at->part));
	double point[3];
	for (size_t i = at->first; i < at->first + at->count; i++) {
		vitr_part_vertex(point, at->node, at->part, s->landmarks[i]);
		take_point(s, &matrix, point);
	}
	for (int corner = 0; at->count == 0 && corner < 8; corner++) {
		for (int axis = 0; axis < 3; axis++)
			point[axis] = corner >> axis & 1 ? box.max[axis] : box.min[axis];
		take_point(s, to_model, point);
	}
}

static void step_through(survey *s, vitr_model *model, size_t clip)
{
	double seconds = vitr_model_get_clip(model, clip).seconds;
	double wanted = fmin(fmax(seconds * STEPS_A_SECOND, 4 * FEWEST_STEPS), MOST_STEPS);
	double affordable = WORK / (double)(s->work + model->node_count);
	int steps = seconds > 0 ? (int)fmax(fmin(wanted, affordable), FEWEST_STEPS) : 1;
	for (int step = 0; step <= steps; step++) {
		vitr_animator_show(model, clip, seconds * step / steps);
		vitr_nodes_update(model->scene);
		vitr_matrix to_model;
		if (!vitr_matrix_invert(&to_model, &model->nodes->world))
			return;
		for (size_t i = 0; i < s->follower_count; i++)
			take_follower(s, &s->followers[i], &to_model);
	}
}

static double from_middle(const vitr_bounds *bounds, double x, double z)
{
	return hypot(x - (bounds->min[0] + bounds->max[0]) / 2,
		     z - (bounds->min[2] + bounds->max[2]) / 2);
}

static void widen(vitr_reach *sweep, const survey *s)
{
	vitr_bounds old = sweep->bounds;
	vitr_bounds_add(&sweep->bounds, &s->bounds);
	if (!vitr_bounds_empty(&old))
		sweep->radius += from_middle(&sweep->bounds, (old.min[0] + old.max[0]) / 2,
					     (old.min[2] + old.max[2]) / 2);
	for (size_t i = 0; i < VITR_COUNT(s->rim) && !vitr_bounds_empty(&s->bounds); i++)
		sweep->radius = fmax(sweep->radius,
				     from_middle(&sweep->bounds, s->rim[i][0], s->rim[i][1]));
}

static bool list_followers(survey *s, const vitr_model *model, vitr_error *error)
{
	for (const vitr_node *node = model->nodes; node < model->nodes + model->node_count; node++)
		for (size_t i = 0; i < node->part_count; i++)
			if (node->parts[i].sweep && !follow(s, node, &node->parts[i], error))
				return false;
	return true;
}

bool vitr_reach_add(vitr_model *model, size_t clip, vitr_error *error)
{
	vitr_reach *sweep = &model->animator.sweep;
	size_t count = model->motion->clip_count;
	bool *swept = &sweep->swept[clip < count ? clip : count + (clip == VITR_REST_POSE)];
	/* Until a clip has played, the parts' own bounds are the rest pose's. */
	if (*swept || (clip == VITR_REST_POSE && vitr_bounds_empty(&sweep->bounds)))
		return true;
	survey *s = vitr_alloc(1, sizeof(*s), error);
	if (!s)
		return false;
	s->bounds = VITR_NO_BOUNDS;
	for (size_t i = 0; i < VITR_COUNT(s->compass); i++) {
		s->compass[i][0] = cos((double)i * M_PI / 8);
		s->compass[i][1] = sin((double)i * M_PI / 8);
	}
	*swept = list_followers(s, model, error);
	if (*swept && s->follower_count > 0) {
		step_through(s, model, clip);
		widen(sweep, s);
		model->scene->viewer.stale = true;
		model->scene->ground.has_floor = false;
		vitr_scene_touch(model->scene);
	}
	free(s->followers);
	free(s->landmarks);
	free(s);
	return *swept;
}

bool vitr_node_part_sweep(const vitr_node *node, const vitr_node_part *part, vitr_bounds *bounds)
{
	if (!part->sweep || vitr_bounds_empty(&part->sweep->bounds))
		return false;
	*bounds = vitr_bounds_transform(&part->sweep->bounds, &node->model->nodes->world);
	return true;
}

double vitr_node_part_sweep_radius(const vitr_node *node, const vitr_node_part *part)
{
	const double *m = node->model->nodes->world.m;
	/* The larger singular value, as long as the model stands upright. */
	double stretch = (hypot(m[0] + m[10], m[2] - m[8]) + hypot(m[0] - m[10], m[2] + m[8])) / 2;
	return m[4] == 0 && m[6] == 0 ? stretch * part->sweep->radius : INFINITY;
}
