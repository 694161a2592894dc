/* From glTF's seven primitive modes to lists of triangles, lines or points. */
#ifndef VITR_ASSET_GLTF_TOPOLOGY_H
#define VITR_ASSET_GLTF_TOPOLOGY_H

#include "asset/gltf.h"

/* The vertices that a primitive takes from its accessors. */
typedef struct vitr_gltf_selection {
	size_t available; /* in each accessor; VITR_NONE if a fault hides that */
	size_t count;
	const uint32_t *picked; /* NULL for the first `count` */
} vitr_gltf_selection;

static inline size_t vitr_gltf_selected(const vitr_gltf_selection *selection, size_t vertex)
{
	return selection->picked ? selection->picked[vertex] : vertex;
}

/*
 * Sets the mesh's `primitive` and `indices`, and selects from the available vertices. Selects none
 * if there is a fault or nothing to draw.
 */
void vitr_gltf_read_topology(vitr_gltf *gltf, const vitr_json *primitive, vitr_mesh_desc *mesh,
			     vitr_gltf_selection *selection);

/* The least that a primitive will come to. */
typedef struct vitr_gltf_extent {
	uint64_t shapes, corners, vertices, work_bytes;
} vitr_gltf_extent;

/* `given` counts its indices, or its vertices if it has none. */
vitr_gltf_extent vitr_gltf_foresee_topology(const vitr_json *primitive, bool indexed, size_t given,
					    size_t available);

/* Triangles, lines or points. */
size_t vitr_gltf_shape_count(const vitr_mesh_desc *mesh);

#endif
