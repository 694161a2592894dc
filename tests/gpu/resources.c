/* GPU memory as things come and go, the budget, and renderers that share a thread. */
#include "scene/props.h"
#include "support/random.h"

static vitr_mesh *new_mesh(vitr_mesh_desc desc)
{
	vitr_mesh *mesh = vitr_mesh_create(renderer, &desc, &last_error);
	assert_ok(mesh);
	return mesh;
}

START_TEST(memory_returns_when_the_last_user_goes)
{
	static const pixel black[64 * 32];
	draw_frame();
	size_t empty = gpu_bytes();
	vitr_texture_desc image = { .pixels = (const uint8_t *)black, .width = 64, .height = 32 };
	vitr_material_desc desc = unlit(1, 1, 1);
	desc.maps[VITR_MAP_BASE_COLOR].texture = vitr_texture_create(renderer, &image, NULL);
	vitr_material *material = vitr_material_create(renderer, &desc, NULL);
	ck_assert_uint_eq(gpu_bytes() - empty, 4 * (2048 + 512 + 128 + 32 + 8 + 2 + 1));
	vitr_mesh *mesh = new_mesh(square());
	vitr_node *node = add_node(mesh, material, VITR_IDENTITY);

	size_t full = gpu_bytes();
	vitr_texture_destroy(desc.maps[VITR_MAP_BASE_COLOR].texture);
	vitr_material_destroy(material);
	vitr_mesh_destroy(mesh);
	look_straight();
	assert_only_box(take_picture(), 0, 0, SIDE, SIDE, (pixel){ 0, 0, 0, 255 });
	ck_assert_uint_eq(gpu_bytes(), full);
	vitr_node_destroy(node);
	ck_assert_uint_eq(gpu_bytes(), empty);
	ck_assert_int_eq(covered_pixels(take_picture()), 0);
}
END_TEST

START_TEST(a_scene_gives_back_all_that_it_took)
{
	draw_frame();
	size_t empty = gpu_bytes();
	for (int round = 0; round < 2; round++) {
		vitr_model *model = vitr_model_load(scene, source_path("examples/demo.glb"), NULL);
		ck_assert_ptr_nonnull(model);
		/* A program's node goes with the model that it hangs from. */
		vitr_mesh *mesh = new_mesh(cube());
		vitr_node_desc desc = { .parent = vitr_model_get_root(model), .mesh = mesh };
		assert_ok(vitr_node_create(scene, &desc, &last_error));
		vitr_mesh_destroy(mesh);
		ck_assert_uint_gt(gpu_bytes(), empty + vitr_model_get_info(model).texture_bytes);
		if (round)
			vitr_model_destroy(model);
		else
			clear_scene();
		ck_assert_uint_eq(draw_frame().draws, 0);
		ck_assert_uint_eq(gpu_bytes(), empty);
	}
}
END_TEST

START_TEST(freed_room_in_a_page_is_used_again)
{
	enum { SLOTS = 16 };
	vitr_node *nodes[SLOTS] = { 0 };
	vitr_material *materials[] = { paint(1, 0, 0), paint(0, 1, 0), paint(0, 0, 1) };
	int colors[SLOTS];
	size_t one_page = 0;
	uint64_t seed = 9;
	look_straight();
	/* In all, more than a page holds. */
	for (int step = 0; step < 400; step++) {
		int slot = step < SLOTS ? step : (int)(random_bits(&seed) % SLOTS);
		vitr_node_destroy(nodes[slot]);
		vitr_mesh *mesh = new_mesh(random_bits(&seed) % 3 ? ball() : cube());
		colors[slot] = step % 3;
		nodes[slot] = add_node(mesh, materials[step % 3],
				       placed((2 * slot + 1.0) / SLOTS - 1, 0, 0, 1.0 / SLOTS));
		vitr_mesh_destroy(mesh);
		if (step % 20 < 19)
			continue;
		picture image = take_picture();
		for (int i = 0; i < SLOTS; i++)
			assert_pixel(image, 4 * i + 2, SIDE / 2, grid_color(colors[i]), 0);
		one_page = one_page ? one_page : gpu_bytes();
		ck_assert_uint_eq(gpu_bytes(), one_page);
	}
}
END_TEST

START_TEST(the_budget_refuses_what_would_pass_it_and_drawing_goes_on)
{
	enum { BUDGET = 4 << 20 };
	static const pixel large[1024 * 1024];
	open_renderer((vitr_renderer_desc){ .gpu_budget_bytes = BUDGET });
	add_node(mesh_of(ball()), NULL, VITR_IDENTITY);
	picture before = take_picture();
	size_t held = gpu_bytes();

	vitr_material_desc desc = vitr_material_defaults();
	desc.maps[VITR_MAP_BASE_COLOR].texture = texture_of(large, 1024, 1024);
	assert_refused(vitr_material_create(renderer, &desc, &last_error), "needs 4096 KiB");
	ck_assert_int_eq(last_error.code, VITR_ERROR_MEMORY);
	vitr_load_desc whole = { .path = source_path("examples/demo.glb"),
				 .texture_budget_bytes = 64 << 20 };
	assert_refused(vitr_model_load_with(scene, &whole, &last_error), "budget");
	vitr_dynamic_mesh_desc points = { &point_format, .capacity = (BUDGET - held) / 12 + 1 };
	assert_refused(vitr_mesh_create_dynamic(renderer, &points, &last_error), "budget");
	ck_assert_uint_eq(gpu_bytes(), held);
	points.capacity--;
	dynamic_mesh_of(points);
	ck_assert_int_eq(picture_distance(take_picture(), before), 0);
}
END_TEST

START_TEST(two_renderers_take_turns_in_one_thread)
{
	vitr_renderer_desc desc = { .output = { .headless = true, .width = 8, .height = 4 },
				    .gles2_only = gles2_only };
	vitr_renderer *other = vitr_renderer_create(&desc, &last_error);
	assert_ok(other);
	vitr_mesh *ours = mesh_of(square());
	vitr_scene *elsewhere = vitr_scene_create(other, NULL);
	vitr_mesh_desc shape = square();
	vitr_material_desc green = unlit(0, 1, 0);
	vitr_node_desc theirs = { .mesh = vitr_mesh_create(other, &shape, NULL),
				  .material = vitr_material_create(other, &green, NULL) };
	add_node(ours, paint(1, 0, 0), placed(0, 0, 0, 0.5));
	assert_ok(vitr_node_create(elsewhere, &theirs, &last_error));
	assert_refused(vitr_node_create(scene, &theirs, &last_error), "another renderer's");
	assert_refused(vitr_renderer_draw(renderer, elsewhere, &last_error), "another renderer's");
	look_straight();
	for (int frame = 0; frame < 2; frame++) {
		pixel pixels[8 * 4];
		assert_ok(vitr_renderer_draw(other, elsewhere, &last_error));
		assert_only_box(take_picture(), 16, 16, 48, 48, RED);
		assert_ok(vitr_renderer_read_pixels(other, (uint8_t *)pixels, &last_error));
		assert_pixel(((picture){ 8, 4, pixels }), 4, 2, GREEN, 0);
	}
	/* Both have the same GL names, so deleting in the wrong context would show. */
	draw_frame();
	vitr_mesh_destroy(theirs.mesh);
	vitr_material_destroy(theirs.material);
	vitr_scene_destroy(elsewhere);
	vitr_renderer_destroy(other);
	assert_only_box(take_picture(), 16, 16, 48, 48, RED);
}
END_TEST

START_TEST(the_same_scene_gives_the_same_bytes)
{
	static pixel first[SIDE * SIDE];
	for (int run = 0; run < 2; run++) {
		open_renderer((vitr_renderer_desc){ .quality = VITR_QUALITY_HIGH });
		add_one_of_everything();
		/* The second run comes by way of other frames. */
		for (int degrees = 200 * run; degrees > 0; degrees -= 100) {
			vitr_scene_set_turntable(scene, &(vitr_turntable){ degrees, .zoom = 3 },
						 NULL);
			draw_frame();
		}
		vitr_scene_set_turntable(scene, &(vitr_turntable){ 0 }, NULL);
		picture image = take_picture();
		if (run == 0)
			memcpy(first, image.pixels, sizeof(first));
		else
			ck_assert_int_eq(picture_distance(image, (picture){ SIDE, SIDE, first }),
					 0);
	}
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("resources");
	add_picture_test(memory_returns_when_the_last_user_goes);
	add_picture_test(a_scene_gives_back_all_that_it_took);
	add_picture_test(freed_room_in_a_page_is_used_again);
	add_picture_test(the_budget_refuses_what_would_pass_it_and_drawing_goes_on);
	add_picture_test(two_renderers_take_turns_in_one_thread);
	add_picture_test(the_same_scene_gives_the_same_bytes);
	return suite;
}
