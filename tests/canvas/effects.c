/* What Cairo cannot draw, against computed values. */
#include <math.h>
#include <stdio.h>

#include "canvas/easel.h"

static const uint8_t quarters[] = { 255, 0, 0,	 255, 0,   255, 0,   255,
				    0,	 0, 255, 255, 255, 255, 255, 128 };

static vitr_texture *quartered(void)
{
	vitr_texture_desc desc = { .pixels = quarters,
				   .width = 2,
				   .height = 2,
				   .sampler = { VITR_WRAP_CLAMP, VITR_WRAP_CLAMP,
						VITR_FILTER_NEAREST } };
	return keep_texture(vitr_texture_create(renderer, &desc, &last_error));
}

static double blurred(double x, double low, double high, double sigma)
{
	return (erf((high - x) / sigma * M_SQRT1_2) - erf((low - x) / sigma * M_SQRT1_2)) / 2;
}

START_TEST(a_shadow_is_a_gaussian_blur_of_its_box)
{
	static const float cases[][3] = { { 120, 80, 24 }, { 10, 90, 30 }, { 100, 60, 3 } };
	float width = cases[_i][0], height = cases[_i][1], blur = cases[_i][2];
	open_easel(240, 200);
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_box(canvas, RECT(54, 48, width - 4, height - 4),
			&(vitr_box){ .shadow = { 8, 4, blur, 2, WHITE } });
	picture image = finish_frame();
	for (int y = 0; y < 200; y += 3) {
		for (int x = 0; x < 240; x++) {
			double share = blurred(x + 0.5, 60, 60 + width, blur / 2) *
				       blurred(y + 0.5, 50, 50 + height, blur / 2);
			uint8_t level = (uint8_t)lround(255 * share);
			assert_pixel(image, x, y, PIXEL(level, level, level, 255), 4);
		}
	}
	close_easel();
}
END_TEST

static picture shadow_of(vitr_box box)
{
	box.shadow = (vitr_shadow){ .blur = 8, .color = WHITE };
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_box(canvas, RECT(20, 20, 160, 120), &box);
	return finish_frame();
}

START_TEST(a_shadow_follows_each_corner)
{
	const vitr_box uneven = { .radii = { 40, 0, 20, 8 } };
	open_easel(200, 160);
	picture whole = shadow_of(uneven),
		even = shadow_of((vitr_box){ .radius = uneven.radii[_i] });
	int left = _i == 1 || _i == 2 ? 100 : 0, top = _i >= 2 ? 80 : 0;
	for (int y = top; y < top + 80; y++)
		for (int x = left; x < left + 100; x++)
			assert_pixel(whole, x, y, pixel_at(even, x, y), 2);
	close_easel();
}
END_TEST

START_TEST(a_wide_blur_of_uneven_corners_has_no_seam)
{
	open_easel(200, 160);
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_box(canvas, RECT(70, 55, 60, 50),
			&(vitr_box){ .radii = { 24 }, .shadow = { .blur = 30, .color = WHITE } });
	picture image = finish_frame();
	for (int y = 0; y < 160; y++)
		assert_pixel(image, 99, y, pixel_at(image, 100, y), 2);
	close_easel();
}
END_TEST

START_TEST(a_faint_gradient_does_not_band)
{
	enum { WIDTH = 512, HEIGHT = 128 };
	open_easel(WIDTH, HEIGHT);
	const vitr_stop stops[] = { { 0, vitr_rgb(0x202020) }, { 1, vitr_rgb(0x242424) } };
	vitr_gradient gradient = { 0, 0, WIDTH, 0, _i ? WIDTH : 0, stops, 2 };
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_rect(canvas, RECT(0, 0, WIDTH, HEIGHT), (vitr_paint){ .gradient = &gradient });
	picture image = finish_frame();
	keep_for_viewing(image, _i ? "faint-radial" : "faint");
	/* Rounding alone would leave a column's mean up to half a level out. */
	for (int left = 0; left < WIDTH; left += 4) {
		double error = 0;
		for (int y = 0; y < HEIGHT; y++)
			for (int x = left; x < left + 4; x++)
				error += pixel_at(image, x, y).g -
					 (32 +
					  4 * fmin(hypot(x + 0.5, _i ? y + 0.5 : 0) / WIDTH, 1));
		ck_assert_double_lt(fabs(error) / (4 * HEIGHT), 0.15);
	}
	close_easel();
}
END_TEST

START_TEST(a_tilted_card_is_textured_in_perspective)
{
	open_easel(200, 200);
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_translate(canvas, 100, 100);
	vitr_canvas_tilt(canvas, 0, 1, 100);
	vitr_canvas_texture(canvas, RECT(-60, -40, 160, 80), quartered(), NULL);
	picture image = finish_frame();
	keep_for_viewing(image, "card");
	/* Its middle is at x = 20. Halfway between its edges on the screen would be 81. */
	int middle = (int)lround(100 + 20 * cos(1) / (1 + 20 * sin(1) / 100));
	assert_pixel(image, middle - 2, 90, PIXEL(255, 0, 0, 255), 0);
	assert_pixel(image, middle + 1, 90, PIXEL(0, 255, 0, 255), 0);
	assert_pixel(image, middle - 2, 110, PIXEL(0, 0, 255, 255), 0);
	assert_pixel(image, middle + 1, 110, PIXEL(128, 128, 128, 255), 0);
	ck_assert_uint_eq(draws(), 1);
	close_easel();
}
END_TEST

START_TEST(what_passes_behind_the_eye_is_cut_there)
{
	open_easel(200, 200);
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_translate(canvas, 100, 100);
	vitr_canvas_tilt(canvas, 1.2F, 0, 100);
	vitr_canvas_rect(canvas, RECT(-20, 0, 40, 400), SOLID(0xffffff));
	picture image = finish_frame();
	/* A road that widens toward the eye, and no mirror image of it above the horizon. */
	for (int y = 0; y < 200; y += 4) {
		double down = y + 0.5 - 100, half = 20 * (1 + down * tan(1.2) / 100);
		for (int x = 0; x < 200; x += 4) {
			double inside = fmin(half - fabs(x + 0.5 - 100), down);
			if (fabs(inside) > 6)
				ck_assert_int_eq(pixel_at(image, x, y).r, inside > 0 ? 255 : 0);
		}
	}
	close_easel();
}
END_TEST

START_TEST(own_triangles_are_homogeneous_and_premultiplied)
{
	open_easel(64, 64);
	const vitr_canvas_vertex corners[] = {
		{ { 0, 0, 1 }, { 0, 0 }, .color = { 255, 255, 255, 255 } },
		{ { 192, 0, 3 }, { 65535, 0 }, .color = { 255, 255, 255, 255 } },
		{ { 0, 64, 1 }, { 0, 0 }, .color = { 255, 255, 255, 255 } },
		{ { 192, 192, 3 }, { 65535, 0 }, .color = { 255, 255, 255, 255 } },
	};
	const vitr_canvas_vertex veil[] = { { { 0, 40, 1 }, .color = { 0, 0, 128, 128 } },
					    { { 200, 40, 1 }, .color = { 0, 0, 128, 128 } },
					    { { 0, 200, 1 }, .color = { 0, 0, 128, 128 } } };
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_triangles(canvas,
			      &(vitr_canvas_mesh){ corners, 4, (uint16_t[]){ 0, 1, 2, 2, 1, 3 }, 6,
						   quartered() });
	vitr_canvas_triangles(canvas, &(vitr_canvas_mesh){ .vertices = veil, .vertex_count = 3 });
	picture image = finish_frame();
	assert_pixel(image, 47, 10, PIXEL(255, 0, 0, 255), 0);
	assert_pixel(image, 48, 10, PIXEL(0, 255, 0, 255), 0);
	assert_pixel(image, 10, 50, PIXEL(127, 0, 128, 255), 1);
	close_easel();
}
END_TEST

START_TEST(a_texture_is_cropped_tinted_and_followed)
{
	open_easel(200, 200);
	vitr_texture *texture = quartered();
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_texture(canvas, RECT(0, 0, 40, 40), texture,
			    &(vitr_image_style){ .crop = { 0.5F, 0, 0.5F, 0.5F },
						 .radius = 20,
						 .tint = vitr_rgba(0xffffff, 0.5F) });
	picture image = finish_frame();
	assert_pixel(image, 20, 20, PIXEL(0, 128, 0, 255), 1);
	assert_pixel(image, 2, 2, PIXEL(0, 0, 0, 255), 0);

	vitr_texture_patch patch = { (uint8_t[]){ 200, 100, 0, 255 }, 0, 1, 0, 1, 1 };
	assert_ok(vitr_texture_update(texture, &patch, &last_error));
	image = redraw();
	assert_pixel(image, 20, 20, PIXEL(100, 50, 0, 255), 1);
	patch.x = 2;
	assert_refused(vitr_texture_update(texture, &patch, &last_error),
		       "do not fit a texture of 2x2");
	close_easel();
}
END_TEST

START_TEST(a_stretched_texture_does_not_wrap_round)
{
	open_easel(64, 64);
	vitr_texture_desc desc = { .pixels = quarters, .width = 2, .height = 2 };
	vitr_texture *texture = keep_texture(vitr_texture_create(renderer, &desc, &last_error));
	/* Once updated, it stays out of the atlas. */
	assert_ok(vitr_texture_update(texture, &(vitr_texture_patch){ .pixels = quarters },
				      &last_error));
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_texture(canvas, RECT(0, 0, 64, 64), texture, NULL);
	picture image = finish_frame();
	assert_pixel(image, 0, 0, PIXEL(255, 0, 0, 255), 0);
	assert_pixel(image, 63, 0, PIXEL(0, 255, 0, 255), 0);
	close_easel();
}
END_TEST

START_TEST(a_picture_appears_once_it_is_decoded)
{
	static const char gif[] =
		"GIF89a\1\0\1\0\x80\0\0\x10\x80\xf0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;";
	open_easel(400, 300);
	vitr_picture *dot = vitr_picture_create(
		renderer, &(vitr_picture_desc){ .encoded = gif, .encoded_size = sizeof(gif) - 1 },
		&last_error);
	assert_ok(dot);
	vitr_canvas_begin(canvas, BLACK);
	vitr_canvas_rect(canvas, RECT(0, 0, 9, 9), SOLID(0xff0000));
	ck_assert(isinf(vitr_canvas_picture(canvas, RECT(10, 10, 30, 30), dot, NULL)));
	vitr_canvas_label(canvas, 50, 30, "icon", NULL, WHITE);
	finish_frame();
	assert_ok(vitr_picture_wait(dot, &last_error));
	vitr_picture_destroy(dot);
	picture image = redraw();
	assert_pixel(image, 10, 10, PIXEL(0x10, 0x80, 0xf0, 255), 0);
	assert_pixel(image, 39, 39, PIXEL(0x10, 0x80, 0xf0, 255), 0);
	ck_assert_uint_le(draws(), 1);
	close_easel();
}
END_TEST

START_TEST(a_3d_view_lies_between_2d_and_is_redrawn_only_when_it_changes)
{
	open_easel_as((vitr_renderer_desc){ .output = { .width = 300, .height = 200 },
					    .quality = VITR_QUALITY_MEDIUM },
		      NULL);
	vitr_material_desc red = vitr_material_defaults();
	red.unlit = true;
	vitr_mesh_desc wedge = { .positions = { (float[]){ -1, -1, 0, 1, 1, 0, -1, 1, 0 },
						.count = 3 } };
	vitr_node_desc desc = { .mesh = keep_mesh(vitr_mesh_create(renderer, &wedge, &last_error)),
				.material = keep_material(
					vitr_material_create(renderer, &red, &last_error)) };
	vitr_node *node = vitr_node_create(scene, &desc, &last_error);
	vitr_node_set_color(node, (float[]){ 1, 0, 0 });
	assert_ok(vitr_scene_set_camera(
		scene, &(vitr_camera){ .eye = { 0, 0, 5 }, .orthographic_height = 2 },
		&last_error));

	for (int step = 0; step < 2; step++) {
		vitr_canvas_begin(canvas, vitr_rgb(0x0000ff));
		vitr_canvas_scene(canvas, RECT(20, 20, 100, 100), scene, NULL);
		vitr_canvas_rect(canvas, RECT(30, (float)(30 + step), 10, 10), SOLID(0x00ff00));
		picture image = finish_frame();
		assert_pixel(image, 25, 25, PIXEL(255, 0, 0, 255), 0);
		assert_pixel(image, 35, 35, PIXEL(0, 255, 0, 255), 0);
		assert_pixel(image, 110, 110, PIXEL(0, 0, 255, 255), 0);
		assert_pixel(image, 70, 69, PIXEL(128, 0, 128, 255), 70); /* its edge is smoothed */
		ck_assert_uint_eq(draws(), 3);
	}
	vitr_node_set_color(node, (float[]){ 1, 1, 0 });
	picture image = redraw();
	assert_pixel(image, 25, 25, PIXEL(255, 255, 0, 255), 0);
	ck_assert_uint_eq(draws(), 4);
	redraw();
	ck_assert_uint_eq(draws(), 0);
	close_easel();
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("canvas effects");
	add_picture_loop(a_shadow_is_a_gaussian_blur_of_its_box, 3);
	add_picture_loop(a_shadow_follows_each_corner, 4);
	add_picture_test(a_wide_blur_of_uneven_corners_has_no_seam);
	add_picture_loop(a_faint_gradient_does_not_band, 2);
	add_picture_test(a_tilted_card_is_textured_in_perspective);
	add_picture_test(what_passes_behind_the_eye_is_cut_there);
	add_picture_test(own_triangles_are_homogeneous_and_premultiplied);
	add_picture_test(a_texture_is_cropped_tinted_and_followed);
	add_picture_test(a_stretched_texture_does_not_wrap_round);
	add_picture_test(a_picture_appears_once_it_is_decoded);
	add_picture_test(a_3d_view_lies_between_2d_and_is_redrawn_only_when_it_changes);
	return suite;
}
