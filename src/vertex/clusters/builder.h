/* Inside the building of a hierarchy. */
#ifndef VITR_VERTEX_CLUSTERS_BUILDER_H
#define VITR_VERTEX_CLUSTERS_BUILDER_H

#include "vertex/clusters/hierarchy.h"
#include "vertex/columns.h"
#include "vertex/vector.h"

/* A group grows to the first size, and may then take in stragglers up to the second. */
enum {
	VITR_GROUP_INDICES = 8 * VITR_CLUSTER_INDICES,
	VITR_PATCH_INDICES = 12 * VITR_CLUSTER_INDICES
};

#define VITR_MANY_OWNERS UINT32_MAX

/* Morph targets are summed into this many poses, so that memory does not grow with them. */
enum { VITR_POSES = 4 };

typedef struct vitr_builder {
	const vitr_geometry *geometry;
	vitr_hierarchy *out;
	size_t group_capacity, cluster_capacity, member_capacity, index_capacity, extra_capacity;
	uint32_t member_count;
	float (*uvs[4])[2]; /* those that are read */

	/* By the geometry's vertex. */
	float (*positions)[3];
	float (*poses)[VITR_POSES][3]; /* how far each moves it, or NULL */
	uint32_t *points;	       /* equal for vertices in one place */
	uint32_t *kinds;	       /* equal for those that differ in no more than the normal */

	/* By point or by kind. */
	uint32_t *owners;  /* of a point: the one group of this round that has it, plus one */
	uint16_t *numbers; /* for numbering them within a group; zero between uses */

	bool fits;		      /* in this round */
	struct vitr_workbench *bench; /* for simplify.c */
} vitr_builder;

/* The triangles of one group, before or after it is simplified. */
typedef struct vitr_triangles {
	uint32_t indices[VITR_PATCH_INDICES];
	uint32_t count;
} vitr_triangles;

/* For any vertex, extra or not: the geometry's vertex that has its place. */
static inline uint32_t vitr_builder_source(const vitr_builder *b, uint32_t vertex)
{
	uint32_t own = b->geometry->vertex_count;
	return vertex < own ? vertex : b->out->extras[vertex - own].source;
}

/* NULL for one of the geometry's own. */
static inline vitr_extra_vertex *vitr_builder_extra(const vitr_builder *b, uint32_t vertex)
{
	uint32_t own = b->geometry->vertex_count;
	return vertex < own ? NULL : &b->out->extras[vertex - own];
}

static inline uint32_t vitr_builder_point(const vitr_builder *b, uint32_t vertex)
{
	return b->points[vitr_builder_source(b, vertex)];
}

static inline void vitr_builder_position(const vitr_builder *b, uint32_t vertex, float out[3])
{
	const vitr_extra_vertex *extra = vitr_builder_extra(b, vertex);
	for (int axis = 0; axis < 3; axis++)
		out[axis] = extra ? b->positions[extra->source][axis] + extra->shift[axis]
				  : b->positions[vertex][axis];
}

static inline uint64_t vitr_scramble(uint64_t high, uint64_t low)
{
	uint64_t bits = (high << 32 | low) * 0x9e3779b97f4a7c15U;
	return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9U;
}

/* The geometry has normals. */
static inline const float *vitr_builder_normal(const vitr_builder *b, uint32_t vertex)
{
	uint32_t own = b->geometry->vertex_count;
	return vertex < own ? b->geometry->normals[vertex] : b->out->extras[vertex - own].normal;
}

/* Gives the corners and the unit normal of a triangle, and returns twice its area. */
static inline double vitr_builder_triangle(const vitr_builder *b, const uint32_t *indices,
					   double corners[3][3], double normal[3])
{
	for (int k = 0; k < 3; k++) {
		float corner[3];
		vitr_builder_position(b, indices[k], corner);
		vitr_from_floats(corners[k], corner);
	}
	vitr_face_normal(normal, corners[0], corners[1], corners[2]);
	return vitr_normalize(normal);
}

/* marks.c: fills in `uvs` and the hierarchy's `solid`, and makes the arrays. */
bool vitr_builder_mark(vitr_builder *b, const vitr_subject *subject, vitr_error *error);
/* An inner edge is passed both ways and cancels out, so this is a hash of the border alone. */
uint64_t vitr_builder_border(const vitr_builder *b, const uint32_t *indices, uint32_t count);
/* Replaces `vertex` with a new extra one that is just like it. */
bool vitr_builder_copy_vertex(vitr_builder *b, uint32_t *vertex, vitr_error *error);

/* split.c: appends triangles to the hierarchy, as clusters of those that lie and face alike. */
bool vitr_builder_split(vitr_builder *b, const uint32_t *indices, uint32_t count, uint32_t maker,
			vitr_error *error);
vitr_sphere vitr_builder_sphere(const vitr_builder *b, const uint32_t *indices, uint32_t count);

/*
 * grouping.c: reorders `clusters` so that each group's are together, and writes how many each group
 * has to `sizes`, which has room for `count`.
 */
bool vitr_builder_group(const vitr_builder *b, uint32_t *clusters, uint32_t count, uint32_t *sizes,
			vitr_error *error);

/* flip.c: turns the edges within flat faces, where that shortens them. */
void vitr_shorten_edges(uint32_t *indices, uint32_t count, float (*positions)[3]);

/* simplify.c */
struct vitr_workbench *vitr_workbench_create(vitr_error *error);
/*
 * Keeps about `share` of the triangles, and their border, and gives the error as a length. It
 * leaves `coarse` empty if little can go.
 */
bool vitr_builder_simplify(vitr_builder *b, const vitr_triangles *fine, double share,
			   vitr_triangles *coarse, double *length, vitr_error *error);
/* For the vertex cache. */
void vitr_cluster_order(uint32_t *indices, uint32_t count);

#endif
