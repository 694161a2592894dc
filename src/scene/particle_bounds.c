/* Where emitters' particles can be, and so which are in view. */
#include <vitrine/support.h>

#include "scene/particle_emitter.h"
#include "scene/particle_surface.h"

enum { STEPS = 12 };

#define FRAMED_LIFE 0.75 /* after it they are few and faint */

static double largest_size(const vitr_emitter_desc *desc)
{
	double largest = 0;
	for (size_t i = 0; i < desc->size_count; i++)
		largest = fmax(largest, desc->sizes[i]);
	return largest;
}

static double length_of(const double v[3])
{
	return sqrt(vitr_dot(v, v));
}

/* Follows particle.glsl. At each age they lie within a ball round the one that goes straight. */
vitr_bounds vitr_emitter_bounds(const vitr_emitter *emitter, bool usual)
{
	const vitr_emitter_desc *desc = &emitter->desc;
	vitr_matrix placement = vitr_emitter_placement(emitter);
	vitr_bounds sources = vitr_bounds_transform(&emitter->sources, &placement);
	double velocity[3], scale = vitr_matrix_stretch(&placement), life = desc->life_seconds;
	vitr_matrix_direction(velocity, &placement, desc->velocity);
	double speed = scale * length_of(desc->velocity);
	double stray = 2 * sin(desc->spread_degrees * (M_PI / 360));
	double body = scale * largest_size(desc);
	if (usual) {
		life *= FRAMED_LIFE;
		stray *= 0.35;
		body *= 0.25;
	} else {
		double along = scale * vitr_bounds_longest_side(&emitter->sources) / life;
		double fastest = speed + length_of(desc->gravity) * life + 2 * along;
		stray += desc->variety;
		body += scale * (desc->lift + 2 * desc->sway) +
			fastest * (desc->streak_seconds + life / STEPS / 2);
	}
	vitr_bounds all = VITR_NO_BOUNDS;
	for (int step = 0; step <= STEPS; step++) {
		double age = life * step / STEPS, travel = age / (1 + desc->drag * age);
		double reach = body + scale * desc->radius + stray * speed * travel;
		vitr_bounds box = sources;
		for (int axis = 0; axis < 3; axis++) {
			double shift = (velocity[axis] + desc->gravity[axis] * age / 2) * travel;
			box.min[axis] += shift - reach;
			box.max[axis] += shift + reach;
		}
		vitr_bounds_add(&all, &box);
	}
	return all;
}

void vitr_emitters_cull(vitr_emitters *emitters, const vitr_view *view, vitr_depth_range *depths)
{
	for (size_t i = 0; i < emitters->count; i++) {
		vitr_emitter *emitter = emitters->all[i];
		vitr_bounds box = vitr_emitter_bounds(emitter, false);
		vitr_depth_range own;
		emitter->in_view = vitr_view_sees(view, &box, &own) && emitter->node->shown &&
				   vitr_births_alive(&emitter->births) > 0;
		emitter->depth = (own.nearest + own.farthest) / 2;
		if (emitter->in_view)
			*depths = (vitr_depth_range){ fmin(depths->nearest, own.nearest),
						      fmax(depths->farthest, own.farthest),
						      fmin(depths->detail, own.detail) };
		/* The last frame left them nearly in order. */
		size_t at = i;
		for (; at > 0 && emitters->all[at - 1]->depth < emitter->depth; at--)
			emitters->all[at] = emitters->all[at - 1];
		emitters->all[at] = emitter;
	}
}
