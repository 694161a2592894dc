/*
 * Tangents by Mikkelsen's method (MikkTSpace), which normal maps are baked against. Around each
 * vertex, triangles that share an edge and agree in handedness form a fan. A fan's tangent is the
 * mean of its triangles' directions of rising u, in the normal's plane, weighted by corner angle.
 */
#include <vitrine/support.h>

#include "vertex/columns.h"
#include "vertex/vector.h"

typedef struct wedge {
	double tangent[3]; /* weighted; a fan's sum gathers in its root */
	int handedness;	   /* zero if the triangle has no area, in space or in the texture */
} wedge;

typedef struct fans {
	vitr_geometry *geometry;
	float (*uvs)[2];
	uint32_t *matched; /* the indices, blind to all but position, normal and UV */
	uint32_t *corners; /* sorted by vertex */
	uint32_t *ends;	   /* of each vertex's run in `corners` */
	/* For the vertex in hand: */
	wedge *wedges;
	uint32_t *parents;
	uint32_t *arrivals; /* by neighbour: the wedge whose edge comes from there; may be stale */
	vitr_splitter splitter;
} fans;

static uint32_t neighbour(const fans *f, uint32_t corner, uint32_t steps)
{
	return f->matched[vitr_corner_after(corner, steps)];
}

static wedge measure_wedge(const fans *f, uint32_t corner, const double normal[3])
{
	double edges[2][3], du[2], dv[2];
	uint32_t here = f->matched[corner];
	for (uint32_t k = 0; k < 2; k++) {
		uint32_t there = neighbour(f, corner, k + 1);
		vitr_subtract(edges[k], f->geometry->positions[there],
			      f->geometry->positions[here]);
		du[k] = (double)f->uvs[there][0] - f->uvs[here][0];
		dv[k] = (double)f->uvs[there][1] - f->uvs[here][1];
	}
	double area = du[0] * dv[1] - du[1] * dv[0];
	/* Bakers count v upwards and glTF downwards, so a negative area is right-handed. */
	wedge result = { .handedness = area < 0 ? 1 : -1 };
	for (int i = 0; i < 3; i++)
		result.tangent[i] = dv[1] * edges[0][i] - dv[0] * edges[1][i];
	if (area == 0 || !vitr_orthogonalize(result.tangent, normal) ||
	    !vitr_orthogonalize(edges[0], normal) || !vitr_orthogonalize(edges[1], normal))
		return (wedge){ 0 };

	double cosine = vitr_dot(edges[0], edges[1]);
	double weight = copysign(acos(VITR_MIN(VITR_MAX(cosine, -1), 1)), area);
	for (int i = 0; i < 3; i++)
		result.tangent[i] *= weight;
	return result;
}

static void join_wedges(fans *f, const uint32_t *corners, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++) {
		f->parents[i] = i;
		f->arrivals[neighbour(f, corners[i], 2)] = i;
	}
	for (uint32_t i = 0; i < count; i++) {
		uint32_t next = neighbour(f, corners[i], 1), other = f->arrivals[next];
		if (other >= count || neighbour(f, corners[other], 2) != next)
			continue;
		wedge *a = &f->wedges[vitr_set_root(f->parents, i)];
		wedge *b = &f->wedges[vitr_set_root(f->parents, other)];
		/* A wedge with no handedness takes that of the first fan to reach it. */
		if (a == b || a->handedness * b->handedness < 0)
			continue;
		f->parents[b - f->wedges] = (uint32_t)(a - f->wedges);
		a->handedness = a->handedness ? a->handedness : b->handedness;
		for (int axis = 0; axis < 3; axis++)
			a->tangent[axis] += b->tangent[axis];
	}
}

static void store_tangent(float out[4], wedge fan, const double normal[3])
{
	if (!vitr_orthogonalize(fan.tangent, normal))
		vitr_perpendicular(fan.tangent, normal);
	vitr_to_floats(out, fan.tangent);
	out[3] = fan.handedness < 0 ? -1 : 1;
}

/* A handedness of zero marks a given tangent that is of no use. */
static const float *given_tangent(const vitr_geometry *geometry, uint32_t vertex)
{
	const float *tangent = geometry->tangents ? geometry->tangents[vertex] : NULL;
	return tangent && tangent[3] != 0 ? tangent : NULL;
}

static bool settle_vertex(fans *f, uint32_t vertex, vitr_error *error)
{
	uint32_t first = vertex > 0 ? f->ends[vertex - 1] : 0, count = f->ends[vertex] - first;
	const uint32_t *corners = &f->corners[first];
	double normal[3];
	vitr_from_floats(normal, f->geometry->normals[vertex]);
	for (uint32_t i = 0; i < count; i++)
		f->wedges[i] = measure_wedge(f, corners[i], normal);
	join_wedges(f, corners, count);

	float made[4];
	uint32_t made_for = UINT32_MAX;
	for (uint32_t i = 0; i < count; i++) {
		uint32_t root = vitr_set_root(f->parents, i);
		if (root != made_for)
			store_tangent(made, f->wedges[root], normal);
		made_for = root;
		const float *given = given_tangent(f->geometry, f->geometry->indices[corners[i]]);
		if (!vitr_splitter_set(&f->splitter, corners[i], given ? given : made, error))
			return false;
	}
	return true;
}

/* A counting sort. Returns the length of the longest run. */
static uint32_t sort_corners(fans *f)
{
	uint32_t longest = 0, total = 0;
	for (uint32_t i = 0; i < f->geometry->index_count; i++)
		f->ends[f->matched[i]]++;
	for (uint32_t vertex = 0; vertex < f->geometry->vertex_count; vertex++) {
		uint32_t count = f->ends[vertex];
		longest = VITR_MAX(longest, count);
		f->ends[vertex] = total;
		total += count;
	}
	for (uint32_t i = 0; i < f->geometry->index_count; i++)
		f->corners[f->ends[f->matched[i]]++] = i;
	return longest;
}

static bool begin_fans(fans *f, int uv_set, vitr_error *error)
{
	vitr_geometry *geometry = f->geometry;
	unsigned mask = 1U << VITR_COLUMN_POSITION | 1U << VITR_COLUMN_NORMAL |
			1U << (VITR_COLUMN_UV + uv_set);
	f->matched = vitr_columns_match(geometry, mask, error);
	f->corners = vitr_alloc(geometry->index_count, sizeof(uint32_t), error);
	f->ends = vitr_alloc(geometry->vertex_count, sizeof(uint32_t), error);
	f->arrivals = vitr_alloc(geometry->vertex_count, sizeof(uint32_t), error);
	if (!f->matched || !f->corners || !f->ends || !f->arrivals)
		return false;
	uint32_t longest = sort_corners(f);
	f->wedges = vitr_alloc(longest, sizeof(wedge), error);
	f->parents = vitr_alloc(longest, sizeof(uint32_t), error);
	return f->wedges && f->parents &&
	       vitr_splitter_begin(&f->splitter, geometry, VITR_COLUMN_TANGENT, error);
}

static bool make_from_uvs(vitr_geometry *geometry, int uv_set, vitr_error *error)
{
	fans f = { .geometry = geometry, .uvs = geometry->uvs[uv_set] };
	bool ok = begin_fans(&f, uv_set, error);
	for (uint32_t vertex = 0; ok && vertex < geometry->vertex_count; vertex++)
		ok = settle_vertex(&f, vertex, error);
	free(f.matched);
	free(f.corners);
	free(f.ends);
	free(f.arrivals);
	free(f.wedges);
	free(f.parents);
	ok = ok && vitr_splitter_commit(&f.splitter, error);
	vitr_splitter_release(&f.splitter);
	return ok;
}

/* Returns whether all were of use. Those that were not are marked if `mark`, else replaced. */
static bool straighten_given(vitr_geometry *geometry, bool mark)
{
	bool all_good = true;
	for (uint32_t i = 0; i < geometry->vertex_count; i++) {
		double normal[3], tangent[3];
		vitr_from_floats(normal, geometry->normals[i]);
		vitr_from_floats(tangent, geometry->tangents[i]);
		if (!vitr_orthogonalize(tangent, normal)) {
			vitr_perpendicular(tangent, normal);
			geometry->tangents[i][3] = mark ? 0 : 1;
			all_good = false;
		}
		vitr_to_floats(geometry->tangents[i], tangent);
	}
	return all_good;
}

bool vitr_tangents_complete(vitr_geometry *geometry, vitr_geometry_needs needs, vitr_error *error)
{
	if (!geometry->normals)
		return true;
	bool can_make = needs.tangents && geometry->primitive == VITR_TRIANGLES &&
			geometry->uvs[needs.tangent_uv_set];
	if (needs.tangents && !can_make && !geometry->tangents) {
		geometry->tangents = vitr_alloc(geometry->vertex_count, sizeof(float[4]), error);
		if (!geometry->tangents)
			return false;
	}
	if (geometry->tangents && straighten_given(geometry, can_make))
		return true;
	return !can_make || make_from_uvs(geometry, needs.tangent_uv_set, error);
}
