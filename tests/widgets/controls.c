/* What moves, by a finger or by itself. */
#include <stdio.h>

#include "widgets/stand.h"

static float knob_x(void)
{
	describe();
	set_time(host.seconds + 0.5);
	return vitr_middle_x(box_of(look(), WHITE, false));
}

START_TEST(a_switch_shows_the_source_and_not_the_wish)
{
	stand("{ type: switch, value: '{{ d }}', on_change: go }");
	feed("\"ON\"");
	float on = knob_x();
	feed("\"off\"");
	float off = knob_x();
	ck_assert(on > off + 20 && isinf(due));

	ck_assert_int_eq(touch(VITR_EVENT_TAP, .x = 50), VITR_TAKEN);
	ck_assert_str_eq(sent, "true");
	ck_assert_double_eq_tol(knob_x(), (on + off) / 2, 1);
	ck_assert_int_eq(count_color(look(), theme.accent), 0);
	set_time(due); /* no answer came */
	ck_assert_float_eq(knob_x(), off);

	touch(VITR_EVENT_TAP, .x = 50);
	feed("1");
	ck_assert_float_eq(knob_x(), on);
	ck_assert(count_color(look(), theme.accent) > 500 && isinf(due) && actions == 2);

	stand("{ type: button, text: Go }");
	picture rest = look();
	touch(VITR_EVENT_DOWN, .x = 50);
	touch(VITR_EVENT_UP, .x = 50);
	ck_assert_int_eq(touch(VITR_EVENT_TAP, .x = 50), VITR_IGNORED);
	ck_assert(frames_asked > 0 && picture_distance(rest, look()) > 20);
	set_time(due);
	ck_assert_int_eq(picture_distance(rest, look()), 0);
}
END_TEST

START_TEST(a_slider_asks_once_and_shows_the_source)
{
	stand("{ type: slider, card: false, value: '{{ d }}', max: 1, step: 0.1, on_change: go }");
	feed("0");
	vitr_rect knob = box_of(look(), WHITE, false);
	double start = vitr_middle_x(knob), length = WIDTH - 2 * start, y = vitr_middle_y(knob);
	ck_assert_int_eq(touch(VITR_EVENT_DOWN, .x = 100, .y = 2), VITR_IGNORED);
	ck_assert_int_eq(touch(VITR_EVENT_DOWN, .x = 100, .y = y, .finger = 1), VITR_CAPTURED);
	touch(VITR_EVENT_MOVE, .x = start + 0.9 * length, .finger = 1);
	touch(VITR_EVENT_UP, .x = 300, .finger = 2);
	ck_assert_int_eq(actions, 0);
	touch(VITR_EVENT_UP, .x = start + 0.32 * length, .finger = 1);
	ck_assert(actions == 1 && strcmp(sent, "0.3") == 0);
	ck_assert(is_color(look(), start + 0.15 * length, y, theme.track));
	ck_assert_double_eq_tol(knob_x(), start + 0.3 * length, 1);
	feed("0.3");
	ck_assert(is_color(look(), start + 0.15 * length, y, theme.accent) && isinf(due));

	touch(VITR_EVENT_DOWN, .x = 300, .y = y, .finger = 1);
	touch(VITR_EVENT_CANCEL, .x = 300, .y = y, .finger = 1);
	ck_assert_int_eq(actions, 1);
	ck_assert_double_eq_tol(knob_x(), start + 0.3 * length, 1);
}
END_TEST

static void feed_rows(int count)
{
	json_t *rows = json_array();
	for (int i = 0; i < count; i++)
		json_array_append_new(rows, json_pack("{s:s, s:i}", "name", "HHH", "n", i));
	feed_reading(vitr_reading_take(rows, false));
}

/* The middle of the one red row, or 0. */
static float red_y(void)
{
	return vitr_middle_y(box_of(look(), theme.bad, false));
}

START_TEST(a_table_pages_and_scrolls)
{
	/* Four rows of 50 pixels. */
	feed_rows(10);
	stand("{ type: table, card: false, header: false, size: 24, rows: '{{ d }}', page_every: 5s,"
	      " columns: [{ field: name, color: \"{{ 'red' if row.n == 6 else 'text' }}\" }, n] }");
	ck_assert(red_y() == 0 && due == 5);
	set_time(5.1);
	describe();
	ck_assert_double_eq(due, 5.1);
	set_time(6);
	ck_assert_double_eq_tol(red_y(), 125, 2);
	set_time(11); /* the last page ends with the last row */
	ck_assert_double_eq_tol(red_y(), 25, 2);
	set_time(16);
	ck_assert(red_y() == 0 && due == 20);

	ck_assert_int_eq(touch(VITR_EVENT_DRAG, .dx = -20, .dy = -5), VITR_IGNORED);
	ck_assert_int_eq(touch(VITR_EVENT_DRAG, .dy = -100), VITR_CAPTURED);
	touch(VITR_EVENT_DRAG, .dy = -110, .phase = VITR_PHASE_END);
	ck_assert_double_eq_tol(red_y(), 325 - 210, 2);
	ck_assert_double_eq(due, 36);
	touch(VITR_EVENT_DRAG, .dy = -1);
	touch(VITR_EVENT_DRAG, .velocity_y = -5000, .phase = VITR_PHASE_END);
	set_time(18);
	ck_assert_double_eq_tol(red_y(), 25, 2);
	vitr_widget_reset(widget);
	ck_assert_float_eq(red_y(), 0);
	feed_rows(3);
	describe();
	ck_assert(isinf(due) && touch(VITR_EVENT_DRAG, .dy = -100) == VITR_IGNORED);

	/* One topic of a wildcard has fallen silent. */
	stand("{ type: table, card: false, header: false, size: 24, rows: '{{ d }}' }");
	feed_reading((vitr_reading){ json_pack("{s:s, s:s}", "m10", "HH", "m9", "HH"), true,
				     .stale_parts = json_pack("{s:b}", "m10", 1) });
	picture image = look();
	ck_assert_float_lt(box_of(image, theme.faint, false).y, 120);
	ck_assert(vitr_rect_holds(box_of(image, theme.warning, false), WIDTH - 80, 85));
}
END_TEST

START_TEST(long_text_scrolls_by_a_finger)
{
	stand("{ type: text, card: false, size: 30, text: \"H\\n\\n\\n\\n\\n\\n\\n\\n\\nH\", page_every: 0s }");
	float top = box_of(look(), theme.text, false).y;
	ck_assert(isinf(due));
	ck_assert_int_eq(touch(VITR_EVENT_DRAG, .dy = -3), VITR_CAPTURED);
	ck_assert_float_eq(box_of(look(), theme.text, false).y, top - 3);
	touch(VITR_EVENT_DRAG, .dy = -1000, .phase = VITR_PHASE_END);
	ck_assert_float_gt(box_of(look(), theme.text, false).y, 140);
}
END_TEST

/* The centre of the ink, to a fraction of a pixel. */
static double ink_x(picture image)
{
	double sum = 0, weight = 0;
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int x = i % WIDTH, ink = image.pixels[i].r - pixel_of(theme.background).r;
		sum += ink * x;
		weight += ink;
	}
	return sum / weight;
}

START_TEST(a_ticker_moves_evenly_when_clocks_wrap_or_step)
{
	cell.height = 40;
	static const double wraps[] = { 2147483.648, 4294967.296 };
	for (size_t i = 0; i < VITR_COUNT(wraps); i++) {
		stand("{ type: ticker, card: false, text: '%20sH%100s.' }", "", "");
		double before = 0;
		for (int frame = -4; frame <= 4; frame++) {
			set_time(wraps[i] + frame / 60.0);
			host.wall -= frame > 0 ? 3600 : 0;
			double x = ink_x(look());
			if (frame > -4)
				ck_assert_double_eq_tol(before - x, 90 / 60.0, 0.3);
			before = x;
		}
		ck_assert_double_eq(due, host.seconds);
	}

	/* It moves so that its first word is read first. */
	stand("{ type: ticker, card: false, text: '%20s7 ש%100s.' }", "", "");
	double start = ink_x(look());
	set_time(host.seconds + 0.1);
	ck_assert_double_eq_tol(ink_x(look()) - start, 9, 0.3);
}
END_TEST

START_TEST(a_table_glides_alike_when_clocks_wrap_or_step)
{
	static const double turns[] = { 5, 2147483.648 - 0.1, 4294967.296 - 0.1 };
	float first[6];
	feed_rows(10);
	for (size_t i = 0; i < VITR_COUNT(turns); i++) {
		set_time(turns[i] - 5);
		stand("{ type: table, card: false, header: false, size: 24, rows: '{{ d }}', page_every: 5s,"
		      " columns: [{ field: name, color: \"{{ 'red' if row.n == 4 else 'text' }}\" }] }");
		describe();
		for (size_t frame = 0; frame < VITR_COUNT(first); frame++) {
			set_time(turns[i] + 0.07 * (double)(frame + 1));
			host.wall += frame % 2 ? 3600.0 * (double)i : -86400.0 * (double)i;
			float y = red_y();
			first[frame] = i == 0 ? y : first[frame];
			ck_assert(y > 0 && (frame == 0 || y < first[frame - 1]));
			ck_assert_float_eq_tol(y, first[frame], 1.1F);
		}
	}
}
END_TEST

START_TEST(a_long_ticker_works_on_a_gpu_limited_to_2048)
{
	cell.height = 40;
	/* Four times what one text may hold. */
	enum { LENGTH = 1 << 20 };
	char *text = calloc(LENGTH + 1, 1);
	for (int i = 0; i < LENGTH; i++)
		text[i] = i % 7 == 6 ? ' ' : 'H';
	stand("{ type: ticker, card: false, text: '{{ d }}' }");
	feed_reading(vitr_reading_take(json_string(text), false));
	free(text);
	describe();
	set_time(host.seconds + 1000);
	ck_assert_float_gt(box_of(look(), theme.text, false).width, WIDTH - 30);
	ck_assert_uint_lt(vitr_renderer_get_stats(renderer).triangles, 100);
	ck_assert(textures_made > 0 && longest_texture_side <= 2048);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = stand_suite("controls", &tests);
	tcase_add_test(tests, a_switch_shows_the_source_and_not_the_wish);
	tcase_add_test(tests, a_slider_asks_once_and_shows_the_source);
	tcase_add_test(tests, a_table_pages_and_scrolls);
	tcase_add_test(tests, long_text_scrolls_by_a_finger);
	tcase_add_test(tests, a_ticker_moves_evenly_when_clocks_wrap_or_step);
	tcase_add_test(tests, a_table_glides_alike_when_clocks_wrap_or_step);
	tcase_add_test(tests, a_long_ticker_works_on_a_gpu_limited_to_2048);
	return suite;
}
