/* The keys of an action. */
#include "screen/grammar.h"
#include "screen/spec/sources.h"

static bool is_constant(const vitr_spec *spec)
{
	return vitr_binding_is_constant(vitr_spec_binding(spec, NULL));
}

static void check_run(const vitr_spec *action, vitr_spec_faults *faults)
{
	const vitr_spec *program = vitr_spec_item(action, "run", 0);
	if (!program)
		vitr_spec_fault(faults, vitr_spec_child(action, "run"), "\"run\" names no program");
	else if (!is_constant(program))
		vitr_spec_fault(faults, program,
				"{{ }} may not choose the program; give each argument as an item "
				"of its own: [program, \"{{ value }}\"]");
	else if (vitr_spec_count(action, "run") == 1 && strchr(vitr_spec_text(program, NULL), ' '))
		vitr_spec_fault(faults, program,
				"no shell splits this; write it as a list: [program, argument]");
}

static void check_action(const vitr_spec *spec, vitr_spec_faults *faults)
{
	static const char *const deeds[] = {
		"page", "set", "publish", "request", "run", "message"
	};
	bool any = false;
	for (size_t i = 0; i < VITR_COUNT(deeds); i++)
		any |= vitr_spec_has(spec, deeds[i]);
	const char *pin = vitr_spec_text(spec, "pin");
	if (!any && !pin && !vitr_spec_has(spec, "confirm"))
		vitr_spec_fault(
			faults, spec,
			"this does nothing: give page, set, publish, request, run or message");
	if (pin && (!*pin || pin[strspn(pin, "0123456789")] || strlen(pin) > VITR_MAX_PIN_DIGITS))
		vitr_spec_fault(faults, vitr_spec_child(spec, "pin"), "a PIN is 1 to %d digits",
				VITR_MAX_PIN_DIGITS);
	if (vitr_spec_has(spec, "run"))
		check_run(spec, faults);
}

/* clang-format off */
static const vitr_table publish_table = {
	"publish", "Sends an MQTT message.", .base = &vitr_endpoint_table, .shorthand = "topic",
	.keys = (const vitr_key[]){
	{ "topic", VITR_KEY_TEXT, VITR_KEY_LIVE | VITR_KEY_REQUIRED, .help = "Where it goes." },
	{ "payload", VITR_KEY_ANY, VITR_KEY_LIVE, .help = "Text goes as it is, and all else as JSON." },
	{ "retain", VITR_KEY_BOOL, .help = "The broker keeps it." },
	{ "url", VITR_KEY_TEXT, VITR_KEY_SECRET,
	  .help = "The broker, if the screen has none or several." },
	{ "source", VITR_KEY_TEXT, .refers = "source", .help = "Uses that source's broker." },
	{ 0 },
} };

static const vitr_table request_table = {
	"request", "Makes an HTTP request.", .base = &vitr_endpoint_table, .shorthand = "url",
	.keys = (const vitr_key[]){
	{ "url", VITR_KEY_TEXT, VITR_KEY_REQUIRED | VITR_KEY_SECRET,
	  .help = "Values go in query, form or body." },
	{ "method", VITR_KEY_TEXT, .help = "By default GET, or POST with a body or a form." },
	{ "headers", VITR_KEY_TEXT, VITR_KEY_MAP | VITR_KEY_SECRET, .help = "Further headers." },
	{ "query", VITR_KEY_TEXT, VITR_KEY_MAP | VITR_KEY_LIVE, .help = "Fields for the URL." },
	{ "form", VITR_KEY_TEXT, VITR_KEY_MAP | VITR_KEY_LIVE, .help = "Fields, sent as a form." },
	{ "body", VITR_KEY_ANY, VITR_KEY_LIVE, .help = "Text goes as it is, and all else as JSON." },
	{ 0 },
} };

const vitr_table vitr_action_table = {
	"action", "One step of what a tap does.", .shorthand = "page", .gives = "value",
	.check = check_action, .keys = (const vitr_key[]){
	{ "if", VITR_KEY_BOOL, VITR_KEY_LIVE, .help = "The step is left out if this is false." },
	{ "confirm", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "Asks this question first." },
	{ "pin", VITR_KEY_TEXT, VITR_KEY_SECRET, .help = "Asks for these digits first." },
	{ "publish", VITR_KEY_TABLE, .table = &publish_table, .help = "Sends an MQTT message." },
	{ "request", VITR_KEY_TABLE, .table = &request_table, .help = "Makes an HTTP request." },
	{ "run", VITR_KEY_TEXT, VITR_KEY_LIST | VITR_KEY_LIVE,
	  .help = "A program and its arguments. No shell reads them." },
	{ "timeout", VITR_KEY_DURATION, .min = 0.01, .max = 3600,
	  .help = "How long a request or a program may take." },
	{ "set", VITR_KEY_ANY, VITR_KEY_MAP | VITR_KEY_LIVE, .refers = "variable",
	  .help = "Gives variables new values." },
	{ "page", VITR_KEY_TEXT, VITR_KEY_LIVE, .refers = "page",
	  .words = VITR_WORDS("next", "previous", "back", "home"), .help = "Opens that page." },
	{ "message", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "Shows this for a few seconds." },
	{ 0 },
} };
/* clang-format on */
