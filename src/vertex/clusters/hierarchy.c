#include "vertex/clusters/hierarchy.h"

#include "vertex/plan.h"

/* Not the tangents, whose last bits depend on the C library. */
static vitr_digest key_of(const vitr_subject *subject)
{
	const vitr_geometry *geometry = subject->geometry;
	size_t count = geometry->vertex_count;
	vitr_digest key = { { count, geometry->tangents != NULL } };
	vitr_digest_mix(&key, geometry->indices, geometry->index_count * sizeof(uint32_t));
	vitr_digest_mix(&key, geometry->positions, count * sizeof(*geometry->positions));
	vitr_digest_mix(&key, geometry->normals, count * sizeof(*geometry->normals));
	vitr_digest_mix(&key, geometry->colors, count * sizeof(*geometry->colors));
	for (int set = 0; set < 4; set++)
		vitr_digest_mix(&key,
				set > 1 || subject->reads_uvs[set] ? geometry->uvs[set] : NULL,
				count * sizeof(*geometry->uvs[set]));
	for (size_t i = 0; i < subject->offset_count; i++) {
		const vitr_offsets *at = &subject->offsets[i];
		vitr_digest_mix(&key, (uint32_t[]){ (uint32_t)at->target, at->quantity },
				2 * sizeof(uint32_t));
		vitr_digest_mix(&key, at->vertices, at->count * sizeof(uint32_t));
		vitr_digest_mix(&key, at->values,
				at->count * vitr_morphed_width(at->quantity) * sizeof(float));
	}
	return key;
}

void vitr_hierarchy_init(vitr_hierarchy *hierarchy, const vitr_subject *subject)
{
	const vitr_geometry *geometry = subject->geometry;
	*hierarchy = (vitr_hierarchy){ .key = key_of(subject) };
	vitr_bounds box = VITR_NO_BOUNDS;
	for (uint32_t i = 0; i < geometry->vertex_count; i++)
		vitr_bounds_add_point(&box, geometry->positions[i]);
	double reach = 1 / VITR_MAX_MAGNITUDE;
	for (int axis = 0; axis < 3; axis++) {
		hierarchy->origin[axis] = (box.min[axis] + box.max[axis]) / 2;
		reach = fmax(reach, (box.max[axis] - box.min[axis]) / 2);
	}
	hierarchy->scale = vitr_power_of_two(reach);
}

void vitr_hierarchy_trim(vitr_hierarchy *hierarchy)
{
	free(hierarchy->indices);
	free(hierarchy->extras);
	hierarchy->indices = NULL;
	hierarchy->extras = NULL;
}

void vitr_hierarchy_release(vitr_hierarchy *hierarchy)
{
	vitr_hierarchy_trim(hierarchy);
	free(hierarchy->groups);
	free(hierarchy->clusters);
	free(hierarchy->members);
	hierarchy->groups = NULL;
	hierarchy->clusters = NULL;
	hierarchy->members = NULL;
	hierarchy->group_count = hierarchy->cluster_count = 0;
	hierarchy->index_count = hierarchy->extra_count = 0;
}

static int compare_errors(const void *left, const void *right)
{
	const vitr_cluster_group *a = left, *b = right;
	if (a->error != b->error)
		return a->error > b->error ? -1 : 1;
	return a->first_member < b->first_member ? -1 : 1;
}

bool vitr_hierarchy_sort_groups(vitr_hierarchy *hierarchy, vitr_error *error)
{
	/* A group is known by its first member, which sorting does not change. */
	uint32_t *places = vitr_alloc(hierarchy->cluster_count, sizeof(uint32_t), error);
	if (!places)
		return false;
	vitr_cluster *end = hierarchy->clusters + hierarchy->cluster_count;
	for (vitr_cluster *at = hierarchy->clusters; at < end; at++)
		if (at->maker != VITR_NO_GROUP)
			at->maker = hierarchy->groups[at->maker].first_member;
	qsort(hierarchy->groups, hierarchy->group_count, sizeof(vitr_cluster_group),
	      compare_errors);
	for (uint32_t i = 0; i < hierarchy->group_count; i++)
		places[hierarchy->groups[i].first_member] = i;
	for (vitr_cluster *at = hierarchy->clusters; at < end; at++)
		if (at->maker != VITR_NO_GROUP)
			at->maker = places[at->maker];
	free(places);
	return true;
}

static bool append_extras(vitr_geometry *geometry, vitr_column column,
			  const vitr_hierarchy *hierarchy, vitr_error *error)
{
	size_t size = vitr_column_bytes(column), own = geometry->vertex_count;
	uint8_t *values = vitr_alloc(own + hierarchy->extra_count, size, error);
	if (!values)
		return false;
	memcpy(values, geometry->columns[column], own * size);
	for (size_t i = 0; i < hierarchy->extra_count; i++) {
		const vitr_extra_vertex *extra = &hierarchy->extras[i];
		const void *value = &values[extra->source * size];
		memcpy(&values[(own + i) * size],
		       column == VITR_COLUMN_NORMAL ? extra->normal : value, size);
	}
	free(geometry->columns[column]);
	geometry->columns[column] = values;
	return true;
}

bool vitr_geometry_adopt(vitr_geometry *geometry, const vitr_hierarchy *hierarchy,
			 vitr_error *error)
{
	uint32_t *indices =
		vitr_copy(hierarchy->indices, hierarchy->index_count, sizeof(uint32_t), error);
	if (!indices)
		return false;
	free(geometry->indices);
	geometry->indices = indices;
	for (vitr_column c = 0; hierarchy->extra_count > 0 && c < VITR_COLUMN_COUNT; c++)
		if (geometry->columns[c] && !append_extras(geometry, c, hierarchy, error))
			return false;
	for (size_t i = 0; i < hierarchy->extra_count; i++)
		for (int axis = 0; axis < 3; axis++)
			geometry->positions[geometry->vertex_count + i][axis] +=
				hierarchy->extras[i].shift[axis] * hierarchy->scale;
	geometry->hierarchy = vitr_hierarchy_has_levels(hierarchy) ? hierarchy : NULL;
	return true;
}
