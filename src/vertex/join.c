/* Making one geometry of several. */
#include <vitrine/support.h>

#include "vertex/columns.h"

static bool goes_with(const vitr_geometry *a, const vitr_geometry *b)
{
	for (int c = 0; c < VITR_COLUMN_COUNT; c++)
		if (!a->columns[c] != !b->columns[c])
			return false;
	return true;
}

static void append(vitr_geometry *all, const vitr_geometry *one)
{
	for (vitr_column c = 0; c < VITR_COLUMN_COUNT; c++)
		if (all->columns[c])
			memcpy((uint8_t *)all->columns[c] +
				       all->vertex_count * vitr_column_bytes(c),
			       one->columns[c], one->vertex_count * vitr_column_bytes(c));
	for (uint32_t i = 0; i < one->index_count; i++)
		all->indices[all->index_count++] = all->vertex_count + one->indices[i];
	all->flat |= one->flat;
	all->vertex_count += one->vertex_count;
}

bool vitr_geometries_join(vitr_geometry *const *list, size_t count, vitr_error *error)
{
	uint64_t vertices = 0, indices = 0;
	for (size_t i = 0; i < count; i++) {
		vertices += goes_with(list[0], list[i]) ? list[i]->vertex_count : 0;
		indices += goes_with(list[0], list[i]) ? list[i]->index_count : 0;
	}
	if (indices == list[0]->index_count || indices > VITR_MAX_INDICES)
		return true;
	vitr_geometry *all = vitr_alloc(1, sizeof(*all), error);
	bool ok = all && (all->indices = vitr_alloc((size_t)indices, sizeof(uint32_t), error));
	for (vitr_column c = 0; ok && c < VITR_COLUMN_COUNT; c++)
		ok = !list[0]->columns[c] ||
		     (all->columns[c] = vitr_alloc((size_t)vertices, vitr_column_bytes(c), error));
	for (size_t i = 0; ok && i < count; i++) {
		if (!goes_with(all, list[i]))
			continue;
		append(all, list[i]);
		for (int c = 0; c < VITR_COLUMN_COUNT; c++)
			free(list[i]->columns[c]);
		free(list[i]->indices);
		free(list[i]->topology);
		*list[i] = (vitr_geometry){ 0 };
	}
	if (!ok) {
		vitr_geometry_destroy(all);
		return false;
	}
	*list[0] = *all;
	free(all);
	return vitr_topology_find(list[0], error);
}
