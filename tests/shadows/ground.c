/* The soft shadow on the floor. */
#include "shadows/set.h"

/* The picture spans -4 to 4 of X, and of Z from its top. */
static void look_down_on(double x, double z)
{
	set_camera((vitr_camera){ { x, 20, z }, { x, 0, z }, .orthographic_height = 8 });
}

static int darkness(picture image, double x, double z)
{
	pixel found = pixel_at(image, (int)((x + 4) * SIDE / 8), (int)((z + 4) * SIDE / 8));
	ck_assert_int_eq(found.r + found.g + found.b, 0);
	return found.a;
}

static vitr_node *add_box(vitr_matrix transform)
{
	return add_node(mesh_of(cube()), paint(1, 0, 0), transform);
}

START_TEST(it_fades_evenly_from_the_foot_and_leaves_the_model_alone)
{
	add_box(placed(0, 7, 0, 1));
	look_down_on(0, 0);
	picture plain = take_picture();
	ck_assert_int_eq(covered_pixels(plain), SIDE * SIDE / 16);
	set_shadows((vitr_shadows){ .ground = true });
	picture image = take_picture();
	for (int i = 0; i < SIDE * SIDE; i++) {
		int x = i % SIDE, y = i / SIDE;
		if (plain.pixels[i].a)
			assert_pixel(image, x, y, RED, 0);
		assert_pixel(image, y, x, image.pixels[i], 3);
		assert_pixel(image, SIDE - 1 - x, y, image.pixels[i], 3);
	}
	/* At the foot of a wall, half of the sky is hidden. */
	int last = darkness(image, 1, 0);
	ck_assert_double_eq_tol(last / 255.0, 0.5, 0.1);
	for (int step = 1; step < 12; step++) {
		int next = darkness(image, 1 + step / 8.0, 0);
		ck_assert_msg(next < last || next == 0, "%d follows %d", next, last);
		last = next;
	}
	ck_assert_int_eq(last, 0);
}
END_TEST

START_TEST(it_lies_under_each_part_also_far_from_the_origin)
{
	double far = _i * 1e6;
	add_box(placed(far + 2, 0.5, far - 1, 0.5));
	add_box(placed(far - 2, 0.5, far - 1, 0.5));
	add_box(placed(far - 2, 0.5, far + 2, 0.5));
	look_down_on(far, far);
	set_shadows((vitr_shadows){ .ground = true });
	picture image = take_picture();
	ck_assert_int_gt(darkness(image, 2, -0.5), 90);
	ck_assert_int_gt(darkness(image, -2, 2.5), 90);
	ck_assert_int_eq(darkness(image, 2, 2.5), 0);
}
END_TEST

START_TEST(the_floor_stays_when_the_model_rises)
{
	vitr_node *box = add_box(placed(0, 1, 0, 1));
	look_down_on(0, 0);
	set_shadows((vitr_shadows){ .ground = true });
	int touching = darkness(take_picture(), 1, 0);
	vitr_node_set_transform(box, placed(0, 1.6, 0, 1).m);
	picture risen = take_picture();
	ck_assert_int_lt(darkness(risen, 1, 0), touching / 2);
	ck_assert_int_gt(darkness(risen, 1, 0), 10);

	set_shadows((vitr_shadows){ .ground = true, .ground_opacity = 0.425F });
	ck_assert_double_eq_tol(darkness(take_picture(), 1, 0), touching / 2.0, 1.5);
	set_shadows((vitr_shadows){ .ground = true, .has_ground_height = true });
	ck_assert_int_eq(picture_distance(take_picture(), risen), 0);
	set_shadows((vitr_shadows){ .ground = true, .ground_softness = 2 });
	ck_assert_int_gt(darkness(take_picture(), 2.25, 0), 0);
}
END_TEST

START_TEST(it_darkens_any_background_but_only_from_above)
{
	add_box(VITR_IDENTITY);
	look_down_on(0, 0);
	set_shadows((vitr_shadows){ .ground = true });
	uint8_t open = (uint8_t)(255 - darkness(take_picture(), 1.25, 0));
	vitr_look look = plain_look();
	memcpy(look.background_color, (float[]){ 1, 1, 0, 1 }, sizeof(look.background_color));
	set_look(look);
	assert_pixel(take_picture(), SIDE / 2 + 10, SIDE / 2, ((pixel){ open, open, 0, 255 }), 1);

	set_look(plain_look());
	set_camera((vitr_camera){ .eye = { 0, -20, 0 }, .orthographic_height = 8 });
	ck_assert_int_eq(covered_pixels(take_picture()), SIDE * SIDE / 16);
}
END_TEST

START_TEST(it_is_redrawn_for_the_model_and_not_for_the_camera)
{
	set_shadows((vitr_shadows){ .ground = true });
	ck_assert_uint_eq(draw_frame().draws, 0);
	vitr_node *box = add_box(VITR_IDENTITY);
	ck_assert_uint_eq(draw_frame().shadow_maps, 1);
	assert_ok(vitr_scene_set_turntable(scene, &(vitr_turntable){ .turn_degrees = 40 },
					   &last_error));
	vitr_node_set_color(box, (float[]){ 0.5F, 0, 0 });
	picture image = take_picture();
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).draws, 2);
	/* No edge of the picture cuts it off. */
	for (int i = 0; i < SIDE; i++) {
		assert_pixel(image, i, SIDE - 1, NOTHING, 6);
		assert_pixel(image, 0, i, NOTHING, 6);
	}
	vitr_node_set_transform(box, turned(1, 10).m);
	ck_assert_uint_eq(draw_frame().shadow_maps, 1);

	size_t bytes = gpu_bytes();
	set_shadows((vitr_shadows){ 0 });
	ck_assert_uint_eq(draw_frame().draws, 1);
	ck_assert_uint_gt(bytes - gpu_bytes(), 256 << 10);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = set_suite("ground");
	add_picture_test(it_fades_evenly_from_the_foot_and_leaves_the_model_alone);
	add_picture_loop(it_lies_under_each_part_also_far_from_the_origin, 2);
	add_picture_test(the_floor_stays_when_the_model_rises);
	add_picture_test(it_darkens_any_background_but_only_from_above);
	add_picture_test(it_is_redrawn_for_the_model_and_not_for_the_camera);
	return suite;
}
