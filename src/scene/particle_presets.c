/* Steam, sparks and flows, fitted to a node. */
#include <vitrine/support.h>

#include "scene/particle_course.h"
#include "scene/particle_emitter.h"
#include "scene/particle_surface.h"
#include "scene/scene.h"

/* Lengths are in the height of a plume, or for a flow, the radius of its pipe. */
static const vitr_emitter_desc presets[] = {
	[VITR_PRESET_STEAM] = { .rate = 36,
				.life_seconds = 3.2,
				.variety = 0.3,
				.radius = 0.015,
				.velocity = { 0, 0.55, 0 },
				.spread_degrees = 11,
				.gravity = { 0, 0.12, 0 },
				.drag = 0.35,
				.sway = 0.2,
				.sizes = { 0.07, 0.34, 0.56, 0.8 },
				.size_count = 4,
				.colors = { { 0.9F, 0.92F, 0.95F, 0.42F },
					    { 0.8F, 0.83F, 0.88F, 0.2F },
					    { 0.7F, 0.74F, 0.8F, 0.1F },
					    { 0.62F, 0.67F, 0.74F, 0.05F } },
				.color_count = 4,
				.fade_in = 0.04,
				.fade_out = 0.45,
				.spin_degrees = 40,
				.sprite = VITR_SPRITE_PUFF },
	[VITR_PRESET_SPARKS] = { .rate = 240,
				 .life_seconds = 1.1,
				 .variety = 0.65,
				 .radius = 0.006,
				 .velocity = { 0, 2.6, 0 },
				 .spread_degrees = 48,
				 .gravity = { 0, -5, 0 },
				 .drag = 0.5,
				 .sizes = { 0.046, 0.036, 0.022 },
				 .size_count = 3,
				 .colors = { { 1, 0.75F, 0.3F, 1 },
					     { 1, 0.42F, 0.05F, 1 },
					     { 1, 0.2F, 0.015F, 1 },
					     { 0.7F, 0.05F, 0.005F, 1 } },
				 .color_count = 4,
				 .fade_out = 0.3,
				 .glow = 0.8,
				 .streak_seconds = 0.075 },
	[VITR_PRESET_FLOW] = { .rate = 2.5,
			       .life_seconds = 2,
			       .velocity = { 14, 0, 0 },
			       .sizes = { 2.6 },
			       .size_count = 1,
			       .colors = { { 0.005F, 0.3F, 1, 1 } },
			       .color_count = 1,
			       .lift = 2.2,
			       .glow = 0.7,
			       .streak_seconds = 0.16 },
};

/* The top of a node's surface: a spout's lip, or a chimney's mouth. */
typedef struct summit {
	double lowest;
	vitr_bounds box;
} summit;

static void climb(void *user, const vitr_emitting_face *facet)
{
	summit *s = user;
	for (int k = 0; k < 3; k++)
		if (facet->points[k][1] >= s->lowest)
			vitr_bounds_add_point(&s->box, facet->points[k]);
}

static void find_top(double top[3], const vitr_node *node)
{
	summit s = { -INFINITY, VITR_NO_BOUNDS };
	vitr_facets_visit(node, climb, &s);
	s = (summit){ s.box.max[1] - 0.002 * vitr_bounds_longest_side(&s.box), VITR_NO_BOUNDS };
	vitr_facets_visit(node, climb, &s);
	for (int axis = 0; axis < 3; axis++)
		top[axis] = vitr_bounds_empty(&s.box) ? node->world.m[12 + axis]
						      : (s.box.min[axis] + s.box.max[axis]) / 2;
}

static double side_of(const vitr_node *node)
{
	vitr_bounds box = vitr_facets_visit(node, NULL, NULL).bounds;
	return vitr_bounds_longest_side(&box);
}

/* Between the node's size and the scene's, so that it suits the one and shows in the other. */
static double plume_height(const vitr_node *node)
{
	double all = side_of(node->scene->root);
	return all > 0 ? fmin(fmax(0.75 * sqrt(side_of(node) * all), 0.25 * all), 0.55 * all) : 1;
}

static void scale_lengths(vitr_emitter_desc *desc, double unit)
{
	desc->radius *= unit;
	desc->sway *= unit;
	desc->lift *= unit;
	for (int axis = 0; axis < 3; axis++) {
		desc->velocity[axis] *= unit;
		desc->gravity[axis] *= unit;
	}
	for (size_t i = 0; i < desc->size_count; i++)
		desc->sizes[i] *= unit;
}

/* Copies of a real part keep its size and colours. In a flow they are as far apart as dots. */
static void take_mesh(vitr_emitter_desc *desc, vitr_node *mesh, double scale, bool flow)
{
	desc->mesh = mesh;
	desc->sizes[0] = side_of(mesh) * scale;
	desc->size_count = 1;
	desc->color_count = 0;
	desc->lift = 0;
	desc->rate = flow ? desc->rate : 12;
	desc->spin_degrees = flow ? 0 : 200;
	desc->variety = fmin(desc->variety, 0.25);
	desc->fade_in = desc->fade_out = 0.12;
}

/* The path takes over from velocity and gravity. A flow keeps its speed, and the rest their life.
 */
static void take_path(vitr_emitter_desc *desc, bool flow)
{
	double speed = vitr_normalize(desc->velocity);
	memset(desc->velocity, 0, sizeof(desc->velocity));
	memset(desc->gravity, 0, sizeof(desc->gravity));
	if (!flow)
		return;
	double length = vitr_course_length(desc->path.points[0], desc->path.count);
	desc->life_seconds = fmin(fmax(length / speed, 0.5), 120);
	desc->fade_in = desc->fade_out = fmin(0.12 / desc->life_seconds, 0.2);
}

bool vitr_emitter_preset(vitr_node *node, const vitr_preset_desc *preset, vitr_emitter_desc *desc,
			 vitr_error *error)
{
	if ((unsigned)preset->preset >= VITR_COUNT(presets))
		return vitr_fail(error, VITR_ERROR_INPUT, "preset: is out of range");
	if (!(preset->scale >= 0 && isfinite(preset->scale)))
		return vitr_fail(error, VITR_ERROR_INPUT, "scale: must be above zero");
	if (preset->path && !vitr_course_check(preset->path, error))
		return false;
	vitr_nodes_update(node->scene);
	if (preset->mesh)
		vitr_nodes_update(preset->mesh->scene);

	vitr_emitter_desc made = presets[preset->preset];
	bool flow = preset->preset == VITR_PRESET_FLOW;
	double scale = preset->scale > 0 ? preset->scale : 1, unit = plume_height(node), bore = 0;
	if (flow && !vitr_course_trace(&made.path, &bore, node, error))
		return false;
	if (preset->path && preset->path->count > 1) {
		made.path = *preset->path;
		/* The node may be a whole machine, whose girth says nothing of this path. */
		bore = fmin(bore, vitr_course_length(made.path.points[0], made.path.count) / 40);
	}
	if (flow)
		unit = preset->mesh ? side_of(preset->mesh) / 3 : fmax(bore, unit / 80);
	find_top(made.origin, node);
	scale_lengths(&made, unit * scale);
	made.lift = fmax(made.lift, presets[preset->preset].lift * bore);
	if (preset->mesh)
		take_mesh(&made, preset->mesh, scale, flow);
	if (made.path.count > 1)
		take_path(&made, flow);
	*desc = made;
	return true;
}
