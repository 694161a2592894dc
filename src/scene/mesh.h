/* Meshes as the draw list sees them: batches of vertices, and spans of those. */
#ifndef VITR_SCENE_MESH_H
#define VITR_SCENE_MESH_H

#include <vitrine/mesh.h>

#include "gpu/pages.h"
#include "gpu/stream.h"
#include "scene/workshop.h"
#include "vertex/morph.h"

/* What a packed batch has, in place of a block, if it morphs. */
typedef struct vitr_morphing {
	vitr_morph *morph;
	bool owns_morph;
	vitr_stream streams[VITR_STREAMS]; /* their bytes are the chunk's */
	vitr_buffer indices;
	vitr_bounds shifts; /* as in vitr_blended */
} vitr_morphing;

/* Vertices that one draw can reach. */
typedef struct vitr_batch {
	vitr_mesh *mesh;
	uint64_t serial;
	vitr_vertex_source source;
	unsigned contents; /* vitr_vertex_content bits */
	vitr_primitive primitive;
	bool clockwise;
	bool packed;		    /* in a layout that the packer chose */
	const vitr_chunk *decoding; /* if not packed, only its grids and its anchor are set */
	vitr_block block;
	vitr_morphing *live;
	/* If it holds clusters. */
	vitr_tenancy tenancy;
	uint32_t tally; /* zero, but while a cut is being made */
} vitr_batch;

/* A run of a batch's indices, or of its vertices if it has none. */
typedef struct vitr_span {
	const vitr_batch *batch;
	uint32_t first, count;
	vitr_bounds bounds;
	double radius;		 /* as in vitr_range */
	const vitr_range *range; /* if packed */
	vitr_bounds *run_boxes;	 /* for picking; made on demand */
	/* On the first span of a piece with levels, which draws for them all: how many it has. */
	uint32_t piece_spans;
} vitr_span;

static inline bool vitr_span_has_levels(const vitr_span *span)
{
	return span->range && span->range->hierarchy;
}

struct vitr_mesh {
	vitr_workshop *workshop; /* NULL until the first upload */
	unsigned references;
	unsigned generation; /* of the context that holds all of it */
	vitr_batch *batches;
	vitr_span *spans; /* of a static mesh: one for each of the pack's ranges */
	size_t batch_count, span_count, uploaded_batches, uploaded_spans;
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

/* A mesh with zeroed batches and spans, for the calls above to fill. */
vitr_mesh *vitr_mesh_new_blank(size_t batches, size_t spans, vitr_error *error);

/* Calls no GL, so any thread may do it. Its batches are then uploaded one by one. */
vitr_mesh *vitr_mesh_pack(const vitr_piece *pieces, size_t count, vitr_neighbours neighbours,
			  vitr_error *error);
/* The same from a pack, which it leaves empty whether or not it succeeds. */
vitr_mesh *vitr_mesh_from_pack(vitr_pack *pack, vitr_error *error);
bool vitr_mesh_upload_next(vitr_mesh *mesh, vitr_workshop *workshop, vitr_error *error);

/*
 * Before any upload: lets a mesh that was packed from `geometry` alone morph. With a `twin`, packed
 * alike and living as long, it borrows that one's targets.
 */
bool vitr_mesh_make_live(vitr_mesh *mesh, const vitr_mesh *twin, const vitr_geometry *geometry,
			 const vitr_offsets *offsets, size_t count, vitr_error *error);
/* Calls no GL. */
void vitr_mesh_blend(vitr_mesh *mesh, const float *weights);

bool vitr_morphing_create(vitr_gpu *gpu, vitr_batch *batch, vitr_error *error);
bool vitr_morphing_restore(vitr_gpu *gpu, vitr_batch *batch, vitr_error *error);
/* `gpu` is NULL if nothing was uploaded. Accepts no `live`. */
void vitr_morphing_destroy(vitr_gpu *gpu, vitr_morphing *live);

/* Uploads it again if a lost context took it. */
bool vitr_mesh_restore(vitr_mesh *mesh, vitr_error *error);

static inline bool vitr_mesh_is_dynamic(const vitr_mesh *mesh)
{
	return mesh->stream.bytes != NULL;
}

/* The bytes of its coarser levels, which vitr_mesh_get_info() leaves out. */
size_t vitr_mesh_level_bytes(const vitr_mesh *mesh);

/* For UVs whose textures are not known yet. */
#define VITR_ASSUMED_TEXELS 2048.0F

#endif
