/* Steps that merge, split and reorder whole vertices. */
#include "vertex/columns.h"

#include <string.h>
#include <vitrine/support.h>

static const size_t element_sizes[VITR_COLUMN_COUNT] = {
	[VITR_COLUMN_POSITION] = 3 * sizeof(double), [VITR_COLUMN_NORMAL] = 3 * sizeof(float),
	[VITR_COLUMN_TANGENT] = 4 * sizeof(float),   [VITR_COLUMN_UV] = 2 * sizeof(float),
	[VITR_COLUMN_UV2] = 2 * sizeof(float),	     [VITR_COLUMN_UV3] = 2 * sizeof(float),
	[VITR_COLUMN_UV4] = 2 * sizeof(float),	     [VITR_COLUMN_COLOR] = 4 * sizeof(float),
	[VITR_COLUMN_SKIN] = sizeof(vitr_influence), [VITR_COLUMN_SOURCE] = sizeof(uint32_t),
};

size_t vitr_column_bytes(vitr_column column)
{
	return element_sizes[column];
}

static bool gather_columns(vitr_geometry *geometry, const uint32_t *sources, uint32_t count,
			   vitr_error *error)
{
	for (int c = 0; c < VITR_COLUMN_COUNT; c++) {
		const uint8_t *old = geometry->columns[c];
		size_t size = element_sizes[c];
		if (!old)
			continue;
		uint8_t *column = vitr_alloc(count, size, error);
		if (!column)
			return false;
		for (size_t i = 0; i < count; i++)
			memcpy(column + i * size, old + sources[i] * size, size);
		free(geometry->columns[c]);
		geometry->columns[c] = column;
	}
	geometry->vertex_count = count;
	return true;
}

static bool order_by_first_use(vitr_geometry *geometry, vitr_error *error)
{
	/* For each old vertex its new number plus one, then for each new one its old number. */
	uint32_t *numbers = vitr_alloc(geometry->vertex_count, 2 * sizeof(*numbers), error);
	if (!numbers)
		return false;
	uint32_t *sources = numbers + geometry->vertex_count, *indices = geometry->indices;
	uint32_t count = 0;
	for (size_t i = 0; i < geometry->index_count; i++) {
		if (!numbers[indices[i]]) {
			sources[count] = indices[i];
			numbers[indices[i]] = ++count;
		}
		indices[i] = numbers[indices[i]] - 1;
	}
	for (size_t i = geometry->index_count; i < vitr_padded_index_count(geometry); i++)
		indices[i] = 0;
	bool ok = gather_columns(geometry, sources, count, error);
	free(numbers);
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

bool vitr_columns_order(vitr_geometry *geometry, vitr_error *error)
{
	return geometry->primitive != VITR_TRIANGLES ||
	       (vitr_columns_order_triangles(geometry, error) &&
		order_by_first_use(geometry, error));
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
