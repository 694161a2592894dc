/* The benchmark's own drawing, against the reference picture and its budget of draws. */
int dashboard_main(int argc, char **argv);
#define main dashboard_main
#include "bench/dashboard.c" /* NOLINT(bugprone-suspicious-include): it must stay one file */

#include "support/picture.h"

enum { MOST_DRAWS = 4 };

static void open_dashboard(void)
{
	open_renderer((vitr_renderer_desc){ .output = { .width = WIDTH, .height = HEIGHT } });
	assert_ok(canvas = vitr_canvas_create(renderer, NULL, &last_error));
}

static size_t draw_step(long step, long rest)
{
	assert_ok(describe(step, rest, &last_error));
	assert_ok(vitr_renderer_draw_canvas(renderer, canvas, &last_error));
	return vitr_renderer_get_stats(renderer).draws;
}

START_TEST(no_frame_takes_more_than_four_draws)
{
	open_dashboard();
	ck_assert_uint_eq(draw_step(0, 0), 1);
	ck_assert_uint_eq(draw_step(0, 0), 0);
	for (long step = 1; step <= 24; step++) {
		size_t draws = draw_step(step, step <= 12 ? 0 : step); /* quiet, then busy */
		ck_assert_uint_gt(draws, 0);
		ck_assert_uint_le(draws, MOST_DRAWS);
	}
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
	ck_assert_double_gt(picture_psnr((picture){ WIDTH, HEIGHT, drawn }, wanted), 40);
	ck_assert_double_lt(picture_psnr((picture){ WIDTH, HEIGHT, drawn + 1 }, wanted), 33);
	vitr_canvas_destroy(canvas);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("dashboard");
	add_picture_test(no_frame_takes_more_than_four_draws);
	if (access(shared_path("bench/dashboard.png"), R_OK) == 0)
		add_picture_test(it_is_hard_to_tell_from_the_reference);
	else
		printf("skipped: the comparison, for want of %s\n",
		       shared_path("bench/dashboard.png"));
	return suite;
}
