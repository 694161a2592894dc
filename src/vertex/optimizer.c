/* The steps that meshoptimizer does. */
#include <meshoptimizer.h>
#include <vitrine/support.h>

#include "vertex/columns.h"

/* Out of memory, meshoptimizer throws through its C API. So ask first; no page is touched. */
static bool have_room(size_t words, vitr_error *error)
{
	void *room = vitr_alloc(words, sizeof(uint32_t), error);
	bool found = room != NULL;
	free(room);
	return found;
}

uint32_t *vitr_columns_match(const vitr_geometry *geometry, unsigned mask, vitr_error *error)
{
	struct meshopt_Stream streams[VITR_COLUMN_COUNT];
	size_t stream_count = 0, count = vitr_padded_index_count(geometry);
	for (vitr_column c = 0; c < VITR_COLUMN_COUNT; c++)
		if (geometry->columns[c] && (mask >> c & 1))
			streams[stream_count++] =
				(struct meshopt_Stream){ geometry->columns[c], vitr_column_bytes(c),
							 vitr_column_bytes(c) };

	uint32_t *matched = vitr_alloc(count, sizeof(*matched), error);
	if (!matched || !have_room(4 * (size_t)geometry->vertex_count, error)) {
		free(matched);
		return NULL;
	}
	meshopt_generateShadowIndexBufferMulti(matched, geometry->indices, count,
					       geometry->vertex_count, streams, stream_count);
	return matched;
}

/* The better optimizer takes time in the square of the triangles at a vertex. */
static bool has_huge_fans(const vitr_geometry *geometry, uint32_t *valences)
{
	uint64_t work = 0;
	for (uint32_t i = 0; i < geometry->index_count; i++)
		work += valences[geometry->indices[i]]++;
	return work > 32 * (uint64_t)geometry->index_count;
}

bool vitr_columns_order_triangles(vitr_geometry *geometry, vitr_error *error)
{
	enum { FIFO_ENTRIES = 16 };
	size_t count = geometry->index_count, vertex_count = geometry->vertex_count;
	/* There are no more vertices than indices, so the result has room to count in first. */
	uint32_t *ordered = vitr_alloc(count, sizeof(*ordered), error);
	if (!ordered || !have_room(3 * count + 4 * vertex_count, error)) {
		free(ordered);
		return false;
	}
	if (has_huge_fans(geometry, ordered))
		meshopt_optimizeVertexCacheFifo(ordered, geometry->indices, count, vertex_count,
						FIFO_ENTRIES);
	else
		meshopt_optimizeVertexCache(ordered, geometry->indices, count, vertex_count);
	free(geometry->indices);
	geometry->indices = ordered;
	return true;
}
