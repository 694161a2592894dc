/* Steps that merge, split and reorder whole vertices. */
#include "vertex/columns.h"

#include <meshoptimizer.h>
#include <string.h>
#include <vitrine/support.h>

static const size_t element_sizes[VITR_COLUMN_COUNT] = {
	[VITR_COLUMN_POSITION] = 3 * sizeof(double), [VITR_COLUMN_NORMAL] = 3 * sizeof(float),
	[VITR_COLUMN_TANGENT] = 4 * sizeof(float),   [VITR_COLUMN_UV] = 2 * sizeof(float),
	[VITR_COLUMN_UV2] = 2 * sizeof(float),	     [VITR_COLUMN_UV3] = 2 * sizeof(float),
	[VITR_COLUMN_UV4] = 2 * sizeof(float),	     [VITR_COLUMN_COLOR] = 4 * sizeof(float),
	[VITR_COLUMN_SKIN] = sizeof(vitr_influence), [VITR_COLUMN_SOURCE] = sizeof(uint32_t),
};

static size_t padded_index_count(const vitr_geometry *geometry)
{
	return ((size_t)geometry->index_count + 2) / 3 * 3;
}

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
	size_t stream_count = 0, count = padded_index_count(geometry);
	for (int c = 0; c < VITR_COLUMN_COUNT; c++)
		if (geometry->columns[c] && (mask >> c & 1))
			streams[stream_count++] =
				(struct meshopt_Stream){ geometry->columns[c], element_sizes[c],
							 element_sizes[c] };

	uint32_t *matched = vitr_alloc(count, sizeof(*matched), error);
	if (!matched || !have_room(4 * (size_t)geometry->vertex_count, error)) {
		free(matched);
		return NULL;
	}
	meshopt_generateShadowIndexBufferMulti(matched, geometry->indices, count,
					       geometry->vertex_count, streams, stream_count);
	return matched;
}

static bool remap_columns(vitr_geometry *geometry, const uint32_t *remap, size_t count,
			  vitr_error *error)
{
	for (int c = 0; c < VITR_COLUMN_COUNT; c++) {
		if (!geometry->columns[c])
			continue;
		void *column = vitr_alloc(count, element_sizes[c], error);
		if (!column)
			return false;
		meshopt_remapVertexBuffer(column, geometry->columns[c], geometry->vertex_count,
					  element_sizes[c], remap);
		free(geometry->columns[c]);
		geometry->columns[c] = column;
	}
	geometry->vertex_count = (uint32_t)count;
	return true;
}

static bool order_by_first_use(vitr_geometry *geometry, vitr_error *error)
{
	uint32_t *remap = vitr_alloc(geometry->vertex_count, sizeof(*remap), error);
	if (!remap)
		return false;
	/* The padding must not keep a vertex alive. */
	size_t padded = padded_index_count(geometry);
	for (size_t i = geometry->index_count; i < padded; i++)
		geometry->indices[i] = geometry->indices[0];
	size_t count = meshopt_optimizeVertexFetchRemap(remap, geometry->indices, padded,
							geometry->vertex_count);
	meshopt_remapIndexBuffer(geometry->indices, geometry->indices, padded, remap);
	bool ok = remap_columns(geometry, remap, count, error);
	free(remap);
	return ok;
}

bool vitr_columns_weld(vitr_geometry *geometry, vitr_error *error)
{
	uint32_t *matched = vitr_columns_match(geometry, ~0U, error);
	if (!matched)
		return false;
	free(geometry->indices);
	geometry->indices = matched;
	return order_by_first_use(geometry, error);
}

/* The better optimizer takes time in the square of the triangles at a vertex. */
static bool has_huge_fans(const vitr_geometry *geometry, uint32_t *valences)
{
	uint64_t work = 0;
	for (uint32_t i = 0; i < geometry->index_count; i++)
		work += valences[geometry->indices[i]]++;
	return work > 32 * (uint64_t)geometry->index_count;
}

static bool order_for_cache(vitr_geometry *geometry, vitr_error *error)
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

bool vitr_columns_order(vitr_geometry *geometry, vitr_error *error)
{
	return geometry->primitive != VITR_TRIANGLES ||
	       (order_for_cache(geometry, error) && order_by_first_use(geometry, error));
}

struct vitr_split_vertex {
	uint32_t source; /* the vertex that it copies */
	uint32_t next;	 /* the source's newest copy, or a copy's next older one; 0 at the end */
	bool set;
};

static bool make_room(vitr_splitter *splitter, size_t count, vitr_error *error)
{
	return vitr_reserve(&splitter->values, &splitter->value_capacity, count,
			    element_sizes[splitter->column], error) &&
	       vitr_reserve(&splitter->vertices, &splitter->vertex_capacity, count,
			    sizeof(*splitter->vertices), error);
}

bool vitr_splitter_begin(vitr_splitter *splitter, vitr_geometry *geometry, vitr_column column,
			 vitr_error *error)
{
	size_t count = geometry->vertex_count;
	*splitter = (vitr_splitter){ .geometry = geometry, .column = column, .count = count };
	if (!make_room(splitter, count, error))
		return false;
	for (uint32_t i = 0; i < count; i++)
		splitter->vertices[i] = (struct vitr_split_vertex){ .source = i };
	return true;
}

/* Within 0.001 degrees, so that rounding does not part the triangles of a flat face. */
static bool nearly_equal(const float *a, const float *b, size_t width)
{
	float distance_squared = 0;
	for (size_t i = 0; i < width; i++)
		distance_squared += (a[i] - b[i]) * (a[i] - b[i]);
	return distance_squared < 3e-10F;
}

bool vitr_splitter_set(vitr_splitter *splitter, uint32_t corner, const float *value,
		       vitr_error *error)
{
	enum { MOST_TRIED = 12 }; /* the tip of a cone has thousands of copies */
	size_t size = element_sizes[splitter->column], width = size / sizeof(float);
	uint32_t *index = &splitter->geometry->indices[corner], source = *index;
	if (splitter->vertices[source].set) {
		int tried = 0;
		do {
			if (!splitter->apart &&
			    nearly_equal(&splitter->values[*index * width], value, width))
				return true;
			*index = splitter->vertices[*index].next;
		} while (*index != 0 && ++tried < MOST_TRIED);

		if (!make_room(splitter, splitter->count + 1, error))
			return false;
		*index = (uint32_t)splitter->count++;
		splitter->vertices[*index] = splitter->vertices[source];
		splitter->vertices[source].next = *index;
	}
	splitter->vertices[*index].set = true;
	memcpy(&splitter->values[*index * width], value, size);
	return true;
}

bool vitr_splitter_commit(vitr_splitter *splitter, vitr_error *error)
{
	vitr_geometry *geometry = splitter->geometry;
	free(geometry->columns[splitter->column]);
	geometry->columns[splitter->column] = NULL;
	for (int c = 0; c < VITR_COLUMN_COUNT; c++) {
		size_t capacity = geometry->vertex_count, size = element_sizes[c];
		if (!geometry->columns[c])
			continue;
		if (!vitr_reserve(&geometry->columns[c], &capacity, splitter->count, size, error))
			return false;
		uint8_t *bytes = geometry->columns[c];
		for (size_t i = geometry->vertex_count; i < splitter->count; i++)
			memcpy(bytes + i * size, bytes + splitter->vertices[i].source * size, size);
	}
	geometry->columns[splitter->column] = splitter->values;
	geometry->vertex_count = (uint32_t)splitter->count;
	splitter->values = NULL;
	return true;
}

void vitr_splitter_release(vitr_splitter *splitter)
{
	free(splitter->values);
	free(splitter->vertices);
}
