/* Cameras, the turntable, the near and far planes, and the output's rotation. */
#include "scene/props.h"

static void set_turntable(vitr_turntable turntable)
{
	assert_ok(vitr_scene_set_turntable(scene, &turntable, &last_error));
}

START_TEST(perspective_shrinks_with_distance_and_orthographic_does_not)
{
	open_renderer((vitr_renderer_desc){ .output = { .width = 96, .height = 64 } });
	add_node(mesh_of(square()), paint(1, 0, 0), placed(1, 1, 0, 1));
	for (int distance = 4; distance <= 16; distance *= 2) {
		vitr_camera camera = { .eye = { 0, 0, distance }, .fov_degrees = 90 };
		set_camera(camera);
		assert_only_box(take_picture(), 48, 32 - 64 / distance, 48 + 64 / distance, 32,
				RED);
		camera.orthographic_height = 8;
		set_camera(camera);
		assert_only_box(take_picture(), 48, 16, 64, 32, RED);
	}
}
END_TEST

START_TEST(a_plan_has_minus_z_at_its_top)
{
	add_node(mesh_of(cube()), paint(1, 0, 0), placed(0.5, 0, -0.5, 0.5));
	set_camera((vitr_camera){ .eye = { 0, 5, 0 }, .orthographic_height = 2 });
	assert_only_box(take_picture(), 32, 0, 64, 32, RED);
}
END_TEST

/* Returns the upright picture's pixels, whatever the rotation. */
static void read_upright(int quarter_turns, pixel upright[32][48])
{
	bool sideways = quarter_turns % 2;
	open_renderer((vitr_renderer_desc){ .output = { .width = sideways ? 32 : 48,
							.height = sideways ? 48 : 32,
							.rotation_degrees = 90 * quarter_turns } });
	ck_assert_int_eq(vitr_renderer_get_info(renderer).width, 48);
	vitr_look look = plain_look();
	look.background = VITR_BACKGROUND_ENVIRONMENT;
	set_look(look);
	add_node(mesh_of(square()), NULL, placed(-1, 0.5, 0, 0.5));
	set_camera((vitr_camera){ .eye = { 0, 0, 2 }, .fov_degrees = 90 });
	picture image = take_picture();
	for (int y = 0; y < 32; y++) {
		for (int x = 0; x < 48; x++) {
			const int places[][2] = {
				{ x, y }, { 31 - y, x }, { 47 - x, 31 - y }, { y, 47 - x }
			};
			upright[y][x] =
				pixel_at(image, places[quarter_turns][0], places[quarter_turns][1]);
		}
	}
}

START_TEST(rotation_turns_the_picture_and_its_sky_clockwise)
{
	pixel plain[32][48], rotated[32][48];
	read_upright(0, plain);
	for (int turns = 1; turns < 4; turns++) {
		read_upright(turns, rotated);
		ck_assert_int_le(picture_distance((picture){ 48, 32, *plain },
						  (picture){ 48, 32, *rotated }),
				 1);
	}
}
END_TEST

/* How much of the way to the picture's edge the farthest vertex reaches. */
static double reach_of(vitr_mesh_desc desc, const vitr_matrix *transform, double aspect)
{
	vitr_camera camera = vitr_scene_get_camera(scene, aspect);
	double ahead[3], right[3], up[3], most = 0, half = tan(camera.fov_degrees * M_PI / 360);
	for (int k = 0; k < 3; k++)
		ahead[k] = camera.target[k] - camera.eye[k];
	vitr_normalize(ahead);
	vitr_cross(right, ahead, camera.up);
	vitr_normalize(right);
	vitr_cross(up, right, ahead);
	for (size_t i = 0; i < desc.positions.count; i++) {
		const float *stored = (const float *)desc.positions.data + 3 * i;
		double p[] = { stored[0], stored[1], stored[2] };
		vitr_matrix_point(p, transform, p);
		for (int k = 0; k < 3; k++)
			p[k] -= camera.eye[k];
		double aside = fmax(fabs(vitr_dot(p, right)) / aspect, fabs(vitr_dot(p, up)));
		most = fmax(most, aside / (half * fmax(vitr_dot(p, ahead), 0)));
	}
	return most;
}

START_TEST(the_turntable_frames_all_at_every_turn_and_aspect)
{
	const vitr_matrix transforms[] = {
		placed(100, -3, 7, 0.001),
		stretched(0.1, 5, 0.1),
		stretched(9, 0.1, 1),
		product(stretched(6, 1, 1), turned(1, 45)),
	};
	for (size_t i = 0; i < 2 * VITR_COUNT(transforms) * 3 * 3; i++) {
		vitr_mesh_desc desc = i % 2 ? ball() : cube();
		const vitr_matrix *transform = &transforms[i / 2 % 4];
		double aspect = (double[]){ 0.22, 1, 3.5 }[i / 8 % 3], most = 0;
		vitr_turntable table = { .tilt_degrees = (double[]){ 0, 60, -70 }[i / 24] };
		clear_scene();
		add_node(mesh_of(desc), NULL, *transform);
		for (int degrees = 0; degrees < 360; degrees += 5) {
			table.turn_degrees = degrees;
			set_turntable(table);
			most = fmax(most, reach_of(desc, transform, aspect));
		}
		ck_assert_msg(most < 1 && most > 0.6, "case %zu reaches %g", i, most);
	}
}
END_TEST

/* The rows left empty above and below the scene, at the turn that leaves fewest. */
static void find_margins(int *above, int *below)
{
	*above = *below = SIDE;
	for (int degrees = 10; degrees < 100; degrees += 15) {
		set_turntable((vitr_turntable){ .turn_degrees = degrees });
		picture image = take_picture();
		for (int i = 0; i < image.width * image.height; i++) {
			int y = i / image.width;
			if (memcmp(&image.pixels[i], &NOTHING, sizeof(pixel)) == 0)
				continue;
			*above = VITR_MIN(*above, y);
			*below = VITR_MIN(*below, image.height - 1 - y);
		}
	}
}

START_TEST(the_turntable_fills_the_height_and_leaves_equal_margins)
{
	open_renderer((vitr_renderer_desc){ .output = { .width = 2 * SIDE, .height = SIDE } });
	vitr_mesh *mesh = mesh_of(cube());
	for (int with_stem = 0; with_stem < 2; with_stem++) {
		add_node(mesh, paint(1, 0, 0),
			 with_stem ? product(placed(0, -2, 0, 1), stretched(0.1, 1, 0.1))
				   : VITR_IDENTITY);
		int above, below;
		find_margins(&above, &below);
		ck_assert_int_le(abs(above - below), 1);
		ck_assert_int_le(above + below, SIDE / 10);
	}
}
END_TEST

START_TEST(the_turntable_turns_the_scene_under_a_still_light)
{
	vitr_matrix brick = stretched(1, 0.5, 0.7);
	vitr_node *node = add_node(mesh_of(cube()), NULL, brick);
	picture start = take_picture();
	set_turntable((vitr_turntable){ .turn_degrees = 50 });
	picture by_table = take_picture();
	/* The framing holds still while a node only moves. */
	set_turntable((vitr_turntable){ 0 });
	vitr_node_set_transform(node, product(turned(1, 50), brick).m);
	ck_assert_double_gt(picture_psnr(take_picture(), by_table), 40);
	ck_assert_double_lt(picture_psnr(start, by_table), 25);
}
END_TEST

START_TEST(only_a_change_of_what_is_drawn_frames_anew)
{
	vitr_node *node = add_node(mesh_of(cube()), NULL, VITR_IDENTITY);
	draw_frame();
	vitr_node_set_transform(node, placed(5, 0, 0, 1).m);
	vitr_node_destroy(add_node(NULL, NULL, VITR_IDENTITY));
	vitr_mesh_desc empty = { 0 };
	ck_assert(!vitr_model_create(scene, &(vitr_part_desc){ .mesh = &empty }, 1, NULL));
	ck_assert_double_eq(vitr_scene_get_camera(scene, 1).target[0], 0);

	vitr_mesh_desc desc = cube();
	vitr_model *model = add_model(&(vitr_part_desc){ .mesh = &desc }, 1);
	ck_assert_double_eq(vitr_scene_get_camera(scene, 1).target[0], 2.5);
	vitr_model_destroy(model);
	ck_assert_double_eq(vitr_scene_get_camera(scene, 1).target[0], 5);
}
END_TEST

START_TEST(a_part_scaled_to_nothing_is_not_framed)
{
	vitr_mesh_desc desc = cube();
	vitr_part_desc parts[] = { { .mesh = &desc }, { .mesh = &desc } };
	vitr_matrix hidden = placed(500, 0, 0, 0);
	parts[1].transform = hidden.m;
	add_model(parts, 2);
	ck_assert_double_eq(vitr_scene_get_bounds(scene).max[0], 1);
	ck_assert_double_gt(reach_of(desc, &VITR_IDENTITY, 1), 0.8);
}
END_TEST

START_TEST(a_close_up_is_never_clipped)
{
	vitr_material_desc walls = unlit(0, 0, 1);
	walls.cull = VITR_CULL_FRONT;
	vitr_mesh *mesh = mesh_of(cube());
	add_node(mesh, material_of(walls), placed(0, 0, 0, 100));
	vitr_node *bolt = add_node(mesh, paint(1, 0, 0), VITR_IDENTITY);
	for (int i = 0; i < 12; i++) {
		/* The eye looks at the bolt, or past it to the far wall of the hall. */
		int decade = i / 2;
		double gap = pow(10, 1 - decade);
		vitr_node_set_transform(bolt, placed(0, 0, -1.5 * gap, gap / 2).m);
		set_camera((vitr_camera){ .target = { 0, 0, i % 2 ? -100 : -gap },
					  .fov_degrees = 90 });
		picture image = take_picture();
		assert_pixel(image, 32, 32, RED, 0);
		assert_pixel(image, 2, 2, BLUE, 0);
	}
}
END_TEST

START_TEST(a_large_surface_can_be_approached)
{
	add_node(mesh_of(square()), paint(1, 0, 0), product(turned(0, -40), placed(0, 0, 0, 50)));
	for (int decade = 0; decade < 4; decade++) {
		set_camera((vitr_camera){ .eye = { 0, 0, pow(10, -decade) } });
		assert_only_box(take_picture(), 0, 0, SIDE, SIDE, RED);
	}
}
END_TEST

START_TEST(layers_stay_apart_from_afar)
{
	vitr_mesh *mesh = mesh_of(square());
	add_node(mesh, paint(1, 0, 0), placed(0, 0, 0.01, 300));
	add_node(mesh, paint(0, 0, 1), placed(0, 0, 0, 300));
	set_camera((vitr_camera){ .eye = { 30, 20, 500 } });
	assert_only_box(take_picture(), 0, 0, SIDE, SIDE, RED);
}
END_TEST

START_TEST(a_refused_camera_leaves_the_old_one)
{
	look_straight();
	vitr_camera camera = { 0 };
	assert_refused(vitr_scene_set_camera(scene, &camera, &last_error), "eye is at its target");
	camera.eye[0] = NAN;
	assert_refused(vitr_scene_set_camera(scene, &camera, &last_error), "not finite");
	camera = (vitr_camera){ .eye = { 1 }, .fov_degrees = -3 };
	assert_refused(vitr_scene_set_camera(scene, &camera, &last_error), "between 0 and 180");
	assert_refused(
		vitr_scene_set_turntable(scene, &(vitr_turntable){ .zoom = -1 }, &last_error),
		"zoom");
	ck_assert_double_eq(vitr_scene_get_camera(scene, 1).eye[2], 10);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("camera");
	add_picture_test(perspective_shrinks_with_distance_and_orthographic_does_not);
	add_picture_test(a_plan_has_minus_z_at_its_top);
	add_picture_test(rotation_turns_the_picture_and_its_sky_clockwise);
	add_picture_test(the_turntable_frames_all_at_every_turn_and_aspect);
	add_picture_test(the_turntable_fills_the_height_and_leaves_equal_margins);
	add_picture_test(the_turntable_turns_the_scene_under_a_still_light);
	add_picture_test(only_a_change_of_what_is_drawn_frames_anew);
	add_picture_test(a_part_scaled_to_nothing_is_not_framed);
	add_picture_test(a_close_up_is_never_clipped);
	add_picture_test(a_large_surface_can_be_approached);
	add_picture_test(layers_stay_apart_from_afar);
	add_picture_test(a_refused_camera_leaves_the_old_one);
	return suite;
}
