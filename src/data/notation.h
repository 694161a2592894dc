/* Numbers, durations and times as people write them. */
#ifndef DATA_NOTATION_H
#define DATA_NOTATION_H

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>

enum { VITR_NUMBER_SIZE = 96 };

/* Decimal and finite, with nothing but spaces around it. "010" is ten. */
bool vitr_parse_number(const char *text, double *number);

/* "30s", "10min", "1h 30min", "1.5 hours", "250ms", "2d", or "01:30" and "01:30:00" for 1h 30min.
 */
bool vitr_parse_duration(const char *text, double *seconds);

/* "7:30", "22:00:15", "24:00" or "7:30 pm", in seconds after midnight. */
bool vitr_parse_time_of_day(const char *text, double *seconds);

/* An ISO 8601 date, or date and time (local if it has no offset), in seconds since 1970. */
bool vitr_parse_time(const char *text, double *seconds);

/* As {{ }} prints it: the fewest digits that are exact, with no ".0" and no grouping. */
void vitr_print_number(char text[VITR_NUMBER_SIZE], double number);

/* With the decimal mark and grouping of `locale`, which may be 0. Negative `decimals`: as needed.
 */
void vitr_format_number(char text[VITR_NUMBER_SIZE], double number, int decimals, locale_t locale);

/* strftime() in the local zone. `locale` may be 0. False, and empty, if it does not fit. */
bool vitr_format_time(char *text, size_t size, const char *format, double seconds, locale_t locale);
bool vitr_format_shows_seconds(const char *format);

#endif
