/* Numbers and ticks, with no GPU. */
#include <stdio.h>
#include <time.h>

#include "data/notation.h"
#include "screen/widgets/axis.h"
#include "screen/widgets/figure.h"
#include "support/suite.h"

static const char *shown(vitr_notation *notation, const char *json)
{
	static char text[VITR_FIGURE_SIZE];
	vitr_reading reading = vitr_reading_take(json_loads(json, JSON_DECODE_ANY, NULL), false);
	vitr_notation_show(notation, text, reading, (locale_t)0);
	vitr_reading_release(&reading);
	return text;
}

START_TEST(decimals_suit_the_value_and_codes_stay_as_written)
{
	static const char *const cases[][2] = {
		{ "71", "71" },
		{ "71.349", "71.3" },
		{ "1284.6", "1285" },
		{ "3.14159", "3.14" },
		{ "0.000412", "0.00041" },
		{ "-0.04", "-0.04" },
		{ "4e-9", "4e-09" },
		{ "1e300", "1e+300" },
		{ "\"21.456789\"", "21.5" },
		{ "\"3.10\"", "3.10" },
		{ "\"007\"", "007" },
		{ "\"+4930123\"", "+4930123" },
		{ "\"12E3\"", "12E3" },
		{ "\"open\"", "open" },
		{ "null", "—" },
		{ "\"unknown\"", "—" },
		{ "\"2026-03-14\"", "2026-03-14" },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++)
		ck_assert_str_eq(shown(&(vitr_notation){ .decimals = -1 }, cases[i][0]),
				 cases[i][1]);

	vitr_notation notation = { .decimals = -1 };
	ck_assert_str_eq(shown(&notation, "20.9"), "20.9");
	ck_assert_str_eq(shown(&notation, "21"), "21.0");
	ck_assert_str_eq(shown(&(vitr_notation){ .decimals = 2 }, "\"5\""), "5.00");
}
END_TEST

START_TEST(a_brief_figure_has_three_digits)
{
	static const struct {
		double number;
		const char *text;
	} cases[] = { { 999000, "" },	    { 1234567, "1.23M" }, { -9.996e6, "-10.0M" },
		      { 999.6e6, "1.00G" }, { 123.4e12, "123T" }, { 1e15, "" },
		      { NAN, "" } };
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		char text[32];
		vitr_print_brief(text, cases[i].number, (locale_t)0);
		ck_assert_str_eq(text, cases[i].text);
	}
}
END_TEST

static const char *joined(const vitr_axis *axis)
{
	static char text[512];
	size_t length = 0;
	*text = '\0';
	for (size_t i = 0; i < axis->count; i++)
		length += (size_t)snprintf(text + length, sizeof(text) - length, "%s%s",
					   i ? "|" : "", axis->ticks[i].text);
	return text;
}

START_TEST(ticks_of_numbers_are_round)
{
	vitr_axis axis;
	vitr_axis_of_numbers(&axis, 0, 100, vitr_round_step(100, 4), (locale_t)0);
	ck_assert_str_eq(joined(&axis), "0|25|50|75|100");
	vitr_axis_of_numbers(&axis, -0.25, 0.3, vitr_round_step(0.55, 3), (locale_t)0);
	ck_assert_str_eq(joined(&axis), "-0.2|0.0|0.2");
	vitr_axis_of_numbers(&axis, 0, 1.5e6, vitr_round_step(1.5e6, 3), (locale_t)0);
	ck_assert_str_eq(joined(&axis), "0|0.5M|1.0M|1.5M");
	vitr_axis_of_numbers(&axis, 50000, 50020, vitr_round_step(20, 2), (locale_t)0);
	ck_assert_str_eq(joined(&axis), "50000|50010|50020");
}
END_TEST

START_TEST(ticks_of_time_keep_to_the_local_clock)
{
	static const char berlin[] = "CET-1CEST,M3.5.0,M10.5.0/3";
	static const struct {
		const char *zone, *from;
		double hours, step_hours;
		const char *ticks;
	} cases[] = {
		{ "<+0545>-5:45", "2026-03-14T09:10", 3, 1, "10:00|11:00|12:00" },
		{ "UTC", "2026-03-14T09:07", 0.5, 0.15, "09:10|09:20|09:30" },
		{ berlin, "2026-03-28T23:30", 4, 1, "29 Mar|01:00|03:00|04:00" },
		{ berlin, "2026-03-28T21:30", 8, 2, "22:00|29 Mar|04:00|06:00" },
		{ berlin, "2026-03-28T17:00", 24, 6, "18:00|29 Mar|06:00|12:00|18:00" },
		{ berlin, "2026-10-25T00:30", 4, 1, "01:00|02:00|02:00|03:00" },
		{ berlin, "2026-10-24T17:00", 24, 6, "18:00|25 Oct|06:00|12:00" },
		{ berlin, "2026-10-23T12:00", 96, 24, "24 Oct|25 Oct|26 Oct|27 Oct" },
		{ berlin, "2026-03-14T12:00", 500, 100, "16 Mar|23 Mar|30 Mar" }, /* Mondays */
		{ berlin, "2025-08-14T12:00", 8760, 2000, "Oct|2026|Apr|Jul" },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		setenv("TZ", cases[i].zone, 1);
		tzset();
		double from;
		vitr_axis axis;
		ck_assert(vitr_parse_time(cases[i].from, &from));
		vitr_axis_of_time(&axis, from, from + 3600 * cases[i].hours,
				  3600 * cases[i].step_hours, (locale_t)0);
		ck_assert_str_eq(joined(&axis), cases[i].ticks);
		for (size_t k = 0; cases[i].step_hours >= 24 && k < axis.count; k++)
			ck_assert(fmod(axis.ticks[k].at + vitr_zone_offset(axis.ticks[k].at),
				       86400) == 0);
	}
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("notation", &tests);
	tcase_add_test(tests, decimals_suit_the_value_and_codes_stay_as_written);
	tcase_add_test(tests, a_brief_figure_has_three_digits);
	tcase_add_test(tests, ticks_of_numbers_are_round);
	tcase_add_test(tests, ticks_of_time_keep_to_the_local_clock);
	return suite;
}
