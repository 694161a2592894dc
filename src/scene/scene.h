/* A scene: content that an output or a canvas can show. */
#ifndef VITR_SCENE_SCENE_H
#define VITR_SCENE_SCENE_H

#include "gpu/content.h"
#include "scene/cluster_pace.h"
#include "scene/draw_list.h"
#include "scene/ground.h"
#include "scene/lamps.h"
#include "scene/look.h"
#include "scene/particle_emitter.h"
#include "scene/sun_shadow.h"
#include "scene/view.h"

struct vitr_scene {
	vitr_content content;
	uint64_t revision;
	uint64_t checked;    /* the GPU's clock when `revision` last took in meshes and materials */
	unsigned generation; /* of the context that the draw list was made for */
	vitr_workshop *workshop;
	vitr_node *root;
	struct vitr_model *models;
	struct vitr_load *loads; /* that have not ended */
	bool nodes_dirty;
	uint64_t updates;

	vitr_stagelight light;
	vitr_viewer viewer;
	vitr_draw_list list;
	vitr_cluster_pace pace;
	vitr_features features; /* that the list was equipped with */
	vitr_view view;		/* of the frame in the making */

	vitr_lamps lamps;
	vitr_shadows shadows;
	vitr_casters casters;
	vitr_sun_shadow sun_shadow;
	vitr_ground ground;
	vitr_emitters emitters;
};

vitr_scene *vitr_scene_new(vitr_workshop *workshop, vitr_error *error);

/* Says that the picture has changed. */
static inline void vitr_scene_touch(vitr_scene *scene)
{
	scene->revision = vitr_gpu_touch(scene->content.gpu);
}

/* Says that a node came or went. One that draws nothing changes no list and no framing. */
static inline void vitr_scene_restructure(const vitr_node *node)
{
	if (node->part_count == 0)
		return;
	node->scene->list.stale = node->scene->viewer.stale = true;
	node->scene->ground.has_floor = false;
	vitr_scene_touch(node->scene);
}

#endif
