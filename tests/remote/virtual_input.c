#include <math.h>
#include <stdio.h>

#include "support/picture.h"

static vitr_virtual_input *input;
static char heard[1024];

static void hear(void *user, const vitr_event *event)
{
	static const char *const names[] = {
		[VITR_EVENT_DOWN] = "down",	  [VITR_EVENT_UP] = "up",
		[VITR_EVENT_CANCEL] = "cancel",	  [VITR_EVENT_TAP] = "tap",
		[VITR_EVENT_LONG_PRESS] = "long", [VITR_EVENT_SWIPE] = "swipe",
		[VITR_EVENT_PINCH] = "pinch",	  [VITR_EVENT_KEY_DOWN] = "key",
		[VITR_EVENT_TEXT] = "text",	  [VITR_EVENT_QUIT] = "quit",
	};
	(void)user;
	char *end = strchr(heard, '\0');
	size_t room = sizeof(heard) - strlen(heard);
	if (event->type >= VITR_COUNT(names) || !names[event->type])
		return;
	if (event->key || event->text)
		snprintf(end, room, "%s:%s ", names[event->type], event->key ?: event->text);
	else
		snprintf(end, room, "%s@%g,%g ", names[event->type], event->x, event->y);
}

static void open_input(double width_mm)
{
	vitr_virtual_input_desc desc = { .handle = hear, .width_mm = width_mm };
	assert_ok(input = vitr_virtual_input_open(vitr_renderer_get_output(renderer), &desc,
						  &last_error));
}

static void set_up(void)
{
	open_renderer((vitr_renderer_desc){
		.output = { .width = 512, .height = 1024, .rotation_degrees = 90 } });
	open_input(0);
}

static void tear_down(void)
{
	vitr_virtual_input_close(input);
	close_renderer();
}

static void touch(vitr_event_type type, int finger, double x, int ms)
{
	vitr_event event = { type, ms * VITR_NS_PER_MS, .x = x, .y = 64, .finger = finger };
	assert_ok(vitr_virtual_input_send(input, &event, &last_error));
}

START_TEST(gestures_go_by_the_times_that_are_given)
{
	touch(VITR_EVENT_DOWN, 1, 128, 0);
	touch(VITR_EVENT_UP, 1, 128, 80);
	touch(VITR_EVENT_DOWN, 1, 256, 2000);
	touch(VITR_EVENT_MOVE, 1, 256, 2700);
	ck_assert_str_eq(heard, "down@128,64 up@128,64 tap@128,64 down@256,64 long@256,64 ");
	touch(VITR_EVENT_UP, 1, 256, 2800);
	for (int step = 0; step <= 5; step++)
		touch(step ? VITR_EVENT_MOVE : VITR_EVENT_DOWN, 1, 64 * step, 4000 + 16 * step);
	touch(VITR_EVENT_UP, 1, 320, 4085);
	assert_contains(heard, "swipe@");
	touch(VITR_EVENT_DOWN, 1, 128, 5000);
	touch(VITR_EVENT_DOWN, 2, 256, 5010);
	touch(VITR_EVENT_MOVE, 2, 512, 5050);
	assert_contains(heard, "pinch@");
}
END_TEST

START_TEST(a_tap_may_slip_further_on_a_small_picture)
{
	for (int small = 0; small <= 1; small++) {
		vitr_virtual_input_close(input);
		open_input(small ? 70 : 300);
		touch(VITR_EVENT_DOWN, 1, 128, 0);
		touch(VITR_EVENT_MOVE, 1, 144, 40);
		touch(VITR_EVENT_UP, 1, 144, 80);
		ck_assert_int_eq(strstr(heard, "tap") != NULL, small);
	}
}
END_TEST

START_TEST(closing_cancels_what_is_down)
{
	touch(VITR_EVENT_DOWN, 1, 128, 0);
	vitr_virtual_input_close(input);
	input = NULL;
	ck_assert_str_eq(heard, "down@128,64 cancel@128,64 ");
}
END_TEST

START_TEST(keys_have_their_xkb_names_and_none_quits)
{
	static const char *const keys[] = { "+", "é", "€", "q", "Escape", "Left" };
	for (size_t i = 0; i < VITR_COUNT(keys); i++)
		assert_ok(vitr_virtual_input_send(
			input, &(vitr_event){ VITR_EVENT_KEY_DOWN, .key = keys[i] }, &last_error));
	vitr_event interrupt = { VITR_EVENT_KEY_DOWN, .key = "c", .modifiers = VITR_MODIFIER_CTRL };
	assert_ok(vitr_virtual_input_send(input, &interrupt, &last_error));
	ck_assert_str_eq(heard,
			 "key:plus text:+ key:eacute text:é key:EuroSign text:€ key:q text:q "
			 "key:Escape key:Left key:c ");
}
END_TEST

START_TEST(bad_events_are_named)
{
	static const struct {
		vitr_event event;
		const char *words;
	} cases[] = {
		{ { VITR_EVENT_DOWN, .finger = 33 }, "33 is not from 1 to 32" },
		{ { VITR_EVENT_DOWN, .finger = 1, .x = NAN }, "finite" },
		{ { VITR_EVENT_KEY_DOWN, .key = "NoSuchKey" }, "XKB name" },
		{ { VITR_EVENT_KEY_DOWN, .key = "" }, "XKB name" },
		{ { VITR_EVENT_QUIT, .key = NULL }, "type" },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++)
		assert_refused(vitr_virtual_input_send(input, &cases[i].event, &last_error),
			       cases[i].words);
	ck_assert_str_eq(heard, "");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("virtual_input", &tests);
	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_add_test(tests, gestures_go_by_the_times_that_are_given);
	tcase_add_test(tests, a_tap_may_slip_further_on_a_small_picture);
	tcase_add_test(tests, closing_cancels_what_is_down);
	tcase_add_test(tests, keys_have_their_xkb_names_and_none_quits);
	tcase_add_test(tests, bad_events_are_named);
	return suite;
}
