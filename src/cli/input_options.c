#include "input_options.h"

#include <math.h>
#include <string.h>

#include "report.h"
#include "values.h"

/* Returns the VALUE, or NULL. A device's name may hold "=", but no value does. */
static const char *add_rule(input_options *input, const char *text, vitr_input_rule **rule)
{
	const char *equals = strrchr(text, '='), *value = equals ? equals + 1 : text;
	size_t length = equals ? (size_t)(equals - text) : 0;
	if (input->rule_count == MAX_INPUT_RULES || length >= sizeof(*input->devices) ||
	    equals == text || !*value)
		return NULL;
	memcpy(input->devices[input->rule_count], text, length);
	*rule = &input->rules[input->rule_count++];
	return value;
}

bool vitr_cli_add_touch(input_options *input, const char *text)
{
	vitr_input_rule *rule;
	const char *value = add_rule(input, text, &rule);
	if (value)
		rule->output = value;
	return value;
}

bool vitr_cli_add_layout(input_options *input, const char *text)
{
	vitr_input_rule *rule;
	const char *value = add_rule(input, text, &rule);
	if (value)
		rule->layout = value;
	return value;
}

bool vitr_cli_add_calibration(input_options *input, const char *text)
{
	vitr_input_rule *rule;
	const char *value = add_rule(input, text, &rule);
	if (!value || !vitr_cli_parse_numbers(value, 6, rule->calibration))
		return false;
	const double *m = rule->calibration;
	return fabs(m[0] * m[4] - m[1] * m[3]) > 1e-6;
}

vitr_input *vitr_cli_open_input(const input_options *input, vitr_renderer *renderer,
				vitr_event_fn *handle, void *user)
{
	if (input->off)
		return NULL;
	/* Those that name a device go first, so that the order of the options does not matter. */
	vitr_input_rule rules[MAX_INPUT_RULES];
	size_t count = 0;
	for (int named = 1; named >= 0; named--) {
		for (size_t i = 0; i < input->rule_count; i++) {
			if ((input->devices[i][0] != '\0') != named)
				continue;
			rules[count] = input->rules[i];
			rules[count++].device = input->devices[i];
		}
	}
	vitr_input_desc desc = { .handle = handle,
				 .user = user,
				 .rules = rules,
				 .rule_count = count,
				 .locked = input->locked,
				 .escape_quits = true,
				 .hide_cursor = input->hide_cursor };
	vitr_error error;
	vitr_input *opened = vitr_input_open(renderer, &desc, &error);
	if (!opened)
		vitr_cli_remark("warning: %s; going on without input", error.message);
	return opened;
}
