/*
 * Simplifying one group. meshoptimizer holds any vertex where three normals meet, which on a
 * machined part is most of them. So it is shown only the seams of UVs and colours, and each corner
 * of its result then gets the normal that the finer surface has there.
 */
#include <meshoptimizer.h>

#include "vertex/clusters/surface.h"

#define LEAST_GAIN 0.15
#define COS_SMOOTH 0.997 /* a lone normal this near to its face's is not in doubt */
/* One this near to what is wanted spares an extra vertex. A plane shows the least bend. */
#define COS_ON_CURVE 0.997
#define COS_ON_PLANE 0.9999

typedef struct vitr_workbench {
	/* By kind, numbered from zero within the group. */
	float positions[VITR_PATCH_INDICES][3];
	uint32_t first_corners[VITR_PATCH_INDICES];
	bool creased[VITR_PATCH_INDICES]; /* it has more than one normal */
	/* By corner. Each kind's corners in the fine triangles form a list. */
	uint32_t fine_kinds[VITR_PATCH_INDICES], coarse_kinds[VITR_PATCH_INDICES];
	uint32_t next_corners[VITR_PATCH_INDICES];
	vitr_facets fine, coarse;
} workbench;

#define NO_CORNER UINT32_MAX

unsigned vitr_hierarchy_builder_version(void)
{
	return 20000 + MESHOPTIMIZER_VERSION;
}

workbench *vitr_workbench_create(vitr_error *error)
{
	return vitr_alloc(1, sizeof(workbench), error);
}

void vitr_cluster_order(uint32_t *indices, uint32_t count)
{
	enum { SLOTS = 1024, FIFO_ENTRIES = 16 };
	uint32_t vertices[VITR_CLUSTER_INDICES], given[VITR_CLUSTER_INDICES] = { 0 }, used = 0;
	uint16_t numbers[SLOTS] = { 0 };
	for (uint32_t i = 0; i < count; i++) {
		uint32_t slot = (indices[i] * 2654435761U >> 16) % SLOTS;
		while (numbers[slot] && vertices[numbers[slot] - 1] != indices[i])
			slot = (slot + 1) % SLOTS;
		if (!numbers[slot]) {
			vertices[used++] = indices[i];
			numbers[slot] = (uint16_t)used;
		}
		given[i] = numbers[slot] - 1U;
	}
	meshopt_optimizeVertexCacheFifo(indices, given, count, used, FIFO_ENTRIES);
	for (uint32_t i = 0; i < count; i++)
		indices[i] = vertices[indices[i]];
}

/* A morphing mesh is simplified half-way to its poses, where the shapes of all of them show. */
static void place_kind(const vitr_builder *b, uint32_t vertex, float position[3])
{
	vitr_builder_position(b, vertex, position);
	for (int pose = 0; b->poses && pose < VITR_POSES; pose++)
		for (int axis = 0; axis < 3; axis++)
			position[axis] += b->poses[vitr_builder_source(b, vertex)][pose][axis] / 2;
}

static uint32_t number_kinds(const vitr_builder *b, const vitr_triangles *fine)
{
	workbench *w = b->bench;
	uint32_t count = 0;
	for (uint32_t i = 0; i < fine->count; i++) {
		uint32_t source = vitr_builder_source(b, fine->indices[i]);
		uint16_t *number = &b->numbers[b->kinds[source]];
		if (!*number) {
			place_kind(b, fine->indices[i], w->positions[count]);
			w->first_corners[count] = NO_CORNER;
			w->creased[count] = false;
			*number = (uint16_t)++count;
		}
		uint32_t kind = w->fine_kinds[i] = *number - 1U, before = w->first_corners[kind];
		w->creased[kind] |=
			before != NO_CORNER && fine->indices[before] != fine->indices[i];
		w->next_corners[i] = before;
		w->first_corners[kind] = i;
	}
	for (uint32_t i = 0; i < fine->count; i++)
		b->numbers[b->kinds[vitr_builder_source(b, fine->indices[i])]] = 0;
	return count;
}

static double agreement(const vitr_builder *b, uint32_t vertex, const double normal[3])
{
	double own[3];
	vitr_from_floats(own, vitr_builder_normal(b, vertex));
	return vitr_dot(own, normal);
}

/* One of the kind's vertices, or of those that this group has added, or a new one. */
static bool take_vertex(vitr_builder *b, const vitr_triangles *fine, uint32_t kind,
			const double normal[3], double near_enough, uint32_t first_extra,
			uint32_t *vertex, vitr_error *error)
{
	const workbench *w = b->bench;
	vitr_hierarchy *out = b->out;
	for (uint32_t at = w->first_corners[kind]; at != NO_CORNER; at = w->next_corners[at])
		if (agreement(b, fine->indices[at], normal) > agreement(b, *vertex, normal))
			*vertex = fine->indices[at];
	if (agreement(b, *vertex, normal) >= near_enough)
		return true;
	uint32_t source = vitr_builder_source(b, *vertex), own = b->geometry->vertex_count;
	for (uint32_t i = first_extra; i < out->extra_count; i++) {
		if (b->kinds[out->extras[i].source] == b->kinds[source] &&
		    agreement(b, own + i, normal) >= near_enough) {
			*vertex = own + i;
			return true;
		}
	}
	if (!vitr_builder_copy_vertex(b, vertex, error))
		return false;
	vitr_to_floats(out->extras[out->extra_count - 1].normal, normal);
	return true;
}

static bool is_plane(const vitr_builder *b, const vitr_facet *facet, const double normal[3])
{
	for (int k = 0; k < 3; k++)
		if (agreement(b, facet->vertices[k], normal) < COS_ON_PLANE)
			return false;
	return true;
}

/*
 * Reads the fine surface half-way to each corner, and carries that trend on to the corners. If two
 * of those places lie on one plane, all of the triangle does, and it returns true.
 */
static bool wanted_normals(const vitr_builder *b, const vitr_facet *facet, double normals[3][3])
{
	double mean[3] = { 0 };
	const vitr_facet *found[3];
	for (int k = 0; k < 3; k++) {
		double weights[3] = { 1 / 6.0, 1 / 6.0, 1 / 6.0 };
		weights[k] = 2 / 3.0;
		vitr_facet_spot spot = vitr_facets_find(&b->bench->fine, facet, weights, 0);
		found[k] = spot.facet;
		vitr_facet_shading(b, spot.facet, spot.weights, normals[k]);
		for (int axis = 0; axis < 3; axis++)
			mean[axis] += normals[k][axis] / 3;
	}
	for (int k = 0; k < 3 && !b->geometry->flat; k++) {
		if (!is_plane(b, found[k], normals[k]) ||
		    !is_plane(b, found[(k + 1) % 3], normals[k]))
			continue;
		memcpy(normals[(k + 1) % 3], normals[k], sizeof(*normals));
		memcpy(normals[(k + 2) % 3], normals[k], sizeof(*normals));
		return true;
	}
	for (int k = 0; k < 3; k++) {
		for (int axis = 0; axis < 3; axis++)
			normals[k][axis] = 2 * normals[k][axis] - mean[axis];
		vitr_normalize(normals[k]);
	}
	return false;
}

static bool is_smooth(const vitr_builder *b, const vitr_facet *facet, const uint32_t kinds[3])
{
	for (int k = 0; k < 3; k++)
		if (b->bench->creased[kinds[k]] ||
		    agreement(b, facet->vertices[k], facet->normal) < COS_SMOOTH)
			return false;
	return true;
}

/* Copies the fine triangle that has these kinds, if there is one. */
static bool is_unchanged(const workbench *w, const vitr_triangles *fine, const uint32_t kinds[3],
			 uint32_t vertices[3])
{
	for (uint32_t at = w->first_corners[kinds[0]]; at != NO_CORNER; at = w->next_corners[at]) {
		if (w->fine_kinds[vitr_corner_after(at, 1)] != kinds[1] ||
		    w->fine_kinds[vitr_corner_after(at, 2)] != kinds[2])
			continue;
		for (uint32_t k = 0; k < 3; k++)
			vertices[k] = fine->indices[vitr_corner_after(at, k)];
		return true;
	}
	return false;
}

static bool choose_normals(vitr_builder *b, const vitr_triangles *fine, vitr_triangles *coarse,
			   vitr_error *error)
{
	const workbench *w = b->bench;
	uint32_t first_extra = b->out->extra_count;
	for (uint32_t first = 0; first < coarse->count; first += 3) {
		const vitr_facet *facet = &w->coarse.facets[first / 3];
		const uint32_t *kinds = &w->coarse_kinds[first];
		uint32_t *vertices = &coarse->indices[first];
		if (is_smooth(b, facet, kinds) || is_unchanged(w, fine, kinds, vertices))
			continue;
		double normals[3][3];
		double near_enough =
			wanted_normals(b, facet, normals) ? COS_ON_PLANE : COS_ON_CURVE;
		for (int k = 0; k < 3; k++)
			if (!take_vertex(b, fine, kinds[k], normals[k], near_enough, first_extra,
					 &vertices[k], error))
				return false;
	}
	return true;
}

bool vitr_builder_simplify(vitr_builder *b, const vitr_triangles *fine, double share,
			   vitr_triangles *coarse, double *length, vitr_error *error)
{
	workbench *w = b->bench;
	uint32_t kinds = number_kinds(b, fine);
	coarse->count = (uint32_t)meshopt_simplify(w->coarse_kinds, w->fine_kinds, fine->count,
						   w->positions[0], kinds, sizeof(*w->positions),
						   3 * (size_t)(share * fine->count / 3), 1,
						   meshopt_SimplifyLockBorder, NULL);
	vitr_shorten_edges(w->coarse_kinds, coarse->count, w->positions);
	for (uint32_t i = 0; i < coarse->count; i++)
		coarse->indices[i] = fine->indices[w->first_corners[w->coarse_kinds[i]]];
	/* Where more than two triangles share an edge, meshoptimizer can overlook a border. */
	if (coarse->count > (1 - LEAST_GAIN) * fine->count ||
	    vitr_builder_border(b, coarse->indices, coarse->count) !=
		    vitr_builder_border(b, fine->indices, fine->count))
		coarse->count = 0;
	if (coarse->count == 0)
		return true;

	vitr_facets_set(&w->fine, b, fine);
	vitr_facets_set(&w->coarse, b, coarse);
	uint32_t first_new = b->geometry->vertex_count + b->out->extra_count;
	if ((b->geometry->normals && !choose_normals(b, fine, coarse, error)) ||
	    (b->fits && !vitr_facets_fit(b, &w->fine, &w->coarse, coarse, first_new, error)))
		return false;
	*length = vitr_facets_error(b, &w->fine, &w->coarse);
	return true;
}
