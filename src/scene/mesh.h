/* Meshes as the draw list sees them: batches of vertices, and spans of those. */
#ifndef VITR_SCENE_MESH_H
#define VITR_SCENE_MESH_H

#include <vitrine/mesh.h>

#include "gpu/pages.h"
#include "gpu/stream.h"
#include "scene/workshop.h"

/* Vertices that one draw can reach. */
typedef struct vitr_batch {
	vitr_mesh *mesh;
	uint64_t serial;
	vitr_vertex_source source;
	unsigned contents; /* vitr_vertex_content bits */
	vitr_primitive primitive;
	bool clockwise;
	bool packed;		    /* static, and in the shared buffer */
	const vitr_chunk *decoding; /* only its grids and its anchor are read */
	vitr_block block;
} vitr_batch;

/* A run of a batch's indices, or of its vertices if it has none. */
typedef struct vitr_span {
	const vitr_batch *batch;
	uint32_t first, count;
	vitr_bounds bounds;
	double radius; /* as in vitr_range */
} vitr_span;

struct vitr_mesh {
	vitr_workshop *workshop;
	unsigned references;
	unsigned generation; /* of the context that holds all of it */
	vitr_batch *batches;
	vitr_span *spans; /* of a static mesh: one for each of the pack's ranges */
	size_t batch_count, span_count;
	unsigned joint_count;
	vitr_pack pack;
	/* Of a dynamic mesh, which has one batch and one span. */
	uint64_t revision;
	vitr_stream stream;
	vitr_buffer index_buffer;
	uint16_t *indices;
};

vitr_mesh *vitr_mesh_new(vitr_workshop *workshop, const vitr_mesh_desc *desc, vitr_error *error);
vitr_mesh *vitr_mesh_new_dynamic(vitr_workshop *workshop, const vitr_dynamic_mesh_desc *desc,
				 vitr_error *error);
vitr_mesh *vitr_mesh_new_packed(vitr_workshop *workshop, const vitr_piece *pieces, size_t count,
				vitr_neighbours neighbours, vitr_error *error);

/* A mesh with zeroed batches and spans, for the calls above to fill. */
vitr_mesh *vitr_mesh_new_blank(vitr_workshop *workshop, size_t batches, size_t spans,
			       vitr_error *error);

/* Uploads it again if a lost context took it. */
bool vitr_mesh_restore(vitr_mesh *mesh, vitr_error *error);

static inline bool vitr_mesh_is_dynamic(const vitr_mesh *mesh)
{
	return mesh->stream.bytes != NULL;
}

/* For UVs whose textures are not known yet. */
#define VITR_ASSUMED_TEXELS 2048.0F

#endif
