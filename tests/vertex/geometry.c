#include <vitrine/support.h>

#include "support/random.h"
#include "support/suite.h"
#include "vertex/unpack.h"
#include "vertex/vector.h"

static const vitr_geometry_needs plain = { 0 }, mapped = { .tangents = true };
static const float up[3] = { 0, 0, 1 }, numbers[24] = { 0, 0, 0, 1, 0, 0, 0, 1, 0 };
static const float with_nan[12] = { [10] = NAN }, with_infinity[12] = { [3] = -INFINITY };
static const float negative[12] = { [6] = -0.5F };
static const double huge[9] = { [2] = 1e300 };
static const uint16_t zeros[12], high_joint[12] = { [5] = 256 };
static const uint8_t bad_indices[3] = { 0, 1, 7 };

#define ARRAY(array, n, ...) \
	{ \
		.data = (array), .count = (n), __VA_ARGS__ \
	}
#define TRIANGLE .positions = ARRAY(numbers, 3, )

static const struct {
	vitr_mesh_desc desc;
	const char *message;
} faults[] = {
	{ { .primitive = VITR_TRIANGLES }, "positions: none were given" },
	{ { .positions = ARRAY(with_nan, 4, ) }, "positions[3]: y is NaN" },
	{ { .positions = ARRAY(huge, 3, .type = VITR_TYPE_DOUBLE) },
	  "positions[0]: z is beyond 1e30" },
	{ { .positions = ARRAY(numbers, 4, ) },
	  "positions: 4 elements are not a whole number of triangles" },
	{ { .positions = ARRAY(numbers, 3, .type = VITR_TYPE_INT16) },
	  "positions: the type must be float or double" },
	{ { .positions = ARRAY(numbers, 3, .type = 99) },
	  "positions: the type must be float or double" },
	{ { .positions = ARRAY(numbers, 3, .stride = 3) },
	  "positions: a stride of 3 is less than an element's 12 bytes" },
	{ { .positions = ARRAY(numbers, 3, .stride = SIZE_MAX) },
	  "positions: the stride is too large" },
	{ { .positions = ARRAY(numbers, 3000000000U, ) },
	  "positions: 3000000000 elements are past the limit of 201326592" },
	{ { .positions = ARRAY(numbers, 6, ), .normals = ARRAY(numbers, 5, ) },
	  "normals: 5 elements for 6 positions" },
	{ { TRIANGLE, .normals = ARRAY(with_infinity, 3, ) }, "normals[1]: x is infinite" },
	{ { TRIANGLE, .tangents = ARRAY(with_infinity, 3, ) }, "tangents[0]: w is infinite" },
	{ { TRIANGLE, .uvs = ARRAY(with_infinity, 3, ) }, "uvs[1]: v is infinite" },
	{ { TRIANGLE, .uvs2 = ARRAY(numbers, 4, ) }, "uvs2: 4 elements for 3 positions" },
	{ { TRIANGLE, .colors = ARRAY(with_nan, 3, ) }, "colors[2]: blue is NaN" },
	{ { TRIANGLE, .colors = ARRAY(zeros, 3, .type = VITR_TYPE_HALF) },
	  "colors: the type must be float, double, uint8_t or uint16_t" },
	{ { TRIANGLE, .joints = ARRAY(zeros, 3, ) }, "joints: given without weights" },
	{ { TRIANGLE, .weights = ARRAY(numbers, 3, ) }, "weights: given without joints" },
	{ { TRIANGLE, .joints = ARRAY(high_joint, 3, ), .weights = ARRAY(numbers, 3, ) },
	  "joints[1]: 256 is past the last joint, 255" },
	{ { TRIANGLE, .joints = ARRAY(zeros, 3, ), .weights = ARRAY(negative, 3, ) },
	  "weights[1]: the third is negative" },
	{ { TRIANGLE, .indices = ARRAY(bad_indices, 3, .type = VITR_TYPE_UINT8) },
	  "indices[2]: 7 is out of range for 3 vertices" },
	{ { TRIANGLE, .indices = ARRAY(zeros, 3, .type = VITR_TYPE_FLOAT) },
	  "indices: the type must be uint8_t, uint16_t or uint32_t" },
	{ { TRIANGLE, .indices = ARRAY(zeros, 3, ), .primitive = VITR_LINES },
	  "indices: 3 elements are not a whole number of lines" },
	{ { TRIANGLE, .primitive = 5 }, "primitive: 5 is not a vitr_primitive" },
	{ { TRIANGLE, .front_face = 2 }, "front_face: 2 is not a vitr_winding" },
};

START_TEST(a_fault_is_named)
{
	vitr_error error;
	ck_assert_ptr_null(vitr_geometry_create(&faults[_i].desc, plain, &error));
	ck_assert_int_eq(error.code, VITR_ERROR_INPUT);
	ck_assert_str_eq(error.message, faults[_i].message);
	ck_assert_ptr_null(vitr_geometry_create(&faults[_i].desc, plain, NULL));
}
END_TEST

START_TEST(tangents_need_a_uv_set_that_can_exist)
{
	vitr_error error;
	vitr_geometry_needs needs = { .tangents = true, .tangent_uv_set = 4 };
	ck_assert_ptr_null(vitr_geometry_create(&(vitr_mesh_desc){ TRIANGLE }, needs, &error));
	ck_assert_str_eq(error.message, "tangents: there is no UV set 4");
}
END_TEST

START_TEST(arrays_may_be_interleaved_unaligned_and_of_integers)
{
	enum { STRIDE = 41 };
	uint8_t bytes[1 + 2 * STRIDE] = { 0 }, *second = bytes + 1 + STRIDE;
	memcpy(second, (double[]){ 1, 2, 3 }, 24);
	memcpy(second + 24, (uint16_t[]){ 65535, 0, 16384, 13107 }, 8);
	memcpy(second + 32, (uint8_t[]){ 9, 4, 200, 7, 51, 204, 0, 0 }, 8);
	vitr_pack pack = pack_mesh(
		(vitr_mesh_desc){
			.positions = { bytes + 1, VITR_TYPE_DOUBLE, 2, STRIDE },
			.colors = { bytes + 25, VITR_TYPE_UINT16, 2, STRIDE },
			.joints = { bytes + 33, VITR_TYPE_UINT8, 2, STRIDE },
			.weights = { bytes + 37, VITR_TYPE_UINT8, 2, STRIDE },
			.primitive = VITR_LINES,
		},
		plain, VITR_MEETS_ITSELF);

	test_vertex got = unpack_corner(&pack, pack.ranges, 1);
	ck_assert_uint_eq(pack.chunks[0].contents, VITR_HAS_COLOR | VITR_HAS_SKIN);
	ck_assert_int_eq(pack.chunks[0].primitive, VITR_LINES);
	ck_assert_double_eq(got.position[2], 3);
	ck_assert_float_eq_tol(got.color[2], 0.25F, 0.003F);
	ck_assert_float_eq_tol(got.color[3], 0.2F, 1e-6F);
	ck_assert_float_eq_tol(got.weights[1], 0.8F, 1e-6F);
	ck_assert_uint_eq(pack.joint_count, 10); /* joint 200 has no weight */
	ck_assert_float_eq(unpack_corner(&pack, pack.ranges, 0).weights[0], 1);
	vitr_pack_release(&pack);
}
END_TEST

START_TEST(equal_vertices_weld_and_unused_ones_go)
{
	const float positions[] = { 5, 5, 5, 0, 0, 0, 1, 0, 0, -0.0F, 0, 0, 2, 0, 0 };
	vitr_geometry *geometry = geometry_of((vitr_mesh_desc){
		.positions = ARRAY(positions, 5, ),
		.indices = { (uint32_t[]){ 1, 2, 3, 4 }, .count = 4 },
		.primitive = _i ? VITR_POINTS : VITR_LINES,
	});
	ck_assert_uint_eq(vitr_geometry_vertex_count(geometry), 3);
	vitr_geometry_destroy(geometry);
}
END_TEST

START_TEST(absent_normals_are_flat_and_face_the_front)
{
	test_vertex box[36];
	make_box(box, 1, 1, 1);
	vitr_mesh_desc desc = describe(box, 36, _i == 2 ? VITR_HAS_NORMAL : 0); /* all zero */
	desc.front_face = _i == 1 ? VITR_WINDING_CW : VITR_WINDING_CCW;
	vitr_pack pack = pack_mesh(desc, plain, VITR_MEETS_ITSELF);
	ck_assert_uint_eq(pack.chunks[0].vertex_count, 24);
	for (size_t i = 0; i < 36; i += 3) {
		test_vertex v[3];
		for (size_t k = 0; k < 3; k++)
			v[k] = unpack_corner(&pack, pack.ranges, i + k);
		double face[3], outwards[3];
		float wanted[3];
		vitr_face_normal(face, v[0].position, v[1].position, v[2].position);
		vitr_to_floats(wanted, face);
		vitr_subtract(outwards, v[0].position, (double[]){ 0.5, 0.5, 0.5 });
		ck_assert_double_eq(vitr_dot(face, outwards), _i == 1 ? -0.5 : 0.5);
		for (size_t k = 0; k < 3; k++)
			ck_assert_double_lt(degrees_between(v[k].normal, wanted), 0.01);
	}
	vitr_pack_release(&pack);
}
END_TEST

START_TEST(a_slanted_flat_face_welds_despite_rounding)
{
	test_vertex *sheet = make_sheet(10);
	for (int i = 0; i < 600; i++)
		sheet[i].position[2] =
			(float)(0.3 * sheet[i].position[0] + 0.7 * sheet[i].position[1]);
	vitr_geometry *geometry = geometry_of(describe(sheet, 600, 0));
	ck_assert_uint_eq(vitr_geometry_vertex_count(geometry), 121);
	vitr_geometry_destroy(geometry);
	free(sheet);
}
END_TEST

START_TEST(bad_normals_and_tangents_are_mended)
{
	test_vertex *v = make_sheet(1);
	v[0].normal[2] = 0;
	v[1].normal[2] = 40;
	memcpy(v[2].tangent, (float[]){ 0, 0, 1, -1 }, sizeof(v->tangent));
	memcpy(v[3].tangent, (float[]){ 3, 0, 5, 1 }, sizeof(v->tangent));
	memcpy(v[5].tangent, (float[]){ 0, 2, 0, -0.5F }, sizeof(v->tangent));
	vitr_pack pack = pack_mesh(describe(v, 6, VITR_HAS_NORMAL | VITR_HAS_TANGENT | VITR_HAS_UV),
				   mapped, VITR_MEETS_ITSELF);
	for (size_t i = 0; i < 6; i++) {
		test_vertex got = unpack_corner(&pack, pack.ranges, i);
		bool kept = got.position[0] == 0 && got.position[1] == 1;
		ck_assert_double_lt(degrees_between(got.normal, up), 0.01);
		ck_assert_double_lt(degrees_between(got.tangent, (float[]){ !kept, kept, 0 }),
				    0.01);
		ck_assert_float_eq(got.tangent[3], kept ? -1 : 1);
	}
	vitr_pack_release(&pack);
	free(v);
}
END_TEST

START_TEST(tangents_follow_u_and_part_at_a_mirror)
{
	test_vertex *sheet = make_sheet(2);
	for (int i = 0; i < 24; i++) {
		sheet[i].uv[1][0] = fabsf(sheet[i].uv[0][1] - 0.5F);
		sheet[i].uv[1][1] = sheet[i].uv[0][0];
	}
	vitr_pack pack = pack_mesh(describe(sheet, 24, VITR_HAS_UV | VITR_HAS_UV2),
				   (vitr_geometry_needs){ .tangents = true, .tangent_uv_set = 1 },
				   VITR_MEETS_ITSELF);
	ck_assert_uint_eq(pack.chunks[0].vertex_count, 12);
	for (size_t i = 0; i < 24; i++) {
		double height = 0;
		for (size_t k = 0; k < 3; k++)
			height += unpack_corner(&pack, pack.ranges, i - i % 3 + k).position[1] / 3;
		/* The bitangent, z × tangent times w, must point up the image: along -x. */
		float side = height > 0.5 ? 1 : -1;
		test_vertex got = unpack_corner(&pack, pack.ranges, i);
		ck_assert_double_lt(degrees_between(got.tangent, (float[]){ 0, side, 0 }), 0.01);
		ck_assert_float_eq(got.tangent[3], side);
	}
	vitr_pack_release(&pack);
	free(sheet);
}
END_TEST

START_TEST(degenerate_triangles_and_uvs_still_give_a_frame)
{
	enum { COUNT = 900 };
	static test_vertex v[COUNT];
	uint64_t seed = 6;
	for (int i = 0; i < 3 * COUNT; i++) {
		v[i / 3].position[i % 3] = (double)(random_bits(&seed) % 2);
		v[i / 3].normal[i % 3] = (float)(random_bits(&seed) % 2);
		v[i / 3].uv[0][i % 2] = (float)(random_bits(&seed) % 2);
	}
	unsigned contents = (_i & 1 ? VITR_HAS_NORMAL : 0U) | (_i & 2 ? VITR_HAS_UV : 0U);
	vitr_pack pack = pack_mesh(describe(v, COUNT, contents), mapped, VITR_MEETS_ANYWHERE);
	ck_assert_uint_eq(pack.ranges[0].index_count, COUNT);
	ck_assert(pack.chunks[0].contents & VITR_HAS_TANGENT);
	for (size_t i = 0; i < pack.chunks[0].vertex_count; i++) {
		test_vertex got = unpack_vertex(pack.chunks, i);
		ck_assert_double_eq_tol(degrees_between(got.normal, got.tangent), 90, 0.02);
	}
	vitr_pack_release(&pack);
}
END_TEST

/* Misses in a first-in, first-out cache of 16 vertices. */
static size_t cache_misses(const vitr_chunk *chunk)
{
	size_t *entered = vitr_alloc(chunk->vertex_count, sizeof(*entered), NULL), misses = 0;
	for (size_t i = 0; i < chunk->index_count; i++) {
		size_t *when = &entered[chunk->indices[i]];
		if (*when == 0 || misses - *when >= 16)
			*when = ++misses;
	}
	free(entered);
	return misses;
}

START_TEST(shuffled_triangles_are_ordered_for_the_vertex_cache)
{
	enum { SIDE = 50, TRIANGLES = 2 * SIDE * SIDE };
	test_vertex *sheet = make_sheet(SIDE);
	static uint32_t indices[3 * TRIANGLES];
	for (uint32_t i = 0; i < 3 * TRIANGLES; i++)
		indices[i] = i / 3 * 1237 % TRIANGLES * 3 + i % 3;
	vitr_mesh_desc desc = describe(sheet, VITR_COUNT(indices), 0);
	desc.indices = (vitr_array){ indices, .count = VITR_COUNT(indices) };
	vitr_pack pack = pack_mesh(desc, plain, VITR_MEETS_ITSELF);
	ck_assert_uint_lt(cache_misses(pack.chunks), TRIANGLES * 3 / 4);
	vitr_pack_release(&pack);
	free(sheet);
}
END_TEST

/* Any step that took time in the square of the tip's triangles would run into the time limit. */
START_TEST(a_cone_with_a_huge_fan_is_prepared)
{
	enum { TRIANGLES = 200000 };
	test_vertex *v = vitr_alloc((size_t)3 * TRIANGLES, sizeof(*v), NULL);
	for (int i = 0; i < 3 * TRIANGLES; i++) {
		int spoke = (i + 1) / 3 % TRIANGLES;
		double angle = 2 * M_PI * spoke / TRIANGLES, radius = i % 3 != 0;
		v[i] = (test_vertex){ .position = { radius * cos(angle), radius * sin(angle),
						    -radius },
				      .normal = { 0, 0, 1 } };
		for (int axis = 0; axis < 2; axis++)
			v[i].uv[0][axis] = (float)v[i].position[axis];
	}
	unsigned contents = VITR_HAS_UV | (_i ? VITR_HAS_NORMAL : 0U);
	vitr_pack pack =
		pack_mesh(describe(v, (size_t)3 * TRIANGLES, contents), mapped, VITR_MEETS_ITSELF);
	size_t corners = 0;
	for (size_t i = 0; i < pack.range_count; i++)
		corners += pack.ranges[i].index_count;
	ck_assert_uint_eq(corners, (size_t)3 * TRIANGLES);
	vitr_pack_release(&pack);
	free(v);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("geometry", &tests);
	tcase_add_loop_test(tests, a_fault_is_named, 0, VITR_COUNT(faults));
	tcase_add_test(tests, tangents_need_a_uv_set_that_can_exist);
	tcase_add_test(tests, arrays_may_be_interleaved_unaligned_and_of_integers);
	tcase_add_loop_test(tests, equal_vertices_weld_and_unused_ones_go, 0, 2);
	tcase_add_loop_test(tests, absent_normals_are_flat_and_face_the_front, 0, 3);
	tcase_add_test(tests, a_slanted_flat_face_welds_despite_rounding);
	tcase_add_test(tests, bad_normals_and_tangents_are_mended);
	tcase_add_test(tests, tangents_follow_u_and_part_at_a_mirror);
	tcase_add_loop_test(tests, degenerate_triangles_and_uvs_still_give_a_frame, 0, 4);
	tcase_add_test(tests, shuffled_triangles_are_ordered_for_the_vertex_cache);
	tcase_add_loop_test(tests, a_cone_with_a_huge_fan_is_prepared, 0, 2);
	return suite;
}
