/* The frames of GIF and WebP, and when each shows. */
#include <gif_lib.h>
#include <math.h>

#include "samples.h"

static const vitr_size strip = { 8, 2 };
static vitr_picture_file file;

static void open_file(vitr_bytes bytes)
{
	vitr_picture_desc desc = desc_of(bytes);
	vitr_picture_file_close(&file);
	assert_ok(vitr_picture_file_open(&file, &desc, &last_error));
	free(bytes.data);
}

/* Each frame is spelt as its first row. They are visited forwards, again, and backwards. */
static void assert_frames(const char *const rows[4])
{
	static const int order[] = { 0, 1, 2, 3, 3, 1, 3, 0, 2 };
	vitr_player *player = NULL;
	ck_assert_int_eq(file.info.frames, 4);
	for (size_t i = 0; i < VITR_COUNT(order); i++) {
		vitr_image image = decode_frame(&file, strip, order[i], &player);
		for (int x = 0; x < strip.width; x++)
			assert_pixel(
				as_picture(image), x, 0,
				sample_colors[strcspn(".rgb", (char[]){ rows[order[i]][x], 0 })],
				0);
		free(image.pixels);
	}
	vitr_player_release(&player);
}

START_TEST(gif_frames_are_disposed_of_as_they_ask)
{
	const sample_frame frames[] = { { 0, 0, 6, 2, 1, 0, DISPOSE_DO_NOT },
					{ 2, 0, 6, 2, 2, 0, DISPOSE_PREVIOUS },
					{ 0, 0, 2, 2, 3, 0, DISPOSE_BACKGROUND },
					{ 0, 0, 8, 2, 0, 0, DISPOSE_DO_NOT } };
	open_file(encode_gif(strip, frames, 4, 0));
	assert_frames((const char *[]){ "rrrrrr..", "rrgggggg", "bbrrrr..", "..rrrr.." });
}
END_TEST

START_TEST(gif_frames_past_the_screen_widen_it_or_are_clipped)
{
	const sample_frame frames[] = { { 2, 0, 6, 2, 1, 0, DISPOSE_DO_NOT },
					{ 6, 0, 50, 50, 2, 0, DISPOSE_PREVIOUS },
					{ 60, 60, 2, 2, 3, 0, DISPOSE_BACKGROUND },
					{ 7, 0, 9, 9, 3, 0, DISPOSE_BACKGROUND } };
	open_file(encode_gif((vitr_size){ 1, 1 }, frames, 4, 0));
	assert_frames((const char *[]){ "..rrrrrr", "..rrrrgg", "..rrrrrr", "..rrrrrb" });
}
END_TEST

START_TEST(webp_frames_are_blended_and_disposed_of)
{
	const sample_frame frames[] = { { 0, 0, 6, 2, 1, 40, DISPOSE_DO_NOT },
					{ 4, 0, 4, 2, 2, 0, DISPOSE_BACKGROUND },
					{ 0, 0, 2, 2, 3, 25, DISPOSE_DO_NOT },
					{ 0, 0, 8, 2, 0, 1000, DISPOSE_DO_NOT } };
	open_file(encode_animated_webp(strip, frames, 4, 3));
	assert_frames((const char *[]){ "rrrrrr..", "rrrrgggg", "bbrr....", "bbrr...." });
	ck_assert_double_eq(file.info.duration, 1.165);
	ck_assert_int_eq(file.info.passes, 3);
}
END_TEST

static void open_timed_gif(int repeats)
{
	const sample_frame frames[] = { { 0, 0, 8, 2, 1, 20, 0 },
					{ 0, 0, 8, 2, 2, 10, 0 },
					{ 0, 0, 8, 2, 3, 380, 0 } };
	open_file(encode_gif(strip, frames, 3, repeats));
}

static void assert_moment(double seconds, int frame, double next_seconds)
{
	vitr_moment moment = vitr_timeline_at(&file.timeline, seconds);
	ck_assert_int_eq(moment.frame, frame);
	ck_assert(moment.next_seconds == next_seconds ||
		  fabs(moment.next_seconds - next_seconds) < 1e-9);
}

START_TEST(delays_and_repeats_are_a_browsers)
{
	open_timed_gif(-1);
	ck_assert_double_eq(file.info.duration, 0.5);
	assert_moment(-1, 0, 0.02);
	assert_moment(NAN, 0, 0.02);
	assert_moment(0.02, 1, 0.12);
	assert_moment(0.12, 2, INFINITY);
	open_timed_gif(1);
	ck_assert_int_eq(file.info.passes, 2);
	assert_moment(0.12, 2, 0.5);
	assert_moment(0.5, 0, 0.52);
	assert_moment(9, 2, INFINITY);
}
END_TEST

START_TEST(each_frame_is_due_in_turn_after_a_year)
{
	open_timed_gif(0);
	double seconds = 365 * 86400;
	for (int i = 0; i < 3000; i++) {
		vitr_moment moment = vitr_timeline_at(&file.timeline, seconds);
		ck_assert(moment.frame == i % 3 && moment.next_seconds > seconds);
		seconds = moment.next_seconds;
	}
	ck_assert_double_eq_tol(seconds, 365 * 86400 + 500, 1e-6);
}
END_TEST

START_TEST(a_gif_may_lack_its_last_byte)
{
	vitr_bytes bytes = sample_file(6);
	bytes.size--;
	open_file(bytes);
	ck_assert_int_eq(file.info.frames, 3);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("animation", &tests);
	tcase_add_test(tests, gif_frames_are_disposed_of_as_they_ask);
	tcase_add_test(tests, gif_frames_past_the_screen_widen_it_or_are_clipped);
	tcase_add_test(tests, webp_frames_are_blended_and_disposed_of);
	tcase_add_test(tests, delays_and_repeats_are_a_browsers);
	tcase_add_test(tests, each_frame_is_due_in_turn_after_a_year);
	tcase_add_test(tests, a_gif_may_lack_its_last_byte);
	return suite;
}
