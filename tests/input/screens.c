/* Where a touch lands and where the cursor goes. */
#include <math.h>

#include "input/arrow.h"
#include "rig.h"
#include "support/random.h"

#define assert_at(spot, at_x, at_y) \
	ck_assert_msg(fabs((spot).x - (at_x)) + fabs((spot).y - (at_y)) < 1e-6, "at %g, %g", \
		      (spot).x, (spot).y)

/* A mark an eighth across and a quarter down the picture, and where each turn puts it. */
static const vitr_spot marks[4] = {
	{ 0.125, 0.25 }, { 0.75, 0.125 }, { 0.875, 0.75 }, { 0.25, 0.875 }
};

START_TEST(a_mark_is_hit_in_each_rotation_and_panel_orientation)
{
	int turns = (_i / 4 + _i % 4) % 4;
	uint64_t seed = (uint64_t)_i;
	for (int round = 0; round < 50; round++) {
		/* The first round has no margins and no scaling. */
		int margins[4] = { 0 };
		for (int side = 0; round > 0 && side < 4; side++)
			margins[side] = (int)(random_bits(&seed) % 50) * 4;
		vitr_area shown = { margins[0], margins[1], 1920 - margins[0] - margins[2],
				    1080 - margins[1] - margins[3] };
		int shrink = 1 << round % 3;
		vitr_size drawn = { shown.width / shrink, shown.height / shrink };
		vitr_size picture = turns % 2 ? (vitr_size){ drawn.height, drawn.width } : drawn;
		vitr_mapping mapping = { { 1920, 1080 }, shown, turns, picture };

		vitr_spot lit = { shown.x + marks[turns].x * shown.width,
				  shown.y + marks[turns].y * shown.height };
		vitr_spot hit = vitr_mapping_to_picture(&mapping,
							(vitr_spot){ lit.x / 1920, lit.y / 1080 });
		assert_at(hit, picture.width / 8.0, picture.height / 4.0);
		assert_at(vitr_mapping_to_mode(&mapping, hit), lit.x, lit.y);
		ck_assert_double_eq_tol(vitr_mapping_pixels_per_mm(&mapping, 0, 480), 4.0 / shrink,
					1e-9);
	}
}
END_TEST

static void set_screens(rig *r, const char *first, const char *second)
{
	vitr_glasses glasses = { { plain_glass(first, 0), plain_glass(second, 1) }, 2 };
	glasses.all[0].present = *first;
	glasses.all[1].present = *second;
	vitr_seat_set_glasses(&r->seat, &glasses, r->now_ns);
}

static vitr_output *tapped(rig *r, int device)
{
	rig_clear(r);
	finger(r, device, VITR_RAW_TOUCH_DOWN, 0, 10, 10);
	finger(r, device, VITR_RAW_TOUCH_UP, 0, 0, 0);
	return r->count > 0 ? last_of(r, VITR_EVENT_TAP)->output : NULL;
}

START_TEST(a_mapping_holds_across_replugs_and_never_strays)
{
	static const char *const patterns[] = { "Acme [2] touch", "acme*", "usb-1", "1234:0001" };
	rig *r = rig_open(&(vitr_input_desc){
		.rules = &(vitr_input_rule){ patterns[_i], .output = "HDMI-A-2" },
		.rule_count = 1 });
	set_screens(r, "HDMI-A-1", "HDMI-A-2");
	plug(r, 0, "Other touch");
	plug(r, 1, "Acme [2] touch");
	ck_assert_ptr_eq(tapped(r, 0), output_number(0));
	ck_assert_ptr_eq(tapped(r, 1), output_number(1));

	set_screens(r, "HDMI-A-1", "");
	ck_assert_ptr_null(tapped(r, 1));
	feed(r, 1, (vitr_raw){ .type = VITR_RAW_REMOVED });
	plug(r, 1, "Acme [2] touch");
	set_screens(r, "", "HDMI-A-2");
	ck_assert_ptr_null(tapped(r, 0));
	ck_assert_ptr_eq(tapped(r, 1), output_number(1));
	rig_close(r);
}
END_TEST

START_TEST(with_no_rule_udev_decides_and_then_a_built_in_panel)
{
	rig *r = rig_open(NULL);
	set_screens(r, "HDMI-A-1", "DSI-1");
	plug(r, 0, "panel");
	feed(r, 1, (vitr_raw){ .type = VITR_RAW_ADDED, .info = { "frame", "", "HDMI-A-1" } });
	ck_assert_ptr_eq(tapped(r, 0), output_number(1));
	ck_assert_ptr_eq(tapped(r, 1), output_number(0));
	rig_close(r);
}
END_TEST

START_TEST(the_first_rule_to_give_a_setting_wins)
{
	vitr_input_rule rules[] = { { "a", .output = "X" },
				    { "a", .calibration = { 2, 0, 0, 0, 1, 0 } },
				    { .calibration = { 3, 0, 0, 0, 1, 0 } } };
	rig *r = rig_open(&(vitr_input_desc){ .rules = rules, .rule_count = 3 });
	plug(r, 0, "a");
	ck_assert_double_eq(r->calibration[0], 2);
	plug(r, 1, "b");
	ck_assert_double_eq(r->calibration[0], 3);
	rig_close(r);

	vitr_error error;
	rules[1].calibration[4] = 0;
	ck_assert_ptr_null(vitr_rules_copy(rules, 3, &error));
	assert_contains(error.message, "rules[1]: the calibration");
	rules[1].calibration[4] = NAN;
	ck_assert_ptr_null(vitr_rules_copy(rules, 3, NULL));
}
END_TEST

static void slide(rig *r, double dx, double dy)
{
	feed(r, 1, (vitr_raw){ .type = VITR_RAW_MOTION, .at = { dx, dy } });
}

START_TEST(the_cursor_shows_only_while_a_mouse_is_in_use)
{
	rig *r = rig_open(NULL);
	plug(r, 0, "panel");
	plug(r, 1, "mouse");
	ck_assert(!r->seat.cursor.visible);
	slide(r, 5, -5);
	ck_assert(r->seat.cursor.visible);
	assert_at(r->seat.cursor.at, 405, 235);
	tapped(r, 0);
	ck_assert(!r->seat.cursor.visible);
	slide(r, 5000, -5000);
	assert_at(r->seat.cursor.at, 799, 0);
	feed(r, 1, (vitr_raw){ .type = VITR_RAW_REMOVED });
	ck_assert(!r->seat.cursor.visible);
	rig_close(r);
}
END_TEST

START_TEST(the_cursor_crosses_screens_unless_it_drags)
{
	rig *r = rig_open(NULL);
	set_screens(r, "HDMI-A-1", "HDMI-A-2");
	plug(r, 1, "mouse");
	slide(r, 410, 0);
	ck_assert_ptr_eq(last_of(r, VITR_EVENT_MOVE)->output, output_number(1));
	assert_at(r->seat.cursor.at, 10, 240);
	feed(r, 1, (vitr_raw){ .type = VITR_RAW_BUTTON, .code = BTN_LEFT, .down = true });
	slide(r, -50, 0);
	assert_at(r->seat.cursor.at, 0, 240);
	set_screens(r, "HDMI-A-1", "");
	ck_assert_str_eq(r->words, "down drag( cancel drag! ");
	slide(r, 1, 0);
	ck_assert_ptr_eq(last_of(r, VITR_EVENT_MOVE)->output, output_number(0));
	rig_close(r);
}
END_TEST

START_TEST(the_arrow_trails_down_and_right_in_the_picture)
{
	static const int trails[4][2] = { { 3, 8 }, { -8, 3 }, { -3, -8 }, { 8, -3 } };
	const int *trail = trails[_i % 4], side = VITR_ARROW_SIDE;
	vitr_arrow arrow;
	vitr_size mode = _i < 4 ? (vitr_size){ 800, 480 } : (vitr_size){ 7680, 4320 };
	vitr_arrow_draw(&arrow, &(vitr_mapping){ mode, .quarter_turns = _i % 4 });
	const uint32_t *tip = &arrow.pixels[arrow.tip_y * side + arrow.tip_x];
	ck_assert_uint_gt(tip[0] >> 24, 200);
	ck_assert_uint_eq(tip[trail[1] * side + trail[0]], 0xff121212);
	ck_assert_uint_eq(tip[-trail[1] * side - trail[0]], 0);
	for (int i = 0; i < side * side; i++) {
		uint32_t pixel = arrow.pixels[i];
		bool on_edge = i / side % (side - 1) == 0 || i % side % (side - 1) == 0;
		if ((pixel & 255) > pixel >> 24 || (on_edge && pixel != 0))
			ck_abort_msg("pixel %d is cut off or not premultiplied: %08x", i, pixel);
	}
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("screens", &tests);
	tcase_add_loop_test(tests, a_mark_is_hit_in_each_rotation_and_panel_orientation, 0, 16);
	tcase_add_loop_test(tests, a_mapping_holds_across_replugs_and_never_strays, 0, 4);
	tcase_add_test(tests, with_no_rule_udev_decides_and_then_a_built_in_panel);
	tcase_add_test(tests, the_first_rule_to_give_a_setting_wins);
	tcase_add_test(tests, the_cursor_shows_only_while_a_mouse_is_in_use);
	tcase_add_test(tests, the_cursor_crosses_screens_unless_it_drags);
	tcase_add_loop_test(tests, the_arrow_trails_down_and_right_in_the_picture, 0, 8);
	return suite;
}
