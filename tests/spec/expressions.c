/* What differs from Jinja, and what Jinja lacks. tests/spec/jinja.py compares all the rest. */
#include <stdio.h>
#include <time.h>
#include <vitrine/support.h>

#include "data/binding.h"
#include "data/color.h"
#include "data/notation.h"
#include "support/suite.h"

static const char sources[] =
	"{\"boiler\": {\"temp\": 71.0, \"bar\": \"2.04\", \"off\": \"OFF\", \"no\": \"No\","
	"  \"zero\": \"0\", \"blank\": \"\", \"gone\": \"Unavailable\", \"what\": \"unknown\","
	"  \"nan\": \"NaN\", \"null\": null, \"items\": 3, \"code\": \"{{ 7 * 7 }}\","
	"  \"seen\": \"2026-03-29T00:25:00Z\", \"serial\": 9007199254740993},"
	" \"old\": {\"temp\": 90, \"alarm\": true, \"calm\": false},"
	" \"rooms\": {\"hall\": {\"t\": 19}, \"attic\": {\"t\": 31}, \"den\": {\"t\": 22}},"
	" \"rows\": [{\"n\": \"10\"}, {\"n\": \"\"}, {\"n\": \"9\"}]}";

/* All of `old` is stale, and of `rooms` only the attic. */
static bool look_up(void *user, const char *name, vitr_reading *reading)
{
	bool rooms = strcmp(name, "rooms") == 0;
	*reading = vitr_reading_of(json_object_get(user, name), rooms || strcmp(name, "old") == 0);
	reading->stale_parts = rooms ? json_pack("{sb}", "attic", true) : NULL;
	return true;
}

static vitr_binding *compile(const char *text)
{
	vitr_error error;
	size_t offset;
	vitr_binding *binding = vitr_binding_compile(text, &offset, &error);
	ck_assert_msg(binding, "%s: %s", text, error.message);
	return binding;
}

/* The time is 00:30:15 UTC on the Sunday when Berlin's clocks go forward at 01:00 UTC. */
static void expect(const char *template, const char *wanted)
{
	setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
	tzset();
	vitr_binding *binding = compile(template);
	vitr_scope scope = { .look_up = look_up,
			     .user = json_loads(sources, 0, NULL),
			     .world = &(vitr_world){ .now = 1774744215 } };
	vitr_reading result = vitr_binding_evaluate(binding, &scope);
	char *text = vitr_reading_text(result), got[512];
	snprintf(got, sizeof(got), "%s%s%s", result.value ? text : "missing",
		 result.stale ? " (stale)" : "", result.incomplete ? " (incomplete)" : "");
	ck_assert_msg(strcmp(got, wanted) == 0, "%.99s gave %s, not %s", template, got, wanted);
	free(text);
	vitr_reading_release(&result);
	json_decref(scope.user);
	vitr_binding_destroy(binding);
}

static void expect_each(const char *const cases[][2], size_t count)
{
	for (size_t i = 0; i < count; i++) {
		char template[256];
		snprintf(template, sizeof(template), "{{ %s }}", cases[i][0]);
		expect(template, cases[i][1]);
	}
}

#define EXPECT(...) \
	static const char *const cases[][2] = { __VA_ARGS__ }; \
	expect_each(cases, VITR_COUNT(cases))

/* clang-format off */
START_TEST(an_offline_sensor_is_never_zero)
{
	static const char *const fields[] = { "blank", "gone", "what", "nan", "null", "absent.x[0]" };
	static const char *const uses[] = { "", "+ 1", "* 0", "| float(0)", "| int(0)", "| round(1)",
					    "> 3", "== 0", "~ 'x'", "| upper", "| length", "in [1]" };
	for (size_t i = 0; i < VITR_COUNT(fields) * VITR_COUNT(uses); i++) {
		char template[128];
		snprintf(template, sizeof(template), "{{ boiler.%s %s }}",
			 fields[i / VITR_COUNT(uses)], uses[i % VITR_COUNT(uses)]);
		expect(template, "missing");
	}
	EXPECT({ "1 if boiler.gone else 0", "missing" }, { "not boiler.gone", "missing" },
	       { "[1, boiler.gone] | sum", "missing" }, { "max(1, boiler.gone)", "missing" },
	       { "rows | sum(attribute='n')", "missing" }, { "'abc' | float", "missing" },
	       { "1 / 0", "missing" }, { "5 in [1, boiler.gone]", "missing" },
	       { "1 in [1, boiler.gone]", "True" }, { "'abc' | float(2)", "2" },
	       { "boiler.gone | default(5) + 1", "6" }, { "boiler.gone is defined", "False" },
	       { "boiler.gone | default('unknown')", "unknown" }, { "'a' if false else ''", "" },
	       { "'a' if false", "" }, { "{'a': 'Unknown'}['a']", "Unknown" },
	       { "[1, boiler.gone] | join('/')", "1/\u2014 (incomplete)" });
	expect("{{ boiler.gone }} bar, {{ old.temp }}", "\u2014 bar, 90 (stale) (incomplete)");
}

START_TEST(staleness_carries_through_part_by_part)
{
	EXPECT({ "old.temp + 1", "91 (stale)" }, { "1 if old.alarm else 2", "1 (stale)" },
	       { "1 if true else old.temp", "1" }, { "old.temp | default(0)", "0" },
	       { "old.temp is stale", "True" }, { "boiler.temp is stale", "False" },
	       { "rooms.hall.t", "19" }, { "rooms.attic.t", "31 (stale)" },
	       { "(rooms | dictsort)[0][1].t", "31 (stale)" }, { "(rooms | dictsort)[1][1].t", "22" },
	       { "rooms | values | map(attribute='t') | sort | first", "19" },
	       { "rooms | values | map(attribute='t') | min", "19 (stale)" },
	       { "rooms | values | selectattr('t', '<', 20) | length", "1 (stale)" },
	       { "(rooms | values | selectattr('t', '<', 20) | first).t", "19" },
	       { "rows | selectattr('n', '>', 9) | length", "1 (stale)" },
	       { "rows | selectattr('n', 'defined') | selectattr('n', '>', 9) | length", "1" },
	       { "[old.temp, 1][1]", "1" }, { "([old.temp, 1] | reverse)[1]", "90 (stale)" });
}

START_TEST(a_dead_sensor_hides_no_alarm)
{
	EXPECT({ "boiler.gone > 1 or boiler.temp > 70", "True" },
	       { "boiler.temp > 70 or boiler.gone > 1", "True" },
	       { "boiler.gone > 1 or boiler.temp > 80", "missing" },
	       { "boiler.temp > 80 or boiler.gone > 1", "missing" },
	       { "boiler.gone and false", "False" }, { "false and boiler.gone", "False" },
	       { "boiler.gone and true", "missing" }, { "old.alarm or true", "True" },
	       { "old.calm or true", "True" }, { "old.alarm or false", "True (stale)" },
	       { "old.calm or false", "False (stale)" }, { "old.alarm and false", "False" },
	       { "boiler.gone < 2 < 1", "False" }, { "boiler.gone < 1 < 2", "missing" });
}

START_TEST(text_that_holds_a_number_is_one)
{
	EXPECT({ "boiler.bar + 1", "3.04" }, { "'10' > '9'", "True" }, { "'2' * '3'", "6" },
	       { "'1.0' == 1", "True" }, { "'010' + 0", "10" }, { "'1' ~ '2'", "12" },
	       { "'0x10' + 1", "missing" }, { "'3' in [1, 3]", "True" },
	       { "rows | sort(attribute='n') | map(attribute='n') | join(' ')",
		 "9 10 \u2014 (incomplete)" },
	       { "boiler.serial", "9007199254740993" });
}

START_TEST(off_is_false_and_whole_numbers_are_whole)
{
	EXPECT({ "not boiler.off", "True" }, { "not boiler.no", "True" },
	       { "not boiler.zero", "True" }, { "not 'False'", "True" }, { "not 'on'", "False" },
	       { "not 'offline'", "False" }, { "boiler.temp", "71" }, { "4 / 2", "2" },
	       { "boiler.bar | round(1)", "2.0" }, { "boiler.bar | round", "2" },
	       { "{'0x00158d00': 1}.0x00158d00", "1" }, { "{'2nd': {'007': 7}}.2nd.007", "7" },
	       { "boiler.items", "3" }, { "boiler.code", "{{ 7 * 7 }}" },
	       { "1234567.891 | number(2)", "1234567.89" }, { "-0.04 | number(1)", "0.0" },
	       { "(0.1 + 0.2) | number", "0.3" }, { "100 | number", "100" });
	expect("a {{- ' b ' -}} c{{ {'x': {'y': '}}'}}.x.y }}", "a b c}}");
}

START_TEST(times_are_local_and_cross_daylight_saving)
{
	EXPECT({ "now", "2026-03-29 01:30:15+01:00" }, { "now().hour", "1" },
	       { "now().weekday()", "6" }, { "now.date ~ ' ' ~ now.time", "2026-03-29 01:30" },
	       { "(now + timedelta(hours=1)).strftime('%a %H:%M')", "Sun 03:30" },
	       { "today_at('12:00') - today_at('00:00')", "39600" },
	       { "today_at('12:00') - today_at()", "39600" },
	       { "'01:00' <= now < '2026-03-29 01:31'", "True" },
	       { "as_timestamp(boiler.seen)", "1774743900" }, { "now - boiler.seen", "315" },
	       { "boiler.seen | relative_time", "5 minutes" },
	       { "boiler.seen | time_since(2)", "5 minutes 15 seconds" },
	       { "time_until('2026-03-29T03:30:15+01:00')", "2 hours" },
	       { "1774743900000 | timestamp_custom('%H:%M')", "01:25" },
	       { "3700 | timestamp_custom('%H:%M', false)", "01:01" },
	       { "1774743900 | timestamp_local", "2026-03-29T01:25:00+01:00" },
	       { "93784 | duration", "1 d 2 h" }, { "'2026-02-30' | as_datetime", "missing" });
}

START_TEST(filters_beyond_jinja_work)
{
	EXPECT({ "average(1, 2, 6)", "3" }, { "[9, 1, 2, 4] | median", "3" },
{ "zip([1, 2, 3], ['a', 'b'])", "[[1, 'a'], [2, 'b']]" }, { "zip([1], [2], [3])", "[[1, 2, 3]]" },
{ "zip([1], 2) is missing", "True" }, { "zip([1], [old.temp])[0][1]", "90 (stale)" },
	       { "15 | clamp(0, 10)", "10" }, { "12 | remap(4, 20, 0, 100)", "50" },
	       { "iif(boiler.gone, 1, 2, 3)", "3" }, { "6 | bitwise_and(4)", "4" },
	       { "2.3 | round(1, 'half')", "2.5" }, { "('{\"a\": 2}' | from_json).a", "2" },
	       { "{'a': [0.1]} | to_json", "{\"a\": [0.1]}" }, { "'ff' | int(base=16)", "255" },
	       { "boiler.get('x', 4)", "4" }, { "range(1, 6, 2)", "[1, 3, 5]" },
	       { "'a&b=c d' | urlencode", "a%26b%3Dc%20d" }, { "sqrt(9) + log(8, 2)", "6" });
}

START_TEST(what_is_too_large_is_missing)
{
	EXPECT({ "'x' * 1e9", "missing" }, { "range(1e9)", "missing" },
	       { "[['x' * 999] * 999] * 999", "missing" }, { "10 ** 400", "missing" },
	       { "range(99999) | map('replace', '', 'x' * 99999) | length", "missing" },
	       { "range(99999) | select('in', range(99999)) | length", "missing" },
	       { "range(50000) | sort(reverse=true) | unique | first", "49999" });
}

static const struct {
	const char *text;
	size_t offset;
	const char *cause;
} faults[] = {
	{ "{{ x | rond(1) }}", 7, "unknown filter \"rond\"; did you mean \"round\"?" },
	{ "{{ x is defind }}", 8, "did you mean \"defined\"?" },
	{ "{{ x | select('eqq', 1) }}", 7, "unknown test \"eqq\"; did you mean \"eq\"?" },
	{ "{{ x | map(y) }}", 7, "map needs the name of a filter, in quotes" },
	{ "{{ x | round(places=1) }}", 13, "no such argument for round(precision, method, default)" },
	{ "{{ x | replace('a') }}", 7, "too few arguments" },
	{ "{{ x | upper(1) }}", 13, "too many arguments" },
	{ "{{ now.huor }}", 7, "did you mean \"hour\"?" },
	{ "{{ states('sensor.x') }}", 3, "only in Home Assistant" },
	{ "a {{ x", 2, "never closed" },
	{ "{{ a && b }}", 5, "write \"and\"" },
	{ "{{ a = 1 }}", 5, "write \"==\"" },
	{ "{{ \u2018a\u2019 }}", 3, "curly quote" },
	{ "{{ 'a }}", 3, "quote is never closed" },
	{ "{{ (1 + }}", 8, "expected a value, not \"}}\"" },
	{ "{{ a not b }}", 9, "expected \"in\"" },
	{ "x {% if a %}", 2, "statements" },
};

static const struct {
	const char *text;
	int period;
} periods[] = {
	{ "{{ a.now }}", 0 }, { "{{ now.minute }}", 60 }, { "{{ now.second }}", 1 },
	{ "{{ now().strftime('%H:%M %%S') }}", 60 }, { "{{ now | strftime('%-S') }}", 1 },
	{ "{{ now.hour }} {{ a | relative_time }}", 1 }, { "{{ now.timestamp }}", 1 },
};

static const struct {
	bool (*parse)(const char *text, double *value);
	const char *text;
	double value; /* negative: refused */
} notations[] = {
	{ vitr_parse_duration, "1h 30min", 5400 }, { vitr_parse_duration, "1.5 Hours", 5400 },
	{ vitr_parse_duration, "01:30", 5400 }, { vitr_parse_duration, "250ms", 0.25 },
	{ vitr_parse_duration, "1h30", -1 }, { vitr_parse_duration, "1,5h", -1 },
	{ vitr_parse_duration, "3 months", -1 }, { vitr_parse_time_of_day, "12:15 am", 900 },
	{ vitr_parse_time_of_day, "7pm", 68400 }, { vitr_parse_time_of_day, "24:01", -1 },
	{ vitr_parse_time_of_day, "7", -1 }, { vitr_parse_time, "1970-01-01 06:00:00.5+0530", 1800.5 },
	{ vitr_parse_time, "01/02/2024", -1 }, { vitr_parse_number, "inf", -1 },
};
/* clang-format on */

START_TEST(a_fault_has_its_place_and_cause)
{
	vitr_error error;
	size_t offset;
	ck_assert_ptr_null(vitr_binding_compile(faults[_i].text, &offset, &error));
	assert_contains(error.message, faults[_i].cause);
	ck_assert_uint_eq(offset, faults[_i].offset);
}

START_TEST(deep_expressions_are_refused)
{
	static const char *const steps[] = {
		"(", "[", "-", "not ", "1+", "a.", "a|", "1 if a else "
	};
	for (size_t i = 0; i < VITR_COUNT(steps); i++) {
		char text[16000], *end = stpcpy(text, "{{ ");
		for (int n = 0; n < 1000; n++)
			end = stpcpy(end, strcmp(steps[i], "a|") == 0 ? "abs|" : steps[i]);
		stpcpy(end, "abs }}");
		vitr_error error;
		size_t offset;
		ck_assert_ptr_null(vitr_binding_compile(text, &offset, &error));
		assert_contains(error.message, "deep");
	}
}

START_TEST(a_binding_says_what_it_reads)
{
	for (size_t i = 0; i < VITR_COUNT(periods); i++) {
		vitr_binding *binding = compile(periods[i].text);
		ck_assert_int_eq(vitr_binding_period(binding), periods[i].period);
		vitr_binding_destroy(binding);
	}
	vitr_binding *binding = compile("{{ a.b + c[d] }} {{ a | round(1) }}");
	ck_assert_str_eq(vitr_binding_name(binding, 2), "d");
	ck_assert_ptr_null(vitr_binding_name(binding, 3));
	ck_assert(vitr_binding_reads(binding, "c") && !vitr_binding_reads(binding, "b"));
	vitr_binding_destroy(binding);
}

START_TEST(notations_are_read_or_refused)
{
	for (size_t i = 0; i < VITR_COUNT(notations); i++) {
		double value;
		bool ok = notations[i].parse(notations[i].text, &value);
		ck_assert_msg((ok ? value : -1) == notations[i].value, "%s", notations[i].text);
	}
}

START_TEST(colour_functions_agree_with_names)
{
	static const char *const same[][2] = { { "rgb(0, 128, 128)", "teal" },
					       { "hsl(270deg 50% 40%)", "rebeccapurple" },
					       { "rgba(255 0 0 / 20%)", "#ff000033" } };
	float a[4], b[4];
	for (size_t i = 0; i < VITR_COUNT(same); i++) {
		ck_assert(vitr_parse_color(same[i][0], a) && vitr_parse_color(same[i][1], b));
		for (int c = 0; c < 4; c++)
			ck_assert_float_eq_tol(a[c], b[c], 0.002F);
	}
	ck_assert(!vitr_parse_color("rgb(1, 2)", a) && !vitr_parse_color("rgb(1, 2, 3", a));
}

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("expressions", &tests);
	tcase_add_test(tests, an_offline_sensor_is_never_zero);
	tcase_add_test(tests, staleness_carries_through_part_by_part);
	tcase_add_test(tests, a_dead_sensor_hides_no_alarm);
	tcase_add_test(tests, text_that_holds_a_number_is_one);
	tcase_add_test(tests, off_is_false_and_whole_numbers_are_whole);
	tcase_add_test(tests, times_are_local_and_cross_daylight_saving);
	tcase_add_test(tests, filters_beyond_jinja_work);
	tcase_add_test(tests, what_is_too_large_is_missing);
	tcase_add_loop_test(tests, a_fault_has_its_place_and_cause, 0, (int)VITR_COUNT(faults));
	tcase_add_test(tests, deep_expressions_are_refused);
	tcase_add_test(tests, a_binding_says_what_it_reads);
	tcase_add_test(tests, notations_are_read_or_refused);
	tcase_add_test(tests, colour_functions_agree_with_names);
	return suite;
}
