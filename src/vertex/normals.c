/* Flat normals where there are none, and the faces' mean where a given one has no length. */
#include <vitrine/support.h>

#include "vertex/columns.h"
#include "vertex/vector.h"

static void face_normal(double out[3], const vitr_geometry *geometry, uint32_t first_corner)
{
	const uint32_t *corners = &geometry->indices[first_corner];
	vitr_face_normal(out, geometry->positions[corners[0]], geometry->positions[corners[1]],
			 geometry->positions[corners[2]]);
}

static void store_direction(float out[3], double direction[3])
{
	if (!(vitr_normalize(direction) > 1e-150))
		direction[0] = direction[1] = 0, direction[2] = 1;
	vitr_to_floats(out, direction);
}

static bool make_flat(vitr_geometry *geometry, vitr_error *error)
{
	vitr_splitter splitter;
	bool ok = vitr_splitter_begin(&splitter, geometry, VITR_COLUMN_NORMAL, error);
	splitter.apart = geometry->sources != NULL; /* a morph may fold a flat face */
	geometry->flat = true;
	for (uint32_t first = 0; ok && first < geometry->index_count; first += 3) {
		double direction[3];
		float normal[3];
		face_normal(direction, geometry, first);
		store_direction(normal, direction);
		for (uint32_t k = 0; ok && k < 3; k++)
			ok = vitr_splitter_set(&splitter, first + k, normal, error);
	}
	ok = ok && vitr_splitter_commit(&splitter, error);
	vitr_splitter_release(&splitter);
	return ok;
}

static bool is_zero(const float v[3])
{
	return v[0] == 0 && v[1] == 0 && v[2] == 0;
}

static void sum_face_normals(double (*sums)[3], const vitr_geometry *geometry)
{
	for (uint32_t first = 0; first < geometry->index_count; first += 3) {
		double normal[3];
		face_normal(normal, geometry, first);
		for (uint32_t k = 0; k < 3; k++)
			for (int axis = 0; axis < 3; axis++)
				sums[geometry->indices[first + k]][axis] += normal[axis];
	}
}

static bool mend(vitr_geometry *geometry, vitr_error *error)
{
	uint32_t vertex = 0;
	while (vertex < geometry->vertex_count && !is_zero(geometry->normals[vertex]))
		vertex++;
	if (vertex == geometry->vertex_count)
		return true;

	double(*sums)[3] = vitr_alloc(geometry->vertex_count, sizeof(*sums), error);
	if (!sums)
		return false;
	if (geometry->primitive == VITR_TRIANGLES)
		sum_face_normals(sums, geometry);
	for (; vertex < geometry->vertex_count; vertex++)
		if (is_zero(geometry->normals[vertex]))
			store_direction(geometry->normals[vertex], sums[vertex]);
	free(sums);
	return true;
}

/* Some exporters write zeros for "none". */
static bool has_normals(const vitr_geometry *geometry)
{
	for (uint32_t i = 0; geometry->normals && i < geometry->vertex_count; i++)
		if (!is_zero(geometry->normals[i]))
			return true;
	return false;
}

bool vitr_normals_complete(vitr_geometry *geometry, vitr_error *error)
{
	if (geometry->primitive == VITR_TRIANGLES && !has_normals(geometry))
		return make_flat(geometry, error);
	return !geometry->normals || mend(geometry, error);
}
