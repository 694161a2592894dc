/* The application's settings for devices. They go by name, so they hold after a replug. */
#ifndef VITR_INPUT_RULES_H
#define VITR_INPUT_RULES_H

#include <vitrine/input.h>

#include "input/raw.h"

/* Checks the rules, and copies them with their strings into one block. NULL on failure. */
vitr_input_rule *vitr_rules_copy(const vitr_input_rule *rules, size_t count, vitr_error *error);

/* Each is NULL if no rule gives it. */
typedef struct vitr_device_settings {
	const char *output, *layout;
	const double *calibration;
} vitr_device_settings;

vitr_device_settings vitr_rules_apply(const vitr_input_rule *rules, size_t count,
				      const vitr_identity *info);

#endif
