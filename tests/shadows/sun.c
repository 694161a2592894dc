/* The sun's shadows, against where geometry says that they fall. */
#include "shadows/set.h"

#define SLANT 30.0
#define LIT_AT_SLANT (sqrt(3) / 2)

static double from_box(double x, double y, double half_width, double half_height)
{
	return fmax(fabs(x) - half_width, fabs(y) - half_height);
}

static vitr_node *add_card(vitr_material *material)
{
	return add_node(mesh_of(square()), material,
			product(placed(0.75, 0.25, 1, 1), stretched(0.5, 0.25, 1)));
}

static double card_shadow(double x, double y)
{
	return from_box(x - 0.75 + tan(SLANT * M_PI / 180), y - 0.25, 0.5, 0.25);
}

static void open_at(int tier)
{
	if (tier > 0)
		open_renderer((vitr_renderer_desc){ .quality = VITR_QUALITY_MEDIUM });
}

/* Each wall is so wide that only the innermost cascade is sharp enough. */
START_TEST(a_shadow_falls_where_it_should_in_each_cascade)
{
	open_at(_i);
	vitr_node *wall = build_set(1);
	add_card(NULL);
	add_sun(SLANT);
	assert_pixel(take_picture(), SIDE / 2, SIDE * 3 / 8, grey(LIT_AT_SLANT), 1);
	/* Up close, as the wider the pixels, the fewer cascades are drawn. */
	set_camera((vitr_camera){ .eye = { 0, 0, 0.1 }, .fov_degrees = atan(10) * 360 / M_PI });
	for (int cascades = 1; cascades <= VITR_MAX_CASCADES; cascades++) {
		set_shadows((vitr_shadows){ .sun = true, .cascades = cascades });
		vitr_node_set_transform(wall, placed(0, 0, 0, 5 * pow(3.5, cascades - 1)).m);
		assert_shadow_within(take_picture(), card_shadow, LIT_AT_SLANT, 1);
		ck_assert_uint_eq(vitr_renderer_get_stats(renderer).shadow_maps, (size_t)cascades);
	}
}
END_TEST

START_TEST(no_surface_shades_itself)
{
	open_at(_i);
	vitr_node *wall = build_set(3), *sun = add_sun(0);
	set_shadows((vitr_shadows){ .sun = true });
	for (int degrees = 0; degrees < 90; degrees += _i ? 42 : 17) {
		vitr_node_set_transform(sun, product(turned(2, 45), turned(1, degrees)).m);
		assert_only_box(take_picture(), 0, 0, SIDE, SIDE, grey(cos(degrees * M_PI / 180)));
	}
	vitr_node_destroy(wall);
	add_node(mesh_of(ball()), paper(), placed(0, 0, -1, 1));
	vitr_node_set_transform(sun, turned(1, 50).m);
	picture shadowed = take_picture();
	set_shadows((vitr_shadows){ 0 });
	picture plain = take_picture();
	/* Where the sun grazes a ball of flat faces, they truly hide one another. */
	for (int i = 0; i < SIDE * SIDE; i++)
		if (plain.pixels[i].r > srgb_byte(0.12))
			assert_pixel(shadowed, i % SIDE, i / SIDE, plain.pixels[i], 1);
}
END_TEST

static double fence_shadow(double x, double y)
{
	return from_box(x + 0.2, y, 0.2, 0.5);
}

START_TEST(a_shadow_starts_at_the_foot_of_a_sheet_with_no_thickness)
{
	open_at(_i);
	build_set(2);
	add_node(mesh_of(square()), NULL,
		 product(placed(0, 0, 0.2, 1), product(turned(1, -90), stretched(0.2, 0.5, 1))));
	add_sun(45);
	set_shadows((vitr_shadows){ .sun = true, .cascades = 1 });
	picture image = take_picture();
	assert_shadow(image, fence_shadow, M_SQRT1_2);
	assert_pixel(image, SIDE / 2 - 1, SIDE / 2, BLACK, 0);
}
END_TEST

/* The texels are wider than the pixels here, so a map that moved by part of one would show. */
START_TEST(edges_hold_still_while_the_cascades_follow_the_camera)
{
	build_set(100);
	add_node(mesh_of(square()), NULL, product(placed(0.5, 0, 1, 0.5), turned(2, 20)));
	add_sun(SLANT);
	set_shadows((vitr_shadows){ .sun = true, .cascades = 2 });
	picture first = take_picture();
	size_t redrawn = 0;
	for (int step = 1; step <= 8; step++) {
		double x = step * 2.0 / SIDE;
		set_camera((vitr_camera){
			{ x, 0, 0.5 }, { x, 0, -4.1 * step }, .orthographic_height = 2 });
		picture moved = take_picture();
		redrawn += vitr_renderer_get_stats(renderer).shadow_maps > 0;
		for (int i = 0; i < SIDE * SIDE; i++)
			if (i % SIDE >= step)
				assert_pixel(moved, i % SIDE - step, i / SIDE, first.pixels[i], 3);
	}
	ck_assert_uint_eq(redrawn, 2);
	int soft = 0;
	for (int i = 0; i < SIDE * SIDE; i++)
		soft += first.pixels[i].r > 20 && first.pixels[i].r < 220;
	ck_assert_int_gt(soft, 100);
}
END_TEST

START_TEST(maps_are_drawn_only_when_a_shadow_changes)
{
	build_set(2);
	vitr_node *card = add_card(NULL), *sun = add_sun(SLANT);
	draw_frame();
	size_t bytes = gpu_bytes();
	set_shadows((vitr_shadows){ .sun = true, .cascades = 1 });
	ck_assert_uint_eq(draw_frame().shadow_maps, 1);
	ck_assert_uint_eq(gpu_bytes() - bytes, 4 << 20);

	vitr_node_set_color(card, (float[]){ 1, 0, 0 });
	vitr_node_set_color(sun, (float[]){ 1, 0, 0 });
	vitr_node_set_transform(sun, product(placed(5, 0, 0, 1), turned(1, SLANT)).m);
	assert_ok(vitr_scene_set_turntable(scene, &(vitr_turntable){ 0 }, &last_error));
	ck_assert_uint_eq(draw_frame().shadow_maps, 0);

	vitr_node_set_transform(card, placed(0, 0, 1, 0.5).m);
	ck_assert_uint_eq(draw_frame().shadow_maps, 1);
	vitr_node_set_transform(sun, turned(1, 31).m);
	ck_assert_uint_eq(draw_frame().shadow_maps, 1);
	vitr_node_set_visible(card, false);
	ck_assert_uint_eq(draw_frame().shadow_maps, 1);
	ck_assert_uint_eq(draw_frame().shadow_maps, 0);
	set_shadows((vitr_shadows){ 0 });
	draw_frame();
	ck_assert_uint_eq(gpu_bytes(), bytes);
}
END_TEST

static double left_half_shadow(double x, double y)
{
	return fmax(card_shadow(x, y), x - 0.75 + tan(SLANT * M_PI / 180));
}

START_TEST(a_mask_cuts_the_shadow)
{
	build_set(2);
	vitr_material_desc leaf = vitr_material_defaults();
	vitr_texture *texture = texture_of((pixel[]){ WHITE, NOTHING }, 2, 1);
	leaf.maps[VITR_MAP_BASE_COLOR].texture = texture;
	leaf.alpha = _i ? VITR_ALPHA_BLEND : VITR_ALPHA_MASK;
	add_card(material_of(leaf));
	add_sun(SLANT);
	set_shadows((vitr_shadows){ .sun = true, .cascades = 1 });
	assert_shadow(take_picture(), left_half_shadow, LIT_AT_SLANT);
	vitr_texture_patch patch = { .pixels = (const uint8_t *)(pixel[]){ WHITE, WHITE } };
	assert_ok(vitr_texture_update(texture, &patch, &last_error));
	assert_shadow(take_picture(), card_shadow, LIT_AT_SLANT);
}
END_TEST

static double discs(double x, double y)
{
	return hypot(fabs(x) - 0.5, fabs(y) - 0.5) - 0.3;
}

START_TEST(each_instance_casts)
{
	build_set(2);
	vitr_mesh *mesh = mesh_of(ball());
	for (int i = 0; i < 4; i++)
		add_node(mesh, NULL, placed(i % 2 - 0.5, (i > 1) - 0.5, 1 + i, i ? 0.3 : -0.3));
	vitr_node *sun = add_sun(0);
	set_shadows((vitr_shadows){ .sun = true, .cascades = 1 });
	assert_shadow(take_picture(), discs, 1);
	vitr_node_set_transform(sun, turned(1, 1).m);
	/* The wall twice; the mirrored ball; and the others. */
	ck_assert_uint_eq(draw_frame().draws, gles2_only ? 6 : 4);
}
END_TEST

START_TEST(shadows_end_past_their_distance)
{
	build_set(100);
	add_card(NULL);
	add_sun(SLANT);
	set_shadows((vitr_shadows){ .sun = true, .cascades = 1, .distance = 4 });
	assert_shadow_within(take_picture(), card_shadow, LIT_AT_SLANT, 1);
	set_camera((vitr_camera){
		.eye = { 0.17, -30, 10 }, .target = { 0.17, 0.25, 0 }, .fov_degrees = 1 });
	assert_pixel(take_picture(), SIDE / 2, SIDE / 2, grey(LIT_AT_SLANT), 1);
	set_shadows((vitr_shadows){ .sun = true, .cascades = 1, .distance = 32 });
	assert_pixel(take_picture(), SIDE / 2, SIDE / 2, BLACK, 1);

	assert_refused(vitr_scene_set_shadows(scene, &(vitr_shadows){ .cascades = 5 }, &last_error),
		       "cascades: 5 is not from 1 to 4");
	assert_refused(
		vitr_scene_set_shadows(scene, &(vitr_shadows){ .distance = NAN }, &last_error),
		"distance: must be finite");
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = set_suite("sun");
	add_picture_loop(a_shadow_falls_where_it_should_in_each_cascade, 2);
	add_picture_loop(no_surface_shades_itself, 2);
	add_picture_loop(a_shadow_starts_at_the_foot_of_a_sheet_with_no_thickness, 2);
	add_picture_test(edges_hold_still_while_the_cascades_follow_the_camera);
	add_picture_test(maps_are_drawn_only_when_a_shadow_changes);
	add_picture_loop(a_mask_cuts_the_shadow, 2);
	add_picture_test(each_instance_casts);
	add_picture_test(shadows_end_past_their_distance);
	return suite;
}
