/* Draws, allocations and memory, and what a failure leaves on show. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "canvas/easel.h"
#include "support/allocations.h"

static void describe_panel(int step, float opacity)
{
	const vitr_stop stops[] = { { 0, vitr_rgb(0x4cc2ff) }, { 1, vitr_rgb(0x3ddc97) } };
	const vitr_canvas_vertex wedge[] = { { { 300, 10, 1 }, .color = { 255, 0, 0, 255 } },
					     { { 340, 10, 1 }, .color = { 0, 255, 0, 255 } },
					     { { 300, 50, 1 }, .color = { 0, 0, 255, 255 } } };
	char text[16];
	snprintf(text, sizeof(text), "%d kW", 100 + step % 20 * 37);
	vitr_canvas_begin(canvas, vitr_rgb(0x0e131b));
	vitr_canvas_group(canvas, opacity);
	vitr_canvas_box(canvas, RECT(20, 20, 200, 120),
			&(vitr_box){ SOLID(0x18202c), 12, .shadow = { 0, 4, 16, 0, BLACK } });
	vitr_canvas_clip(canvas, RECT(20, 20, 200, 120), 12);
	vitr_canvas_rect(
		canvas, RECT(0, 120, 400, 40),
		(vitr_paint){ .gradient = &(vitr_gradient){ 20, 0, 220, 0, 0, stops, 2 } });
	vitr_canvas_label(canvas, 36, 70, text, &(vitr_text_style){ .size = 28 }, WHITE);
	vitr_canvas_restore(canvas);
	vitr_canvas_arc(canvas, 300, 200, 40, 0, 1 + (float)(step % 20) / 5,
			&(vitr_stroke){ .width = 8 }, SOLID(0xffb454));
	vitr_canvas_triangles(canvas, &(vitr_canvas_mesh){ .vertices = wedge, .vertex_count = 3 });
}

START_TEST(shapes_gradients_shadows_text_and_meshes_are_one_draw)
{
	open_easel(400, 300);
	describe_panel(0, 1);
	picture first = finish_frame();
	ck_assert_uint_eq(draws(), 1);
	describe_panel(0, 1);
	ck_assert_int_eq(picture_distance(first, finish_frame()), 0);
	ck_assert_uint_eq(draws(), 0);
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).uploaded_bytes, 0);
	vitr_canvas_repaint(canvas);
	ck_assert_int_eq(picture_distance(first, redraw()), 0);
	ck_assert_uint_eq(draws(), 1);
	close_easel();
}
END_TEST

START_TEST(a_fade_only_blends_its_layer_again)
{
	open_easel(800, 600);
	describe_panel(0, 0.5F);
	finish_frame();
	describe_panel(0, 0.6F);
	finish_frame();
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).triangles,
			  4); /* the background, the layer */
	close_easel();
}
END_TEST

START_TEST(a_group_of_one_shape_takes_no_layer)
{
	open_easel(200, 100);
	vitr_canvas_begin(canvas, BLACK);
	for (int x = 0; x < 200; x += 2) {
		vitr_canvas_group(canvas, 0.4F);
		vitr_canvas_group(canvas, 0.5F);
		vitr_canvas_rect(canvas, RECT((float)x, 0, 2, 100), SOLID(0xff6400));
		vitr_canvas_restore(canvas);
		vitr_canvas_restore(canvas);
	}
	assert_pixel(finish_frame(), 101, 50, PIXEL(51, 20, 0, 255), 1);
	ck_assert_uint_eq(draws(), 1);
	close_easel();
}
END_TEST

START_TEST(a_steady_frame_allocates_nothing)
{
	open_easel(400, 300);
	long before = 0;
	for (int step = 0; step < 80; step++) {
		before = step == 60 ? allocations : before;
		describe_panel(step, 0.9F);
		assert_ok(vitr_canvas_end(canvas, &last_error) &&
			  vitr_renderer_draw_canvas(renderer, canvas, &last_error));
		ck_assert_uint_gt(draws(), 0);
	}
	ck_assert_int_gt(before, 0);
	ck_assert_int_eq(allocations, before);
	close_easel();
}
END_TEST

static size_t bytes_for_page(vitr_scene *view, float side)
{
	vitr_canvas_begin(canvas, BLACK);
	if (view)
		vitr_canvas_scene(canvas, RECT(0, 0, side, side), view, NULL);
	finish_frame();
	return vitr_renderer_get_info(renderer).gpu_bytes;
}

/* The second run has a budget that is over half used. */
START_TEST(a_views_layer_is_kept_for_the_next_while_memory_is_plenty)
{
	const size_t layer = (size_t)1024 * 1024 * 8;
	open_easel_as((vitr_renderer_desc){ .output = { .width = 16, .height = 16 },
					    .gpu_budget_bytes = _i ? layer * 3 / 2 : 0 },
		      NULL);
	vitr_scene *red = vitr_scene_create(renderer, &last_error);
	vitr_look look = plain_look();
	look.background_color[0] = look.background_color[3] = 1;
	assert_ok(red && vitr_scene_set_look(red, &look, &last_error));
	size_t with_view = bytes_for_page(scene, 1024);
	ck_assert_uint_eq(with_view - bytes_for_page(NULL, 0), _i ? layer : 0);
	ck_assert_uint_eq(bytes_for_page(red, 1024), with_view);
	assert_pixel(redraw(), 5, 5, PIXEL(255, 0, 0, 255), 0);
	for (int side = 20; side < 24; side++)
		bytes_for_page(red, (float)side);
	ck_assert_uint_lt(bytes_for_page(NULL, 0), with_view - layer / 2);
	vitr_scene_destroy(red);
	close_easel();
}
END_TEST

START_TEST(the_atlas_is_bounded_and_evicts)
{
	open_easel_as((vitr_renderer_desc){ .output = { .width = 300, .height = 100 } },
		      &(vitr_canvas_desc){ .atlas_limit = 256 });
	static pixel first[300 * 100];
	for (int step = 0; step <= 60; step++) {
		vitr_canvas_begin(canvas, BLACK);
		vitr_canvas_label(canvas, 4, 70, "Weight",
				  &(vitr_text_style){ .size = (float)(20 + step % 60) }, WHITE);
		picture image = finish_frame();
		ck_assert_uint_eq(draws(), 1);
		ck_assert_uint_lt(vitr_renderer_get_info(renderer).gpu_bytes, 256 * 256 * 4 + 8192);
		if (step == 0)
			memcpy(first, image.pixels, sizeof(first));
		if (step == 60)
			ck_assert_int_eq(picture_distance(image, (picture){ 300, 100, first }), 0);
	}
	/* One frame that alone is more than the atlas holds still shows. */
	vitr_canvas_begin(canvas, vitr_rgba(0, 0));
	for (int i = 0; i < 4; i++)
		vitr_canvas_label(canvas, 0, 95, (const char *[]){ "ABC", "DEF", "GHK", "MNO" }[i],
				  &(vitr_text_style){ .size = 125 }, WHITE);
	ck_assert_int_gt(covered_pixels(finish_frame()), 300 * 100 / 2);
	close_easel();
}
END_TEST

START_TEST(more_than_65535_vertices_are_drawn)
{
	open_easel(200, 100);
	vitr_canvas_begin(canvas, vitr_rgba(0, 0));
	for (int y = 0; y < 100; y++)
		for (int x = 0; x < 200; x++)
			vitr_canvas_rect(canvas, RECT((float)x, (float)y, 1, 1),
					 SOLID((uint32_t)(x << 16 | y)));
	picture image = finish_frame();
	ck_assert_int_eq(covered_pixels(image), 200 * 100);
	assert_pixel(image, 199, 99, PIXEL(199, 0, 99, 255), 0);
	ck_assert_uint_eq(draws(), 2);
	close_easel();
}
END_TEST

#define REFUSED(calls, words) \
	vitr_canvas_begin(canvas, WHITE); \
	calls; \
	assert_refused(vitr_canvas_end(canvas, &last_error), words)

START_TEST(a_source_that_is_missing_or_foreign_is_named)
{
	static const char gif[] =
		"GIF89a\1\0\1\0\x80\0\0\x10\x80\xf0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;";
	open_easel(64, 64);
	vitr_renderer_desc desc = { .output = { .headless = true, .width = 8, .height = 8 } };
	vitr_renderer *other = vitr_renderer_create(&desc, &last_error);
	assert_ok(other);
	vitr_picture *dot = vitr_picture_create(
		other, &(vitr_picture_desc){ .encoded = gif, .encoded_size = sizeof(gif) - 1 },
		&last_error);
	assert_ok(dot);
	vitr_rect rect = { 0, 0, 9, 9 };
	REFUSED(vitr_canvas_picture(canvas, rect, dot, NULL),
		"vitr_canvas_picture: the source is another renderer's");
	REFUSED(vitr_canvas_picture(canvas, rect, NULL, NULL), "picture: the source is NULL");
	REFUSED(vitr_canvas_texture(canvas, rect, NULL, NULL), "texture: the source is NULL");
	REFUSED(vitr_canvas_scene(canvas, rect, NULL, NULL), "scene: the source is NULL");
	REFUSED(vitr_canvas_text(canvas, 0, 0, NULL, WHITE), "text: the text is NULL");
	vitr_picture_destroy(dot);
	vitr_renderer_destroy(other);
	close_easel();
}
END_TEST

START_TEST(a_faulty_frame_is_named_and_the_last_one_stays)
{
	open_easel(400, 300);
	describe_panel(0, 1);
	picture good = finish_frame();
	REFUSED(vitr_canvas_rect(canvas, RECT(NAN, 0, 1, 1), SOLID(0)),
		"vitr_canvas_rect: a number is NaN");
	REFUSED(vitr_canvas_restore(canvas), "vitr_canvas_restore: nothing was saved");
	REFUSED(vitr_canvas_group(canvas, 0.5F), "was not restored");
	REFUSED(for (int i = 0; i <= VITR_MAX_SAVES; i++) vitr_canvas_save(canvas),
		"nest more than 64 deep");
	REFUSED(vitr_canvas_tilt(canvas, 1, 1, 0), "vitr_canvas_tilt");
	const vitr_stop backward[] = { { 0.5F, WHITE }, { 0.2F, BLACK } };
	vitr_paint paint = { .gradient = &(vitr_gradient){ .stops = backward, .stop_count = 2 } };
	REFUSED(vitr_canvas_circle(canvas, 9, 9, 5, paint), "vitr_canvas_circle: stops[1]");
	vitr_canvas_mesh mesh = { (vitr_canvas_vertex[3]){ 0 }, 3, (uint16_t[]){ 0, 1, 7 }, 3,
				  NULL };
	REFUSED(vitr_canvas_triangles(canvas, &mesh),
		"indices[2]: 7 is out of range for 3 vertices");
	assert_refused(vitr_canvas_end(canvas, &last_error), "no frame was begun");
	ck_assert_int_eq(picture_distance(good, redraw()), 0);
	close_easel();
}
END_TEST

START_TEST(each_allocation_may_fail)
{
	open_easel(400, 300);
	describe_panel(0, 0.9F);
	picture good = finish_frame();
	vitr_canvas *first = canvas;
	vitr_canvas_desc desc = { .fonts = vitr_canvas_get_fonts(first) };
	bool ok = false;
	long tries = 0;
	for (; !ok; tries++) {
		allocations_left = tries;
		canvas = vitr_canvas_create(renderer, &desc, &last_error);
		if (canvas)
			describe_panel(0, 0.9F);
		ok = canvas && vitr_canvas_end(canvas, &last_error) &&
		     vitr_renderer_draw_canvas(renderer, canvas, &last_error);
		allocations_left = -1;
		ck_assert_msg(ok || last_error.code == VITR_ERROR_MEMORY, "%s", last_error.message);
		if (canvas) {
			describe_panel(0, 0.9F);
			static pixel again[400 * 300];
			assert_ok(
				vitr_canvas_end(canvas, &last_error) &&
				vitr_renderer_draw_canvas(renderer, canvas, &last_error) &&
				vitr_renderer_read_pixels(renderer, (uint8_t *)again, &last_error));
			ck_assert_int_eq(picture_distance(good, (picture){ 400, 300, again }), 0);
		}
		vitr_canvas_destroy(canvas);
	}
	ck_assert_int_gt(tries, 15);
	canvas = first;
	close_easel();
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("canvas costs");
	add_picture_test(shapes_gradients_shadows_text_and_meshes_are_one_draw);
	add_picture_test(a_fade_only_blends_its_layer_again);
	add_picture_test(a_group_of_one_shape_takes_no_layer);
	add_picture_test(a_steady_frame_allocates_nothing);
	add_picture_loop(a_views_layer_is_kept_for_the_next_while_memory_is_plenty, 2);
	add_picture_test(the_atlas_is_bounded_and_evicts);
	add_picture_test(more_than_65535_vertices_are_drawn);
	add_picture_test(a_source_that_is_missing_or_foreign_is_named);
	add_picture_test(a_faulty_frame_is_named_and_the_last_one_stays);
	add_picture_test(each_allocation_may_fail);
	return suite;
}
