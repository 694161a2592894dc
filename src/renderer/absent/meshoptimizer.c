/* Stands in for meshoptimizer. Vertices are still welded, but triangles stay in the order given. */
#include <xxhash.h>

#include "renderer/absent/absent.h"
#include "vertex/columns.h"

static const uint8_t *element(const vitr_geometry *geometry, vitr_column column, uint32_t vertex)
{
	return (const uint8_t *)geometry->columns[column] + vertex * vitr_column_bytes(column);
}

static size_t hash_vertex(const vitr_geometry *geometry, unsigned mask, uint32_t vertex)
{
	uint32_t hash = 0;
	for (vitr_column c = 0; c < VITR_COLUMN_COUNT; c++)
		if (geometry->columns[c] && (mask >> c & 1))
			hash = XXH32(element(geometry, c, vertex), vitr_column_bytes(c), hash);
	return hash;
}

static bool vertices_agree(const vitr_geometry *geometry, unsigned mask, uint32_t a, uint32_t b)
{
	for (vitr_column c = 0; a != b && c < VITR_COLUMN_COUNT; c++)
		if (geometry->columns[c] && (mask >> c & 1) &&
		    !vitr_same_bytes(element(geometry, c, a), element(geometry, c, b),
				     vitr_column_bytes(c)))
			return false;
	return true;
}

uint32_t *vitr_columns_match(const vitr_geometry *geometry, unsigned mask, vitr_error *error)
{
	size_t count = vitr_padded_index_count(geometry), size = 2;
	while (size < 2 * (size_t)geometry->vertex_count)
		size *= 2;
	uint32_t *table = vitr_alloc(size, sizeof(*table), error); /* each a vertex plus one */
	uint32_t *matched = table ? vitr_alloc(count, sizeof(*matched), error) : NULL;
	for (size_t i = 0; matched && i < count; i++) {
		uint32_t vertex = geometry->indices[i];
		size_t slot = hash_vertex(geometry, mask, vertex) & (size - 1);
		while (table[slot] && !vertices_agree(geometry, mask, table[slot] - 1, vertex))
			slot = (slot + 1) & (size - 1);
		if (!table[slot])
			table[slot] = vertex + 1;
		matched[i] = table[slot] - 1;
	}
	free(table);
	return matched;
}

bool vitr_columns_order_triangles(vitr_geometry *geometry, vitr_error *error)
{
	return true;
}
