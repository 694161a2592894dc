/* glTF's meshes. */
#ifndef VITR_ASSET_GLTF_MESH_H
#define VITR_ASSET_GLTF_MESH_H

#include "asset/gltf.h"

/* A run of the asset's primitives. */
typedef struct vitr_gltf_run {
	size_t first, count;
	uint64_t shapes; /* triangles, lines and points */
} vitr_gltf_run;

typedef struct vitr_gltf_mesh {
	vitr_gltf_run rigid;   /* in the node's space */
	vitr_gltf_run skinned; /* in the model's space */
} vitr_gltf_mesh;

/* A node's mesh, if any, in that node's pose. Nodes with one mesh and pose share the result. */
vitr_gltf_mesh vitr_gltf_mesh_of(vitr_gltf *gltf, const vitr_json *node);

#endif
