/* Copying the picture while displays come, flip and fail. */
#include "faults/kiosk.h"

static int captures, calls;
static int width, mark, ground;

static int color_at(const vitr_captured *image, int x, int y)
{
	const uint8_t *rgba = image->rgba + 4 * (size_t)(y * image->width + x);
	return rgba[0] << 16 | rgba[1] << 8 | rgba[2];
}

/* As eager a viewer as there can be. */
static void on_captured(void *user, const vitr_captured *image, const vitr_error *fault)
{
	(void)user, (void)fault;
	if (image) {
		captures++;
		width = image->width;
		mark = color_at(image, 0, 0);
		ground = color_at(image, image->width - 1, image->height - 1);
	}
	assert_ok(vitr_output_capture(output, VITR_CAPTURE_ON_CHANGE, on_captured, NULL,
				      &last_error));
}

static void animate(void *user, vitr_output *shown_on, double seconds)
{
	(void)user, (void)seconds;
	set_ground(++calls);
	vitr_output_request_frame(shown_on);
}

static void watch_animation(void)
{
	start(machine_with(vc4_card()), (vitr_output_desc){ .moving_resolution = 1 });
	vitr_output_on_frame(output, animate, NULL);
	vitr_output_request_frame(output);
	on_captured(NULL, NULL, NULL);
	run_for(0.2);
}

START_TEST(a_display_that_comes_later_gets_the_picture_and_the_viewer_keeps_it)
{
	start((fake_machine){ 0 },
	      (vitr_output_desc){ .width = 48, .height = 32, .optional = true });
	on_captured(NULL, NULL, NULL);
	run_for(30);
	ck_assert_int_eq(captures, 1);
	ck_assert_int_eq(width, 48);
	fake_card card = vc4_card();
	fake_add_card(0, &card);
	run_for(1);
	assert_card(0, 0);
	ck_assert_int_eq(width, WIDTH);
	assert_color(mark, MARK);
	assert_color(ground, GROUND);
}
END_TEST

START_TEST(a_card_that_is_forbidden_does_not_stop_a_preview)
{
	fake_machine pi = machine_with(vc4_card());
	pi.cards[0].no_permission = true;
	start(pi, (vitr_output_desc){ .width = 48, .height = 32, .optional = true });
	on_captured(NULL, NULL, NULL);
	run_for(1);
	assert_contains(last_warning, "usermod -aG video");
	assert_color(mark, MARK);
}
END_TEST

START_TEST(every_refresh_has_its_frame_and_late_ones_slow_the_viewer)
{
	watch_animation();
	fake_card *card = &machine.cards[0];
	int frames = card->heads[0].frames;
	captures = 0;
	run_for(2);
	ck_assert_double_eq_tol(card->heads[0].frames - frames, 120, 1.5);
	ck_assert_uint_eq(vitr_output_get_info(output).frames_missed, 0);
	ck_assert(captures >= 30 && captures <= 50);
	ck_assert_int_ge(ground, calls - 5);

	captures = 0;
	for (int i = 0; i < 80; i++) {
		card->refreshes_late = 1;
		run_for(0.05);
	}
	ck_assert(captures >= 4 && captures <= 10);
}
END_TEST

START_TEST(it_goes_on_after_a_gpu_reset)
{
	watch_animation();
	fake_lose_contexts(_i ? LOSS_SEEN_BY_EGL : LOSS_SEEN_BY_GL);
	run_for(2);
	assert_color(mark, MARK);
	ck_assert_int_ge(ground, calls - 10);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = kiosk_suite("capturing", &tests);
	tcase_add_test(tests, a_display_that_comes_later_gets_the_picture_and_the_viewer_keeps_it);
	tcase_add_test(tests, a_card_that_is_forbidden_does_not_stop_a_preview);
	tcase_add_test(tests, every_refresh_has_its_frame_and_late_ones_slow_the_viewer);
	tcase_add_loop_test(tests, it_goes_on_after_a_gpu_reset, 0, 2);
	return suite;
}
