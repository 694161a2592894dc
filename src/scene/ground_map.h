/* The picture of the floor's shadow: how much of the sky each point of the floor cannot see. */
#ifndef VITR_SCENE_GROUND_MAP_H
#define VITR_SCENE_GROUND_MAP_H

#include "gpu/depth_map.h"
#include "gpu/layer.h"
#include "scene/casters.h"
#include "scene/ground_variant.h"

enum { VITR_GROUND_BLURS = 3 };

/* The part of the floor that the picture covers; u goes along X, and v along Z. */
typedef struct vitr_ground_patch {
	double centre[3];
	double half_sides[2];
	double blur; /* the widest standard deviation */
} vitr_ground_patch;

/* It starts zeroed. */
typedef struct vitr_ground_map {
	vitr_layer shadow; /* in alpha */
	vitr_depth_map underside;
	vitr_layer bands, across[VITR_GROUND_BLURS], blurred[VITR_GROUND_BLURS];
	vitr_program programs[VITR_GROUND_STEPS];
	vitr_buffer triangle;
} vitr_ground_map;

/* With no `casters`, the picture is of nothing in particular. */
bool vitr_ground_map_draw(vitr_ground_map *map, vitr_gpu *gpu, vitr_casters *casters,
			  const vitr_ground_patch *patch, vitr_error *error);
void vitr_ground_map_release(vitr_ground_map *map, vitr_gpu *gpu);

#endif
