/* Keyboards and scanners, with the system's real keymaps. */
#include <stdio.h>
#include <stdlib.h>

#include "rig.h"

static rig *r;

static void start(vitr_input_desc desc)
{
	r = rig_open(&desc);
	plug(r, 0, "keyboard");
}

static void tear_down(void)
{
	rig_close(r);
}

static void key(int device, unsigned code, bool down)
{
	feed(r, device, (vitr_raw){ .type = VITR_RAW_KEY, .code = code, .down = down });
}

/* A negative code is held down over the next key. Zero ends the list. */
static void type_list(int device, int pause_ms, const int *codes)
{
	for (const int *first = codes; *codes; codes++) {
		key(device, (unsigned)abs(*codes), true);
		if (*codes < 0)
			continue;
		for (; first <= codes; first++)
			key(device, (unsigned)abs(*first), false);
		pass_ms(r, pause_ms);
	}
}

#define type(...) type_list(0, 150, (const int[]){ __VA_ARGS__, 0 })
#define scan(device, ...) type_list(device, 2, (const int[]){ __VA_ARGS__, 0 })
#define with_layout(name) \
	(vitr_input_desc) \
	{ \
		.rules = &(vitr_input_rule){ .layout = (name) }, .rule_count = 1 \
	}

START_TEST(keys_have_names_and_text)
{
	start((vitr_input_desc){ 0 });
	ck_assert_ptr_null(r->seat.typing.keymaps.context);
	type(-KEY_LEFTSHIFT, KEY_H, KEY_I, KEY_KP7, KEY_ENTER, -KEY_LEFTALT, KEY_X);
	ck_assert_str_eq(r->text, "Hi7");
	assert_contains(r->keys, "+i -i +KP_7 -KP_7 +Return -Return +Alt_L +x ");
	ck_assert_uint_eq(last_of(r, VITR_EVENT_KEY_DOWN)->modifiers, VITR_MODIFIER_ALT);
	ck_assert_str_eq(r->words, "");
	ck_assert_ptr_null(r->seat.typing.keymaps.compose);
	ck_assert_int_eq(vitr_seat_deadline(&r->seat), VITR_NEVER);
}
END_TEST

START_TEST(a_layout_has_dead_keys_and_a_third_level)
{
	start(with_layout("de"));
	type(KEY_Y, KEY_SEMICOLON, KEY_EQUAL, -KEY_LEFTSHIFT, KEY_E, -KEY_RIGHTALT, KEY_E, KEY_E);
	ck_assert_str_eq(r->text, "zöÉ€e");
}
END_TEST

START_TEST(the_system_layout_is_the_default)
{
	start((vitr_input_desc){ 0 });
	FILE *file = fopen(r->seat.typing.keymaps.system_path, "w");
	ck_assert_ptr_nonnull(file);
	fputs("#XKBLAYOUT=de\r\nXKBLAYOUT=\"gb\"\r\nXKBVARIANT=\"\"\nXKBOPTIONS=compose:ralt",
	      file);
	fclose(file);
	type(-KEY_LEFTSHIFT, KEY_3, KEY_RIGHTALT, KEY_S, KEY_S);
	remove(r->seat.typing.keymaps.system_path);
	ck_assert_str_eq(r->text, "£ß");
}
END_TEST

START_TEST(an_unknown_layout_is_named_once)
{
	start(with_layout("klingon"));
	plug(r, 1, "another");
	type(KEY_Y);
	scan(1, KEY_Z);
	ck_assert_str_eq(r->text, "yz");
	assert_contains(r->warnings, "keyboard layout 'klingon': ");
	ck_assert_str_eq(strchr(r->warnings, '\n') - 10, "using 'us'\n");
}
END_TEST

START_TEST(a_held_key_repeats_until_its_keyboard_goes)
{
	start((vitr_input_desc){ 0 });
	key(0, KEY_A, true);
	pass_ms(r, 499);
	ck_assert_str_eq(r->text, "a");
	pass_ms(r, 121);
	ck_assert_str_eq(r->text, "aaaaa");
	ck_assert(last_of(r, VITR_EVENT_KEY_DOWN)->repeat);
	/* After a stall, one repeat and not hundreds. */
	r->now_ns += 10 * VITR_NS_PER_S;
	vitr_seat_advance(&r->seat, r->now_ns);
	pass_ms(r, 1);
	feed(r, 0, (vitr_raw){ .type = VITR_RAW_REMOVED });
	pass_ms(r, 1000);
	ck_assert_str_eq(r->text, "aaaaaa");
	ck_assert_uint_eq(count_of(r, VITR_EVENT_KEY_UP), 1);
	ck_assert_str_eq(r->scan, "");
}
END_TEST

START_TEST(a_scan_arrives_whole_whatever_the_keyboard_does)
{
	vitr_input_rule rules[] = { { "scanner", .layout = "us" }, { .layout = "de" } };
	start((vitr_input_desc){ .rules = rules, .rule_count = 2 });
	plug(r, 1, "scanner");
	type(KEY_CAPSLOCK);
	ck_assert_uint_eq(r->leds, VITR_LED_NUM | VITR_LED_CAPS);
	scan(1, KEY_Y, -KEY_LEFTSHIFT, KEY_B, KEY_1, -KEY_LEFTCTRL, KEY_RIGHTBRACE);
	scan(0, KEY_Y);
	scan(1, KEY_ENTER, KEY_2, KEY_ENTER);
	/* No timer runs between the scans, as when a frame is slow. */
	r->now_ns += VITR_NS_PER_S;
	scan(1, KEY_4, KEY_0, KEY_0, KEY_6);
	pass_ms(r, 50);
	scan(1, KEY_T, KEY_H, KEY_E, KEY_ENTER);
	pass_ms(r, 50);
	ck_assert_str_eq(r->scan, "[yB1\x1d\n2][4006]");
	ck_assert_str_eq(r->text, "yB1Z24006the");
}
END_TEST

START_TEST(a_scan_past_the_limit_is_dropped_and_not_cut)
{
	start((vitr_input_desc){ 0 });
	for (int length = VITR_SCAN_MAX_BYTES + 1; length >= VITR_SCAN_MAX_BYTES; length--) {
		for (int i = 0; i < length; i++) {
			r->keys[0] = r->text[0] = '\0';
			scan(0, KEY_7);
		}
		pass_ms(r, 50);
	}
	assert_contains(r->warnings, "keyboard: a barcode was dropped");
	ck_assert_uint_eq(strlen(r->scan), VITR_SCAN_MAX_BYTES + 2);
}
END_TEST

START_TEST(a_quit_key_counts_when_lifted_and_alone)
{
	start((vitr_input_desc){ .escape_quits = true });
	scan(0, KEY_Q, KEY_1, KEY_ESC, KEY_Q, -KEY_LEFTCTRL, KEY_C);
	pass_ms(r, 500);
	key(0, KEY_Q, true);
	pass_ms(r, 2000);
	ck_assert_uint_eq(count_of(r, VITR_EVENT_QUIT), 0);
	key(0, KEY_Q, false);
	ck_assert_uint_eq(count_of(r, VITR_EVENT_QUIT), 1);
	type(KEY_ESC, -KEY_LEFTCTRL, KEY_C, KEY_C);
	ck_assert_uint_eq(count_of(r, VITR_EVENT_QUIT), 3);
}
END_TEST

START_TEST(ctrl_c_and_console_keys_work_in_any_layout)
{
	start(with_layout(_i ? "ru" : "us"));
	type(KEY_ESC, KEY_Q, -KEY_LEFTALT, KEY_F3);
	ck_assert(r->console == 0 && !r->words[0]);
	type(-KEY_LEFTCTRL, KEY_C, -KEY_LEFTCTRL, -KEY_LEFTALT, KEY_F2);
	ck_assert_str_eq(r->words, "quit ");
	ck_assert_int_eq(r->console, 2);
}
END_TEST

START_TEST(a_locked_keyboard_has_no_way_out)
{
	start((vitr_input_desc){ .locked = true, .escape_quits = true });
	type(KEY_ESC, KEY_Q, -KEY_LEFTCTRL, KEY_C, -KEY_LEFTCTRL, -KEY_LEFTALT, KEY_F2);
	ck_assert(r->console == 0 && !r->words[0]);
	ck_assert_str_eq(r->text, "q");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("keys", &tests);
	tcase_add_checked_fixture(tests, NULL, tear_down);
	tcase_add_test(tests, keys_have_names_and_text);
	tcase_add_test(tests, a_layout_has_dead_keys_and_a_third_level);
	tcase_add_test(tests, the_system_layout_is_the_default);
	tcase_add_test(tests, an_unknown_layout_is_named_once);
	tcase_add_test(tests, a_held_key_repeats_until_its_keyboard_goes);
	tcase_add_test(tests, a_scan_arrives_whole_whatever_the_keyboard_does);
	tcase_add_test(tests, a_scan_past_the_limit_is_dropped_and_not_cut);
	tcase_add_test(tests, a_quit_key_counts_when_lifted_and_alone);
	tcase_add_loop_test(tests, ctrl_c_and_console_keys_work_in_any_layout, 0, 2);
	tcase_add_test(tests, a_locked_keyboard_has_no_way_out);
	return suite;
}
