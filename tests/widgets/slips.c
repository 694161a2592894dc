/* The warnings for mistakes that only the data shows. */
#include "widgets/stand.h"

#define WEATHER "{\"current\": {\"wind\": 18, \"rain\": null}, \"at\": [1, 2], \"temp\": [14, 15]}"
#define MENU "[{\"Item\": \"Tea\", \"Price\": 2}, {\"Item\": \"Bun\", \"Price\": 3, \"Prices\": 0}]"
#define PUMPS "{\"pump1\": 1, \"oven_a\": 2, \"0x00158d0a\": 3}"

/* clang-format off */
static const struct {
	const char *widget, *data, *warning;
} cases[] = {
	{ "type: stat, value: '{{ d.curent.wind }}'", WEATHER,
	  ":1:30: the data has no field \"curent\"; did you mean \"current\"?" },
	{ "type: text, text: 'Wind {{ d.wind | round }}'", WEATHER, "did you mean \"current.wind\"?" },
	{ "type: gauge, value: '{{ d.current }}'", WEATHER, "name one of its fields, such as \"wind\"" },
	{ "type: table, rows: '{{ d }}', columns: [item]", MENU, "did you mean \"Item\"?" },
	{ "type: table, rows: '{{ d }}', columns: { value: '{{ 2 * row.price }}' }", MENU, "did you mean \"Price\"?" },
	{ "type: table, rows: \"{{ d | selectattr('price', 'gt', 2) }}\"", MENU, "did you mean \"Price\"?" },
	{ "type: table, rows: \"{{ d | selectattr('price') }}\"", MENU, "did you mean \"Price\"?" },
	{ "type: chart, values: '{{ d }}', x: item, y: Price", MENU, "did you mean \"Item\"?" },
	{ "type: chart, values: '{{ d }}', x: at, y: temp", WEATHER, "write zip(a, b)" },
	{ "type: status, value: '{{ d.current }}'", WEATHER, "name one of its fields" },
	{ "type: chart, value: '{{ d.temp }}'", WEATHER, "write \"values\" in place of \"value\"" },
	{ "type: chart, values: '{{ d }}'", "21", "write \"value\" in place of \"values\"" },
	{ "type: gauge, value: '{{ d }}'", "1180", "far past 100, where the range ends; set \"max\"" },
	{ "type: clock, format: 'HH:mm'", "1", "such as \"%H:%M\"" },

	{ "type: stat, value: '{{ d.current.rain }}'", WEATHER, NULL },
	{ "type: gauge, value: '{{ d }}'", "104", NULL },
	{ "type: gauge, value: '{{ d }}', max: 100", "1180", NULL },
	{ "type: stat, value: '{{ d.humidity }}'", WEATHER, NULL },
	{ "type: stat, value: '{{ d.curent | default(0) }}'", WEATHER, NULL },
	{ "type: stat, value: '{{ d.pump12 + d.oven_b + d.0x00158d1b }}'", PUMPS, NULL },
	{ "type: table, rows: '{{ d }}', columns: [Prices]", MENU, NULL },
	{ "type: chart, values: '{{ zip(d.at, d.temp) }}'", WEATHER, NULL },
};
/* clang-format on */

START_TEST(a_slip_is_named_once_and_a_gap_is_not)
{
	stand("{ %s }", cases[_i].widget);
	for (int i = 0; i < 20; i++)
		feed(NULL);
	feed(cases[_i].data);
	if (cases[_i].warning)
		assert_contains(warnings, cases[_i].warning);
	else
		ck_assert_str_eq(warnings, "");

	*warnings = '\0';
	feed(NULL);
	feed(cases[_i].data);
	ck_assert_str_eq(warnings, "");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = stand_suite("slips", &tests);
	tcase_add_loop_test(tests, a_slip_is_named_once_and_a_gap_is_not, 0, VITR_COUNT(cases));
	return suite;
}
