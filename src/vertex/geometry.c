#include "vertex/geometry.h"

#include <math.h>
#include <vitrine/support.h>

#include "vertex/columns.h"

static bool check_choices(const vitr_mesh_desc *desc, vitr_geometry_needs needs, vitr_error *error)
{
	if ((unsigned)desc->primitive > VITR_POINTS)
		return vitr_fail(error, VITR_ERROR_INPUT, "primitive: %d is not a vitr_primitive",
				 (int)desc->primitive);
	if ((unsigned)desc->front_face > VITR_WINDING_CW)
		return vitr_fail(error, VITR_ERROR_INPUT, "front_face: %d is not a vitr_winding",
				 (int)desc->front_face);
	if (needs.tangents && (unsigned)needs.tangent_uv_set > 3)
		return vitr_fail(error, VITR_ERROR_INPUT, "tangents: there is no UV set %d",
				 needs.tangent_uv_set);
	return true;
}

static void reverse_triangles(vitr_geometry *geometry)
{
	for (uint32_t i = 0; i < geometry->index_count; i += 3) {
		uint32_t second = geometry->indices[i + 1];
		geometry->indices[i + 1] = geometry->indices[i + 2];
		geometry->indices[i + 2] = second;
	}
}

static void measure_uvs(vitr_geometry *geometry, int set)
{
	for (int axis = 0; axis < 2; axis++) {
		float low = INFINITY, high = -INFINITY;
		for (uint32_t i = 0; i < geometry->vertex_count; i++) {
			low = VITR_MIN(low, geometry->uvs[set][i][axis]);
			high = VITR_MAX(high, geometry->uvs[set][i][axis]);
		}
		geometry->uv_ranges[set][0][axis] = low;
		geometry->uv_ranges[set][1][axis] = high;
	}
}

static void measure(vitr_geometry *geometry)
{
	for (int set = 0; set < 2; set++)
		if (geometry->uvs[set])
			measure_uvs(geometry, set);
	for (uint32_t i = 0; geometry->skins && i < geometry->vertex_count; i++)
		for (int k = 0; k < 4; k++)
			geometry->joint_count =
				VITR_MAX(geometry->joint_count, geometry->skins[i].joints[k] + 1U);
}

static bool number_sources(vitr_geometry *geometry, vitr_error *error)
{
	geometry->source_count = geometry->vertex_count;
	geometry->sources = vitr_alloc(geometry->source_count, sizeof(uint32_t), error);
	for (uint32_t i = 0; geometry->sources && i < geometry->source_count; i++)
		geometry->sources[i] = i;
	return geometry->sources != NULL;
}

static bool prepare(vitr_geometry *geometry, const vitr_mesh_desc *desc, vitr_geometry_needs needs,
		    vitr_error *error)
{
	geometry->primitive = desc->primitive;
	geometry->palettes = needs.palettes;
	if (!vitr_columns_read(geometry, desc, error) ||
	    (needs.sources && !number_sources(geometry, error)))
		return false;
	if (geometry->index_count == 0) {
		geometry->vertex_count = 0;
		return true;
	}
	if (desc->primitive == VITR_TRIANGLES && desc->front_face == VITR_WINDING_CW)
		reverse_triangles(geometry);
	if (needs.unlit) {
		free(geometry->normals);
		geometry->normals = NULL;
	}
	if (!geometry->normals) { /* as glTF says: they were made for other normals */
		free(geometry->tangents);
		geometry->tangents = NULL;
	}
	if (!vitr_columns_weld(geometry, error) ||
	    (!needs.unlit && !vitr_normals_complete(geometry, error)) ||
	    !vitr_tangents_complete(geometry, needs, error) ||
	    (!needs.unordered && !vitr_columns_order(geometry, error)) ||
	    !vitr_topology_find(geometry, error))
		return false;
	measure(geometry);
	return true;
}

vitr_geometry *vitr_geometry_create(const vitr_mesh_desc *desc, vitr_geometry_needs needs,
				    vitr_error *error)
{
	if (!check_choices(desc, needs, error))
		return NULL;
	vitr_geometry *geometry = vitr_alloc(1, sizeof(*geometry), error);
	if (geometry && prepare(geometry, desc, needs, error))
		return geometry;
	vitr_geometry_destroy(geometry);
	return NULL;
}

void vitr_geometry_destroy(vitr_geometry *geometry)
{
	if (!geometry)
		return;
	for (int c = 0; c < VITR_COLUMN_COUNT; c++)
		free(geometry->columns[c]);
	free(geometry->topology);
	free(geometry->indices);
	free(geometry);
}

size_t vitr_geometry_vertex_count(const vitr_geometry *geometry)
{
	return geometry->vertex_count;
}
