#include "rig.h"

#define BOILER \
	"data: { boiler: { file: boiler.json } }\n" \
	"variables: { taps: 0 }\n" \
	"pages: [{ widgets: [{ type: button, on_tap: { set: { taps: '{{ taps + 1 }}' } } }] }]\n" \
	"alerts:\n" \
	"  - { if: '{{ boiler.temp > 80 }}', title: Warm, level: warning, for: 10s }\n" \
	"  - { if: '{{ boiler.temp > 100 }}', title: 'Hot: {{ boiler.temp }}' }\n"

/* Each banner pushes the page down by its own height. */
static int banners(void)
{
	return (int)(widget(0)->rect.y / (48 * kiosk->edition->host.scale));
}

START_TEST(the_gravest_takes_over_once_it_has_held_long_enough)
{
	open_screen(BOILER);
	feed("boiler", "{\"temp\": 85}");
	pass(9);
	feed("boiler", "{\"temp\": 70}");
	feed("boiler", "{\"temp\": 85}");
	pass(9.9);
	ck_assert_pstr_eq(status().alert, NULL);
	pass(0.2);
	ck_assert_pstr_eq(status().alert, "Warm");
	feed("boiler", "{\"temp\": 104}");
	ck_assert_pstr_eq(status().alert, "Hot: 104");
	tap_on((vitr_rect){ 50, 100, 10, 10 });
	assert_value("{{ taps }}", "0");
	feed("boiler", "{\"temp\": 20}");
	ck_assert_pstr_eq(status().alert, NULL);
	ck_assert_int_eq(banners(), 0);
}
END_TEST

START_TEST(a_dismissed_one_stays_as_a_banner_and_returns_the_next_time)
{
	open_screen(BOILER);
	feed("boiler", "{\"temp\": 104}");
	tap_on(kiosk->dismiss_button);
	ck_assert_pstr_eq(status().alert, NULL);
	ck_assert_int_eq(banners(), 1);
	assert_value("{{ taps }}", "0");
	ck_assert(vitr_kiosk_reload(kiosk));
	feed("boiler", "{\"temp\": 105}");
	ck_assert_pstr_eq(status().alert, NULL);
	feed("boiler", "{\"temp\": 20}");
	feed("boiler", "{\"temp\": 106}");
	ck_assert_pstr_eq(status().alert, "Hot: 106");
}
END_TEST

START_TEST(one_that_cannot_be_decided_says_so_and_is_not_ended_by_a_dead_sensor)
{
	open_screen(BOILER);
	ck_assert_pstr_eq(status().alert, NULL);
	ck_assert_int_eq(banners(), 1);
	feed("boiler", "{\"temp\": 20}");
	ck_assert_int_eq(banners(), 0);
	feed("boiler", "{\"temp\": 104}");
	feed("boiler", "{\"temp\": \"unavailable\"}");
	ck_assert_pstr_eq(status().alert, "Hot: " VITR_MISSING_TEXT);
	press_key("space");
	ck_assert_int_eq(banners(), 2);
}
END_TEST

START_TEST(a_stale_all_clear_is_undecided)
{
	put_file("boiler.json", "{\"temp\": 20, \"at\": \"2001-01-01T00:00:00Z\"}");
	open_screen("data: { boiler: { file: boiler.json, timestamp: at, stale_after: 1min } }\n"
		    "pages: [{ widgets: [{ type: text, text: a }] }]\n"
		    "alerts: [{ if: '{{ boiler.temp > 80 }}', title: Warm }]\n");
	await(strcmp(evaluate("{{ boiler.temp }}", NULL), "20") == 0);
	ck_assert_int_eq(banners(), 1);
}
END_TEST

START_TEST(a_finger_that_was_down_before_it_came_does_not_dismiss_it)
{
	open_screen(BOILER);
	feed("boiler", "{\"temp\": 104}");
	vitr_event at = { VITR_EVENT_DOWN, .x = vitr_middle_x(kiosk->dismiss_button),
			  .y = vitr_middle_y(kiosk->dismiss_button) };
	feed("boiler", "{\"temp\": 20}");
	send_event(at);
	feed("boiler", "{\"temp\": 104}");
	at.type = VITR_EVENT_UP;
	send_event(at);
	at.type = VITR_EVENT_TAP;
	send_event(at);
	ck_assert_pstr_eq(status().alert, "Hot: 104");
	assert_value("{{ taps }}", "0");
}
END_TEST

Suite *test_suite(void)
{
	const TTest *const tests[] = {
		the_gravest_takes_over_once_it_has_held_long_enough,
		a_dismissed_one_stays_as_a_banner_and_returns_the_next_time,
		one_that_cannot_be_decided_says_so_and_is_not_ended_by_a_dead_sensor,
		a_stale_all_clear_is_undecided,
		a_finger_that_was_down_before_it_came_does_not_dismiss_it,
	};
	return rig_suite("alerts", tests, VITR_COUNT(tests));
}
