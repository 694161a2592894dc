#include "screen/widgets/chart.h"
#include "widgets/stand.h"

#define PLAIN "type: chart, card: false, legend: false, min: 0, max: 100"

static vitr_chart *chart(void)
{
	return (vitr_chart *)widget;
}

/* Whether the line passes within a pixel and a half of that share of the plot, from its lower left.
 */
static bool line_is_at(picture image, double across, double up)
{
	vitr_rect plot = chart()->frame.rect;
	int x = (int)(plot.x + across * plot.width), y = (int)(plot.y + (1 - up) * plot.height);
	for (int i = 0; i < 9; i++) {
		pixel p = pixel_at(image, VITR_MIN(x + i % 3 - 1, WIDTH - 1), y + i / 3 - 1);
		if (p.b > 150 && p.b > p.r + 80)
			return true;
	}
	return false;
}

static bool column_is_empty(picture image, double across)
{
	for (int up = 0; up <= 100; up++)
		if (line_is_at(image, across, up / 100.0))
			return false;
	return true;
}

START_TEST(a_list_is_drawn_with_its_gaps_and_spikes)
{
	stand("{ " PLAIN ", style: line, values: '{{ d }}' }");
	feed("[20, 80, 80, null, \"40\", 60]");
	picture image = look();
	ck_assert(line_is_at(image, 0.1, 0.5) && line_is_at(image, 0.3, 0.8) &&
		  line_is_at(image, 0.9, 0.5));
	ck_assert(column_is_empty(image, 0.5) && column_is_empty(image, 0.7));

	json_t *list = json_array();
	for (int i = 0; i <= 50000; i++)
		json_array_append_new(list, json_real(i == 12500 ? 95 : i == 37500 ? 5 : 50));
	feed_reading(vitr_reading_take(list, false));
	image = look();
	ck_assert(line_is_at(image, 0.25, 0.94) && line_is_at(image, 0.75, 0.06));
	ck_assert(line_is_at(image, 0.5, 0.5) && !line_is_at(image, 0.5, 0.6));
	ck_assert_uint_lt(chart()->series->plot.count, 2 * WIDTH);

	/* As Prometheus gives it, but for the order: an outage has no points at all. */
	feed("[[1773489540, \"10\"], [1773489480, \"10\"], [1773489420, \"10\"], [1773489360, \"10\"],"
	     " [1773489060, \"70\"], [1773489000, \"70\"], [1773488940, \"70\"]]");
	image = look();
	ck_assert(line_is_at(image, 0.1, 0.7) && column_is_empty(image, 0.5) &&
		  line_is_at(image, 0.9, 0.1));
	ck_assert_str_eq(chart()->across.ticks[0].text, "11:50");
	ck_assert_str_eq(warnings, "");
	feed("[{\"a\": \"x\", \"b\": \"y\"}]");
	assert_contains(warnings, "name the fields with x and y");
	ck_assert(widget->missing);
}
END_TEST

START_TEST(history_shows_an_outage_and_keeps_a_spike)
{
	feed("30");
	stand("{ " PLAIN ", style: line, value: '{{ d }}', window: 100s }");
	for (int tenth = 1; tenth <= 1000; tenth++) {
		set_time(tenth / 10.0);
		if (tenth >= 400 && tenth < 600)
			feed_stale("30");
		else
			feed(tenth == 200 ? "90" : tenth < 600 ? "30" : "70");
	}
	picture image = look();
	ck_assert(line_is_at(image, 0.1, 0.3) && line_is_at(image, 0.35, 0.3) &&
		  line_is_at(image, 0.8, 0.7));
	ck_assert(line_is_at(image, 0.195, 0.88) || line_is_at(image, 0.2, 0.88) ||
		  line_is_at(image, 0.19, 0.88));
	ck_assert(column_is_empty(image, 0.45) && column_is_empty(image, 0.55));
	ck_assert(!widget->stale);

	/* It moves along a bucket at a time, and sleeps in between. */
	double first_due = due;
	ck_assert(due > 100 && due < 101);
	set_time((100 + due) / 2);
	ck_assert_int_eq(picture_distance(image, look()), 0);
	ck_assert_double_eq_tol(due, first_due, 1e-5);
}
END_TEST

START_TEST(bars_stand_on_zero_and_thresholds_are_drawn)
{
	stand("{ type: chart, card: false, legend: false, style: bar, x: day, y: n, values: '{{ d }}', thresholds: [30] }");
	feed("[{\"n\": 20, \"day\": \"Mon\"}, {\"n\": 40, \"day\": \"Tue\"}, {\"n\": -10, \"day\": \"Wed\"}]");
	picture image = look();
	const vitr_plot_area *frame = &chart()->frame;
	ck_assert(frame->low <= -10 && frame->high >= 40);
	ck_assert_str_eq(chart()->across.ticks[2].text, "Wed");
	double unit = frame->rect.height / (frame->high - frame->low),
	       zero = frame->rect.y + frame->high * unit;
	double first = frame->rect.x + frame->rect.width / 6, pitch = frame->rect.width / 3;
	ck_assert(is_color(image, first, zero - 20 * unit + 2, theme.accent));
	ck_assert(!is_color(image, first, zero - 20 * unit - 2, theme.accent));
	ck_assert(is_color(image, first + pitch, zero - 40 * unit + 2, theme.bad));
	ck_assert(is_color(image, first + 2 * pitch, zero + 10 * unit - 2, theme.accent));
	ck_assert(!is_color(image, first + 2 * pitch, zero - 2, theme.accent));
	ck_assert_int_gt(pixel_at(image, (int)frame->rect.x + 2, (int)rint(zero - 30 * unit)).r,
			 200);

	stand("{ type: chart, unit: kW, series: [{ name: A, value: '{{ d.a }}' }, { name: B, value: '{{ d.b }}' }] }");
	feed("{\"a\": 1.5}");
	ck_assert_str_eq(chart()->series[0].latest, "1.5 kW");
	ck_assert_str_eq(chart()->series[1].latest, "—");
	image = look();
	ck_assert(count_color(image, theme.series[0]) > 30 &&
		  count_color(image, theme.series[1]) > 30);
}
END_TEST

START_TEST(dates_make_a_time_axis_and_an_old_list_has_no_latest_value)
{
	/* As Home Assistant's history gives it. */
	stand("{ type: chart, min: 0, max: 100, style: line, x: last_changed, y: state, values: '{{ d }}' }");
	feed("[{\"state\": \"20\", \"last_changed\": \"2026-03-14T11:00:00+00:00\"},"
	     " {\"state\": \"80\", \"last_changed\": \"2026-03-14T12:15:00+01:00\"},"
	     " {\"state\": \"80\", \"last_changed\": \"2026-03-14T12:00:00Z\"}]");
	ck_assert(line_is_at(look(), 0.125, 0.5) && line_is_at(look(), 0.3, 0.8));
	ck_assert_str_eq(chart()->across.ticks[0].text, "11:00");
	ck_assert_str_eq(chart()->series->latest, "80");
	feed("[{\"state\": 20, \"last_changed\": \"2026-03-14T11:00:00Z\"},"
	     " {\"state\": 80, \"last_changed\": \"2026-03-14T11:01:00Z\"}]");
	ck_assert_str_eq(chart()->series->latest, "");
}
END_TEST

START_TEST(series_meet_by_name_and_not_by_place)
{
	stand("{ " PLAIN
	      ", series: [{ values: '{{ d.a }}' }, { values: '{{ d.b }}', color: red }] }");
	feed("{\"a\": [[\"S\", 90], [\"W\", 10], [\"T\", 10]],"
	     " \"b\": [[\"T\", 50], [\"W\", 50], [\"T\", 50], [\"F\", 50], [\"S\", 50]]}");
	picture image = look();
	ck_assert(line_is_at(image, 0.2, 0.1) && line_is_at(image, 0.9, 0.9));
	ck_assert(column_is_empty(image, 0.5) && column_is_empty(image, 0.7));
	ck_assert_uint_eq(chart()->across.count, 5);
	ck_assert_str_eq(chart()->across.ticks[2].text, "T");
}
END_TEST

START_TEST(a_label_keeps_clear_and_the_data_fills_the_plot)
{
	cell.height = 90;
	stand("{ type: chart, card: false, style: bar, values: [502, 490, 10, 10], thresholds: [{ above: 200, label: Goal }] }");
	describe();
	const vitr_plot_area *frame = &chart()->frame;
	ck_assert(frame->high >= 502 && frame->high <= 650 && chart()->up.count >= 2);
	ck_assert_float_gt(chart()->thresholds.items->label_box.x, vitr_middle_x(frame->rect));
}
END_TEST

START_TEST(long_names_take_a_second_line)
{
	stand("{ type: chart, card: false, style: bar, values: { North: 1, South: 2, East: 3 } }");
	describe();
	float height = chart()->frame.rect.height;
	ck_assert_int_eq(chart()->name_lines, 1);
	stand("{ type: chart, card: false, style: bar, values: { North by the old mill: 1, South: 2, East: 3 } }");
	describe();
	ck_assert_int_eq(chart()->name_lines, 2);
	ck_assert_float_lt(chart()->frame.rect.height, height - chart()->label_size);
	ck_assert(!vitr_chart_name_wraps(chart(), "Donaudampfschifffahrtsgesellschaft Wien"));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = stand_suite("charts", &tests);
	tcase_add_test(tests, a_list_is_drawn_with_its_gaps_and_spikes);
	tcase_add_test(tests, history_shows_an_outage_and_keeps_a_spike);
	tcase_add_test(tests, bars_stand_on_zero_and_thresholds_are_drawn);
	tcase_add_test(tests, dates_make_a_time_axis_and_an_old_list_has_no_latest_value);
	tcase_add_test(tests, series_meet_by_name_and_not_by_place);
	tcase_add_test(tests, a_label_keeps_clear_and_the_data_fills_the_plot);
	tcase_add_test(tests, long_names_take_a_second_line);
	return suite;
}
