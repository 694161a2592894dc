/* What is drawn of a large model, in how many draws, and that its parts stay parts. */
#include "clusters/shop.h"
#include "gpu/content.h"
#include "support/allocations.h"

START_TEST(a_small_model_pays_nothing)
{
	const vitr_mesh_desc *mesh = drum(100);
	vitr_model *model = add_model(&(vitr_part_desc){ .mesh = mesh }, 1);
	ck_assert_uint_eq(vitr_model_get_info(model).level_bytes, 0);
	look_from(0, 0, 100);
	ck_assert_uint_eq(draw_frame().triangles, mesh->indices.count / 3);
}
END_TEST

START_TEST(figures_are_of_full_detail)
{
	const vitr_mesh_desc *mesh = drum(100), *ballast = keep_solid(solid_ball(BALLAST_SEGMENTS));
	vitr_model_info info =
		vitr_model_get_info(add_large_model(&(vitr_part_desc){ .mesh = mesh }, 1));
	ck_assert_uint_eq(3 * info.geometry.triangles,
			  mesh->indices.count + BALLAST_COPIES * ballast->indices.count);
	ck_assert_uint_eq(info.geometry.vertex_bytes, 24 * info.geometry.vertices);
	ck_assert_uint_gt(info.level_bytes, 0);
	ck_assert_uint_lt(info.level_bytes,
			  3 * (info.geometry.vertex_bytes + info.geometry.index_bytes) / 2);
}
END_TEST

START_TEST(what_faces_away_or_lies_outside_is_culled)
{
	const vitr_mesh_desc *mesh = keep_solid(solid_ball(200));
	size_t all = mesh->indices.count / 3;
	vitr_material_desc desc = unlit(1, 0, 0);
	vitr_material *material = material_of(desc);
	vitr_model *model = add_large_model(&(vitr_part_desc){ .mesh = mesh, material }, 1);
	set_error_pixels(1e-6);
	look_from(0, 0, 5);
	ck_assert_uint_lt(draw_frame().triangles, all * 6 / 10);

	vitr_model_destroy(model);
	desc.cull = VITR_CULL_NONE;
	model = add_large_model(&(vitr_part_desc){ .mesh = mesh, material_of(desc) }, 1);
	ck_assert_uint_lt(draw_frame().triangles, all * 6 / 10);
	set_error_pixels(0);
	ck_assert_uint_eq(draw_frame().triangles, all);

	/* Through an opening, or if it is inside out, the back faces are what shows. */
	vitr_model_destroy(model);
	vitr_mesh_desc changed = *mesh;
	changed.indices.count -= _i ? 0 : 3;
	changed.front_face = _i ? VITR_WINDING_CW : VITR_WINDING_CCW;
	add_large_model(&(vitr_part_desc){ .mesh = &changed, material_of(desc) }, 1);
	set_error_pixels(1e-6);
	ck_assert_uint_ge(draw_frame().triangles, all - 1);
	set_camera((vitr_camera){ { 0, 0, 5 }, .fov_degrees = 4 });
	ck_assert_uint_lt(draw_frame().triangles, all / 8);
	ck_assert_int_eq(covered_pixels(take_picture()), SIDE * SIDE);
}
END_TEST

enum { ACROSS = 4, COPIES = ACROSS * ACROSS };

/* Copies that recede, so that they take different levels. Each odd one is mirrored. */
static vitr_model *add_field(const vitr_mesh_desc *mesh, vitr_material *material)
{
	static char names[COPIES][12];
	vitr_matrix places[COPIES];
	vitr_part_desc parts[COPIES];
	for (int i = 0; i < COPIES; i++) {
		int row = i / ACROSS;
		snprintf(names[i], sizeof(names[i]), "%d", i);
		places[i] = product(placed(3 * (i % ACROSS) - 4.5, 0, -5.0 * row * row, 1),
				    stretched(i % 2 ? -1 : 1, 1, 1));
		parts[i] = (vitr_part_desc){ names[i], mesh, material, places[i].m };
	}
	set_camera((vitr_camera){ { 0, 9, 14 }, { 0, 0, -8 }, .fov_degrees = 50 });
	return add_large_model(parts, COPIES);
}

static void assert_like_full_detail(void)
{
	set_error_pixels(0.2);
	picture image = take_picture();
	size_t drawn = vitr_renderer_get_stats(renderer).triangles;
	set_error_pixels(0);
	ck_assert_double_ge(picture_psnr(image, take_picture()), 30);
	ck_assert_uint_lt(drawn, vitr_renderer_get_stats(renderer).triangles / 2);
}

/* The smaller is baked in, and the larger placed at run time: instanced, on GLES 3. */
START_TEST(parts_move_hide_take_paint_and_are_picked)
{
	enum { WIDTH = 128 };
	open_renderer((vitr_renderer_desc){ .output = { .width = WIDTH, .height = WIDTH },
					    .quality = VITR_QUALITY_MEDIUM });
	vitr_model *model = add_field(keep_solid(solid_ball(_i ? 160 : 20)), paint(1, 0, 0));
	ck_assert_uint_le(draw_frame().draws, _i && gles2_only ? 2 * COPIES : 12);
	vitr_node *painted = vitr_model_find_node(model, "5"),
		  *moved = vitr_model_find_node(model, "2");
	vitr_node *hidden = vitr_model_find_node(model, "0");
	vitr_projection at[3];
	ck_assert(vitr_node_project(hidden, WIDTH, WIDTH, &at[0]));
	vitr_node_set_visible(hidden, false);
	vitr_node_set_paint(painted, (float[]){ 0, 0, 1, 1 });
	vitr_node_set_translation(moved, (double[]){ 4, 9, 0 });
	ck_assert(vitr_node_project(painted, WIDTH, WIDTH, &at[1]));
	ck_assert(vitr_node_project(moved, WIDTH, WIDTH, &at[2]));

	picture image = take_picture();
	const pixel colors[] = { NOTHING, BLUE, RED };
	vitr_node *const nodes[] = { NULL, painted, moved };
	for (int i = 0; i < 3; i++) {
		vitr_hit hit = { 0 };
		vitr_scene_pick(scene, (vitr_pixel){ at[i].x, at[i].y, WIDTH, WIDTH }, &hit);
		ck_assert_ptr_eq(hit.node, nodes[i]);
		assert_pixel(image, (int)at[i].x, (int)at[i].y, colors[i], 0);
	}
	if (_i)
		assert_like_full_detail();
}
END_TEST

START_TEST(blended_parts_are_drawn_from_back_to_front)
{
	vitr_matrix near = placed(0, 0, 2, 1);
	vitr_material_desc red = unlit(1, 0, 0), blue = unlit(0, 0, 1);
	red.alpha = blue.alpha = VITR_ALPHA_BLEND;
	red.base_color[3] = 0.5F;
	vitr_part_desc parts[] = { { NULL, drum(60), material_of(red), near.m },
				   { .mesh = drum(60), material_of(blue) } };
	add_large_model(parts, 2);
	look_from(0, 0, 9);
	assert_pixel(take_picture(), SIDE / 2, SIDE / 2, ((pixel){ 128, 0, 128, 255 }), 2);
	look_from(0, 0, -9);
	assert_pixel(take_picture(), SIDE / 2, SIDE / 2, BLUE, 0);
}
END_TEST

START_TEST(a_view_is_finer_when_still_and_then_costs_no_upload)
{
	add_large_model(&(vitr_part_desc){ .mesh = drum(200) }, 1);
	assert_ok(vitr_scene_set_detail(scene, &(vitr_detail){ 2, 0.1 }, &last_error));
	look_from(0, 1, 5);
	picture first = take_picture();
	size_t still = vitr_renderer_get_stats(renderer).triangles;
	look_from(0, 1.01, 5);
	ck_assert_uint_gt(draw_frame().triangles, still * 3 / 4);
	look_from(0, 1, 5);
	ck_assert_uint_lt(draw_frame().triangles, still / 3);
	ck_assert_int_eq(picture_distance(take_picture(), first), 0);

	long before = allocations;
	ck_assert_uint_eq(draw_frame().uploaded_bytes, 0);
	ck_assert_int_eq(allocations, before);
	assert_refused(vitr_scene_set_detail(scene, &(vitr_detail){ NAN, 1 }, &last_error),
		       "finite");
}
END_TEST

START_TEST(an_output_draws_once_more_when_the_camera_rests)
{
	add_large_model(&(vitr_part_desc){ .mesh = drum(200) }, 1);
	assert_ok(vitr_scene_set_detail(scene, &(vitr_detail){ 2, 0.1 }, &last_error));
	size_t moving = 0;
	for (int frame = 0; frame < 3; frame++) {
		look_from(0.01 * frame, 1, 5);
		moving = draw_frame().triangles;
	}
	vitr_content *content = (vitr_content *)scene;
	uint64_t shown = content->ops->revision(content);
	for (int wait = 0; wait < 100 && content->ops->revision(content) == shown; wait++)
		assert_ok(vitr_renderer_dispatch(renderer, 100, &last_error));
	ck_assert_uint_gt(content->ops->revision(content), shown);
	ck_assert_uint_gt(draw_frame().triangles, 3 * moving);
}
END_TEST

/* Each strip of the ball is a primitive, and all its vertices lie on that one's border. */
START_TEST(faces_written_apart_simplify_as_one)
{
	enum { SEGMENTS = 80, STRIP = 6 * SEGMENTS, COPIES_OF_IT = 30 };
	const vitr_mesh_desc *ball = keep_solid(solid_ball(SEGMENTS));
	const solid_vertex *vertices = ball->positions.data;
	char primitives[8192] = "";
	start_model();
	for (size_t first = 0; first < ball->indices.count; first += STRIP) {
		float corners[STRIP][3];
		size_t count = VITR_MIN(ball->indices.count - first, STRIP),
		       used = strlen(primitives);
		for (size_t i = 0; i < count; i++)
			memcpy(corners[i],
			       vertices[((const uint32_t *)ball->indices.data)[first + i]].position,
			       sizeof(*corners));
		snprintf(primitives + used, sizeof(primitives) - used,
			 "%s{'attributes':{'POSITION':%d}}", first ? "," : "",
			 add_packed(FLOAT, "VEC3", corners, count * sizeof(*corners), ""));
	}
	char *nodes = repeat(COPIES_OF_IT, "{'mesh':0}");
	vitr_model *model = vitr_model_load(
		scene,
		write_model("'nodes':[%s],'meshes':[{'primitives':[%s]}]", nodes, primitives),
		&last_error);
	free(nodes);
	assert_ok(model);
	size_t all = COPIES_OF_IT * ball->indices.count / 3;
	ck_assert_uint_eq(vitr_model_get_info(model).geometry.triangles, all);
	look_from(0, 0, 20);
	ck_assert_uint_lt(draw_frame().triangles, all / 10);
}
END_TEST

START_TEST(running_out_of_memory_is_an_error)
{
	enum { MANY = 400 };
	static vitr_part_desc parts[MANY];
	const vitr_mesh_desc *mesh = drum(24);
	for (int i = 0; i < MANY; i++)
		parts[i].mesh = mesh;
	ck_assert_uint_gt(MANY * mesh->indices.count / 3, 150000);
	vitr_model *model = NULL;
	for (long spared = 0; !model; spared += gles2_only ? 17 : 1) {
		allocations_left = spared;
		model = vitr_model_create(scene, parts, MANY, &last_error);
		ck_assert(model ? allocations_left >= 0 : last_error.code == VITR_ERROR_MEMORY);
	}
	allocations_left = -1;
	ck_assert_uint_gt(vitr_model_get_info(model).level_bytes, 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("parts");
	add_picture_test(a_small_model_pays_nothing);
	add_picture_test(figures_are_of_full_detail);
	add_picture_loop(what_faces_away_or_lies_outside_is_culled, 2);
	add_picture_loop(parts_move_hide_take_paint_and_are_picked, 2);
	add_picture_test(blended_parts_are_drawn_from_back_to_front);
	add_picture_test(a_view_is_finer_when_still_and_then_costs_no_upload);
	add_picture_test(an_output_draws_once_more_when_the_camera_rests);
	add_picture_test(faces_written_apart_simplify_as_one);
	add_picture_test(running_out_of_memory_is_an_error);
	return suite;
}
