/* Packing: placed geometries in, chunks of 24-byte vertices with 16-bit indices out. */
#ifndef VITR_VERTEX_PACK_H
#define VITR_VERTEX_PACK_H

#include "base/matrix.h"
#include "vertex/geometry.h"
#include "vertex/layout.h"

/* What fits a page of the geometry buffer. Index 65535 is GLES 3's restart mark. */
enum { VITR_CHUNK_VERTICES = 65535, VITR_CHUNK_INDICES = 6 * 65536 };

typedef struct vitr_piece {
	const vitr_geometry *geometry;
	vitr_matrix transform; /* baked in; it is invertible, and may mirror */
	size_t group;	       /* only pieces of one group share a chunk: one material, say */
	/* Texels that one unit of each UV set spans, at most. Zero: the set is not read. */
	float uv_texels[2];
	size_t family; /* pieces that move together are stored together */
} vitr_piece;

/* What else a pack's vertices may have to meet without a crack. */
typedef enum vitr_neighbours {
	VITR_MEETS_ITSELF,    /* a model: its pieces meet one another, where they are baked */
	VITR_MEETS_AT_BORDER, /* a lone mesh: an open border may continue in another mesh */
	VITR_MEETS_ANYWHERE,  /* some pieces are placed at run time, off any common grid */
} vitr_neighbours;

/* What a chunk holds of pieces that have levels. */
typedef enum vitr_tier {
	VITR_TIER_PLAIN, /* nothing: its pieces have none */
	VITR_TIER_FINE,	 /* their own triangles. Only these two tiers have ranges. */
	VITR_TIER_COARSE,
	VITR_TIER_TOP, /* the coarsest clusters */
} vitr_tier;

/* Where one of a piece's clusters is stored. */
typedef struct vitr_slot {
	uint32_t chunk, first_index;
} vitr_slot;

/* Vertices that one draw can reach, and the values that decode them. */
typedef struct vitr_chunk {
	const vitr_layout *layout; /* one of vitr_layouts */
	unsigned contents;	   /* vitr_vertex_content bits: what holds real data */
	vitr_primitive primitive;
	size_t group;
	size_t kind; /* chunks of one kind decode alike */
	vitr_tier tier;
	void *streams[VITR_STREAMS];
	uint16_t *indices;
	uint32_t *sources; /* for each vertex, if the geometry kept them */
	uint32_t vertex_count, index_count;
	float grid[4];	     /* vitr_grid in the shader: the origin, and the step */
	float uv_grid[2][4]; /* vitr_uv_grid and vitr_uv2_grid: the steps, then the origin */
	double anchor[3];    /* added to decoded positions; zero unless floats would not do */
} vitr_chunk;

/* The indices of one piece within one chunk. A large piece has several. */
typedef struct vitr_range {
	size_t piece, chunk;
	uint32_t first_index, index_count;
	uint32_t first_vertex, vertex_count; /* no other range uses these */
	uint32_t first_joint, joint_count;   /* its palette, in the pack's `palettes` */
	vitr_bounds bounds;		     /* with the anchor added */
	double radius; /* of the narrowest upright cylinder around the middle of `bounds` */
	/* Of the whole piece, or NULL. The slots go by its clusters. */
	const struct vitr_hierarchy *hierarchy;
	const vitr_slot *slots;
} vitr_range;

typedef struct vitr_pack {
	vitr_chunk *chunks;
	size_t chunk_count;
	/* By chunk, then by first_index, with no gaps. Neighbours lie near each other in space. */
	vitr_range *ranges;
	size_t range_count;
	vitr_slot *slots;
	uint16_t *palettes;   /* the geometry's joint for each of a range's */
	unsigned joint_count; /* one more than the highest joint used, or zero */
	double max_position_error, max_normal_error_degrees;
} vitr_pack;

static inline size_t vitr_chunk_vertex_bytes(const vitr_chunk *chunk)
{
	const vitr_format *second = chunk->layout->streams[1];
	return (size_t)chunk->vertex_count * (VITR_VERTEX_BYTES + (second ? second->stride : 0));
}

/* On failure `pack` is left empty. */
bool vitr_pack_create(vitr_pack *pack, const vitr_piece *pieces, size_t count,
		      vitr_neighbours neighbours, vitr_error *error);
void vitr_pack_release(vitr_pack *pack);

#endif
