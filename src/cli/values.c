#include "values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE_PIXELS = 16384 };

/* Each read_ function moves `text` past what it has read. */

static bool read_integer(const char **text, int min, int max, int *value)
{
	if (!isdigit((unsigned char)**text))
		return false;
	char *end;
	long long number = strtoll(*text, &end, 10);
	if (number < min || number > max)
		return false;
	*value = (int)number;
	*text = end;
	return true;
}

static bool read_number(const char **text, double *value)
{
	const char *start = *text + strspn(*text, " ");
	char *end;
	*value = strtod(start, &end);
	*text = end + strspn(end, " ");
	/* strtod() also takes hexadecimal, "inf" and "nan". */
	size_t length = strspn(start, "+-.0123456789eE");
	return length > 0 && end == start + length && isfinite(*value);
}

static bool read_one_of(const char **text, const char *characters)
{
	if (**text == '\0' || !strchr(characters, **text))
		return false;
	++*text;
	return true;
}

bool vitr_cli_parse_integer(const char *text, int min, int max, int *value)
{
	return read_integer(&text, min, max, value) && *text == '\0';
}

bool vitr_cli_parse_numbers(const char *text, size_t count, double *values)
{
	for (size_t i = 0; i < count; i++)
		if ((i > 0 && !read_one_of(&text, ",")) || !read_number(&text, &values[i]))
			return false;
	return *text == '\0';
}

bool vitr_cli_parse_mode(const char *text, int *width, int *height, double *refresh_hz)
{
	*refresh_hz = 0;
	if (!read_integer(&text, 1, MAX_SIDE_PIXELS, width) || !read_one_of(&text, "xX") ||
	    !read_integer(&text, 1, MAX_SIDE_PIXELS, height))
		return false;
	if (read_one_of(&text, "@"))
		return vitr_cli_parse_numbers(text, 1, refresh_hz) && *refresh_hz > 0;
	return *text == '\0';
}

bool vitr_cli_parse_word(const char *text, const char *const *words, size_t count, int *index)
{
	for (size_t i = 0; i < count; i++) {
		if (strcmp(text, words[i]) == 0) {
			*index = (int)i;
			return true;
		}
	}
	return false;
}
