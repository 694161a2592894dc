/* What casts shadows: a second draw list, whose shaders give only depth. */
#ifndef VITR_SCENE_CASTERS_H
#define VITR_SCENE_CASTERS_H

#include "scene/submit.h"

/* It starts zeroed, but for `list.stale`. */
typedef struct vitr_casters {
	vitr_draw_list list;
	vitr_workshop *workshop;
	const vitr_stagelight *light;
	uint64_t shape; /* a hash that changes with their shadows, but not with their colours */
	uint64_t updates, revision; /* of the nodes and the list, when it was worked out */
	bool full_detail;
} vitr_casters;

/* The scene's nodes are up to date. */
bool vitr_casters_update(vitr_casters *casters, vitr_scene *scene, vitr_error *error);

/*
 * Draws those in `view` to the target's viewport. The first call for a target clears all of it.
 * For the sun, glass casts nothing.
 */
typedef struct vitr_casting {
	vitr_view view;
	vitr_target target;
	bool first, sun;
} vitr_casting;
bool vitr_casters_draw(vitr_casters *casters, vitr_gpu *gpu, const vitr_casting *casting,
		       vitr_error *error);

void vitr_casters_release(vitr_casters *casters, vitr_gpu *gpu);

/* The box around what a list shows, seen through `turn`. It holds still while clips play. */
vitr_bounds vitr_steady_bounds(const vitr_draw_list *list, const vitr_matrix *turn);

#endif
