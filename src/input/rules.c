#include "input/rules.h"

#include <fnmatch.h>
#include <math.h>
#include <vitrine/support.h>

static bool has_calibration(const vitr_input_rule *rule)
{
	for (size_t i = 0; i < VITR_COUNT(rule->calibration); i++)
		if (rule->calibration[i] != 0)
			return true;
	return false;
}

static bool is_usable(const double m[6])
{
	return isfinite((float)(m[0] + m[1] + m[2] + m[3] + m[4] + m[5])) &&
	       fabs(m[0] * m[4] - m[1] * m[3]) > 1e-6;
}

static size_t size_of(const char *text)
{
	return text ? strlen(text) + 1 : 0;
}

static const char *append(char **end, const char *text)
{
	if (!text || !*text)
		return NULL;
	const char *copy = *end;
	*end = stpcpy(*end, text) + 1;
	return copy;
}

vitr_input_rule *vitr_rules_copy(const vitr_input_rule *rules, size_t count, vitr_error *error)
{
	size_t bytes = count * sizeof(*rules);
	for (size_t i = 0; i < count; i++) {
		const vitr_input_rule *rule = &rules[i];
		if (has_calibration(rule) && !is_usable(rule->calibration)) {
			vitr_error_set(error, VITR_ERROR_INPUT,
				       "rules[%zu]: the calibration must be finite, and must not "
				       "flatten the screen to a line",
				       i);
			return NULL;
		}
		bytes += size_of(rule->device) + size_of(rule->output) + size_of(rule->layout);
	}
	vitr_input_rule *copy = vitr_alloc(bytes, 1, error);
	if (!copy)
		return NULL;
	char *end = (char *)(copy + count);
	for (size_t i = 0; i < count; i++) {
		copy[i] = rules[i];
		copy[i].device = append(&end, rules[i].device);
		copy[i].output = append(&end, rules[i].output);
		copy[i].layout = append(&end, rules[i].layout);
	}
	return copy;
}

/* A name pasted whole matches even if it holds brackets. */
static bool fits(const char *pattern, const char *text)
{
	return strcmp(pattern, text) == 0 || fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}

vitr_device_settings vitr_rules_apply(const vitr_input_rule *rules, size_t count,
				      const vitr_identity *info)
{
	vitr_device_settings settings = { 0 };
	for (const vitr_input_rule *rule = rules; rule < rules + count; rule++) {
		if (rule->device && !fits(rule->device, info->name) &&
		    !fits(rule->device, info->port) && !fits(rule->device, info->id))
			continue;
		if (!settings.output)
			settings.output = rule->output;
		if (!settings.layout)
			settings.layout = rule->layout;
		if (!settings.calibration && has_calibration(rule))
			settings.calibration = rule->calibration;
	}
	return settings;
}
