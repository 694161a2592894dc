#include "asset/gltf_accessor.h"

#include <assert.h>
#include <inttypes.h>
#include <vitrine/support.h>

#include "asset/gltf_buffer.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's arrays are read in place");

static const char *const shape_names[] = {
	"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"
};
static const struct {
	size_t columns, rows;
} shape_sizes[] = { { 1, 1 }, { 1, 2 }, { 1, 3 }, { 1, 4 }, { 2, 2 }, { 3, 3 }, { 4, 4 } };

static const struct {
	size_t code;
	vitr_type type;
	size_t size;
} component_types[] = {
	{ 5120, VITR_TYPE_INT8, 1 },   { 5121, VITR_TYPE_UINT8, 1 },  { 5122, VITR_TYPE_INT16, 2 },
	{ 5123, VITR_TYPE_UINT16, 2 }, { 5125, VITR_TYPE_UINT32, 4 }, { 5126, VITR_TYPE_FLOAT, 4 },
};

static bool is_unsigned(vitr_type type)
{
	return type == VITR_TYPE_UINT8 || type == VITR_TYPE_UINT16 || type == VITR_TYPE_UINT32;
}

static void read_component_type(const vitr_json *object, vitr_gltf_accessor *accessor)
{
	vitr_json json = vitr_json_need(object, "componentType");
	size_t code = vitr_json_size(json, VITR_NONE);
	for (size_t i = 0; i < VITR_COUNT(component_types); i++) {
		if (component_types[i].code == code) {
			accessor->array.type = component_types[i].type;
			accessor->component_size = component_types[i].size;
			return;
		}
	}
	if (code != VITR_NONE)
		vitr_json_fault(json, "%zu is not a component type", code);
}

/* Each column of a matrix starts on a multiple of four bytes. */
static size_t element_size(const vitr_gltf_accessor *accessor)
{
	size_t columns = shape_sizes[accessor->shape_number].columns;
	size_t column_size = shape_sizes[accessor->shape_number].rows * accessor->component_size;
	return columns == 1 ? column_size : columns * ((column_size + 3) & ~(size_t)3);
}

/* Points `array`, which has its count, into the view that `object` names. `size` 0 is unknown. */
static bool place_in_view(vitr_gltf *gltf, const vitr_json *object, size_t size, vitr_array *array)
{
	size_t offset = vitr_json_size(vitr_json_get(object, "byteOffset"), 0);
	const vitr_gltf_view *view =
		vitr_gltf_follow_view(gltf, vitr_json_need(object, "bufferView"));
	if (!view || size == 0)
		return false;
	array->stride = view->stride ? view->stride : size;
	if (array->stride < size)
		return vitr_json_fail(
			*object,
			"its elements have %zu bytes, but bufferViews[%zu] has a stride of %zu",
			size, view->index, view->stride);
	uint64_t end = offset;
	if (array->count > 0)
		end += (uint64_t)(array->count - 1) * array->stride + size;
	if (end > view->bytes.size)
		return vitr_json_fail(*object,
				      "ends at byte %" PRIu64 ", but bufferViews[%zu] has %zu", end,
				      view->index, view->bytes.size);
	array->data = view->bytes.data + offset;
	return true;
}

static const uint8_t *element_at(const vitr_array *array, size_t element)
{
	return (const uint8_t *)array->data + element * array->stride;
}

static void apply_sparse(vitr_gltf *gltf, const vitr_json *sparse, uint8_t *dense, size_t count,
			 size_t size)
{
	vitr_json indices_json = vitr_json_object(vitr_json_need(sparse, "indices"));
	vitr_json values_json = vitr_json_object(vitr_json_need(sparse, "values"));
	vitr_array values = { .count = vitr_json_size(vitr_json_need(sparse, "count"), 0) };
	vitr_gltf_accessor indices = { .array = values };
	read_component_type(&indices_json, &indices);
	if (indices.component_size && !is_unsigned(indices.array.type)) {
		vitr_json_fault(indices_json, "must be unsigned integers");
		indices.component_size = 0;
	}
	bool ok = place_in_view(gltf, &indices_json, indices.component_size, &indices.array);
	if (!place_in_view(gltf, &values_json, size, &values) || !ok ||
	    !vitr_gltf_spend(gltf, *sparse, VITR_COST_WORK_BYTES, (uint64_t)values.count * size))
		return;

	for (size_t i = 0; i < values.count; i++) {
		uint32_t index = vitr_gltf_unsigned(&indices.array, i, 0);
		if (index >= count) {
			vitr_json_fault(indices_json,
					"element %zu is %u, out of range for %zu elements", i,
					index, count);
			return;
		}
		memcpy(dense + index * size, element_at(&values, i), size);
	}
}

/* With no view, the elements start as zeros. */
static void make_dense(vitr_gltf *gltf, const vitr_json *sparse, size_t size, vitr_array *array)
{
	uint8_t *dense = vitr_storage_alloc(gltf->kept, array->count, size);
	if (!dense)
		return;
	for (size_t i = 0; array->data && i < array->count; i++)
		memcpy(dense + i * size, element_at(array, i), size);
	array->data = dense;
	array->stride = size;
	if (sparse->value)
		apply_sparse(gltf, sparse, dense, array->count, size);
}

static void check_finite(const vitr_json *object, const vitr_gltf_accessor *accessor)
{
	for (size_t i = 0; i < accessor->array.count; i++) {
		const uint8_t *element = element_at(&accessor->array, i);
		for (size_t component = 0; component < accessor->components; component++) {
			float number;
			memcpy(&number, element + component * sizeof(number), sizeof(number));
			if (!isfinite(number)) {
				vitr_json_fault(*object, "element %zu is %s", i,
						isnan(number) ? "NaN" : "infinite");
				return;
			}
		}
	}
}

size_t vitr_gltf_read_layout(const vitr_json *object, vitr_gltf_accessor *accessor)
{
	read_component_type(object, accessor);
	size_t shape = vitr_json_choice(vitr_json_need(object, "type"), shape_names,
					VITR_COUNT(shape_names));
	if (shape == VITR_NONE)
		return 0;
	accessor->shape_number = (unsigned)shape;
	accessor->components = shape_sizes[shape].columns * shape_sizes[shape].rows;
	return element_size(accessor);
}

static void read_accessor(vitr_gltf *gltf, const vitr_json *object, void *result)
{
	vitr_gltf_accessor *accessor = result;
	vitr_array *array = &accessor->array;
	size_t before = gltf->faults->count;
	accessor->index = object->index;
	accessor->normalized = vitr_json_bool(vitr_json_get(object, "normalized"));
	array->count = vitr_json_size(vitr_json_need(object, "count"), 0);
	size_t size = vitr_gltf_read_layout(object, accessor);
	vitr_json sparse = vitr_json_object(vitr_json_get(object, "sparse"));
	vitr_bytes unpacked = gltf->unpacked ? gltf->unpacked[object->index] : (vitr_bytes){ 0 };
	/* Draco may split vertices, and exporters leave the count as it was before. */
	if (unpacked.data && size > 0)
		*array = (vitr_array){ unpacked.data, array->type, unpacked.size / size, size };
	else if (vitr_json_get(object, "bufferView").value)
		place_in_view(gltf, object, size, array);
	if (gltf->faults->count != before ||
	    !vitr_gltf_spend(gltf, *object, VITR_COST_WORK_BYTES, (uint64_t)array->count * size))
		return;

	if (!array->data || sparse.value)
		make_dense(gltf, &sparse, size, array);
	if (array->data && array->type == VITR_TYPE_FLOAT)
		check_finite(object, accessor);
}

const vitr_gltf_accessor *vitr_gltf_follow_accessor(vitr_gltf *gltf, vitr_json reference,
						    unsigned shapes, size_t count)
{
	const vitr_gltf_accessor *accessor = vitr_gltf_follow(gltf, reference, VITR_GLTF_accessors,
							      read_accessor, sizeof(*accessor));
	if (!accessor)
		return NULL;
	if (!(shapes & 1U << accessor->shape_number))
		vitr_json_fault(reference, "accessors[%zu] is %s, but %s is needed",
				accessor->index, shape_names[accessor->shape_number],
				shape_names[__builtin_ctz(shapes)]);
	else if (count != VITR_NONE && accessor->array.count != count)
		vitr_json_fault(reference, "accessors[%zu] has %zu elements, but %zu are needed",
				accessor->index, accessor->array.count, count);
	else
		return accessor;
	return NULL;
}

const vitr_gltf_accessor *vitr_gltf_follow_unsigned(vitr_gltf *gltf, vitr_json reference,
						    unsigned shapes, size_t count)
{
	const vitr_gltf_accessor *accessor =
		vitr_gltf_follow_accessor(gltf, reference, shapes, count);
	if (!accessor || is_unsigned(accessor->array.type))
		return accessor;
	vitr_json_fault(reference, "accessors[%zu] must hold unsigned integers", accessor->index);
	return NULL;
}

bool vitr_gltf_is_aligned(const vitr_gltf_accessor *accessor)
{
	uintptr_t bits = (uintptr_t)accessor->array.data | accessor->array.stride;
	return (bits & (accessor->component_size - 1)) == 0;
}

static float integer_at(const vitr_gltf_accessor *accessor, size_t element, size_t component)
{
	const vitr_array *array = &accessor->array;
	if (is_unsigned(array->type)) {
		float value = (float)vitr_gltf_unsigned(array, element, component);
		return accessor->normalized ? value / (float)vitr_gltf_largest(accessor) : value;
	}
	const uint8_t *data = element_at(array, element) + component * accessor->component_size;
	int16_t wide;
	if (array->type == VITR_TYPE_INT16)
		memcpy(&wide, data, sizeof(wide));
	float value = array->type == VITR_TYPE_INT16 ? (float)wide : (float)(int8_t)*data;
	if (!accessor->normalized)
		return value;
	value /= (float)(vitr_gltf_largest(accessor) >> 1);
	return VITR_MAX(value, -1);
}

void vitr_gltf_floats(const vitr_gltf_accessor *accessor, size_t element, float *numbers)
{
	if (accessor->array.type == VITR_TYPE_FLOAT) {
		memcpy(numbers, element_at(&accessor->array, element),
		       accessor->components * sizeof(float));
		return;
	}
	for (size_t i = 0; i < accessor->components; i++)
		numbers[i] = integer_at(accessor, element, i);
}
