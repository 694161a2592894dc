/* An idle kiosk: resetting, dimming and sleeping. */
#include <poll.h>

#include "rig.h"

#define COUNTER \
	"variables: { n: 0 }\n" \
	"pages:\n" \
	"  - { title: A, widgets: [{ type: button, on_tap: { set: { n: '{{ n + 1 }}' } } }] }\n" \
	"  - { title: B }\n"
#define SENSOR "data: { room: { file: none.json } }\n"

static vitr_output_info display(void)
{
	return vitr_output_get_info(kiosk->output);
}

START_TEST(it_forgets_the_visitor_and_goes_home)
{
	open_screen("reset_after: 1min\n" COUNTER);
	tap_widget(0);
	pass(50);
	press_key("Right");
	pass(59.9);
	assert_page("B");
	assert_value("{{ n }}", "1");
	pass(1);
	assert_page("A");
	assert_value("{{ n }}", "0");
	ck_assert_int_eq(pass(86400), 0);
}
END_TEST

START_TEST(it_dims_and_sleeps_and_the_waking_touch_presses_nothing)
{
	open_screen_as(
		VITR_KIOSK_LIVE,
		"display: { brightness: 80, dim_to: 25, dim_after: 1min, sleep_after: 5min }\n" COUNTER);
	pass(59);
	ck_assert_double_eq_tol(display().brightness, 0.8, 1e-9);
	pass(2);
	ck_assert_double_eq_tol(display().brightness, 0.2, 1e-9);
	tap_widget(0);
	ck_assert_double_eq_tol(display().brightness, 0.8, 1e-9);
	pass(299);
	ck_assert(display().powered);
	pass(2);
	ck_assert(!display().powered);
	ck_assert_int_eq(pass(86400), 0);
	tap_widget(0);
	ck_assert(display().powered);
	assert_value("{{ n }}", "0");
	tap_widget(0);
	assert_value("{{ n }}", "1");
	pass(301);
	drag_from(widget(0)->rect, -300, 0);
	lift(-2000);
	pass(301);
	press_key("Right");
	assert_page("A");
}
END_TEST

START_TEST(a_panel_that_moves_before_it_presses_only_wakes_it)
{
	open_screen("display: { sleep_after: 1min }\n" COUNTER);
	pass(61);
	send_event((vitr_event){ VITR_EVENT_MOVE, .x = WIDTH / 2.0, .y = HEIGHT / 2.0 });
	ck_assert(status().awake);
	tap_widget(0);
	assert_value("{{ n }}", "0");
	pass(1);
	tap_widget(0);
	assert_value("{{ n }}", "1");
}
END_TEST

START_TEST(it_sleeps_by_the_local_clock_through_a_short_night_and_steps)
{
	set_wall("2025-03-29T20:00:00Z");
	open_screen("time_zone: Europe/Berlin\ndisplay: { sleep_during: 22:00-06:00 }\n" COUNTER);
	pass(3599);
	ck_assert(status().awake);
	pass(2);
	ck_assert(!status().awake);
	tap_widget(0);
	pass(29);
	ck_assert(status().awake);
	ck_assert_int_le(pass(7 * 3600 - 31), 3);
	ck_assert(!status().awake);
	pass(2);
	ck_assert(status().awake);
	pass(60);
	set_wall("2025-10-26T04:30:00Z");
	ck_assert(!status().awake);
	set_wall("2025-10-26T04:59:00Z");
	pass(61);
	ck_assert(status().awake);
}
END_TEST

START_TEST(data_and_alerts_wake_it)
{
	open_screen(SENSOR "display: { sleep_after: 1min, wake_if: '{{ room.motion }}' }\n"
			   "alerts: [{ if: '{{ room.smoke }}', title: Smoke }]\n" COUNTER);
	const char *const causes[] = { "{\"motion\": true}", "{\"smoke\": true}" };
	for (size_t i = 0; i < VITR_COUNT(causes); i++) {
		pass(2);
		pass(60);
		ck_assert(!status().awake);
		feed("room", causes[i]);
		pass(600);
		feed("room", "{\"motion\": false, \"smoke\": false}");
		pass(59);
		ck_assert(status().awake);
	}
}
END_TEST

START_TEST(an_order_holds_until_a_touch_or_an_alert)
{
	open_screen(SENSOR "alerts: [{ if: '{{ room.smoke }}', title: Smoke }]\n" COUNTER);
	vitr_kiosk_set_power(kiosk, false);
	feed("room", "{\"smoke\": false}");
	ck_assert(!status().awake);
	tap_widget(0);
	ck_assert(status().awake);
	assert_value("{{ n }}", "0");
	vitr_kiosk_set_power(kiosk, false);
	feed("room", "{\"smoke\": true}");
	ck_assert(status().awake);
}
END_TEST

START_TEST(a_still_screen_leaves_the_loop_with_nothing_to_do)
{
	open_screen_as(VITR_KIOSK_LIVE, COUNTER);
	vitr_kiosk_play(kiosk);
	await(display().frames_shown > 0);
	struct pollfd loop = { vitr_renderer_get_fd(gpu), POLLIN, 0 };
	await(poll(&loop, 1, 1100) == 0);
	ck_assert_uint_eq(display().frames_shown, 1);
	ck_assert_str_eq(warnings, "");
}
END_TEST

Suite *test_suite(void)
{
	const TTest *const tests[] = {
		it_forgets_the_visitor_and_goes_home,
		it_dims_and_sleeps_and_the_waking_touch_presses_nothing,
		a_panel_that_moves_before_it_presses_only_wakes_it,
		it_sleeps_by_the_local_clock_through_a_short_night_and_steps,
		data_and_alerts_wake_it,
		an_order_holds_until_a_touch_or_an_alert,
		a_still_screen_leaves_the_loop_with_nothing_to_do,
	};
	return rig_suite("rest", tests, VITR_COUNT(tests));
}
