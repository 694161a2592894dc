/* Meshes: static ones, packed into the shared geometry buffer, and dynamic ones. */
#ifndef VITRINE_MESH_H
#define VITRINE_MESH_H

#include <vitrine/attribute.h>
#include <vitrine/geometry.h>
#include <vitrine/renderer.h>

typedef struct vitr_mesh vitr_mesh;

/* A mesh in the caller's own format, which is never welded or reordered. */
typedef struct vitr_dynamic_mesh_desc {
	const vitr_format *format; /* required; must outlive the renderer, as the macros' do */
	size_t capacity;	   /* in vertices; required */
	const void *vertices;	   /* `capacity` of them; default: none until the first update */
	vitr_array indices; /* fixed; allows 65,535 vertices. Default: the vertices in order */
	vitr_primitive primitive;
	vitr_winding front_face;
} vitr_dynamic_mesh_desc;

/* What a mesh or a model costs, and how far packing moved it. */
typedef struct vitr_mesh_info {
	size_t vertices; /* stored */
	size_t triangles;
	size_t vertex_bytes, index_bytes;
	double max_position_error; /* in the units of the positions */
	double max_normal_error_degrees;
	vitr_bounds bounds;
} vitr_mesh_info;

/* Welds, orders and quantizes `desc` into 24-byte vertices. Returns NULL on failure. */
VITR_API vitr_mesh *vitr_mesh_create(vitr_renderer *renderer, const vitr_mesh_desc *desc,
				     vitr_error *error);

VITR_API vitr_mesh *vitr_mesh_create_dynamic(vitr_renderer *renderer,
					     const vitr_dynamic_mesh_desc *desc, vitr_error *error);

/*
 * Replaces `count` vertices of a dynamic mesh, from `first` on. The next frame uploads them, and
 * draws up to the last vertex written. On failure the mesh is unchanged.
 */
VITR_API bool vitr_mesh_update(vitr_mesh *mesh, size_t first, size_t count, const void *vertices,
			       vitr_error *error);

/* Draws only the first `count` vertices of a dynamic mesh, or indices if it has them. */
VITR_API void vitr_mesh_set_count(vitr_mesh *mesh, size_t count);

VITR_API vitr_mesh_info vitr_mesh_get_info(const vitr_mesh *mesh);

/* Its memory is freed once no node draws it. Accepts NULL. */
VITR_API void vitr_mesh_destroy(vitr_mesh *mesh);

#endif
