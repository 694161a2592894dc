/* glTF's typed arrays. */
#ifndef VITR_ASSET_GLTF_ACCESSOR_H
#define VITR_ASSET_GLTF_ACCESSOR_H

#include <string.h>

#include "asset/gltf.h"

/* Bits, so that a use can allow several. */
typedef enum vitr_gltf_shape {
	VITR_SCALAR = 1 << 0,
	VITR_VEC2 = 1 << 1,
	VITR_VEC3 = 1 << 2,
	VITR_VEC4 = 1 << 3,
	VITR_MAT2 = 1 << 4,
	VITR_MAT3 = 1 << 5,
	VITR_MAT4 = 1 << 6,
} vitr_gltf_shape;

/* Within its buffer, finite, and dense: a sparse one has been filled in. It may be unaligned. */
typedef struct vitr_gltf_accessor {
	vitr_array array; /* the stride is never 0 */
	size_t index;
	unsigned shape_number; /* the position of its vitr_gltf_shape bit */
	size_t components, component_size;
	bool normalized;
} vitr_gltf_accessor;

/* It is a fault unless the accessor has one of `shapes` and, if that is given, `count` elements. */
const vitr_gltf_accessor *vitr_gltf_follow_accessor(vitr_gltf *gltf, vitr_json reference,
						    unsigned shapes, size_t count);
/* The same, for indices and joints. */
const vitr_gltf_accessor *vitr_gltf_follow_unsigned(vitr_gltf *gltf, vitr_json reference,
						    unsigned shapes, size_t count);

/* Reads only the type and the shape. Returns an element's size, or 0 after a fault. */
size_t vitr_gltf_read_layout(const vitr_json *object, vitr_gltf_accessor *accessor);

/* Whether the CPU may read `array` in place. */
bool vitr_gltf_is_aligned(const vitr_gltf_accessor *accessor);

/* Writes an element's `components` numbers. Not for the shapes whose columns may be padded. */
void vitr_gltf_floats(const vitr_gltf_accessor *accessor, size_t element, float *numbers);

static inline uint32_t vitr_gltf_unsigned(const vitr_array *array, size_t element, size_t component)
{
	const uint8_t *data = (const uint8_t *)array->data + element * array->stride;
	if (array->type == VITR_TYPE_UINT8)
		return data[component];
	if (array->type == VITR_TYPE_UINT16) {
		uint16_t value;
		memcpy(&value, data + component * sizeof(value), sizeof(value));
		return value;
	}
	uint32_t value;
	memcpy(&value, data + component * sizeof(value), sizeof(value));
	return value;
}

/* The largest value of an unsigned type. */
static inline uint32_t vitr_gltf_largest(const vitr_gltf_accessor *accessor)
{
	return UINT32_MAX >> (32 - 8 * accessor->component_size);
}

#endif
