/* How finely a scene is drawn: less so while its camera moves, and again once that rests. */
#ifndef VITR_SCENE_CLUSTER_PACE_H
#define VITR_SCENE_CLUSTER_PACE_H

#include <vitrine/detail.h>

#include "gpu/target.h"
#include "scene/viewer.h"

/* It starts zeroed. */
typedef struct vitr_cluster_pace {
	vitr_detail detail;
	bool has_detail;	   /* the program has set it */
	vitr_viewer viewer;	   /* of the last frame */
	const vitr_target *target; /* that first showed that viewer; only ever compared */
	unsigned moves;		   /* frames in a row in which the viewer changed, up to two */
	int64_t moved_ns;
	vitr_timer rest;
} vitr_cluster_pace;

/* After culling: makes the draws of the scene's own list. */
bool vitr_scene_choose_draws(vitr_scene *scene, const vitr_target *target, vitr_error *error);

void vitr_cluster_pace_release(vitr_cluster_pace *pace, vitr_loop *loop);

#endif
