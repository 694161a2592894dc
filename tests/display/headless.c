#include <GLES2/gl2.h>
#include <math.h>

#include "base/memory.h"
#include "display/display.h"
#include "support/suite.h"

static vitr_display *open_headless(int width, int height, int samples, vitr_surface_info *info)
{
	vitr_error error;
	vitr_display *display = vitr_display_open(
		&(vitr_output_desc){ .headless = true, .width = width, .height = height }, &error);
	ck_assert_msg(display, "%s", error.message);
	ck_assert_ptr_nonnull(glGetString(GL_RENDERER));
	ck_assert_msg(vitr_display_create_surface(display, samples, info, &error), "%s",
		      error.message);
	return display;
}

static GLint get_integer(GLenum name)
{
	GLint value;
	glGetIntegerv(name, &value);
	return value;
}

static void fill(vitr_display *display, float red)
{
	glClearColor(red / 255, 0, 0, 0.2F);
	glClear(GL_COLOR_BUFFER_BIT);
	ck_assert(vitr_display_present(display, NULL));
}

static void assert_filled(vitr_display *display, int x, int y, uint8_t red)
{
	uint8_t pixel[4] = { 0 };
	vitr_display_make_current(display);
	ck_assert(vitr_display_wait(display, NULL));
	glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
	ck_assert_mem_eq(pixel, ((uint8_t[]){ red, 0, 0, 51 }), 4);
}

START_TEST(the_surface_has_what_was_asked_for)
{
	vitr_surface_info info;
	int samples = _i ? 4 : 1;
	vitr_display *display = open_headless(0, 0, samples, &info);
	ck_assert_int_eq(info.width, 1280);
	ck_assert_int_eq(info.height, 720);
	ck_assert_int_eq(info.samples, samples);
	ck_assert_int_eq(VITR_MAX(get_integer(GL_SAMPLES), 1), samples);
	ck_assert_int_eq(get_integer(GL_DEPTH_BITS), 24);
	fill(display, 200);
	assert_filled(display, 1279, 719, 200);
	vitr_display_close(display);
}
END_TEST

START_TEST(closing_one_display_leaves_the_others)
{
	vitr_surface_info info;
	vitr_display *displays[3];
	for (int i = 0; i < 3; i++) {
		displays[i] = open_headless(8 + i, 8, 1, &info);
		fill(displays[i], (float)(10 + i));
	}
	vitr_display_close(displays[2]); /* the current one */
	assert_filled(displays[0], 7, 7, 10);
	assert_filled(displays[1], 8, 7, 11);
	vitr_display_close(displays[0]);
	fill(displays[1], 99);
	assert_filled(displays[1], 8, 7, 99);
	vitr_display_close(displays[1]);
}
END_TEST

START_TEST(time_counts_frames)
{
	vitr_surface_info info;
	vitr_display *display = open_headless(8, 8, 1, &info);
	ck_assert_double_eq(vitr_display_next_frame_time(display), 0);
	for (int i = 0; i < 30; i++)
		fill(display, 0);
	ck_assert_double_eq(vitr_display_next_frame_time(display), 0.5);
	vitr_display_close(display);
}
END_TEST

static const struct {
	vitr_output_desc desc;
	const char *message;
} refusals[] = {
	{ { true, .width = 640 }, "output: 640x0 is not a size" },
	{ { true, .width = -1, .height = -1 }, "output: -1x-1 is not a size" },
	{ { true, .refresh_hz = NAN }, "output: nan Hz is not a refresh rate" },
	{ { true, .width = 8, .height = 16385 },
	  "output: 8x16385 is past the limit of 16384x16384" },
};

START_TEST(a_bad_output_is_refused)
{
	vitr_error error;
	ck_assert_ptr_null(vitr_display_open(&refusals[_i].desc, &error));
	ck_assert_int_eq(error.code, VITR_ERROR_INPUT);
	ck_assert_str_eq(error.message, refusals[_i].message);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("headless", &tests);
	tcase_add_loop_test(tests, the_surface_has_what_was_asked_for, 0, 2);
	tcase_add_test(tests, closing_one_display_leaves_the_others);
	tcase_add_test(tests, time_counts_frames);
	tcase_add_loop_test(tests, a_bad_output_is_refused, 0, VITR_COUNT(refusals));
	return suite;
}
