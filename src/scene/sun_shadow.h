/* The sun's shadow maps, as tiles of one texture. */
#ifndef VITR_SCENE_SUN_SHADOW_H
#define VITR_SCENE_SUN_SHADOW_H

#include "gpu/depth_map.h"
#include "scene/cascades.h"
#include "scene/casters.h"

/* It starts zeroed. */
typedef struct vitr_sun_shadow {
	vitr_depth_map map;
	int tile_side;
	/* What the map holds. */
	uint64_t shape; /* zero for nothing */
	vitr_matrix to_sun;
	vitr_bounds bounds;
	vitr_cascades plan;
} vitr_sun_shadow;

vitr_features vitr_sun_shadow_features(const vitr_scene *scene);

/* The scene's casters and lamps are up to date, and its list is culled. */
bool vitr_sun_shadow_prepare(vitr_sun_shadow *shadow, vitr_scene *scene, vitr_error *error);

void vitr_sun_shadow_bind(const vitr_sun_shadow *shadow, const vitr_pass *pass,
			  const vitr_shader *shader);
void vitr_sun_shadow_release(vitr_sun_shadow *shadow, vitr_gpu *gpu);

#endif
