/* The caller's arrays, checked and copied into columns. */
#include <string.h>
#include <vitrine/support.h>

#include "vertex/columns.h"
#include "vertex/vector.h"

#define TYPE(name) (1U << VITR_TYPE_##name)

typedef struct type_rule {
	unsigned allowed;
	vitr_type usual;
	bool normalized;
	const char *words;
} type_rule;

static const type_rule reals = { TYPE(FLOAT) | TYPE(DOUBLE), VITR_TYPE_FLOAT, false,
				 "float or double" };
static const type_rule fractions = { TYPE(FLOAT) | TYPE(DOUBLE) | TYPE(UINT8) | TYPE(UINT16),
				     VITR_TYPE_FLOAT, true, "float, double, uint8_t or uint16_t" };
static const type_rule joint_numbers = { TYPE(UINT8) | TYPE(UINT16) | TYPE(UINT32),
					 VITR_TYPE_UINT16, false, "uint8_t, uint16_t or uint32_t" };
static const type_rule index_numbers = { TYPE(UINT8) | TYPE(UINT16) | TYPE(UINT32),
					 VITR_TYPE_UINT32, false, "uint8_t, uint16_t or uint32_t" };

typedef struct quantity {
	const char *name;
	const type_rule *rule;
	unsigned width;
	const char *components[4];
} quantity;

static const quantity positions = { "positions", &reals, 3, { "x", "y", "z" } };
static const quantity normals = { "normals", &reals, 3, { "x", "y", "z" } };
static const quantity tangents = { "tangents", &reals, 4, { "x", "y", "z", "w" } };
static const quantity uvs = { "uvs", &reals, 2, { "u", "v" } };
static const quantity uvs2 = { "uvs2", &reals, 2, { "u", "v" } };
static const quantity uvs3 = { "uvs3", &reals, 2, { "u", "v" } };
static const quantity uvs4 = { "uvs4", &reals, 2, { "u", "v" } };
static const quantity colors = { "colors", &fractions, 4, { "red", "green", "blue", "alpha" } };
static const quantity joints = { "joints", &joint_numbers, 4, { NULL } };
static const quantity weights = {
	"weights", &fractions, 4, { "the first", "the second", "the third", "the fourth" }
};
static const quantity index_list = { "indices", &index_numbers, 1, { NULL } };

static const uint8_t sizes[] = { [VITR_TYPE_FLOAT] = 4,
				 [VITR_TYPE_DOUBLE] = 8,
				 [VITR_TYPE_UINT8] = 1,
				 [VITR_TYPE_UINT16] = 2,
				 [VITR_TYPE_UINT32] = 4 };

static size_t element_bytes(const vitr_array *array, const quantity *what)
{
	return (size_t)sizes[array->type] * what->width;
}

/* Settles the type and stride. */
static bool open_array(vitr_array *array, const quantity *what, vitr_error *error)
{
	if (array->type == VITR_TYPE_DEFAULT)
		array->type = what->rule->usual;
	if ((unsigned)array->type >= VITR_COUNT(sizes) || !(what->rule->allowed >> array->type & 1))
		return vitr_fail(error, VITR_ERROR_INPUT, "%s: the type must be %s", what->name,
				 what->rule->words);
	size_t size = element_bytes(array, what);
	if (array->stride == 0)
		array->stride = size;
	if (array->stride < size)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "%s: a stride of %zu is less than an element's %zu bytes",
				 what->name, array->stride, size);
	if (array->count > VITR_MAX_INDICES)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "%s: %zu elements are past the limit of %d", what->name,
				 array->count, VITR_MAX_INDICES);
	if (array->count > 1 && array->stride > PTRDIFF_MAX / array->count)
		return vitr_fail(error, VITR_ERROR_INPUT, "%s: the stride is too large",
				 what->name);
	return true;
}

/* Through memcpy, since the caller's numbers need not be aligned. */
static inline double number_at(const vitr_array *array, size_t element, size_t component)
{
	const uint8_t *bytes = (const uint8_t *)array->data + element * array->stride;
#define RETURN_AS(type) \
	do { \
		type number; \
		memcpy(&number, bytes + component * sizeof(number), sizeof(number)); \
		return number; \
	} while (0)
	switch (array->type) {
	case VITR_TYPE_FLOAT:
		RETURN_AS(float);
	case VITR_TYPE_DOUBLE:
		RETURN_AS(double);
	case VITR_TYPE_UINT32:
		RETURN_AS(uint32_t);
	case VITR_TYPE_UINT16:
		RETURN_AS(uint16_t);
	default:
		return bytes[component];
	}
#undef RETURN_AS
}

static bool read_element(double out[4], const vitr_array *array, const quantity *what, size_t index,
			 vitr_error *error)
{
	for (unsigned i = 0; i < what->width; i++) {
		double value = number_at(array, index, i);
		if (!(fabs(value) <= VITR_MAX_MAGNITUDE))
			return vitr_fail(error, VITR_ERROR_INPUT, "%s[%zu]: %s is %s", what->name,
					 index, what->components[i],
					 isnan(value)	? "NaN"
					 : isinf(value) ? "infinite"
							: "beyond 1e30");
		if (what->rule->normalized && array->type == VITR_TYPE_UINT8)
			value /= UINT8_MAX;
		else if (what->rule->normalized && array->type == VITR_TYPE_UINT16)
			value /= UINT16_MAX;
		out[i] = value + 0.0; /* -0 must weld with 0 */
	}
	return true;
}

static bool open_column(vitr_array *array, const quantity *what, size_t vertex_count,
			vitr_error *error)
{
	if (array->count != vertex_count)
		return vitr_fail(error, VITR_ERROR_INPUT, "%s: %zu elements for %zu positions",
				 what->name, array->count, vertex_count);
	return open_array(array, what, error);
}

static bool read_positions(vitr_geometry *geometry, vitr_array array, vitr_error *error)
{
	if (!array.data)
		return vitr_fail(error, VITR_ERROR_INPUT, "positions: none were given");
	if (!open_array(&array, &positions, error))
		return false;
	geometry->vertex_count = (uint32_t)array.count;
	geometry->positions = vitr_alloc(array.count, sizeof(*geometry->positions), error);
	if (!geometry->positions)
		return false;
	for (size_t i = 0; i < array.count; i++) {
		double value[4];
		if (!read_element(value, &array, &positions, i, error))
			return false;
		memcpy(geometry->positions[i], value, sizeof(*geometry->positions));
	}
	return true;
}

static void tidy(double value[4], vitr_column column)
{
	if (column == VITR_COLUMN_NORMAL || column == VITR_COLUMN_TANGENT) {
		vitr_normalize(value);
		value[3] = value[3] < 0 ? -1 : 1;
	} else if (column == VITR_COLUMN_COLOR) {
		for (int i = 0; i < 4; i++)
			value[i] = VITR_MIN(VITR_MAX(value[i], 0), 1);
	}
}

static bool read_floats(vitr_geometry *geometry, vitr_column column, vitr_array array,
			const quantity *what, vitr_error *error)
{
	if (!array.data)
		return true;
	if (!open_column(&array, what, geometry->vertex_count, error))
		return false;
	float *out = vitr_alloc(array.count, what->width * sizeof(float), error);
	geometry->columns[column] = out;
	if (!out)
		return false;
	for (size_t i = 0; i < array.count; i++) {
		double value[4] = { 0 };
		if (!read_element(value, &array, what, i, error))
			return false;
		tidy(value, column);
		for (unsigned k = 0; k < what->width; k++)
			*out++ = (float)value[k];
	}
	return true;
}

/* By largest remainder: the sum is 255, and no weight is off by a whole step. */
static void share_out(uint8_t out[4], const double weight[4])
{
	double sum = weight[0] + weight[1] + weight[2] + weight[3], remainders[4];
	int left = UINT8_MAX;
	for (int i = 0; i < 4; i++) {
		double share = (sum > 0 ? weight[i] / sum : i == 0) * UINT8_MAX;
		out[i] = (uint8_t)share;
		remainders[i] = share - out[i];
		left -= out[i];
	}
	for (; left > 0; left--) {
		int largest = 0;
		for (int i = 1; i < 4; i++)
			largest = remainders[i] > remainders[largest] ? i : largest;
		out[largest]++;
		remainders[largest] = -1;
	}
}

static bool read_skin(vitr_geometry *geometry, const vitr_array *joint_array,
		      const vitr_array *weight_array, size_t index, vitr_error *error)
{
	vitr_influence *skin = &geometry->skins[index];
	int last = geometry->palettes ? UINT16_MAX : VITR_MAX_JOINTS - 1;
	double weight[4];
	if (!read_element(weight, weight_array, &weights, index, error))
		return false;
	for (unsigned i = 0; i < 4; i++)
		if (weight[i] < 0)
			return vitr_fail(error, VITR_ERROR_INPUT, "weights[%zu]: %s is negative",
					 index, weights.components[i]);
	share_out(skin->weights, weight);
	for (unsigned i = 0; i < 4; i++) {
		double joint = number_at(joint_array, index, i);
		if (joint > last)
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "joints[%zu]: %.0f is past the last joint, %d", index,
					 joint, last);
		skin->joints[i] = (uint16_t)(skin->weights[i] ? joint : 0);
	}
	return true;
}

static bool read_skins(vitr_geometry *geometry, vitr_array joint_array, vitr_array weight_array,
		       vitr_error *error)
{
	if (!joint_array.data && !weight_array.data)
		return true;
	if (!joint_array.data || !weight_array.data)
		return vitr_fail(error, VITR_ERROR_INPUT, "%s",
				 joint_array.data ? "joints: given without weights"
						  : "weights: given without joints");
	if (!open_column(&joint_array, &joints, geometry->vertex_count, error) ||
	    !open_column(&weight_array, &weights, geometry->vertex_count, error))
		return false;
	geometry->skins = vitr_alloc(geometry->vertex_count, sizeof(vitr_influence), error);
	if (!geometry->skins)
		return false;
	for (size_t i = 0; i < geometry->vertex_count; i++)
		if (!read_skin(geometry, &joint_array, &weight_array, i, error))
			return false;
	return true;
}

uint32_t *vitr_indices_read(const vitr_array *indices, size_t vertex_count, vitr_error *error)
{
	vitr_array array = *indices;
	if (!open_array(&array, &index_list, error))
		return NULL;
	uint32_t *out = vitr_alloc(array.count + 2, sizeof(*out), error);
	for (size_t i = 0; out && i < array.count; i++) {
		out[i] = array.data ? (uint32_t)number_at(&array, i, 0) : (uint32_t)i;
		if (out[i] >= vertex_count) {
			vitr_error_set(error, VITR_ERROR_INPUT,
				       "indices[%zu]: %u is out of range for %zu vertices", i,
				       (unsigned)out[i], vertex_count);
			free(out);
			return NULL;
		}
	}
	return out;
}

static bool read_indices(vitr_geometry *geometry, vitr_array array, vitr_error *error)
{
	if (!array.data)
		array = (vitr_array){ .count = geometry->vertex_count };
	if (array.count % vitr_corner_count(geometry->primitive) != 0)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "%s: %zu elements are not a whole number of %s",
				 array.data ? "indices" : "positions", array.count,
				 geometry->primitive == VITR_LINES ? "lines" : "triangles");
	geometry->indices = vitr_indices_read(&array, geometry->vertex_count, error);
	geometry->index_count = (uint32_t)array.count;
	return geometry->indices != NULL;
}

bool vitr_columns_read(vitr_geometry *geometry, const vitr_mesh_desc *desc, vitr_error *error)
{
	return read_positions(geometry, desc->positions, error) &&
	       read_floats(geometry, VITR_COLUMN_NORMAL, desc->normals, &normals, error) &&
	       read_floats(geometry, VITR_COLUMN_TANGENT, desc->tangents, &tangents, error) &&
	       read_floats(geometry, VITR_COLUMN_UV, desc->uvs, &uvs, error) &&
	       read_floats(geometry, VITR_COLUMN_UV2, desc->uvs2, &uvs2, error) &&
	       read_floats(geometry, VITR_COLUMN_UV3, desc->uvs3, &uvs3, error) &&
	       read_floats(geometry, VITR_COLUMN_UV4, desc->uvs4, &uvs4, error) &&
	       read_floats(geometry, VITR_COLUMN_COLOR, desc->colors, &colors, error) &&
	       read_skins(geometry, desc->joints, desc->weights, error) &&
	       read_indices(geometry, desc->indices, error);
}

static bool mix_array(vitr_digest *digest, vitr_array array, const quantity *what)
{
	if (!array.data)
		array = (vitr_array){ 0 };
	if (!open_array(&array, what, NULL))
		return false;
	const uint64_t facts[] = { array.data != NULL, array.type, array.count, array.stride };
	vitr_digest_mix(digest, facts, sizeof(facts));
	if (array.count > 0)
		vitr_digest_mix(digest, array.data,
				(array.count - 1) * array.stride + element_bytes(&array, what));
	return true;
}

bool vitr_mesh_desc_digest(vitr_digest *digest, const vitr_mesh_desc *desc)
{
	const uint64_t facts[] = { desc->primitive, desc->front_face };
	vitr_digest_mix(digest, facts, sizeof(facts));
	return mix_array(digest, desc->positions, &positions) &&
	       mix_array(digest, desc->normals, &normals) &&
	       mix_array(digest, desc->tangents, &tangents) && mix_array(digest, desc->uvs, &uvs) &&
	       mix_array(digest, desc->uvs2, &uvs2) && mix_array(digest, desc->uvs3, &uvs3) &&
	       mix_array(digest, desc->uvs4, &uvs4) && mix_array(digest, desc->colors, &colors) &&
	       mix_array(digest, desc->joints, &joints) &&
	       mix_array(digest, desc->weights, &weights) &&
	       mix_array(digest, desc->indices, &index_list);
}
