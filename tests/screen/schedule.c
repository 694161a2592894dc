#include "screen/schedule.h"

#include <math.h>
#include <time.h>

#include "data/notation.h"
#include "screen/region.h"
#include "support/suite.h"

static const struct {
	const char *text;
	vitr_period period;
} spellings[] = {
	{ "22:00-06:00", { 0x7f, 79200, 21600 } },
	{ " 10pm – 6 AM ", { 0x7f, 79200, 21600 } },
	{ "Mon-Fri 8:00 to 17.30", { 0x3e, 28800, 63000 } },
	{ "weekdays 12am-12:30:15pm", { 0x3e, 0, 45015 } },
	{ "friday-Mon", { 0x63, 0, 86400 } },
	{ "Tues, Thu 00:00-24:00", { 0x14, 0, 86400 } },
};

START_TEST(periods_are_read_as_people_write_them)
{
	vitr_period period;
	ck_assert(vitr_period_parse(spellings[_i].text, &period, NULL));
	ck_assert_mem_eq(&period, &spellings[_i].period, sizeof(period));
}
END_TEST

START_TEST(what_is_not_a_period_is_refused)
{
	static const char *const texts[] = {
		"",	      "8-6",	  "22:00",     "25:00-26:00",	"Mon-",
		"Mo 8am-9am", "13pm-2pm", "9:5-10:00", "8:00-9:00 Mon", "08:00-08:00"
	};
	for (size_t i = 0; i < VITR_COUNT(texts); i++) {
		vitr_period period;
		vitr_error error;
		ck_assert_msg(!vitr_period_parse(texts[i], &period, &error), "%s", texts[i]);
		assert_contains(error.message, texts[i]);
	}
}
END_TEST

/* The moments, in UTC, follow from the zones' laws. */
static const struct {
	const char *zone, *period, *start, *changes;
} nights[] = {
	{ "Europe/Berlin", "22:00-06:00", "2025-03-29T12:00:00Z",
	  "29 21:00, 30 04:00, 30 20:00, " },
	{ "Europe/Berlin", "22:00-06:00", "2025-10-25T12:00:00Z",
	  "25 20:00, 26 05:00, 26 21:00, " },
	/* Its start is in the hour that is skipped, and then in the one that comes twice. */
	{ "Europe/Berlin", "02:30-04:00", "2025-03-29T12:00:00Z",
	  "30 01:00, 30 02:00, 31 00:30, " },
	{ "Europe/Berlin", "02:30-04:00", "2025-10-25T12:00:00Z",
	  "26 00:30, 26 01:00, 26 01:30, " },
	{ "Australia/Lord_Howe", "Sat 22:00-06:00", "2025-10-03T00:00:00Z",
	  "04 11:30, 04 19:00, 11 11:00, " },
	{ "America/New_York", "Sat-Sun", "2025-10-30T00:00:00Z", "01 04:00, 03 05:00, 08 05:00, " },
};

START_TEST(local_time_is_kept_when_the_clocks_change)
{
	vitr_period period;
	double wall;
	vitr_zone_set(nights[_i].zone);
	ck_assert(vitr_period_parse(nights[_i].period, &period, NULL));
	ck_assert(vitr_parse_time(nights[_i].start, &wall));
	char changes[128] = "";
	bool held = false;
	for (int count = 0; count < 3;) {
		double next = INFINITY;
		if (vitr_period_holds(&period, wall, &next) != held) {
			struct tm utc;
			strftime(changes + strlen(changes), 16, "%d %H:%M, ",
				 gmtime_r(&(time_t){ (time_t)wall }, &utc));
			held = !held;
			count++;
		}
		ck_assert_double_gt(next, wall);
		wall = next;
	}
	ck_assert_str_eq(changes, nights[_i].changes);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("schedule", &tests);
	tcase_add_loop_test(tests, periods_are_read_as_people_write_them, 0, VITR_COUNT(spellings));
	tcase_add_test(tests, what_is_not_a_period_is_refused);
	tcase_add_loop_test(tests, local_time_is_kept_when_the_clocks_change, 0,
			    VITR_COUNT(nights));
	return suite;
}
