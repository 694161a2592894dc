/* Which shader features a material needs, and which of those a GPU can hold. */
#ifndef VITR_SCENE_MATERIAL_FEATURES_H
#define VITR_SCENE_MATERIAL_FEATURES_H

#include "gpu/texture.h"
#include "scene/features.h"

typedef struct vitr_map_kind {
	const char *name; /* for errors */
	const char *sampler;
	vitr_features features; /* any of these reads it */
	vitr_texture_use use;
} vitr_map_kind;

extern const vitr_map_kind vitr_map_kinds[VITR_MAP_COUNT];

static inline vitr_texture_use vitr_map_use(vitr_map_slot slot)
{
	return vitr_map_kinds[slot].use;
}

/* All that changes its look, whatever the vertices and the light. Textures are only compared. */
vitr_features vitr_material_features(const vitr_material_desc *desc);

/* Settles the features, then drops the least visible until the GPU can hold the shader. */
vitr_features vitr_features_fit(vitr_features wanted, const vitr_gpu *gpu);

/* The next step down, for a shader that the driver could not hold. The same, if there is none. */
vitr_features vitr_features_simpler(vitr_features features);

/* Whether a shader may read the slot's texture, which otherwise need not be decoded. */
bool vitr_map_is_read(const vitr_gpu *gpu, const vitr_material_desc *desc, vitr_map_slot slot);

#endif
