#include "screen/grammar.h"

#include <math.h>

#include "screen/fleet_keys.h"
#include "screen/grid.h"
#include "screen/region.h"
#include "screen/schedule.h"
#include "screen/spec/sources.h"
#include "screen/widgets/glyph.h"

static void check_periods(const vitr_spec *spec, const char *key, vitr_spec_faults *faults)
{
	for (size_t i = 0; i < vitr_spec_count(spec, key); i++) {
		const vitr_spec *item = vitr_spec_item(spec, key, i);
		vitr_period period;
		vitr_error error;
		if (!vitr_period_parse(vitr_spec_text(item, NULL), &period, &error))
			vitr_spec_fault(faults, item, "%s", error.message);
	}
}

static void check_part(const vitr_spec *spec, vitr_spec_faults *faults)
{
	check_periods(spec, "during", faults);
	if (vitr_spec_has(spec, "as") && !vitr_spec_has(spec, "repeat"))
		vitr_spec_name_fault(faults, vitr_spec_child(spec, "as"),
				     "\"as\" names the item of a \"repeat\", and there is none");
	if (vitr_spec_has(spec, "portrait_heights") && !vitr_spec_has(spec, "portrait_columns"))
		vitr_spec_name_fault(faults, vitr_spec_child(spec, "portrait_heights"),
				     "\"portrait_heights\" needs \"portrait_columns\"");
	const vitr_binding *list = vitr_spec_binding(spec, "repeat");
	if (!list || !vitr_binding_is_constant(list))
		return;
	vitr_reading items = vitr_binding_evaluate(list, &(vitr_scope){ 0 });
	if (!json_is_array(items.value) && !json_is_object(items.value))
		vitr_spec_fault(faults, vitr_spec_child(spec, "repeat"),
				"\"repeat\" needs a list, such as [a, b] or \"{{ source }}\"");
	vitr_reading_release(&items);
}

static void check_page(const vitr_spec *spec, vitr_spec_faults *faults)
{
	check_part(spec, faults);
	check_periods(spec, "show_during", faults);
}

static void check_screen(const vitr_spec *spec, vitr_spec_faults *faults)
{
	vitr_error error;
	if (!vitr_zone_check(vitr_spec_text(spec, "time_zone"), &error))
		vitr_spec_fault(faults, vitr_spec_child(spec, "time_zone"), "%s", error.message);
	locale_t locale;
	if (!vitr_locale_open(vitr_spec_text(spec, "locale"), &locale, &error))
		vitr_spec_fault(faults, vitr_spec_child(spec, "locale"), "%s", error.message);
	vitr_locale_close(locale);
	check_periods(vitr_spec_child(spec, "display"), "dim_during", faults);
	check_periods(vitr_spec_child(spec, "display"), "sleep_during", faults);
	vitr_glyphs_check(spec, faults);
	if (vitr_spec_count(spec, "pages") == 0)
		vitr_spec_fault(faults, vitr_spec_child(spec, "pages"), "\"pages\" is empty");
	for (size_t i = 0; i < vitr_spec_count(spec, "variables"); i++) {
		const vitr_spec *variable = vitr_spec_item(spec, "variables", i);
		const char *name = vitr_spec_name(variable);
		bool taken = strcmp(name, "page") == 0 || strcmp(name, "now") == 0;
		for (size_t s = 0; s < vitr_spec_count(spec, "data"); s++)
			taken |= strcmp(name, vitr_spec_name(vitr_spec_item(spec, "data", s))) == 0;
		if (taken)
			vitr_spec_name_fault(faults, variable,
					     "\"%s\" already means something else in {{ }}", name);
	}
}

/* clang-format off */
static const vitr_table part_table = { "part", .keys = (const vitr_key[]){
	{ "if", VITR_KEY_BOOL, VITR_KEY_LIVE, .help = "It is there only while this is true." },
	{ "during", VITR_KEY_TEXT, VITR_KEY_LIST,
	  .help = "It is there only at these times, such as Mon-Fri 08:00-18:00." },
	{ "repeat", VITR_KEY_ANY, VITR_KEY_LIVE, .gives = "item index key",
	  .help = "Makes one copy for each item of this list or map." },
	{ "as", VITR_KEY_TEXT, VITR_KEY_DECLARES, .help = "A name for the item, in place of 'item'." },
	{ 0 },
} };

static const vitr_table widget_table = {
	"widget", "One thing on a page.",
	.base = &part_table, .selector = "type", .variant = vitr_widget_variant, .check = check_part,
	.keys = (const vitr_key[]){
	{ "span", VITR_KEY_INTEGER, .min = 1, .max = VITR_MAX_COLUMNS,
	  .help = "How many columns it takes." },
	{ "row_span", VITR_KEY_INTEGER, .min = 1, .max = VITR_MAX_ROW_SPAN,
	  .help = "How many rows it takes." },
	{ "on_tap", VITR_KEY_ACTION, .help = "What a tap on it does." },
	{ 0 },
} };

static const vitr_table grid_table = { "grid", .base = &part_table, .keys = (const vitr_key[]){
	{ "widgets", VITR_KEY_WIDGET, VITR_KEY_LIST, .help = "What it shows, in reading order." },
	{ "columns", VITR_KEY_INTEGER, .min = 1, .max = VITR_MAX_COLUMNS,
	  .help = "How many columns the grid has. By default, as many as look best." },
	{ "portrait_columns", VITR_KEY_INTEGER, .min = 1, .max = VITR_MAX_COLUMNS,
	  .help = "The same, on a screen that is taller than it is wide." },
	{ "heights", VITR_KEY_NUMBER, VITR_KEY_LIST, .min = 0.05, .max = 10000,
	  .help = "The rows' heights, in proportion to each other." },
	{ "portrait_heights", VITR_KEY_NUMBER, VITR_KEY_LIST, .min = 0.05, .max = 10000,
	  .help = "The same, for the rows that portrait_columns gives." },
	{ 0 },
} };

static const vitr_table page_table = {
	"page", "One screenful of widgets.", .base = &grid_table, .check = check_page,
	.keys = (const vitr_key[]){
	{ "name", VITR_KEY_TEXT, VITR_KEY_LIVE, .defines = "page",
	  .help = "What actions and --page call it. By default, its title." },
	{ "title", VITR_KEY_TEXT, VITR_KEY_LIVE, .defines = "page", .help = "Its heading." },
	{ "subtitle", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "Quieter text after the heading." },
	{ "corner", VITR_KEY_TEXT, VITR_KEY_LIVE,
	  .help = "Text at the far end of the heading, such as the time." },
	{ "duration", VITR_KEY_DURATION, .min = 0.1, .max = INFINITY,
	  .help = "How long it stays before the page turns, in place of turn_every." },
	{ "hidden", VITR_KEY_BOOL, .fallback = "false",
	  .help = "Swipes and the timer pass it by, and it has a way back." },
	{ "key", VITR_KEY_TEXT, .help = "A key that opens it, such as F1 or 2." },
	{ "show_if", VITR_KEY_BOOL, VITR_KEY_LIVE,
	  .help = "It comes to the front when this turns true, and the timer waits meanwhile." },
	{ "show_during", VITR_KEY_TEXT, VITR_KEY_LIST, .help = "The same, at these times." },
	{ 0 },
} };

static const vitr_table alert_table = {
	"alert", "Takes over the screen while a condition holds.",
	.base = &grid_table, .check = check_part, .keys = (const vitr_key[]){
	{ "if", VITR_KEY_BOOL, VITR_KEY_LIVE | VITR_KEY_REQUIRED, .help = "The condition." },
	{ "title", VITR_KEY_TEXT, VITR_KEY_LIVE | VITR_KEY_REQUIRED, .help = "What is wrong." },
	{ "text", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "More about it, or what to do." },
	{ "level", VITR_KEY_WORD, .fallback = "critical",
	  .words = VITR_WORDS("info", "warning", "critical"),
	  .help = "Gives its colour. The gravest alert has the screen." },
	{ "icon", VITR_KEY_TEXT, .help = "A Material icon's name, or an emoji." },
	{ "for", VITR_KEY_DURATION, .help = "How long the condition must hold first." },
	{ "dismiss", VITR_KEY_BOOL, .fallback = "true", .help = "A button shrinks it to a banner." },
	{ 0 },
} };

static const vitr_table display_table = {
	"display", "When the display dims and sleeps.",
	.keys = (const vitr_key[]){
	{ "brightness", VITR_KEY_NUMBER, VITR_KEY_LIVE, .min = 0, .max = 100,
	  .help = "In percent." },
	{ "dim_to", VITR_KEY_NUMBER, .fallback = "30", .min = 0, .max = 100,
	  .help = "The percentage of its brightness that is left when it is dimmed." },
	{ "dim_after", VITR_KEY_DURATION, .min = 1, .max = INFINITY,
	  .help = "It dims after this long untouched." },
	{ "dim_during", VITR_KEY_TEXT, VITR_KEY_LIST, .help = "It dims at these times." },
	{ "sleep_after", VITR_KEY_DURATION, .min = 1, .max = INFINITY,
	  .help = "It sleeps after this long untouched." },
	{ "sleep_during", VITR_KEY_TEXT, VITR_KEY_LIST,
	  .help = "It sleeps at these times, such as 22:00-06:00." },
	{ "sleep_if", VITR_KEY_BOOL, VITR_KEY_LIVE, .help = "It sleeps while this is true." },
	{ "wake_if", VITR_KEY_BOOL, VITR_KEY_LIVE, .help = "It is awake while this is true." },
	{ "wake_for", VITR_KEY_DURATION, .fallback = "30s", .min = 1, .max = INFINITY,
	  .help = "How long it stays awake once woken, at a time when it would dim or sleep." },
	{ 0 },
} };

static const vitr_table words_table = {
	"words", "What the screen itself says, for another language.", .keys = (const vitr_key[]){
	{ "confirm", VITR_KEY_TEXT, VITR_KEY_LIVE, "Confirm",
	  .help = "On the button that agrees." },
	{ "cancel", VITR_KEY_TEXT, VITR_KEY_LIVE, "Cancel",
	  .help = "On the button that does not." },
	{ "dismiss", VITR_KEY_TEXT, VITR_KEY_LIVE, "Dismiss", .help = "On an alert's button." },
	{ "enter_pin", VITR_KEY_TEXT, VITR_KEY_LIVE, "Enter the PIN", .help = "Over the keypad." },
	{ "wrong_pin", VITR_KEY_TEXT, VITR_KEY_LIVE, "Wrong PIN", .help = "After a wrong one." },
	{ "wait", VITR_KEY_TEXT, VITR_KEY_LIVE, "Try again in", .help = "After several." },
	{ "failed", VITR_KEY_TEXT, VITR_KEY_LIVE, "That did not work",
	  .help = "When an action fails." },
	{ "undecided", VITR_KEY_TEXT, VITR_KEY_LIVE, "Cannot tell, for lack of fresh data",
	  .help = "Before the titles of alerts that cannot be decided." },
	{ 0 },
} };

static const vitr_table screen_table = {
	"screen", "A screen for Vitrine.", .gives = "page", .check = check_screen,
	.keys = (const vitr_key[]){
	{ "theme", VITR_KEY_TABLE, .table = &vitr_theme_table, .help = "Its colours and fonts." },
	{ "time_zone", VITR_KEY_TEXT, .help = "Such as Europe/Berlin. By default, the machine's." },
	{ "locale", VITR_KEY_TEXT, .help = "For numbers and dates, such as de_DE." },
	{ "data", VITR_KEY_TABLE, VITR_KEY_MAP | VITR_KEY_DECLARES, .table = &vitr_source_table,
	  .defines = "source", .help = "Where values come from, by name." },
	{ "variables", VITR_KEY_ANY, VITR_KEY_MAP | VITR_KEY_DECLARES, .defines = "variable",
	  .help = "Values that actions may set, each with what it starts as." },
	{ "pages", VITR_KEY_TABLE, VITR_KEY_LIST | VITR_KEY_REQUIRED, .table = &page_table,
	  .help = "The first is home." },
	{ "alerts", VITR_KEY_TABLE, VITR_KEY_LIST, .table = &alert_table,
	  .help = "Conditions that take over the screen." },
	{ "turn_every", VITR_KEY_DURATION, .min = 0.1, .max = INFINITY,
	  .help = "Turns the pages by a timer." },
	{ "transition", VITR_KEY_WORD, .fallback = "slide",
	  .words = VITR_WORDS("slide", "fade", "none"), .help = "How one page gives way to another." },
	{ "swipe", VITR_KEY_BOOL, .fallback = "true", .help = "Swipes and arrow keys turn pages." },
	{ "dots", VITR_KEY_BOOL, .fallback = "true", .help = "Shows a dot for each page." },
	{ "reset_after", VITR_KEY_DURATION, .min = 1, .max = INFINITY,
	  .help = "After this long untouched, it forgets what visitors did and goes home." },
	{ "display", VITR_KEY_TABLE, .fallback = "{}", .table = &display_table,
	  .help = "When the display dims and sleeps." },
	{ "words", VITR_KEY_TABLE, .fallback = "{}", .table = &words_table,
	  .help = "What the screen itself says, for another language." },
	{ "on_scan", VITR_KEY_ACTION, .help = "What a barcode does. Its text is 'value'." },
	{ "fleet", VITR_KEY_TABLE, .table = &vitr_fleet_table,
	  .help = "Reports to an MQTT broker, and takes commands from it." },
	{ 0 },
} };
/* clang-format on */

const vitr_grammar vitr_screen_grammar = { &screen_table, &widget_table, &vitr_action_table };
