/* An emitter, and those of one scene. */
#ifndef VITR_SCENE_PARTICLE_EMITTER_H
#define VITR_SCENE_PARTICLE_EMITTER_H

#include "scene/particle_ring.h"
#include "scene/submit.h"

struct vitr_emitter {
	vitr_node *node;
	vitr_emitter_desc desc; /* its `mesh` and `texture` are not to be followed */
	uint64_t seed;
	/* Its own space has the world's axes as they were when it was made, from its origin. */
	vitr_matrix to_node;
	float path[VITR_MAX_COURSE_POINTS][3]; /* evenly spaced, in its own space */
	vitr_bounds sources;		       /* the box round that */

	double speed, since, time_since; /* its own clock, as a line through the caller's */
	double now;			 /* the latest of the caller's */
	vitr_births births;
	vitr_particle_shape shape;
	vitr_particle_ring ring;

	/* Of the frame in the making. */
	bool in_view;
	double depth;
};

/* It starts zeroed. */
typedef struct vitr_emitters {
	vitr_emitter **all; /* from back to front */
	size_t count, capacity;
	vitr_program programs[VITR_PARTICLE_VARIANTS];
} vitr_emitters;

bool vitr_course_check(const vitr_course *course, vitr_error *error);
bool vitr_emitter_check(const vitr_emitter_desc *desc, const vitr_gpu *gpu, vitr_error *error);
bool vitr_emitter_check_colors(const float *colors, size_t count, vitr_error *error);

/* Destroys those of a node that is going. */
void vitr_emitters_drop(const vitr_node *node);

/* The nodes are up to date. From its own space to the world. */
static inline vitr_matrix vitr_emitter_placement(const vitr_emitter *emitter)
{
	return vitr_matrix_multiply(&emitter->node->world, &emitter->to_node);
}

/* In the world: all that its particles can touch, or with `usual`, what is worth framing. */
vitr_bounds vitr_emitter_bounds(const vitr_emitter *emitter, bool usual);

/* Finds those in view, sorts them, and adds their depths. */
void vitr_emitters_cull(vitr_emitters *emitters, const vitr_view *view, vitr_depth_range *depths);
bool vitr_emitters_prepare(vitr_emitters *emitters, const vitr_pass *pass, vitr_error *error);
/* Meshes go with what is opaque, and sprites after what is blended. */
void vitr_emitters_draw(const vitr_emitters *emitters, vitr_pass *pass, bool meshes);
void vitr_emitters_rehearse(vitr_emitters *emitters, vitr_pass *pass);

/* The latest of the textures on show. */
uint64_t vitr_emitters_revision(const vitr_emitters *emitters);

/* None is left. */
void vitr_emitters_release(vitr_emitters *emitters, vitr_gpu *gpu);

#endif
