/* Which page is shown, and what is on it. */
#include <netdb.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "rig.h"
#include "screen/widgets/chart.h"

#define THREE_PAGES \
	"pages:\n" \
	"  - { title: A, widgets: [{ type: text, text: a, on_tap: Secret }] }\n" \
	"  - { title: Secret, hidden: true, duration: 1min }\n" \
	"  - { title: B, duration: 5s, key: F2 }\n" \
	"  - { title: C }\n"

static const vitr_rect WHOLE = { 0, 0, WIDTH, HEIGHT };

START_TEST(the_timer_turns_pages_and_does_not_drift)
{
	open_screen("turn_every: 10s\ntransition: none\n" THREE_PAGES);
	ck_assert_int_eq(pass(9.99), 0);
	assert_page("A");
	pass(0.02);
	assert_page("B");
	pass(5);
	assert_page("C");
	ck_assert_int_eq(pass(100 * 25 + 9.98), 300);
	assert_page("C");
	pass(0.02);
	assert_page("A");
}
END_TEST

START_TEST(a_touch_holds_the_timer_back)
{
	open_screen("turn_every: 10s\n" THREE_PAGES);
	pass(9);
	press_key("x");
	pass(29.9);
	assert_page("A");
	pass(0.2);
	assert_page("B");
}
END_TEST

/* Milliseconds in 32 bits, signed or not, would wrap in the middle of these turns. */
START_TEST(pages_move_evenly_across_wraps_and_steps_of_the_clock)
{
	open_screen(THREE_PAGES);
	const double starts[] = { 1, 0x1p31 / 1000 - 0.2, 0x1p32 / 1000 - 0.2 };
	float offsets[20];
	for (size_t run = 0; run < VITR_COUNT(starts); run++) {
		pass(starts[run] - now);
		press_key("Right");
		for (int i = 0; i < 20; i++) {
			ck_assert_int_eq(pass(1.0 / 60 + 1e-7), 1);
			if (run > 0 && i == 5)
				set_wall(run == 1 ? "1971-01-01T00:00:00" : "2037-01-01T00:00:00");
			if (run == 0)
				offsets[i] = kiosk->pager.offset;
			ck_assert_float_eq_tol(kiosk->pager.offset, offsets[i], 1e-4F);
			ck_assert_float_lt(offsets[i], i ? offsets[i - 1] : 1);
		}
	}
}
END_TEST

static atomic_bool resolving;

/* In place of the C library's, for the libraries too: a resolver that never answers. */
__attribute__((visibility("default"))) int getaddrinfo(const char *name, const char *service,
						       const struct addrinfo *req,
						       struct addrinfo **pai)
{
	(void)name, (void)service, (void)req, (void)pai;
	ck_assert_int_ne(gettid(), getpid());
	for (resolving = true;;)
		pause();
}

START_TEST(pages_turn_on_time_while_the_network_stalls)
{
	int port, server = listen_on_loopback(&port);
	char yaml[512];
	snprintf(
		yaml, sizeof(yaml),
		"turn_every: 2s\ntransition: none\npages:\n  - title: B\n"
		"  - { title: A, widgets: [{ type: image, url: 'http://localhost:%d/' }] }\ndata:\n"
		"  web: { http: 'http://127.0.0.1:%d/', timeout: 60s }\n"
		"  bus: { mqtt: { url: 'mqtt://127.0.0.1:%d', topic: t } }\n",
		port, port, port);
	open_screen_as(VITR_KIOSK_LIVE, yaml);
	await(resolving);
	/* Nothing ever answers, so a frame or a dispatch that waited would never end. */
	for (int turn = 0; turn < 20; turn++) {
		ck_assert(vitr_renderer_dispatch(gpu, 0, NULL));
		pass(2 * (turn + 1) - 0.02 - now);
		assert_page(turn % 2 ? "A" : "B");
		ck_assert_int_eq(pass(0.03), 1);
		assert_page(turn % 2 ? "B" : "A");
	}
	vitr_source_status web;
	ck_assert(vitr_hub_status(kiosk->hub, 0, &web));
	ck_assert(web.state == VITR_SOURCE_WAITING && !web.fault);
	close(server);
}
END_TEST

START_TEST(the_page_follows_the_finger_and_turns_if_it_goes_far_or_fast)
{
	open_screen(THREE_PAGES);
	drag_from(WHOLE, -64, 3);
	ck_assert_float_eq_tol(kiosk->pager.offset, -0.1F, 1e-6F);
	lift(0);
	pass(1);
	assert_page("A");
	ck_assert_float_eq(kiosk->pager.offset, 0);
	drag_from(WHOLE, -64, 3);
	lift(-900);
	assert_page("B");
	ck_assert_float_eq_tol(kiosk->pager.offset, 0.9F, 1e-6F);
	pass(1);
	drag_from(WHOLE, 300, 0);
	lift(0);
	assert_page("A");
	pass(1);
	drag_from(WHOLE, 100, 150);
	lift(2000);
	assert_page("A");
}
END_TEST

START_TEST(a_widget_that_takes_the_drag_never_turns_the_page)
{
	char yaml[1024];
	snprintf(
		yaml, sizeof(yaml),
		"variables: { level: 50 }\npages:\n  - title: A\n    columns: 1\n    widgets:\n"
		"      - { type: slider, value: '{{ level }}', on_change: { set: { level: '{{ value }}' } } }\n"
		"      - { type: model, file: '%s' }\n  - title: B\n",
		source_path("examples/showroom/kettle.glb"));
	open_screen(yaml);
	for (size_t i = 0; i < 2; i++) {
		drag_from(widget(i)->rect, -310, 0);
		ck_assert_float_eq(kiosk->pager.offset, 0);
		lift(-2000);
		assert_page("A");
	}
	assert_value("{{ level }}", "0");
}
END_TEST

START_TEST(keys_turn_pages_and_a_hidden_one_has_ways_back)
{
	open_screen(THREE_PAGES);
	press_key("Left");
	assert_page("C");
	press_key("F2");
	assert_page("B");
	press_key("Home");
	for (int way = 0; way < 4; way++) {
		pass(1);
		assert_page("A");
		tap_widget(0);
		pass(1);
		assert_page("Secret");
		if (way == 0)
			tap_on(kiosk->back_button);
		if (way == 1)
			press_key("BackSpace");
		if (way == 2) {
			drag_from(WHOLE, 300, 0);
			lift(0);
		}
		pass(way == 3 ? 60 : 0);
	}
	assert_page("A");
	vitr_error error;
	ck_assert(!vitr_kiosk_go(kiosk, "Secrte", &error));
	assert_contains(error.message, "did you mean 'Secret'?");
}
END_TEST

START_TEST(data_and_schedules_bring_pages_and_take_them_away)
{
	set_wall("2025-06-02T11:59:00");
	open_screen("data: { door: { file: none.json } }\npages:\n  - title: A\n  - title: B\n"
		    "  - { title: Door, hidden: true, show_if: '{{ door }}' }\n"
		    "  - { title: Lunch, during: Mon 12:00-13:00, show_during: 12:00-12:30 }\n");
	press_key("Right");
	feed("door", "\"on\"");
	assert_page("Door");
	feed("door", "\"off\"");
	assert_page("B");
	ck_assert(!vitr_kiosk_go(kiosk, "Lunch", NULL));
	pass(61);
	assert_page("Lunch");
	pass(1800);
	assert_page("B");
	ck_assert(vitr_kiosk_go(kiosk, "Lunch", NULL));
	set_wall("2025-06-03T12:45:00");
	assert_page("B");
}
END_TEST

START_TEST(copies_follow_their_items)
{
	open_screen(
		"data: { pumps: { file: none.json } }\npages:\n  - widgets:\n"
		"      - { type: stat, repeat: '{{ pumps }}', as: pump, value: '{{ pump.bar }}',\n"
		"          if: '{{ pump.bar | default(1) > 0 }}' }\n");
	ck_assert_uint_eq(widget_count(), 1);
	ck_assert_str_eq(evaluate("{{ pump.bar }}", &widget(0)->scope), VITR_MISSING_TEXT);
	feed("pumps",
	     "[{\"id\": 1, \"bar\": 3}, {\"id\": 2, \"bar\": 4}, {\"id\": 3, \"bar\": 0}]");
	ck_assert_uint_eq(widget_count(), 2);
	const vitr_widget *second = widget(1)->widget;
	feed("pumps",
	     "[{\"id\": 2, \"bar\": 5}, {\"id\": 2, \"bar\": 6}, {\"id\": 3, \"bar\": 7}]");
	ck_assert_uint_eq(widget_count(), 3);
	ck_assert_ptr_eq(widget(0)->widget, second);
	ck_assert_str_eq(evaluate("{{ index }} {{ pump.bar }}", &widget(1)->scope), "1 6");
	feed("pumps", "{\"north\": {\"bar\": 1}}");
	ck_assert_str_eq(evaluate("{{ key }} {{ pump.bar }}", &widget(0)->scope), "north 1");
	ck_assert_float_gt(widget(0)->rect.width, WIDTH * 0.9F);
	feed("pumps", "[]");
	ck_assert_uint_eq(widget_count(), 0);
}
END_TEST

START_TEST(pages_repeat_and_too_many_copies_are_warned_of)
{
	open_screen("data: { lines: { file: none.json } }\npages:\n"
		    "  - { repeat: '{{ lines }}', title: 'Line {{ item }}' }\n");
	feed("lines", "[\"a\", \"b\", \"c\"]");
	press_key("Right");
	assert_page("Line b");
	feed("lines", "[\"c\", \"a\", \"b\"]");
	assert_page("Line b");
	feed("lines", "[]");
	ck_assert_ptr_null(kiosk->pager.page);
	press_key("Right");
	char many[1024] = "[1";
	for (size_t i = 1; i <= VITR_MAX_COPIES; i++)
		memcpy(many + 2 * i, ",1]", 4);
	feed("lines", many);
	assert_page("Line 1");
	assert_contains(warnings, "screen.yaml:3:15: only the first 256 items");
}
END_TEST

START_TEST(a_portrait_screen_takes_its_own_columns_and_heights)
{
	vitr_renderer_destroy(gpu);
	vitr_output_desc output = { .headless = true, .width = 200, .height = 400 };
	gpu = vitr_renderer_create(&(vitr_renderer_desc){ .output = output }, NULL);
	open_screen(
		"theme: { margin: 0, gap: 0 }\npages:\n"
		"  - { columns: 2, heights: [1], portrait_columns: 1, portrait_heights: [3, 1],\n"
		"      widgets: [{ type: text, text: a }, { type: text, text: b }] }\n");
	ck_assert_float_eq(widget(0)->rect.width, 200);
	ck_assert_float_eq(widget(0)->rect.height, 300);
	ck_assert_float_eq(widget(1)->rect.height, 100);
}
END_TEST

START_TEST(only_what_is_due_wakes_the_screen)
{
	set_wall("2025-06-02T11:59:30");
	open_screen("pages:\n  - { title: \"{{ now | strftime('%H:%M') }}\" }\n");
	ck_assert_int_eq(pass(3600), 60);
	assert_page("12:59");
	put_file("screen.yaml", THREE_PAGES);
	ck_assert(vitr_kiosk_reload(kiosk));
	vitr_kiosk_play(kiosk);
	await(vitr_output_get_info(kiosk->output).frames_shown > 0);
	ck_assert_double_infinite(vitr_kiosk_get_due(kiosk));
}
END_TEST

#define SECONDS "'{{ now.second }}'"

START_TEST(seconds_wake_the_screen_only_while_they_are_in_sight)
{
	open_screen("transition: none\nvariables: { at: 0 }\n"
		    "alerts: [{ if: false, title: " SECONDS " }]\npages:\n"
		    "  - title: A\n    widgets:\n"
		    "      - { type: button, on_tap: { set: { at: " SECONDS " } } }\n"
		    "      - { type: text, if: '{{ at }}', text: " SECONDS " }\n"
		    "  - { title: B, corner: " SECONDS " }\n");
	ck_assert_int_eq(pass(100), 0);
	press_key("Right");
	ck_assert_str_eq(kiosk->pager.page->captions[VITR_CORNER].text, "20");
	ck_assert_int_eq(pass(10), 10);
	vitr_kiosk_set_power(kiosk, false);
	ck_assert_int_le(pass(100), 1);
	vitr_kiosk_set_power(kiosk, true);
	press_key("Left");
	tap_widget(0);
	pass(1); /* the button lights up */
	ck_assert_int_eq(pass(10), 10);
}
END_TEST

START_TEST(seconds_that_decide_or_are_recorded_count_out_of_sight)
{
	const char *const rests[] = {
		"  - { show_if: '{{ now.second > 70 }}' }\n",
		"  - widgets: [{ type: chart, value: " SECONDS " }]\n",
		"alerts: [{ if: '{{ now.second > 70 }}', title: Late }]\n",
	};
	for (size_t i = 0; i < VITR_COUNT(rests); i++) {
		char yaml[256];
		snprintf(yaml, sizeof(yaml), "pages:\n  - title: A\n%s", rests[i]);
		vitr_kiosk_close(kiosk);
		kiosk = NULL;
		open_screen(yaml);
		ck_assert_int_eq(pass(10), 10);
	}
}
END_TEST

START_TEST(the_screens_own_words_follow_the_language)
{
	open_screen("variables: { de: false }\n"
		    "theme: { stale_text: \"{{ 'Alt' if de else 'Old' }}\" }\n"
		    "words: { cancel: \"{{ 'Nein' if de else 'No' }}\", confirm: Ok }\n"
		    "pages: [{ widgets: [{ type: button, on_tap: { set: { de: true } } }] }]\n");
	ck_assert_str_eq(vitr_kiosk_word(kiosk, "cancel"), "No");
	ck_assert_str_eq(kiosk->edition->theme.stale_text, "Old");
	tap_widget(0);
	ck_assert_str_eq(vitr_kiosk_word(kiosk, "cancel"), "Nein");
	ck_assert_str_eq(kiosk->edition->theme.stale_text, "Alt");
	ck_assert_str_eq(vitr_kiosk_word(kiosk, "confirm"), "Ok");
	ck_assert_str_eq(vitr_kiosk_word(kiosk, "dismiss"), "Dismiss");
}
END_TEST

static vitr_series *series_of(size_t index)
{
	return ((const vitr_chart *)widget(index)->widget)->series->curve.series;
}

START_TEST(the_histories_of_different_things_never_mix)
{
	open_screen("data: { ovens: { file: none.json }, fridges: { file: none.json } }\n"
		    "variables: { chosen: a, goal: 20 }\npages:\n  - widgets:\n"
		    "      - { type: chart, value: '{{ ovens[chosen] }}' }\n"
		    "      - { type: chart, value: '{{ ovens.a - goal }}' }\n"
		    "      - { type: chart, repeat: '{{ ovens }}', value: '{{ item }}' }\n"
		    "      - { type: chart, repeat: '{{ fridges }}', value: '{{ item }}' }\n"
		    "      - { type: button, on_tap: { set: { goal: '{{ goal + 1 }}',\n"
		    "          chosen: \"{{ 'b' if chosen == 'a' else 'a' }}\" } } }\n");
	feed("ovens", "{\"a\": 200}");
	feed("fridges", "{\"a\": 4}");
	ck_assert_ptr_ne(series_of(2), series_of(3));
	const vitr_series *first = series_of(0), *difference = series_of(1);
	tap_widget(4);
	ck_assert_ptr_ne(series_of(0), first);
	ck_assert_ptr_eq(series_of(1), difference);
	tap_widget(4);
	ck_assert_ptr_eq(series_of(0), first);
}
END_TEST

Suite *test_suite(void)
{
	const TTest *const tests[] = {
		the_timer_turns_pages_and_does_not_drift,
		a_touch_holds_the_timer_back,
		pages_move_evenly_across_wraps_and_steps_of_the_clock,
		pages_turn_on_time_while_the_network_stalls,
		the_page_follows_the_finger_and_turns_if_it_goes_far_or_fast,
		a_widget_that_takes_the_drag_never_turns_the_page,
		keys_turn_pages_and_a_hidden_one_has_ways_back,
		data_and_schedules_bring_pages_and_take_them_away,
		copies_follow_their_items,
		pages_repeat_and_too_many_copies_are_warned_of,
		a_portrait_screen_takes_its_own_columns_and_heights,
		only_what_is_due_wakes_the_screen,
		seconds_wake_the_screen_only_while_they_are_in_sight,
		seconds_that_decide_or_are_recorded_count_out_of_sight,
		the_screens_own_words_follow_the_language,
		the_histories_of_different_things_never_mix,
	};
	return rig_suite("pages", tests, VITR_COUNT(tests));
}
