/* Inside a geometry: one array for each quantity, and the steps that complete and order them. */
#ifndef VITR_VERTEX_COLUMNS_H
#define VITR_VERTEX_COLUMNS_H

#include "vertex/geometry.h"

/* For one geometry, and for one pack: 67 million triangles. */
enum { VITR_MAX_INDICES = 3 << 26 };

/* Far enough inside a float's range that sums and grid steps cannot overflow. */
#define VITR_MAX_MAGNITUDE 1e30

typedef struct vitr_influence {
	uint16_t joints[4];
	uint8_t weights[4];
} vitr_influence;

/* A part is all that is joined by position, whatever the normals and UVs. */
typedef struct vitr_topology {
	unsigned part : 31;
	unsigned on_border : 1;
} vitr_topology;

typedef enum vitr_column {
	VITR_COLUMN_POSITION,
	VITR_COLUMN_NORMAL,
	VITR_COLUMN_TANGENT,
	VITR_COLUMN_UV,
	VITR_COLUMN_UV2,
	VITR_COLUMN_UV3,
	VITR_COLUMN_UV4,
	VITR_COLUMN_COLOR,
	VITR_COLUMN_SKIN,
	VITR_COLUMN_SOURCE,
	VITR_COLUMN_COUNT,
} vitr_column;

struct vitr_geometry {
	union {
		void *columns[VITR_COLUMN_COUNT]; /* NULL where absent */
		struct {
			double (*positions)[3];
			float (*normals)[3];
			float (*tangents)[4];
			float (*uvs[4])[2];
			float (*colors)[4];
			vitr_influence *skins;
			uint32_t *sources; /* the caller's vertex that each came from */
		};
	};
	/* Or NULL. With one, the indices and the columns go on past their counts, as its do. */
	const struct vitr_hierarchy *hierarchy;
	vitr_topology *topology; /* for each vertex; points are all one part */
	/* Padded to a multiple of three, which meshoptimizer insists on. */
	uint32_t *indices;
	uint32_t vertex_count, index_count, part_count;
	vitr_primitive primitive;
	uint32_t source_count;
	unsigned joint_count;
	bool palettes;		  /* as its needs said */
	bool flat;		  /* its normals are those of its faces */
	float uv_ranges[2][2][2]; /* set; lowest or highest; u or v */
};

/* Of one vertex. */
size_t vitr_column_bytes(vitr_column column);

static inline size_t vitr_padded_index_count(const vitr_geometry *geometry)
{
	return ((size_t)geometry->index_count + 2) / 3 * 3;
}

static inline uint32_t vitr_corner_count(vitr_primitive primitive)
{
	return primitive == VITR_TRIANGLES ? 3 : primitive == VITR_LINES ? 2 : 1;
}

/* The corner that is `steps` further round the same triangle. */
static inline uint32_t vitr_corner_after(uint32_t corner, uint32_t steps)
{
	return corner - corner % 3 + (corner + steps) % 3;
}

/* Union-find, with path halving. */
static inline uint32_t vitr_set_root(uint32_t *parents, uint32_t member)
{
	while (parents[member] != member)
		member = parents[member] = parents[parents[member]];
	return member;
}

/* Checks and copies the caller's arrays. */
bool vitr_columns_read(vitr_geometry *geometry, const vitr_mesh_desc *desc, vitr_error *error);

/*
 * A copy of the indices in which vertices that agree in the columns of `mask`, a bit for each, are
 * all the first of their kind. The caller frees it.
 */
uint32_t *vitr_columns_match(const vitr_geometry *geometry, unsigned mask, vitr_error *error);

/* Merges equal vertices, and drops unused ones. */
bool vitr_columns_weld(vitr_geometry *geometry, vitr_error *error);

/* For the vertex cache. */
bool vitr_columns_order_triangles(vitr_geometry *geometry, vitr_error *error);

/* Orders triangles, then vertices by first use. */
bool vitr_columns_order(vitr_geometry *geometry, vitr_error *error);

/* Fills a column corner by corner, copying a vertex whose corners disagree. */
typedef struct vitr_splitter {
	vitr_geometry *geometry;
	vitr_column column; /* of normals or tangents */
	bool apart;	    /* copies it for every corner, agreeing or not */
	float *values;
	struct vitr_split_vertex *vertices;
	size_t count, value_capacity, vertex_capacity;
} vitr_splitter;

bool vitr_splitter_begin(vitr_splitter *splitter, vitr_geometry *geometry, vitr_column column,
			 vitr_error *error);
/* Once for each corner. `value` is a unit vector, with the handedness if it is a tangent. */
bool vitr_splitter_set(vitr_splitter *splitter, uint32_t corner, const float *value,
		       vitr_error *error);
bool vitr_splitter_commit(vitr_splitter *splitter, vitr_error *error);
void vitr_splitter_release(vitr_splitter *splitter);

/* Leaves unit normals, unless points or lines came without any. */
bool vitr_normals_complete(vitr_geometry *geometry, vitr_error *error);

/* Leaves unit tangents at right angles to the normals, unless none were given or needed. */
bool vitr_tangents_complete(vitr_geometry *geometry, vitr_geometry_needs needs, vitr_error *error);

bool vitr_topology_find(vitr_geometry *geometry, vitr_error *error);

#endif
