/* KHR_materials_variants. */
#ifndef VITR_ASSET_GLTF_VARIANTS_H
#define VITR_ASSET_GLTF_VARIANTS_H

#include "asset/gltf_material.h"

/* A primitive's material with no variant chosen, and then in each variant. */
typedef struct vitr_gltf_wardrobe {
	vitr_json place;
	vitr_gltf_material usual;
	vitr_gltf_material *materials; /* NULL if no variant changes it */
	size_t next;
} vitr_gltf_wardrobe;

void vitr_gltf_read_variant_names(vitr_gltf *gltf);

vitr_gltf_wardrobe vitr_gltf_read_wardrobe(vitr_gltf *gltf, const vitr_json *primitive);

/*
 * Takes out all the materials that can be drawn from one copy of the vertices; nearly always that
 * is all of them. Gives what they read together, and the copy's `choices`. False if none is left.
 */
bool vitr_gltf_next_outfit(vitr_gltf *gltf, vitr_gltf_wardrobe *wardrobe,
			   vitr_gltf_material *together, const size_t **choices);

#endif
