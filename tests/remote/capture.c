#include "support/picture.h"

enum { WIDTH = 300, HEIGHT = 200 };

static const vitr_color RED = { 1, 0, 0, 1 }, GREEN = { 0, 1, 0, 1 }, BLUE = { 0, 0, 1, 1 };

static vitr_output *output;
static vitr_canvas *canvas;
static picture taken;
static int captures, frames;

static void on_captured(void *user, const vitr_captured *image, const vitr_error *fault)
{
	(void)user;
	ck_assert_msg(image, "%s", fault->message);
	taken = (picture){ image->width, image->height, (pixel *)(uintptr_t)image->rgba };
	captures++;
}

static void dispatch_for(int ms)
{
	for (int64_t end_ns = vitr_now_ns() + ms * VITR_NS_PER_MS; vitr_now_ns() < end_ns;)
		assert_ok(vitr_renderer_dispatch(renderer, 10, &last_error));
}

static void await_capture(void)
{
	for (int before = captures; captures == before;)
		assert_ok(vitr_renderer_dispatch(renderer, -1, &last_error));
}

static void capture(vitr_capture_when when)
{
	assert_ok(vitr_output_capture(output, when, on_captured, NULL, &last_error));
	await_capture();
}

/* A green corner, and a red square that moves down. */
static void paint(float y)
{
	vitr_canvas_begin(canvas, BLUE);
	vitr_canvas_rect(canvas, (vitr_rect){ 0, 0, 10, 10 }, vitr_solid(GREEN));
	vitr_canvas_rect(canvas, (vitr_rect){ 50, y, 10, 10 }, vitr_solid(RED));
	assert_ok(vitr_canvas_end(canvas, &last_error));
}

static void assert_painted(int top)
{
	for (int y = 0; y < taken.height; y++)
		for (int x = 0; x < taken.width; x++) {
			bool green = x < 10 && y < 10;
			bool red = x >= 50 && x < 60 && y >= top && y < top + 10;
			assert_pixel(taken, x, y, srgb_pixel(red, green, !red && !green), 0);
		}
}

static void show_canvas(void)
{
	output = vitr_renderer_get_output(renderer);
	assert_ok(canvas = vitr_canvas_create(renderer, NULL, &last_error));
	paint(20);
	assert_ok(vitr_output_show_canvas(output, canvas, &last_error));
}

START_TEST(it_is_upright_undimmed_and_follows_each_change)
{
	open_renderer((vitr_renderer_desc){ .output = { .width = WIDTH,
							.height = HEIGHT,
							.rotation_degrees = 90 * (_i % 4),
							.margins = { 2, 4, 6, 8 } } });
	show_canvas();
	vitr_output_set_brightness(output, 0.5);
	capture(VITR_CAPTURE_ON_CHANGE);
	ck_assert_int_eq(taken.width, vitr_output_get_info(output).width);
	ck_assert_int_eq(taken.height, vitr_output_get_info(output).height);
	assert_painted(20);
	for (int y = 25; y < 180; y += 70) {
		paint((float)y - 12);
		dispatch_for(20);
		paint((float)y);
		capture(VITR_CAPTURE_ON_CHANGE);
		assert_painted(y);
	}
	vitr_canvas_destroy(canvas);
}
END_TEST

START_TEST(a_still_picture_is_given_only_when_it_is_wanted_now)
{
	show_canvas();
	capture(VITR_CAPTURE_NOW);
	assert_ok(vitr_output_capture(output, VITR_CAPTURE_ON_CHANGE, on_captured, NULL,
				      &last_error));
	dispatch_for(150);
	ck_assert_int_eq(captures, 1);
	capture(VITR_CAPTURE_NOW);
	assert_painted(20);
	vitr_canvas_destroy(canvas);
}
END_TEST

START_TEST(it_is_black_while_off_and_follows_a_new_size)
{
	show_canvas();
	capture(VITR_CAPTURE_NOW);
	vitr_output_set_power(output, false);
	capture(VITR_CAPTURE_ON_CHANGE);
	assert_pixel(taken, 5, 5, srgb_pixel(0, 0, 0), 0);
	vitr_output_set_power(output, true);
	capture(VITR_CAPTURE_ON_CHANGE);
	assert_painted(20);
	assert_ok(vitr_output_configure(output, &(vitr_output_desc){ .width = 90, .height = 70 },
					&last_error));
	capture(VITR_CAPTURE_ON_CHANGE);
	ck_assert_int_eq(taken.width, 90);
	assert_painted(20);
	vitr_canvas_destroy(canvas);
}
END_TEST

START_TEST(ending_it_drops_the_request_and_frees_the_layer)
{
	show_canvas();
	dispatch_for(50);
	size_t before = vitr_renderer_get_info(renderer).gpu_bytes;
	capture(VITR_CAPTURE_NOW);
	ck_assert_uint_eq(vitr_renderer_get_info(renderer).gpu_bytes, before + 4 * SIDE * SIDE);
	assert_ok(vitr_output_capture(output, VITR_CAPTURE_NOW, on_captured, NULL, &last_error));
	vitr_output_end_capture(output);
	dispatch_for(50);
	ck_assert_int_eq(captures, 1);
	ck_assert_uint_eq(vitr_renderer_get_info(renderer).gpu_bytes, before);
	vitr_canvas_destroy(canvas);
}
END_TEST

static void on_frame(void *user, vitr_output *its, double seconds)
{
	(void)user, (void)seconds;
	paint((float)(20 + ++frames % 2));
	vitr_output_request_frame(its);
}

START_TEST(with_no_display_it_moves_only_while_it_is_captured)
{
	close_renderer();
	vitr_renderer_desc desc = { .output = { .device = "/dev/dri/by-path/none",
						.width = SIDE,
						.height = SIDE,
						.optional = true },
				    .gles2_only = gles2_only };
	assert_ok(renderer = vitr_renderer_create(&desc, &last_error));
	show_canvas();
	ck_assert(!vitr_output_get_info(output).connected);
	vitr_output_on_frame(output, on_frame, NULL);
	vitr_output_request_frame(output);
	int64_t began_ns = vitr_now_ns();
	dispatch_for(300);
	ck_assert_int_le(frames, 1 + (vitr_now_ns() - began_ns) / VITR_NS_PER_S);

	/* At one frame a second, these would take twice as long as this allows. */
	began_ns = vitr_now_ns();
	while (captures < 20)
		capture(VITR_CAPTURE_ON_CHANGE);
	ck_assert_int_lt(vitr_now_ns() - began_ns, 10 * VITR_NS_PER_S);
	ck_assert_uint_eq(vitr_output_get_info(output).frames_shown, 0);
	vitr_canvas_destroy(canvas);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("capture");
	add_picture_loop(it_is_upright_undimmed_and_follows_each_change, 2);
	add_picture_test(a_still_picture_is_given_only_when_it_is_wanted_now);
	add_picture_test(it_is_black_while_off_and_follows_a_new_size);
	add_picture_test(ending_it_drops_the_request_and_frees_the_layer);
	add_picture_test(with_no_display_it_moves_only_while_it_is_captured);
	return suite;
}
