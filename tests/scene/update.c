/* What vitr_mesh_update() finds in the vertices that it is given, in every type. */
#include <math.h>
#include <vitrine/support.h>

#include "support/picture.h"

enum { COUNT = 5000, STRIDE = 12, ODD_ONE = 4321 };

static uint8_t vertices[COUNT][STRIDE];

static vitr_mesh *mesh_of(vitr_field *field)
{
	static vitr_format format = { "sample", NULL, 1, STRIDE };
	format.fields = field;
	field->attribute = &vitr_attribute_position;
	memset(vertices, 0, sizeof(vertices));
	vitr_dynamic_mesh_desc desc = { .format = &format, .capacity = COUNT };
	return vitr_mesh_create_dynamic(renderer, &desc, &last_error);
}

static struct sample {
	vitr_field field;
	size_t bytes;
	const void *stored; /* three numbers; the first and the last are the extremes */
	double low, high;
} samples[] = {
	{ { .type = VITR_TYPE_FLOAT }, 4, (float[]){ -3e38F, -2, 1e-40F }, -3e38F, 1e-40F },
	{ { .type = VITR_TYPE_HALF }, 2, (vitr_half[]){ 0xc200, 0xbc00, 0x7bff }, -3, 65504 },
	{ { .type = VITR_TYPE_INT8 }, 1, (int8_t[]){ -128, -1, 5 }, -128, 5 },
	{ { .type = VITR_TYPE_UINT8, .normalized = true }, 1, (uint8_t[]){ 0, 9, 204 }, 0, 0.8 },
	{ { .type = VITR_TYPE_INT16, .normalized = true }, 2, (int16_t[]){ -32767, -1, 0 }, -1, 0 },
	{ { .type = VITR_TYPE_UINT16 }, 2, (uint16_t[]){ 0, 9, 65535 }, 0, 65535 },
};

START_TEST(bounds_hold_the_extremes)
{
	struct sample *sample = &samples[_i];
	sample->field.count = 2;
	vitr_mesh *mesh = keep_mesh(mesh_of(&sample->field));
	const size_t places[] = { ODD_ONE, 7, COUNT - 1 };
	for (size_t i = 0; i < 3; i++)
		memcpy(&vertices[places[i]][sample->bytes],
		       (const uint8_t *)sample->stored + i * sample->bytes, sample->bytes);
	assert_ok(vitr_mesh_update(mesh, 0, COUNT, vertices, &last_error));
	vitr_bounds bounds = vitr_mesh_get_info(mesh).bounds;
	for (int axis = 0; axis < 3; axis++) {
		ck_assert_double_eq(bounds.min[axis], axis == 1 ? sample->low : 0);
		ck_assert_double_eq(bounds.max[axis], axis == 1 ? sample->high : 0);
	}
}
END_TEST

START_TEST(a_number_that_is_not_finite_is_named)
{
	static const float floats[] = { NAN, -NAN, INFINITY, -INFINITY };
	static const vitr_half halves[] = { 0x7e00, 0xfe00, 0x7c00, 0xfc00 };
	static vitr_field field = { .count = 3 };
	field.type = _i < 4 ? VITR_TYPE_FLOAT : VITR_TYPE_HALF;
	vitr_mesh *mesh = keep_mesh(mesh_of(&field));
	if (field.type == VITR_TYPE_FLOAT)
		memcpy(&vertices[ODD_ONE][2 * sizeof(float)], &floats[_i], sizeof(float));
	else
		memcpy(&vertices[ODD_ONE][2 * sizeof(vitr_half)], &halves[_i - 4],
		       sizeof(vitr_half));
	assert_refused(vitr_mesh_update(mesh, 10, COUNT - 10, vertices, &last_error),
		       "vertices[4331].position[2]: is NaN or infinite");
	vitr_bounds bounds = vitr_mesh_get_info(mesh).bounds;
	ck_assert_double_gt(bounds.min[0], bounds.max[0]);
}
END_TEST

START_TEST(a_field_that_cannot_be_read_is_refused)
{
	assert_refused(mesh_of(&(vitr_field){ .type = VITR_TYPE_DOUBLE, .count = 1 }),
		       "sample.position: the type must be");
	assert_refused(mesh_of(&(vitr_field){ .type = VITR_TYPE_FLOAT, .count = 3, .offset = 4 }),
		       "within the stride");
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("update");
	add_picture_loop(bounds_hold_the_extremes, VITR_COUNT(samples));
	add_picture_loop(a_number_that_is_not_finite_is_named, 8);
	add_picture_test(a_field_that_cannot_be_read_is_refused);
	return suite;
}
