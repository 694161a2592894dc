/* Meshes in the caller's format, updated by range. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "scene/mesh.h"

enum { MAX_DYNAMIC_BYTES = 512 << 20, MAX_STRIDE = 252 };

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

static double component(const vitr_field *field, const uint8_t *vertex, unsigned index)
{
	const uint8_t *at = vertex + field->offset;
	double value, largest;
	uint16_t bits;
	float number;
	switch (field->type) {
	case VITR_TYPE_INT8:
		value = (int8_t)at[index], largest = INT8_MAX;
		break;
	case VITR_TYPE_UINT8:
		value = at[index], largest = UINT8_MAX;
		break;
	case VITR_TYPE_INT16:
	case VITR_TYPE_UINT16:
	case VITR_TYPE_HALF:
		memcpy(&bits, at + sizeof(bits) * index, sizeof(bits));
		if (field->type == VITR_TYPE_HALF)
			return half_value(bits);
		value = field->type == VITR_TYPE_INT16 ? (int16_t)bits : bits;
		largest = field->type == VITR_TYPE_INT16 ? INT16_MAX : UINT16_MAX;
		break;
	default:
		memcpy(&number, at + sizeof(number) * index, sizeof(number));
		return number;
	}
	return field->normalized ? value / largest : value;
}

static bool check_field(const vitr_field *field, unsigned stride, const uint8_t *vertices,
			size_t first, size_t count, vitr_error *error)
{
	if (field->type != VITR_TYPE_FLOAT && field->type != VITR_TYPE_HALF)
		return true;
	for (size_t i = 0; i < count; i++)
		for (unsigned k = 0; k < field->count; k++)
			if (!isfinite(component(field, vertices + i * stride, k)))
				return vitr_fail(error, VITR_ERROR_INPUT,
						 "vertices[%zu].%s[%u]: is NaN or infinite",
						 first + i, field->attribute->name, k);
	return true;
}

/* Bounds only grow, so that a camera which frames them settles. */
static void grow_bounds(vitr_span *span, const uint8_t *vertices, size_t count)
{
	const vitr_layout *layout = &span->batch->source.layout;
	const vitr_field *position = vitr_layout_field(layout, 0, NULL);
	vitr_bounds bounds = span->bounds;
	unsigned axes = position ? VITR_MIN(position->count, 3) : 0;
	for (size_t i = 0; i < count; i++, vertices += layout->streams[0]->stride) {
		for (unsigned axis = 0; axis < 3; axis++) {
			double value = axis < axes ? component(position, vertices, axis) : 0;
			bounds.min[axis] = VITR_MIN(bounds.min[axis], value);
			bounds.max[axis] = VITR_MAX(bounds.max[axis], value);
		}
	}
	span->bounds = bounds;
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
	for (unsigned i = 0; i < format->field_count; i++)
		if (!check_field(&format->fields[i], format->stride, vertices, first, count, error))
			return false;
	if (count == 0)
		return true;

	/* Indices may reach any vertex, so the first write stands for zeros in all the others. */
	if (mesh->indices && mesh->stream.written == 0) {
		vitr_stream_write(&mesh->stream, mesh->stream.buffer.size - 1, 1, &(uint8_t){ 0 });
		vitr_mesh_set_count(mesh, SIZE_MAX);
	}
	vitr_stream_write(&mesh->stream, first * format->stride, count * format->stride, vertices);
	mesh->revision = vitr_gpu_touch(mesh->workshop->gpu);
	grow_bounds(mesh->spans, vertices, count);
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
		if (format->fields[i].type == VITR_TYPE_HALF && !gpu->half_float_type)
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "%s.%s: this GPU cannot read half floats", format->name,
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
	vitr_mesh *mesh = vitr_mesh_new_blank(workshop, 1, 1, error);
	if (!mesh)
		return NULL;
	vitr_batch *batch = mesh->batches;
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
