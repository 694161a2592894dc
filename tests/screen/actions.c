#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "rig.h"

#define BUTTON(action) \
	"data: { order: { file: none.json } }\n" \
	"variables: { n: 0 }\n" \
	"pages:\n" \
	"  - { title: A, widgets: [{ type: button, on_tap: " action " }] }\n" \
	"  - { title: B, if: '{{ n > 0 }}' }\n"
#define COUNT_UP "set: { n: '{{ n + 1 }}' }"

static void strike(const char *codes)
{
	for (; *codes; codes++) {
		size_t i = 0;
		while (i < kiosk->dialog.key_count && kiosk->dialog.keys[i].code != *codes)
			i++;
		ck_assert_uint_lt(i, kiosk->dialog.key_count);
		tap_on(kiosk->dialog.keys[i].rect);
	}
}

START_TEST(steps_see_what_earlier_ones_have_set)
{
	open_screen(BUTTON("[{ " COUNT_UP " }, { if: '{{ n > 5 }}', set: { n: 0 } }, { " COUNT_UP
			   ", page: B }, { message: 'Now {{ n }}' }]"));
	tap_widget(0);
	assert_page("B");
	assert_value("{{ n }}", "2");
	ck_assert_pstr_eq(status().message, "Now 2");
	pass(5);
	ck_assert_pstr_eq(status().message, NULL);
}
END_TEST

START_TEST(a_tap_may_remove_its_own_widget)
{
	open_screen("variables: { left: [a, b], last: none }\npages:\n  - widgets:\n"
		    "      - type: group\n        repeat: '{{ left }}'\n"
		    "        on_tap: { set: { left: [c], last: '{{ item }}' }, page: home }\n"
		    "        widgets: [{ type: text, text: '{{ item }}' }]\n");
	tap_widget(1);
	assert_value("{{ last }}", "b");
	ck_assert_uint_eq(widget_count(), 1);
}
END_TEST

START_TEST(a_value_stays_one_argument)
{
	open_screen(BUTTON("{ run: [touch, --, '{{ order }}'], " COUNT_UP " }"));
	feed("order", "\"a b; touch c $HOME\"");
	tap_widget(0);
	await(!kiosk->jobs);
	ck_assert_int_eq(access("a b; touch c $HOME", F_OK), 0);
	ck_assert_int_ne(access("c", F_OK), 0);
	assert_value("{{ n }}", "1");
}
END_TEST

START_TEST(a_switch_gives_its_value_to_a_program)
{
	open_screen("pages:\n  - widgets:\n    - { type: switch, value: off,\n"
		    "        on_change: { run: [touch, '{{ value }}', 010, no] } }\n");
	tap_widget(0);
	await(!kiosk->jobs);
	ck_assert_str_eq(warnings, "");
	ck_assert(access("True", F_OK) == 0 || access("true", F_OK) == 0);
	ck_assert(access("010", F_OK) == 0 && access("no", F_OK) == 0);
}
END_TEST

/* Devices tell ON from true, and 010 from 10. */
START_TEST(a_plain_payload_goes_as_it_was_typed)
{
	open_screen(BUTTON("[{ publish: { topic: a, payload: ON } }, "
			   "{ publish: { topic: a, payload: 010 } }, "
			   "{ publish: { topic: a, payload: { on: true, n: '{{ n }}' } } }]"));
	json_t *plan = vitr_plan_make(vitr_spec_child(widget(0)->spec, "on_tap"), &widget(0)->scope,
				      NULL, NULL);
	const char *first = NULL, *second = NULL;
	int on = 0;
	ck_assert_int_eq(json_unpack(plan, "[{s{ss}} {s{ss}} {s{s{sb}}}]", "publish", "payload",
				     &first, "publish", "payload", &second, "publish", "payload",
				     "on", &on),
			 0);
	ck_assert_str_eq(first, "ON");
	ck_assert_str_eq(second, "010");
	ck_assert(on);
	json_decref(plan);
}
END_TEST

START_TEST(a_failure_is_shown_and_stops_the_rest)
{
	open_screen(BUTTON("[{ run: [false] }, { " COUNT_UP " }]"));
	tap_widget(0);
	await(!kiosk->jobs);
	assert_contains(status().message, "That did not work: ");
	assert_contains(warnings, "an action failed: ");
	assert_value("{{ n }}", "0");
}
END_TEST

START_TEST(a_secret_name_is_neither_logged_nor_shown)
{
	put_file("secrets.yaml", "name: ./swordfish\n");
	open_screen(
		"data: { a: { file: !secret name }, b: { command: [!secret name] } }\n"
		"pages: [{ widgets: [{ type: button, text: Go, on_tap: { run: [!secret name] } }] }]\n");
	tap_widget(0);
	await(!kiosk->jobs && strstr(warnings, "a: ***: No such") && strstr(warnings, "b: ***: "));
	/* Under qemu-user, posix_spawn() cannot tell that the program did not start. */
	const char *words = getenv("VITRINE_EMULATED")
				    ? "an action failed: ***: failed with status 127"
				    : "an action failed: ***: cannot start";
	assert_contains(warnings, words);
	assert_contains(status().message, strstr(words, "***"));
	ck_assert_ptr_null(strstr(warnings, "swordfish"));
}
END_TEST

START_TEST(a_timed_message_returns_after_a_shorter_notice)
{
	open_screen(BUTTON("{ message: Thanks }"));
	vitr_kiosk_show_message(kiosk, "We close at six", 60);
	tap_widget(0);
	ck_assert_str_eq(status().message, "Thanks");
	pass(50);
	ck_assert_pstr_eq(status().message, "We close at six");
	pass(11);
	ck_assert_ptr_null(status().message);
}
END_TEST

START_TEST(nothing_is_sent_with_a_value_missing)
{
	open_screen(BUTTON("[{ " COUNT_UP " }, { run: [touch, 'order-{{ order.id }}'] }]"));
	tap_widget(0);
	ck_assert_ptr_null(kiosk->jobs);
	assert_contains(status().message, "a value for 'run' is missing");
	assert_value("{{ n }}", "0");
}
END_TEST

START_TEST(a_request_carries_what_was_confirmed)
{
	int port, server = listen_on_loopback(&port), client;
	char text[1024];
	snprintf(text, sizeof(text),
		 BUTTON("{ confirm: 'Ship {{ order }}?', message: Sent, request: "
			"{ url: 'http://127.0.0.1:%d/ship', query: { id: '{{ order }}' } } }"),
		 port);
	open_screen(text);
	feed("order", "\"7&all=1\"");
	tap_widget(0);
	ck_assert_str_eq(kiosk->dialog.question, "Ship 7&all=1?");
	feed("order", "8");
	strike(">");
	await((client = accept(server, NULL, NULL)) >= 0);
	memset(text, 0, sizeof(text));
	ck_assert_int_gt(read(client, text, sizeof(text) - 1), 0);
	assert_contains(text, "GET /ship?id=7%26all%3D1 ");
	dprintf(client, "HTTP/1.1 204 No Content\r\n\r\n");
	await(!kiosk->jobs);
	ck_assert_pstr_eq(status().message, "Sent");
	close(client);
	close(server);
}
END_TEST

START_TEST(a_question_that_is_refused_or_left_does_nothing)
{
	open_screen(BUTTON("{ confirm: 'Sure?', " COUNT_UP " }"));
	tap_widget(0);
	ck_assert(status().asking);
	strike("x");
	ck_assert(!status().asking);
	tap_widget(0);
	pass(31);
	ck_assert(!status().asking);
	assert_value("{{ n }}", "0");
	tap_widget(0);
	strike(">");
	ck_assert(!status().asking);
	assert_value("{{ n }}", "1");
}
END_TEST

START_TEST(a_pin_is_taken_from_the_keypad_or_a_keyboard)
{
	open_screen(BUTTON("{ pin: 0420, " COUNT_UP " }"));
	tap_widget(0);
	strike("420>04200>");
	assert_value("{{ n }}", "0");
	strike("047<20>");
	assert_value("{{ n }}", "1");
	tap_widget(0);
	const char *const keys[] = { "0", "KP_4", "a", "2", "0", "Return" };
	for (size_t i = 0; i < VITR_COUNT(keys); i++)
		press_key(keys[i]);
	assert_value("{{ n }}", "2");
}
END_TEST

START_TEST(guesses_are_slowed_whatever_is_done_between_them)
{
	open_screen(BUTTON("{ pin: 7, " COUNT_UP " }"));
	tap_widget(0);
	strike("1>2>3>7>x");
	ck_assert(vitr_kiosk_reload(kiosk));
	pass(4.5);
	tap_widget(0);
	strike("7>");
	pass(1);
	strike("4>");
	pass(9.5);
	strike("7>");
	assert_value("{{ n }}", "0");
	pass(1);
	strike("7>");
	assert_value("{{ n }}", "1");
	assert_contains(warnings, "a wrong PIN");
}
END_TEST

START_TEST(a_page_behind_a_pin_closes_and_back_does_not_reopen_it)
{
	open_screen(
		"data: { door: { file: none.json } }\n"
		"transition: none\ndisplay: { sleep_after: 1min }\npages:\n"
		"  - { title: A, widgets: [{ type: button, on_tap: { pin: 7, page: Staff } }] }\n"
		"  - { title: Staff, hidden: true, widgets: [{ type: button, on_tap: More }] }\n"
		"  - { title: More, hidden: true, widgets: [{ type: button, on_tap: A }] }\n"
		"  - { title: Door, hidden: true, show_if: '{{ door }}' }\n");
	for (int way = 0; way < 3; way++) {
		tap_widget(0);
		strike("7>");
		tap_widget(0);
		assert_page("More");
		press_key("BackSpace");
		assert_page("Staff");
		tap_widget(0);
		if (way == 0)
			tap_widget(0);
		if (way == 1) {
			feed("door", "true");
			assert_page("Door");
			feed("door", "false");
		}
		if (way == 2) {
			pass(119);
			assert_page("More");
			ck_assert(!status().awake);
			pass(2);
			press_key("x");
		}
		assert_page("A");
		press_key("BackSpace");
		assert_page("A");
	}
}
END_TEST

START_TEST(a_barcode_runs_its_action)
{
	open_screen("on_scan: { set: { n: '{{ value }}' } }\n" BUTTON("home"));
	send_event((vitr_event){ VITR_EVENT_SCAN, .text = "{{ 0042 }}" });
	assert_value("{{ n }}", "{{ 0042 }}");
}
END_TEST

Suite *test_suite(void)
{
	const TTest *const tests[] = {
		steps_see_what_earlier_ones_have_set,
		a_tap_may_remove_its_own_widget,
		a_value_stays_one_argument,
		a_switch_gives_its_value_to_a_program,
		a_plain_payload_goes_as_it_was_typed,
		a_failure_is_shown_and_stops_the_rest,
		a_secret_name_is_neither_logged_nor_shown,
		a_timed_message_returns_after_a_shorter_notice,
		nothing_is_sent_with_a_value_missing,
		a_request_carries_what_was_confirmed,
		a_question_that_is_refused_or_left_does_nothing,
		a_pin_is_taken_from_the_keypad_or_a_keyboard,
		guesses_are_slowed_whatever_is_done_between_them,
		a_page_behind_a_pin_closes_and_back_does_not_reopen_it,
		a_barcode_runs_its_action,
	};
	return rig_suite("actions", tests, VITR_COUNT(tests));
}
