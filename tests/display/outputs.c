/* Dispatching, on outputs in memory. */
#include <math.h>
#include <poll.h>
#include <vitrine/support.h>

#include "canvas/canvas.h"
#include "renderer/renderer.h"
#include "support/picture.h"

#define WHITE ((pixel){ 255, 255, 255, 255 })
#define BLUE ((pixel){ 0, 0, 200, 255 })

static pixel pixels[SIDE * SIDE];

static vitr_output *first(void)
{
	return vitr_renderer_get_output(renderer);
}

static bool has_work(int timeout_ms)
{
	return poll(&(struct pollfd){ vitr_renderer_get_fd(renderer), POLLIN, 0 }, 1, timeout_ms) >
	       0;
}

/* As an application's own loop would, until no work is left or due later. */
static void settle(void)
{
	for (int turns = 0; renderer->work.running; turns++) {
		ck_assert_int_lt(turns, 100);
		ck_assert(has_work(2000));
		assert_ok(vitr_renderer_dispatch(renderer, 0, &last_error));
	}
}

/* A white square of 8 at (x, 0), on blue. */
static void describe(vitr_canvas *canvas, float x)
{
	vitr_canvas_begin(canvas, vitr_rgb(0x0000c8));
	vitr_canvas_rect(canvas, (vitr_rect){ x, 0, 8, 8 }, vitr_solid(vitr_rgb(0xffffff)));
	assert_ok(vitr_canvas_end(canvas, &last_error));
}

/* Only the output keeps it alive. */
static vitr_canvas *show_canvas(vitr_output *output, float x)
{
	vitr_canvas *canvas = vitr_canvas_create(renderer, NULL, &last_error);
	assert_ok(canvas && vitr_output_show_content(output, &canvas->content, &last_error));
	vitr_canvas_destroy(canvas);
	describe(canvas, x);
	return canvas;
}

static picture read_output(vitr_output *output)
{
	vitr_output_info info = vitr_output_get_info(output);
	assert_ok(vitr_output_read_pixels(output, (uint8_t *)pixels, &last_error));
	return (picture){ info.buffer_width, info.buffer_height, pixels };
}

static void assert_frames(const vitr_output *output, uint64_t count)
{
	ck_assert_uint_eq(vitr_output_get_info(output).frames_shown, count);
}

START_TEST(only_a_change_wakes_the_loop_and_draws)
{
	vitr_canvas *canvas = show_canvas(first(), 0);
	settle();
	assert_frames(first(), 1);
	ck_assert(!has_work(40));

	describe(canvas, 0);
	settle();
	assert_frames(first(), 1);

	describe(canvas, 16);
	ck_assert(has_work(2000));
	settle();
	assert_frames(first(), 2);
	assert_pixel(read_output(first()), 0, 0, BLUE, 0);
	assert_pixel(read_output(first()), 16, 0, WHITE, 0);
}
END_TEST

START_TEST(a_scene_is_drawn_when_it_changes_and_outlives_its_handle)
{
	vitr_scene *own = vitr_scene_create(renderer, &last_error);
	assert_ok(own && vitr_output_show_scene(first(), own, &last_error));
	settle();
	vitr_look look = plain_look();
	memcpy(look.background_color, (float[4]){ 1, 1, 1, 1 }, sizeof(look.background_color));
	assert_ok(vitr_scene_set_look(own, &look, &last_error));
	vitr_scene_destroy(own);
	settle();
	assert_frames(first(), 2);
	assert_pixel(read_output(first()), 5, 5, WHITE, 0);
}
END_TEST

START_TEST(the_blocking_call_skips_an_unchanged_canvas_but_no_scene)
{
	vitr_canvas *canvas = vitr_canvas_create(renderer, NULL, &last_error);
	describe(canvas, 0);
	for (int frame = 0; frame < 2; frame++) {
		assert_ok(vitr_renderer_draw_canvas(renderer, canvas, &last_error));
		ck_assert_int_eq(vitr_renderer_get_stats(renderer).draws > 0, frame == 0);
	}
	vitr_canvas_destroy(canvas);
	for (int frame = 0; frame < 28; frame++)
		assert_ok(vitr_renderer_draw(renderer, scene, &last_error));
	assert_frames(first(), 29);
	ck_assert_double_eq(vitr_renderer_get_time(renderer), 0.5);
}
END_TEST

START_TEST(outputs_share_content_or_have_their_own)
{
	const vitr_output_desc desc = { .headless = true, .width = 32, .height = 16 };
	vitr_output *second = vitr_output_create(renderer, &desc, &last_error);
	vitr_canvas *canvas = show_canvas(first(), 0);
	assert_ok(second && vitr_output_show_content(second, &canvas->content, &last_error));
	settle();
	describe(canvas, 16);
	settle();
	assert_pixel(read_output(second), 0, 0, BLUE, 0);
	assert_pixel(read_output(second), 16, 0, WHITE, 0);

	show_canvas(second, 24);
	settle();
	assert_pixel(read_output(second), 16, 0, BLUE, 0);
	assert_pixel(read_output(first()), 16, 0, WHITE, 0);
	assert_frames(first(), 2);
	assert_frames(second, 3);
	vitr_output_destroy(second);
}
END_TEST

static void count_resizes(void *count, vitr_output *output, vitr_output_change change)
{
	(void)output;
	*(int *)count += change == VITR_OUTPUT_RESIZED;
}

START_TEST(margins_are_at_the_edges_of_the_picture_as_it_is_seen)
{
	/* Where the picture's top left pixel is, in each rotation. */
	static const int corners[4][2] = { { 20, 10 }, { 53, 20 }, { 43, 53 }, { 10, 43 } };
	const vitr_output_desc desc = { .width = SIDE,
					.height = SIDE,
					.rotation_degrees = 90 * _i,
					.margins = { .top = 10, .right = 2, .left = 20 } };
	int resizes = 0;
	vitr_output_on_change(first(), count_resizes, &resizes);
	show_canvas(first(), 0);
	assert_ok(vitr_output_configure(first(), &desc, &last_error));
	settle();
	ck_assert_int_eq(resizes, 1);
	ck_assert_int_eq(vitr_output_get_info(first()).width, 42);
	ck_assert_int_eq(vitr_output_get_info(first()).height, 54);

	picture image = read_output(first());
	assert_pixel(image, corners[_i][0], corners[_i][1], WHITE, 0);
	int white = 0;
	for (int i = 0; i < SIDE * SIDE; i++)
		white += image.pixels[i].r == 255;
	ck_assert_int_eq(white, 64);
}
END_TEST

START_TEST(dimming_falls_once_on_each_pixel_and_lifts_again)
{
	vitr_canvas *canvas = show_canvas(first(), 0);
	vitr_output_set_brightness(first(), 0.5);
	settle();
	describe(canvas, 16);
	settle();
	assert_pixel(read_output(first()), 16, 0, ((pixel){ 128, 128, 128, 255 }), 1);
	assert_pixel(read_output(first()), 40, 40, ((pixel){ 0, 0, 100, 255 }), 1);

	vitr_output_set_brightness(first(), 1);
	settle();
	assert_pixel(read_output(first()), 40, 40, BLUE, 0);
}
END_TEST

START_TEST(an_output_that_is_off_draws_nothing_but_can_be_read)
{
	vitr_output_set_power(first(), false);
	show_canvas(first(), 16);
	settle();
	assert_frames(first(), 0);
	assert_pixel(read_output(first()), 16, 0, WHITE, 0);
	vitr_output_set_power(first(), true);
	settle();
	assert_frames(first(), 1);
}
END_TEST

START_TEST(a_lost_context_is_replaced_and_the_picture_redrawn)
{
	show_canvas(first(), 16);
	settle();
	unsigned generation = renderer->gpu.generation;
	renderer->gpu.lost = true;
	assert_ok(vitr_renderer_dispatch(renderer, 0, &last_error));
	settle();
	ck_assert_uint_eq(renderer->gpu.generation, generation + 1);
	assert_frames(first(), 2);
	assert_pixel(read_output(first()), 16, 0, WHITE, 0);
}
END_TEST

typedef struct calls {
	vitr_canvas *canvas; /* changed by each, if set */
	int count, wanted;
	double seconds[8];
} calls;

static void note_call(void *user, vitr_output *output, double seconds)
{
	calls *seen = user;
	seen->seconds[seen->count++] = seconds;
	if (seen->canvas)
		describe(seen->canvas, (float)seen->count);
	if (seen->count < seen->wanted)
		vitr_output_request_frame(output);
}

START_TEST(frame_callbacks_come_once_a_refresh_at_most)
{
	calls seen = { _i ? show_canvas(first(), 0) : NULL, .wanted = 6 };
	vitr_output_on_frame(first(), note_call, &seen);
	vitr_output_request_frame(first());
	vitr_output_request_frame(first());
	settle();
	ck_assert_int_eq(seen.count, 6);
	ck_assert_double_eq(seen.seconds[0], 0);
	for (int i = 1; i < 6; i++)
		ck_assert_double_ge(seen.seconds[i] - seen.seconds[i - 1], 1 / 60.0 - 1e-6);
	assert_frames(first(), _i ? 6 : 0);
}
END_TEST

START_TEST(a_timed_request_sleeps_until_its_time)
{
	calls seen = { .wanted = 1 };
	vitr_output_on_frame(first(), note_call, &seen);
	vitr_output_request_frame_at(first(), INFINITY);
	vitr_output_request_frame_at(first(), 0.1);
	for (int turn = 0; turn < 2; turn++)
		assert_ok(vitr_renderer_dispatch(renderer, 2000, &last_error));
	ck_assert_int_eq(seen.count, 1);
	ck_assert_double_ge(seen.seconds[0], 0.1);
	ck_assert(!renderer->work.running);
}
END_TEST

static const struct {
	vitr_output_desc desc;
	const char *message;
} refusals[] = {
	{ { true, .width = 640 }, "output: 640x0 is not a size" },
	{ { true, .render_width = -1, .render_height = -1 }, "output: -1x-1 is not a size" },
	{ { true, .refresh_hz = NAN }, "output: nan Hz is not a refresh rate" },
	{ { true, .width = 8, .height = 16385 }, "8x16385 is past the limit of 16384x16384" },
	{ { true, .rotation_degrees = 45 }, "must be 0, 90, 180 or 270" },
	{ { true, .margins.left = -1 }, "margins: -1 is not from 0" },
	{ { true, .margins = { .top = 700, .bottom = 20 } }, "they leave nothing of 1280x720" },
};

START_TEST(bad_settings_are_refused_and_the_old_ones_stay)
{
	const vitr_output_desc *desc = &refusals[_i].desc;
	assert_refused(vitr_output_create(renderer, desc, &last_error), refusals[_i].message);
	assert_refused(vitr_output_configure(first(), desc, &last_error), refusals[_i].message);
	ck_assert_int_eq(last_error.code, VITR_ERROR_INPUT);
	ck_assert_int_eq(take_picture().width, SIDE);
}
END_TEST

START_TEST(closing_one_renderer_leaves_the_others)
{
	show_canvas(first(), 16);
	settle();
	const vitr_renderer_desc desc = { .output.headless = true };
	vitr_renderer *other = vitr_renderer_create(&desc, &last_error);
	assert_ok(other);
	assert_refused(vitr_output_show_scene(vitr_renderer_get_output(other), scene, &last_error),
		       "scene: is another renderer's");
	vitr_renderer_destroy(other);
	assert_pixel(read_output(first()), 16, 0, WHITE, 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("outputs");
	add_picture_test(only_a_change_wakes_the_loop_and_draws);
	add_picture_test(a_scene_is_drawn_when_it_changes_and_outlives_its_handle);
	add_picture_test(the_blocking_call_skips_an_unchanged_canvas_but_no_scene);
	add_picture_test(outputs_share_content_or_have_their_own);
	add_picture_loop(margins_are_at_the_edges_of_the_picture_as_it_is_seen, 4);
	add_picture_test(dimming_falls_once_on_each_pixel_and_lifts_again);
	add_picture_test(an_output_that_is_off_draws_nothing_but_can_be_read);
	add_picture_test(a_lost_context_is_replaced_and_the_picture_redrawn);
	add_picture_loop(frame_callbacks_come_once_a_refresh_at_most, 2);
	add_picture_test(a_timed_request_sleeps_until_its_time);
	add_picture_loop(bad_settings_are_refused_and_the_old_ones_stay, VITR_COUNT(refusals));
	add_picture_test(closing_one_renderer_leaves_the_others);
	return suite;
}
