/* Meshes in the caller's format, updated by range. */
#include <string.h>
#include <vitrine/support.h>

#include "scene/mesh.h"

enum { MAX_DYNAMIC_BYTES = 512 << 20, MAX_STRIDE = 252, RUN_BYTES = 8 << 10 };

static const struct {
	size_t bytes;
	double largest;
} types[] = {
	[VITR_TYPE_FLOAT] = { 4, 0 },	      [VITR_TYPE_HALF] = { 2, 0 },
	[VITR_TYPE_INT8] = { 1, INT8_MAX },   [VITR_TYPE_UINT8] = { 1, UINT8_MAX },
	[VITR_TYPE_INT16] = { 2, INT16_MAX }, [VITR_TYPE_UINT16] = { 2, UINT16_MAX },
};

/* A built-in format's grids, when a caller fills one: positions as they are, and UVs 0 to 1. */
static const vitr_chunk plain_decoding = {
	.grid = { 0, 0, 0, 1 },
	.uv_grid = { { 1.0F / 65535, 1.0F / 65535 }, { 1.0F / 65535, 1.0F / 65535 } },
};

static double half_value(uint16_t bits)
{
	int exponent = bits >> 10 & 31, fraction = bits & 1023;
	double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
	return exponent == 31 ? NAN : (bits >> 15 ? -size : size);
}

/* Makes sign and magnitude compare as an integer, or undoes that. NaN and infinity lie outermost.
 */
static inline int32_t in_order(int32_t bits, int32_t magnitude_mask)
{
	return bits ^ (bits >> 31 & magnitude_mask);
}

static inline int32_t key_at(const uint8_t *at, vitr_type type)
{
	int16_t narrow;
	int32_t wide;
	if (type == VITR_TYPE_INT8 || type == VITR_TYPE_UINT8)
		return type == VITR_TYPE_INT8 ? (int8_t)*at : *at;
	if (type == VITR_TYPE_FLOAT) {
		memcpy(&wide, at, sizeof(wide));
		return in_order(wide, INT32_MAX);
	}
	memcpy(&narrow, at, sizeof(narrow));
	if (type == VITR_TYPE_HALF)
		return in_order(narrow, INT16_MAX);
	return type == VITR_TYPE_INT16 ? narrow : (uint16_t)narrow;
}

static double value_of(const vitr_field *field, int32_t key)
{
	if (field->type == VITR_TYPE_HALF)
		return half_value((uint16_t)in_order(key, INT16_MAX));
	if (field->type != VITR_TYPE_FLOAT)
		return field->normalized ? key / types[field->type].largest : key;
	float number;
	memcpy(&number, &(int32_t){ in_order(key, INT32_MAX) }, sizeof(number));
	return number;
}

typedef struct extremes {
	int32_t low, high;
} extremes;

static inline extremes scan(const uint8_t *at, size_t stride, size_t count, vitr_type type)
{
	extremes keys = { INT32_MAX, INT32_MIN };
#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		int32_t key = key_at(at + i * stride, type);
		keys = (extremes){ VITR_MIN(keys.low, key), VITR_MAX(keys.high, key) };
	}
	return keys;
}

/* The least and greatest of one component over some vertices. Returns whether all are finite. */
static bool find_range(double range[2], const vitr_field *field, unsigned component,
		       const uint8_t *vertices, size_t stride, size_t count)
{
	const uint8_t *at = vertices + field->offset + component * types[field->type].bytes;
	/* Floats get a loop of their own, with no test of the type in it. */
	extremes keys = field->type == VITR_TYPE_FLOAT ? scan(at, stride, count, VITR_TYPE_FLOAT)
						       : scan(at, stride, count, field->type);
	range[0] = value_of(field, keys.low);
	range[1] = value_of(field, keys.high);
	return isfinite(range[0]) && isfinite(range[1]);
}

/* Checks one field, and grows `bounds` if it is the position. `first` numbers the vertices. */
static bool take_in(vitr_bounds *bounds, const vitr_field *field, const uint8_t *vertices,
		    size_t stride, size_t first, size_t count, vitr_error *error)
{
	bool position = field->attribute->location == 0;
	if (!position && field->type != VITR_TYPE_FLOAT && field->type != VITR_TYPE_HALF)
		return true;
	for (unsigned k = 0; k < field->count; k++) {
		double range[2];
		if (!find_range(range, field, k, vertices, stride, count)) {
			size_t i = 0;
			while (find_range(range, field, k, vertices + i * stride, stride, 1))
				i++;
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "vertices[%zu].%s[%u]: is NaN or infinite", first + i,
					 field->attribute->name, k);
		}
		if (position && k < 3) {
			bounds->min[k] = VITR_MIN(bounds->min[k], range[0]);
			bounds->max[k] = VITR_MAX(bounds->max[k], range[1]);
		}
	}
	return true;
}

/* Bounds only grow, so that a camera which frames them settles. */
static bool check_vertices(vitr_bounds *bounds, const vitr_format *format, const uint8_t *vertices,
			   size_t first, size_t count, vitr_error *error)
{
	/* A run is read once for each component, so it must stay in the first cache. */
	size_t stride = format->stride, run = RUN_BYTES / stride;
	for (size_t done = 0; done < count; done += run)
		for (unsigned i = 0; i < format->field_count; i++)
			if (!take_in(bounds, &format->fields[i], vertices + done * stride, stride,
				     first + done, VITR_MIN(run, count - done), error))
				return false;
	/* A missing component reads zero. */
	for (int axis = 0; axis < 3; axis++)
		if (bounds->min[axis] > bounds->max[axis])
			bounds->min[axis] = bounds->max[axis] = 0;
	return true;
}

static size_t capacity_of(const vitr_mesh *mesh)
{
	return mesh->stream.buffer.size / mesh->batches->source.layout.streams[0]->stride;
}

bool vitr_mesh_update(vitr_mesh *mesh, size_t first, size_t count, const void *vertices,
		      vitr_error *error)
{
	if (!vitr_mesh_is_dynamic(mesh))
		return vitr_fail(error, VITR_ERROR_INPUT, "only a dynamic mesh can be updated");
	size_t capacity = capacity_of(mesh);
	if (first > capacity || count > capacity - first)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "vertices: %zu from %zu on do not fit a capacity of %zu", count,
				 first, capacity);
	const vitr_format *format = mesh->batches->source.layout.streams[0];
	vitr_bounds bounds = mesh->spans->bounds;
	if (count == 0)
		return true;
	if (!vertices)
		return vitr_fail(error, VITR_ERROR_INPUT, "vertices: is missing");
	if (!check_vertices(&bounds, format, vertices, first, count, error))
		return false;

	/* Indices may reach any vertex, so the first write stands for zeros in all the others. */
	if (mesh->indices && mesh->stream.written == 0) {
		vitr_stream_write(&mesh->stream, mesh->stream.buffer.size - 1, 1, &(uint8_t){ 0 });
		vitr_mesh_set_count(mesh, SIZE_MAX);
	}
	vitr_stream_write(&mesh->stream, first * format->stride, count * format->stride, vertices);
	mesh->revision = vitr_gpu_touch(mesh->workshop->gpu);
	mesh->spans->bounds = bounds;
	if (!mesh->indices && first + count > mesh->spans->count)
		vitr_mesh_set_count(mesh, first + count);
	return true;
}

void vitr_mesh_set_count(vitr_mesh *mesh, size_t count)
{
	if (!vitr_mesh_is_dynamic(mesh))
		return;
	size_t available = mesh->stream.written / mesh->batches->source.layout.streams[0]->stride;
	if (mesh->indices && available > 0)
		available = mesh->index_buffer.size / sizeof(uint16_t);
	count = VITR_MIN(count, available);
	if (count != mesh->spans->count)
		mesh->revision = vitr_gpu_touch(mesh->workshop->gpu);
	mesh->spans->count = (uint32_t)count;
}

/* The macros make only sound fields, but a program may also fill in a format by itself. */
static bool check_field(const vitr_gpu *gpu, const vitr_field *field, unsigned stride,
			vitr_error *error)
{
	size_t bytes = (unsigned)field->type < VITR_COUNT(types) ? types[field->type].bytes : 0;
	if (bytes == 0)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the type must be float, half, or an integer of 8 or 16 bits");
	if (field->count < 1 || field->count > 4 || field->offset > stride ||
	    field->count * bytes > stride - field->offset)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "needs 1 to 4 components, all within the stride");
	if (field->type == VITR_TYPE_HALF && !gpu->half_float_type)
		return vitr_fail(error, VITR_ERROR_INPUT, "this GPU cannot read half floats");
	return true;
}

static bool check_desc(const vitr_gpu *gpu, const vitr_dynamic_mesh_desc *desc, vitr_error *error)
{
	const vitr_format *format = desc->format;
	if (!format || format->stride == 0 || format->stride > MAX_STRIDE)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "format: is required, with a stride of at most %d bytes",
				 MAX_STRIDE);
	size_t most = desc->indices.data ? VITR_CHUNK_VERTICES : MAX_DYNAMIC_BYTES / format->stride;
	if (desc->capacity == 0 || desc->capacity > most)
		return vitr_fail(error, VITR_ERROR_INPUT, "capacity: is %zu, and must be 1 to %zu",
				 desc->capacity, most);
	if ((unsigned)desc->primitive > VITR_POINTS || (unsigned)desc->front_face > VITR_WINDING_CW)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "primitive or front_face: is out of range");
	for (unsigned i = 0; i < format->field_count; i++)
		if (!check_field(gpu, &format->fields[i], format->stride, error))
			return vitr_fail_in(error, "%s.%s", format->name,
					    format->fields[i].attribute->name);
	return true;
}

static bool take_indices(vitr_mesh *mesh, const vitr_dynamic_mesh_desc *desc, vitr_error *error)
{
	size_t count = desc->indices.count;
	uint32_t *wide = vitr_indices_read(&desc->indices, desc->capacity, error);
	mesh->indices = wide ? vitr_alloc(count, sizeof(uint16_t), error) : NULL;
	for (size_t i = 0; mesh->indices && i < count; i++)
		mesh->indices[i] = (uint16_t)wide[i];
	free(wide);
	mesh->batches->source.indices = &mesh->index_buffer;
	return mesh->indices &&
	       vitr_buffer_create(mesh->workshop->gpu, &mesh->index_buffer, VITR_BUFFER_INDICES,
				  count * sizeof(uint16_t), mesh->indices, error);
}

vitr_mesh *vitr_mesh_new_dynamic(vitr_workshop *workshop, const vitr_dynamic_mesh_desc *desc,
				 vitr_error *error)
{
	if (!check_desc(workshop->gpu, desc, error))
		return NULL;
	vitr_mesh *mesh = vitr_mesh_new_blank(1, 1, error);
	if (!mesh)
		return NULL;
	mesh->workshop = workshop;
	mesh->generation = workshop->gpu->generation;
	vitr_batch *batch = mesh->batches;
	batch->serial = workshop->next_serial++;
	batch->source.layout.streams[0] = desc->format;
	batch->source.streams[0] = &mesh->stream.buffer;
	batch->contents = vitr_layout_contents(&batch->source.layout);
	batch->primitive = desc->primitive;
	batch->clockwise = desc->front_face == VITR_WINDING_CW;
	batch->decoding = &plain_decoding;
	*mesh->spans = (vitr_span){ .batch = batch, .bounds = VITR_NO_BOUNDS, .radius = INFINITY };
	mesh->joint_count = batch->contents & VITR_HAS_SKIN ? VITR_MAX_JOINTS : 0;

	if (vitr_stream_create(workshop->gpu, &mesh->stream, desc->capacity * desc->format->stride,
			       error) &&
	    (!desc->indices.data || take_indices(mesh, desc, error)) &&
	    (!desc->vertices || vitr_mesh_update(mesh, 0, desc->capacity, desc->vertices, error)))
		return mesh;
	vitr_mesh_destroy(mesh);
	return NULL;
}
