/* glTF's meshes. */
#ifndef VITR_ASSET_GLTF_MESH_H
#define VITR_ASSET_GLTF_MESH_H

#include "asset/gltf.h"

/* A run of the asset's primitives. */
typedef struct vitr_gltf_mesh {
	size_t first, count;
	uint64_t shapes;	   /* triangles, lines and points */
	uint64_t morphed_vertices; /* that each node needs a copy of */
	size_t target_count;
	const char *const *target_names;
} vitr_gltf_mesh;

/* For a node whose skin has `joint_count` joints; 0 with no skin. Such nodes share the result. */
vitr_gltf_mesh vitr_gltf_read_mesh(vitr_gltf *gltf, size_t index, size_t joint_count);

#endif
