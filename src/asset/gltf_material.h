/* glTF's materials. */
#ifndef VITR_ASSET_GLTF_MATERIAL_H
#define VITR_ASSET_GLTF_MATERIAL_H

#include "asset/gltf.h"

enum { VITR_GLTF_UV_SETS = 4 };

/* What a primitive must know of its material. */
typedef struct vitr_gltf_material {
	size_t index; /* into the asset's materials */
	/* The n of the TEXCOORD_n that is each UV set, or VITR_NONE. */
	size_t texcoords[VITR_GLTF_UV_SETS];
	bool needs_tangents;
} vitr_gltf_material;

/* With no reference, or a faulty one, this is glTF's default material. */
vitr_gltf_material vitr_gltf_follow_material(vitr_gltf *gltf, vitr_json reference);

#endif
