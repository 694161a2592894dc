/* The soft shadow on an unseen floor. */
#ifndef VITR_SCENE_GROUND_H
#define VITR_SCENE_GROUND_H

#include "scene/ground_map.h"

/* It starts zeroed. */
typedef struct vitr_ground {
	bool has_floor; /* cleared when meshes come or go; while they only move, it can only sink */
	double floor;
	uint64_t shape; /* of the casters in the map; zero for none */
	vitr_ground_patch patch;
	vitr_ground_map map;
	vitr_program program;
	vitr_buffer square;
} vitr_ground;

/* The scene's casters are up to date. */
bool vitr_ground_prepare(vitr_ground *ground, vitr_scene *scene, vitr_error *error);

/* After the sky, and before what is blended. */
void vitr_ground_draw(const vitr_ground *ground, const vitr_scene *scene, vitr_pass *pass);

/* Has the driver compile what makes the shadow, before there is anything to cast one. */
bool vitr_ground_warm_up(vitr_ground *ground, vitr_gpu *gpu, vitr_error *error);
void vitr_ground_rehearse(vitr_ground *ground, vitr_pass *pass);

void vitr_ground_release(vitr_ground *ground, vitr_gpu *gpu);

#endif
