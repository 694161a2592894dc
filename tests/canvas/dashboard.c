/* The benchmark's own drawing, against the reference picture and its budgets. */
int dashboard_main(int argc, char **argv);
#define main dashboard_main
#include "bench/dashboard.c" /* NOLINT(bugprone-suspicious-include): it must stay one file */

#include <poll.h>

#include "support/picture.h"

enum { MOST_DRAWS = 4, MOST_BUSY_BYTES = 75000, MOST_QUIET_BYTES = 4000 };

static void open_dashboard(void)
{
	open_renderer((vitr_renderer_desc){ .output = { .width = WIDTH, .height = HEIGHT } });
	assert_ok(canvas = vitr_canvas_create(renderer, NULL, &last_error));
}

static vitr_frame_stats draw_step(long step, long rest)
{
	assert_ok(describe(step, rest, &last_error));
	assert_ok(vitr_renderer_draw_canvas(renderer, canvas, &last_error));
	return vitr_renderer_get_stats(renderer);
}

/* The steps are drawn twice, so that every glyph is in the atlas when bytes are counted. */
START_TEST(quiet_and_busy_frames_keep_to_their_draws_and_bytes)
{
	enum { STEPS = 12 };
	static pixel repainted[WIDTH * HEIGHT], whole[WIDTH * HEIGHT];
	bool busy = _i;
	open_dashboard();
	ck_assert_uint_eq(draw_step(0, 0).draws, 1);
	ck_assert_uint_eq(draw_step(0, 0).draws, 0);
	for (long i = 1; i < 2L * STEPS; i++) {
		vitr_frame_stats stats = draw_step(i % STEPS, busy ? i % STEPS : 0);
		ck_assert_uint_gt(stats.draws, 0);
		ck_assert_uint_le(stats.draws, MOST_DRAWS);
		if (i > STEPS)
			ck_assert_uint_le(stats.uploaded_bytes,
					  busy ? MOST_BUSY_BYTES : MOST_QUIET_BYTES);
	}
	assert_ok(vitr_renderer_read_pixels(renderer, (uint8_t *)repainted, &last_error));
	vitr_canvas_repaint(canvas);
	assert_ok(vitr_renderer_draw_canvas(renderer, canvas, &last_error) &&
		  vitr_renderer_read_pixels(renderer, (uint8_t *)whole, &last_error));
	ck_assert_int_eq(picture_distance((picture){ WIDTH, HEIGHT, repainted },
					  (picture){ WIDTH, HEIGHT, whole }),
			 0);
	vitr_canvas_destroy(canvas);
}
END_TEST

START_TEST(an_idle_one_wakes_nobody)
{
	open_dashboard();
	vitr_output *output = vitr_renderer_get_output(renderer);
	assert_ok(describe(0, 0, &last_error));
	assert_ok(vitr_output_show_canvas(output, canvas, &last_error));
	while (vitr_output_get_info(output).frames_shown == 0)
		assert_ok(vitr_renderer_dispatch(renderer, -1, &last_error));
	assert_ok(describe(0, 0, &last_error));
	assert_ok(vitr_renderer_dispatch(renderer, 0, &last_error));
	struct pollfd events = { vitr_renderer_get_fd(renderer), .events = POLLIN };
	ck_assert_int_eq(poll(&events, 1, 200), 0);
	assert_ok(describe(1, 0, &last_error));
	ck_assert_int_eq(poll(&events, 1, 1000), 1);
	vitr_canvas_destroy(canvas);
}
END_TEST

START_TEST(it_is_hard_to_tell_from_the_reference)
{
	/* With one to spare, for a picture that starts one pixel on. */
	static pixel drawn[WIDTH * HEIGHT + 1], reference[WIDTH * HEIGHT];
	png_image file = { .version = PNG_IMAGE_VERSION };
	ck_assert(png_image_begin_read_from_file(&file, shared_path("bench/dashboard.png")));
	ck_assert(file.width == WIDTH && file.height == HEIGHT);
	file.format = PNG_FORMAT_RGBA;
	ck_assert(png_image_finish_read(&file, NULL, reference, 0, NULL));

	open_dashboard();
	draw_step(0, 0);
	assert_ok(vitr_renderer_read_pixels(renderer, (uint8_t *)drawn, &last_error));
	picture wanted = { WIDTH, HEIGHT, reference };
	ck_assert_double_gt(picture_psnr((picture){ WIDTH, HEIGHT, drawn }, wanted), 43.5);
	ck_assert_double_lt(picture_psnr((picture){ WIDTH, HEIGHT, drawn + 1 }, wanted), 33);
	vitr_canvas_destroy(canvas);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("dashboard");
	add_picture_loop(quiet_and_busy_frames_keep_to_their_draws_and_bytes, 2);
	add_picture_test(an_idle_one_wakes_nobody);
	if (access(shared_path("bench/dashboard.png"), R_OK) == 0)
		add_picture_test(it_is_hard_to_tell_from_the_reference);
	else
		printf("skipped: the comparison, for want of %s\n",
		       shared_path("bench/dashboard.png"));
	return suite;
}
