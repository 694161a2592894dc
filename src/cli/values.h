/* Strict readers for the values of options. Each takes all of `text` or returns false. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include <stdbool.h>
#include <stddef.h>

/* Digits only. */
bool vitr_cli_parse_integer(const char *text, int min, int max, int *value);

/* `count` finite decimal numbers, with commas between them. */
bool vitr_cli_parse_numbers(const char *text, size_t count, double *values);

/* WxH or WxH@HZ. Without a rate, `refresh_hz` becomes 0. */
bool vitr_cli_parse_mode(const char *text, int *width, int *height, double *refresh_hz);

bool vitr_cli_parse_word(const char *text, const char *const *words, size_t count, int *index);

#endif
