/* What the command line says about input. */
#ifndef CLI_INPUT_OPTIONS_H
#define CLI_INPUT_OPTIONS_H

#include <vitrine/input.h>

enum { MAX_INPUT_RULES = 32 };

typedef struct input_options {
	bool off, locked, hide_cursor;
	size_t rule_count;
	vitr_input_rule rules[MAX_INPUT_RULES]; /* whose `device` is kept apart, below */
	char devices[MAX_INPUT_RULES][128];
} input_options;

/* Each takes "[DEVICE=]VALUE", which must outlast the options. */
bool vitr_cli_add_touch(input_options *input, const char *text);
bool vitr_cli_add_calibration(input_options *input, const char *text);
bool vitr_cli_add_layout(input_options *input, const char *text);

/* Returns NULL if input is off, or after a warning: a picture with no input is better than none. */
vitr_input *vitr_cli_open_input(const input_options *input, vitr_renderer *renderer,
				vitr_event_fn *handle, void *user);

#endif
