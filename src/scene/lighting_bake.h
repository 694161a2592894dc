/* Turns a panorama into the pictures that shaders/lighting.glsl describes. */
#ifndef VITR_SCENE_LIGHTING_BAKE_H
#define VITR_SCENE_LIGHTING_BAKE_H

#include "asset/radiance.h"
#include "scene/lighting.h"

/* A tile's side is a multiple of VITR_TILE_UNIT, and its gutter is one texel for each. */
enum { VITR_TILE_UNIT = 128, VITR_ROUGHNESS_LEVELS = 8 };

bool vitr_lighting_bake(const vitr_hdr_image *panorama, int tile_side, vitr_light_map *map,
			vitr_error *error);

/* The tile is about as fine as the panorama. */
bool vitr_lighting_bake_sky(const vitr_hdr_image *panorama, vitr_light_map *sky, vitr_error *error);

#endif
