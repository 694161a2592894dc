/* A scene, and the two steps that draw it. */
#ifndef VITR_SCENE_SCENE_H
#define VITR_SCENE_SCENE_H

#include "scene/draw_list.h"
#include "scene/look.h"
#include "scene/view.h"

struct vitr_scene {
	vitr_workshop *workshop;
	vitr_node *root;
	struct vitr_model *models;
	bool nodes_dirty;
	uint64_t updates;

	vitr_stagelight light;
	vitr_viewer viewer;
	vitr_draw_list list;
	vitr_view view; /* of the frame in the making */
};

/* The output that a frame is for. */
typedef struct vitr_target {
	int width, height; /* as scanned out */
	int quarter_turns; /* of the picture, clockwise */
} vitr_target;

static inline vitr_size vitr_target_picture_size(const vitr_target *target)
{
	return target->quarter_turns % 2 ? (vitr_size){ target->height, target->width }
					 : (vitr_size){ target->width, target->height };
}

vitr_scene *vitr_scene_new(vitr_workshop *workshop, vitr_error *error);

/* Says that nodes came or went. */
static inline void vitr_scene_restructure(vitr_scene *scene)
{
	scene->list.stale = scene->viewer.stale = true;
}

/* All that can fail, and every upload. The target is untouched. */
bool vitr_scene_prepare(vitr_scene *scene, const vitr_target *target, vitr_error *error);

/* Clears the target and draws what was prepared. */
void vitr_scene_draw(vitr_scene *scene, const vitr_target *target);

#endif
