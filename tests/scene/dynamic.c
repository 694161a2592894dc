/* Meshes that change. */
#include "scene/props.h"
#include "support/random.h"

#define DOT(X, T) X(T, position, float, 3, false) X(T, color, uint8_t, 4, true)
VITR_DEFINE_FORMAT(dot, DOT, 16);

#define JOINTED(X, T) \
	X(T, position, float, 2, false) \
	X(T, joints, uint8_t, 4, false) X(T, weights, uint8_t, 4, true)
VITR_DEFINE_FORMAT(jointed, JOINTED, 16);

#define HALVES(X, T) X(T, position, vitr_half, 2, false)
VITR_DEFINE_FORMAT(halves, HALVES, 4);

enum { PIXELS = SIDE * SIDE };

static dot dot_at(int x, int y, pixel color)
{
	return (dot){ { (float)place_of(x), (float)-place_of(y), 0 },
		      { color.r, color.g, color.b, color.a } };
}

static vitr_mesh *show(vitr_dynamic_mesh_desc desc)
{
	desc.format = &dot_format;
	vitr_mesh *mesh = dynamic_mesh_of(desc);
	add_node(mesh, NULL, VITR_IDENTITY);
	look_straight();
	return mesh;
}

static bool update(vitr_mesh *mesh, size_t first, size_t count, const void *vertices)
{
	return vitr_mesh_update(mesh, first, count, vertices, &last_error);
}

START_TEST(points_have_their_size)
{
	vitr_material_desc desc = unlit(1, 1, 1);
	desc.point_size = 5;
	dot spot = dot_at(10, 20, GREEN);
	add_node(dynamic_mesh_of((vitr_dynamic_mesh_desc){ &dot_format, 1, &spot,
							   .primitive = VITR_POINTS }),
		 material_of(desc), VITR_IDENTITY);
	look_straight();
	assert_only_box(take_picture(), 8, 18, 13, 23, GREEN);
}
END_TEST

START_TEST(lines_join_pairs_of_vertices)
{
	const dot ends[] = { dot_at(-5, 9, RED), dot_at(70, 9, RED), dot_at(30, -5, BLUE),
			     dot_at(30, 70, BLUE) };
	vitr_mesh *mesh = show((vitr_dynamic_mesh_desc){
		.capacity = 4, .vertices = ends, .primitive = VITR_LINES });
	picture image = take_picture();
	ck_assert_int_eq(covered_pixels(image), 2 * SIDE - 1);
	assert_pixel(image, 30, 50, BLUE, 0);
	vitr_mesh_set_count(mesh, 2);
	assert_only_box(take_picture(), 0, 9, SIDE, 10, RED);
}
END_TEST

START_TEST(indices_winding_and_count_apply_to_triangles)
{
	static const uint16_t indices[] = { 0, 2, 1, 0, 3, 2, 4, 5, 6 };
	const dot corners[] = { { { 0, 0 }, { 255 } },
				{ { 1, 0 }, { 255 } },
				{ { 1, 1 }, { 255 } },
				{ { 0, 1 }, { 255 } } };
	vitr_mesh *mesh = show((vitr_dynamic_mesh_desc){
		.capacity = 7,
		.indices = ARRAY_OF(indices, VITR_TYPE_UINT16),
		.front_face = VITR_WINDING_CW,
	});
	ck_assert_uint_eq(draw_frame().draws, 0);
	assert_ok(update(mesh, 0, 4, corners));
	assert_only_box(take_picture(), 32, 0, 64, 32, RED);
	vitr_mesh_set_count(mesh, 3);
	picture image = take_picture();
	assert_pixel(image, 60, 28, RED, 0);
	assert_pixel(image, 36, 4, NOTHING, 0);
	vitr_mesh_set_count(mesh, SIZE_MAX);
	ck_assert_uint_eq(draw_frame().triangles, 3);
}
END_TEST

/* One point on each pixel, so that the picture shows what the GPU holds. */
static vitr_mesh *show_every_pixel(dot dots[PIXELS])
{
	for (int i = 0; i < PIXELS; i++)
		dots[i] = dot_at(i % SIDE, i / SIDE, WHITE);
	return show((vitr_dynamic_mesh_desc){
		.capacity = PIXELS, .vertices = dots, .primitive = VITR_POINTS });
}

static void assert_shows(const dot dots[PIXELS])
{
	picture image = take_picture();
	for (int i = 0; i < PIXELS; i++) {
		const uint8_t *color = dots[i].color;
		assert_pixel(image, i % SIDE, i / SIDE,
			     ((pixel){ color[0], color[1], color[2], 255 }), 0);
	}
}

START_TEST(an_update_uploads_only_its_range)
{
	static dot dots[PIXELS];
	vitr_mesh *mesh = show_every_pixel(dots);
	draw_frame();
	for (int i = 0; i < 10; i++)
		dots[100 + i].color[0] = dots[4000 + i].color[1] = 0;
	assert_ok(update(mesh, 100, 10, &dots[100]));
	assert_ok(update(mesh, 4000, 10, &dots[4000]));
	ck_assert_uint_eq(draw_frame().uploaded_bytes, 20 * sizeof(dot));
	assert_shows(dots);

	assert_ok(update(mesh, 0, PIXELS, dots));
	vitr_mesh_set_count(mesh, 7);
	ck_assert_uint_eq(draw_frame().uploaded_bytes, 0);
	ck_assert_int_eq(covered_pixels(take_picture()), 7);
}
END_TEST

START_TEST(any_run_of_updates_reaches_the_gpu)
{
	static dot dots[PIXELS];
	vitr_mesh *mesh = show_every_pixel(dots);
	uint64_t seed = 3;
	for (int frame = 0; frame < 40; frame++) {
		for (int i = 0; i <= frame; i++) {
			size_t count = 1 + (size_t)(random_bits(&seed) % (frame % 5 ? 20 : 900));
			size_t first = (size_t)(random_bits(&seed) % (PIXELS - count + 1));
			for (size_t k = first; k < first + count; k++)
				dots[k].color[random_bits(&seed) % 3] ^= 255;
			assert_ok(update(mesh, first, count, &dots[first]));
		}
		assert_shows(dots);
	}
}
END_TEST

START_TEST(a_mesh_grows_into_view_and_into_the_framing)
{
	vitr_mesh *mesh = show((vitr_dynamic_mesh_desc){ .capacity = 9, .primitive = VITR_POINTS });
	const dot dots[] = { { { 0, 0, 20 }, { 0 } }, dot_at(5, 6, RED), { { 0, 0, -40 }, { 0 } } };
	assert_ok(update(mesh, 0, 1, dots));
	draw_frame();
	ck_assert_uint_eq(draw_frame().draws, 0);
	assert_ok(update(mesh, 1, 1, dots + 1));
	assert_only_box(take_picture(), 5, 6, 6, 7, RED);

	assert_ok(vitr_scene_set_turntable(scene, &(vitr_turntable){ 0 }, &last_error));
	ck_assert_double_eq(vitr_scene_get_camera(scene, 1).target[2], 10);
	assert_ok(update(mesh, 2, 1, dots + 2));
	draw_frame();
	ck_assert_double_eq(vitr_scene_get_camera(scene, 1).target[2], -10);
}
END_TEST

START_TEST(a_mesh_that_is_filled_after_it_is_posed_is_not_culled)
{
	static const jointed corners[] = { { { 7, -1 }, { 1 }, { 255 } },
					   { { 11, -1 }, { 1 }, { 255 } },
					   { { 7, 3 }, { 1 }, { 255 } } };
	vitr_mesh *mesh =
		dynamic_mesh_of((vitr_dynamic_mesh_desc){ &jointed_format, .capacity = 3 });
	vitr_node *node = add_node(mesh, NULL, VITR_IDENTITY);
	const vitr_matrix pose[] = { VITR_IDENTITY, placed(-8, 0, 0, 1) };
	assert_ok(vitr_node_set_joints(node, pose->m, 2, &last_error));
	assert_ok(update(mesh, 0, 3, corners));
	look_straight();
	assert_only_box(take_picture(), 0, 0, SIDE, SIDE, WHITE);
}
END_TEST

START_TEST(a_refused_update_is_named_and_changes_nothing)
{
	static dot dots[PIXELS];
	vitr_mesh *mesh = show_every_pixel(dots);
	draw_frame();
	dot bad[] = { dot_at(0, 0, RED), dot_at(500, 0, RED), dot_at(2, 0, RED) };
	assert_refused(update(mesh, PIXELS - 2, 3, bad), "3 from 4094 on do not fit");
	assert_refused(update(mesh, SIZE_MAX, 2, bad), "do not fit");
	assert_refused(update(mesh, 0, 2, NULL), "vertices: is missing");
	bad[2].position[1] = NAN;
	assert_refused(update(mesh, 40, 3, bad), "vertices[42].position[1]: is NaN");
	ck_assert_uint_eq(draw_frame().uploaded_bytes, 0);
	ck_assert_double_lt(vitr_scene_get_bounds(scene).max[0], 1);
	assert_shows(dots);
	assert_refused(update(mesh_of(square()), 0, 1, bad), "only a dynamic mesh");
}
END_TEST

START_TEST(faults_in_the_description_are_named)
{
	static const struct {
		vitr_dynamic_mesh_desc desc;
		const char *words;
	} cases[] = {
		{ { .capacity = 1 }, "format: is required" },
		{ { .format = &dot_format }, "capacity: is 0" },
		{ { &dot_format, .capacity = SIZE_MAX }, "capacity" },
		{ { &dot_format, 65536, .indices = { "\0", VITR_TYPE_UINT8, 1, 0 } },
		  "1 to 65535" },
		{ { &dot_format, 3, .indices = { "\0\1\3", VITR_TYPE_UINT8, 3, 0 } },
		  "indices[2]: 3" },
		{ { &halves_format, 1, .vertices = "\0\0\0\x7c" }, "vertices[0].position[1]" },
	};
	size_t before = gpu_bytes();
	for (size_t i = 0; i < VITR_COUNT(cases); i++)
		assert_refused(vitr_mesh_create_dynamic(renderer, &cases[i].desc, &last_error),
			       cases[i].words);
	ck_assert_uint_eq(gpu_bytes(), before);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("dynamic");
	add_picture_test(points_have_their_size);
	add_picture_test(lines_join_pairs_of_vertices);
	add_picture_test(indices_winding_and_count_apply_to_triangles);
	add_picture_test(an_update_uploads_only_its_range);
	add_picture_test(any_run_of_updates_reaches_the_gpu);
	add_picture_test(a_mesh_grows_into_view_and_into_the_framing);
	add_picture_test(a_mesh_that_is_filled_after_it_is_posed_is_not_culled);
	add_picture_test(a_refused_update_is_named_and_changes_nothing);
	add_picture_test(faults_in_the_description_are_named);
	return suite;
}
