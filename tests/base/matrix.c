#include "base/matrix.h"

#include "support/random.h"
#include "support/suite.h"

static vitr_matrix random_transform(uint64_t *seed)
{
	double translation[3], axis[3], scale[3], angle = random_between(seed, 0, M_PI);
	for (int i = 0; i < 3; i++) {
		translation[i] = random_between(seed, -100, 100);
		axis[i] = random_between(seed, -1, 1);
		scale[i] = random_between(seed, 0.1, 10) * (random_bits(seed) & 1 ? 1 : -1);
	}
	vitr_normalize(axis);
	double s = sin(angle), rotation[4] = { axis[0] * s, axis[1] * s, axis[2] * s, cos(angle) };
	return vitr_matrix_compose(translation, rotation, scale);
}

START_TEST(a_quarter_turn_about_z_takes_x_to_y)
{
	vitr_matrix turn =
		vitr_matrix_compose((double[]){ 0, 0, 5 }, (double[]){ 0, 0, M_SQRT1_2, M_SQRT1_2 },
				    (double[]){ 2, 1, 1 });
	double point[3] = { 1, 0, 0 };
	vitr_matrix_point(point, &turn, point);
	ck_assert_double_eq_tol(point[0], 0, 1e-12);
	ck_assert_double_eq_tol(point[1], 2, 1e-12);
	ck_assert_double_eq_tol(point[2], 5, 1e-12);
}
END_TEST

START_TEST(the_inverse_undoes_a_transform)
{
	uint64_t seed = 1;
	for (int round = 0; round < 200; round++) {
		vitr_matrix matrix = random_transform(&seed), inverse;
		ck_assert(vitr_matrix_invert(&inverse, &matrix));
		vitr_matrix product = vitr_matrix_multiply(&inverse, &matrix);
		for (int i = 0; i < 16; i++)
			ck_assert_double_eq_tol(product.m[i], VITR_IDENTITY.m[i], 1e-9);
	}
	vitr_matrix flat = VITR_IDENTITY;
	flat.m[5] = 0;
	ck_assert(!vitr_matrix_invert(&flat, &flat));
}
END_TEST

START_TEST(normals_stay_perpendicular_and_outward)
{
	uint64_t seed = 2;
	for (int round = 0; round < 200; round++) {
		vitr_matrix matrix = random_transform(&seed);
		vitr_matrix for_normals = vitr_matrix_for_normals(&matrix);
		double along[3] = { 1, -1, 0 }, outward[3] = { 1, 1, 1 }, normal[3];
		vitr_matrix_direction(normal, &for_normals, outward);
		vitr_matrix_direction(along, &matrix, along);
		vitr_matrix_direction(outward, &matrix, outward);
		ck_assert_double_eq_tol(vitr_dot(normal, along), 0, 1e-9);
		ck_assert_double_gt(vitr_dot(normal, outward), 0);
	}
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("matrix", &tests);
	tcase_add_test(tests, a_quarter_turn_about_z_takes_x_to_y);
	tcase_add_test(tests, the_inverse_undoes_a_transform);
	tcase_add_test(tests, normals_stay_perpendicular_and_outward);
	return suite;
}
