/* Settings, cables, and others who want the display. */
#include "faults/kiosk.h"

#define BACKLIGHT "/sys/class/backlight/panel/"

static fake_head *const head = &machine.cards[0].heads[0];

static void show(bool legacy, vitr_output_desc desc)
{
	fake_card card = vc4_card();
	card.legacy_only = legacy;
	start(machine_with(card), desc);
	run_for(1);
}

static void replug(double seconds_out)
{
	fake_plug(0, 0, false);
	run_for(seconds_out);
	fake_plug(0, 0, true);
	run_for(1);
}

START_TEST(the_picture_lies_within_the_margins)
{
	show(_i, (vitr_output_desc){ .margins = { 2, 4, 6, 8 } });
	assert_card_within(0, 0, 8, 2, WIDTH - 4, HEIGHT - 6);
}
END_TEST

START_TEST(margins_are_in_the_modes_pixels_when_the_plane_scales)
{
	show(false, (vitr_output_desc){ .render_width = WIDTH / 2,
					.render_height = HEIGHT / 2,
					.margins = { 2, 4, 6, 8 } });
	assert_card_within(0, 0, 8, 2, WIDTH - 4, HEIGHT - 6);
}
END_TEST

/* With no time out, both uevents are read when the cable is back in. */
START_TEST(each_replug_makes_a_full_modeset)
{
	show(_i & 1, (vitr_output_desc){ 0 });
	for (int i = 1; i <= 3; i++) {
		replug(_i & 2 ? 0 : 2);
		if (_i & 2)
			run_for(10);
		assert_card(0, 0);
		ck_assert_int_eq(head->modesets, 1 + i);
	}
}
END_TEST

START_TEST(the_last_blink_of_the_cable_is_not_forgotten)
{
	show(false, (vitr_output_desc){ 0 });
	for (int blinks = 0; blinks < _i; blinks++)
		replug(0);
	run_for(15);
	assert_card(0, 0);
}
END_TEST

START_TEST(a_television_that_signals_after_each_modeset_settles)
{
	show(false, (vitr_output_desc){ 0 });
	for (int answered = 0, seconds = 0; seconds < 120; seconds += 2) {
		if (answered < head->modesets)
			fake_signal_hotplug(0);
		answered = head->modesets;
		run_for(2);
	}
	ck_assert_int_eq(head->modesets, 4);
	ck_assert(!fake_timer_is_armed());
	assert_card(0, 0);
}
END_TEST

START_TEST(a_mirrored_display_returns_after_the_other_took_its_place)
{
	fake_card card = vc4_card();
	card.heads[1].connection = DRM_MODE_CONNECTED;
	card.splash = true;
	start(machine_with(card), (vitr_output_desc){ .mirror = true });
	run_for(1);
	replug(2);
	assert_card(0, 0);
	assert_card(0, 1);
}
END_TEST

START_TEST(another_display_gets_its_own_mode)
{
	show(_i, (vitr_output_desc){ 0 });
	head->modes[0] = (fake_mode){ 64, 128, 50, true };
	replug(2);
	assert_mode(0, 0, 64, 128, 50);
	assert_card(0, 0);
}
END_TEST

START_TEST(the_rgb_range_is_set_again_after_a_replug)
{
	show(_i, (vitr_output_desc){ .rgb_range = VITR_RGB_RANGE_LIMITED });
	ck_assert_uint_eq(fake_property(0, 0, "Broadcast RGB"), 2);
	fake_reset_rgb_range(0, 0);
	replug(2);
	ck_assert_uint_eq(fake_property(0, 0, "Broadcast RGB"), 2);
	assert_card(0, 0);
}
END_TEST

START_TEST(a_panel_is_dimmed_by_its_backlight)
{
	fake_card card = { "drm-rp1-dsi", .heads = { connected(DRM_MODE_CONNECTOR_DSI) } };
	start(machine_with(card), (vitr_output_desc){ 0 });
	fake_write_file(BACKLIGHT "max_brightness", "200\n");
	fake_write_file(BACKLIGHT "brightness", "180\n");
	vitr_output_set_brightness(output, 0.25);
	run_for(1);
	ck_assert_int_eq(fake_read_number(BACKLIGHT "brightness"), 50);
	assert_card(0, 0);
	close_renderer();
	ck_assert_int_eq(fake_read_number(BACKLIGHT "brightness"), 180);
}
END_TEST

START_TEST(with_no_backlight_of_its_own_the_picture_is_darkened)
{
	fake_card card = vc4_card();
	card.has_gamma = _i;
	start(machine_with(card), (vitr_output_desc){ 0 });
	fake_write_file(BACKLIGHT "max_brightness", "200\n");
	fake_write_file(BACKLIGHT "brightness", "180\n");
	run_for(1);
	vitr_output_set_brightness(output, 0.5);
	run_for(1);
	replug(2);
	int seen = fake_pixel(0, 0, WIDTH - 1, 0);
	for (int shift = 0; shift < 24; shift += 8)
		ck_assert_int_le(abs((seen >> shift & 255) - (GROUND >> shift & 255) / 2), 1);
	ck_assert_int_eq(fake_read_number(BACKLIGHT "brightness"), 180);
	vitr_output_set_brightness(output, 1);
	run_for(1);
	assert_card(0, 0);
}
END_TEST

START_TEST(a_display_that_is_off_stays_off_and_wakes_to_the_latest_picture)
{
	show(_i, (vitr_output_desc){ 0 });
	vitr_output_set_power(output, false);
	run_for(1);
	ck_assert_uint_eq(fake_property(0, 0, "DPMS"), DRM_MODE_DPMS_OFF);
	int frames = head->frames;
	set_ground(0x00ff00);
	replug(2);
	assert_color(fake_pixel(0, 0, 0, 0), DARK);
	ck_assert_int_eq(head->frames, frames);
	ck_assert(!fake_timer_is_armed());
	vitr_output_set_power(output, true);
	run_for(1);
	assert_color(fake_pixel(0, 0, WIDTH - 1, 0), 0x00ff00);
}
END_TEST

START_TEST(a_desktop_that_holds_the_display_is_mentioned_once)
{
	fake_machine pi = machine_with(vc4_card());
	pi.cards[0].held_by_desktop = pi.cards[0].splash = true;
	start(pi, (vitr_output_desc){ .wait = true });
	run_for(60);
	ck_assert_int_eq(warnings, 1);
	assert_contains(last_warning, "another program holds the display");
	assert_color(fake_pixel(0, 0, 0, 0), SPLASH_COLOR);
	machine.cards[0].held_by_desktop = false;
	run_for(5);
	assert_card(0, 0);
}
END_TEST

START_TEST(a_display_that_comes_late_is_waited_for)
{
	fake_card card = vc4_card();
	card.heads[0].connection = DRM_MODE_DISCONNECTED;
	start(machine_with(card), (vitr_output_desc){ .wait = true });
	run_for(60);
	ck_assert_int_eq(warnings, 1);
	assert_contains(last_warning, "video=HDMI-A-1:");
	fake_plug(0, 1, true);
	run_for(1);
	assert_card(0, 1);
}
END_TEST

START_TEST(another_console_gets_the_display_and_gives_it_back)
{
	fake_card card = vc4_card();
	card.splash = true;
	card.legacy_only = _i;
	start(machine_with(card), (vitr_output_desc){ 0 });
	run_for(1);
	fake_switch_console(2);
	run_for(10);
	assert_color(fake_pixel(0, 0, 0, 0), SPLASH_COLOR);
	fake_switch_console(1);
	run_for(1);
	assert_card(0, 0);
}
END_TEST

START_TEST(a_television_that_signals_without_end_is_not_blanked_for_ever)
{
	show(false, (vitr_output_desc){ 0 });
	for (int i = 0; i < 40; i++) {
		fake_signal_hotplug(0);
		run_for(3);
	}
	ck_assert_int_eq(head->modesets, 3);
	assert_card(0, 0);
}
END_TEST

START_TEST(udevs_coldplug_does_not_blank_the_screen)
{
	show(false, (vitr_output_desc){ 0 });
	fake_signal_coldplug(0);
	run_for(15);
	ck_assert_int_eq(head->blanks, 0);
	assert_card(0, 0);
}
END_TEST

START_TEST(the_picture_returns_from_the_display_that_stood_in)
{
	fake_machine pi = machine_with(vc4_card());
	int card = _i, other = !_i;
	if (card)
		pi.cards[1] = (fake_card){ "drm-rp1-dsi",
					   .heads = { connected(DRM_MODE_CONNECTOR_DSI) } };
	else
		pi.cards[0].heads[1].connection = DRM_MODE_CONNECTED;
	start(pi, (vitr_output_desc){ 0 });
	run_for(1);
	fake_plug(0, 0, false);
	run_for(2);
	assert_card(card, other);
	fake_plug(0, 0, true);
	run_for(2);
	assert_card(0, 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = kiosk_suite("controls", &tests);
	tcase_add_loop_test(tests, the_picture_lies_within_the_margins, 0, 2);
	tcase_add_test(tests, margins_are_in_the_modes_pixels_when_the_plane_scales);
	tcase_add_loop_test(tests, each_replug_makes_a_full_modeset, 0, 4);
	tcase_add_loop_test(tests, the_last_blink_of_the_cable_is_not_forgotten, 2, 5);
	tcase_add_test(tests, a_television_that_signals_after_each_modeset_settles);
	tcase_add_test(tests, a_mirrored_display_returns_after_the_other_took_its_place);
	tcase_add_loop_test(tests, another_display_gets_its_own_mode, 0, 2);
	tcase_add_loop_test(tests, the_rgb_range_is_set_again_after_a_replug, 0, 2);
	tcase_add_test(tests, a_panel_is_dimmed_by_its_backlight);
	tcase_add_loop_test(tests, with_no_backlight_of_its_own_the_picture_is_darkened, 0, 2);
	tcase_add_loop_test(tests, a_display_that_is_off_stays_off_and_wakes_to_the_latest_picture,
			    0, 2);
	tcase_add_test(tests, a_desktop_that_holds_the_display_is_mentioned_once);
	tcase_add_test(tests, a_display_that_comes_late_is_waited_for);
	tcase_add_loop_test(tests, another_console_gets_the_display_and_gives_it_back, 0, 2);
	tcase_add_test(tests, a_television_that_signals_without_end_is_not_blanked_for_ever);
	tcase_add_test(tests, udevs_coldplug_does_not_blank_the_screen);
	tcase_add_loop_test(tests, the_picture_returns_from_the_display_that_stood_in, 0, 2);
	return suite;
}
