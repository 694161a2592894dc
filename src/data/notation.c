#include "data/notation.h"

#include <langinfo.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>
#include <time.h>
#include <vitrine/support.h>

#define DIGITS "0123456789"
#define SPACES " \t\r\n"

static bool at_end(const char *text)
{
	return text[strspn(text, SPACES)] == '\0';
}

bool vitr_parse_number(const char *text, double *number)
{
	text += strspn(text, SPACES);
	size_t length = strspn(text, DIGITS "+-.eE");
	if (length == 0 || !at_end(text + length))
		return false;
	char *end;
	double value = strtod(text, &end);
	if (end != text + length || !isfinite(value))
		return false;
	*number = value;
	return true;
}

/* Reads from `least` to `most` digits. */
static bool take_digits(const char **text, size_t least, size_t most, int *number)
{
	size_t length = VITR_MIN(strspn(*text, DIGITS), most);
	*number = 0;
	for (size_t i = 0; i < length; i++)
		*number = *number * 10 + *(*text)++ - '0';
	return length >= least;
}

static bool take(const char **text, const char *any_of)
{
	bool found = **text && strchr(any_of, **text);
	*text += found;
	return found;
}

/* H:MM, H:MM:SS or H:MM:SS.fff */
static bool take_clock(const char **text, double *seconds)
{
	int hour, minute, second = 0;
	if (!take_digits(text, 1, 4, &hour) || !take(text, ":") ||
	    !take_digits(text, 2, 2, &minute) ||
	    (take(text, ":") && !take_digits(text, 2, 2, &second)) || minute > 59 || second > 60)
		return false;
	*seconds = hour * 3600.0 + minute * 60 + second;
	if (take(text, ".")) {
		double place = 1;
		for (int digit; take_digits(text, 1, 1, &digit);)
			*seconds += digit * (place /= 10);
	}
	return true;
}

static double unit_seconds(const char *word, size_t length)
{
	static const struct {
		double seconds;
		const char *names[5];
	} units[] = {
		{ 0.001, { "ms", "millisecond", "milliseconds" } },
		{ 1, { "s", "sec", "secs", "second", "seconds" } },
		{ 60, { "m", "min", "mins", "minute", "minutes" } },
		{ 3600, { "h", "hr", "hrs", "hour", "hours" } },
		{ 86400, { "d", "day", "days" } },
		{ 604800, { "w", "week", "weeks" } },
	};
	for (size_t i = 0; i < VITR_COUNT(units); i++)
		for (size_t j = 0; j < VITR_COUNT(units[i].names) && units[i].names[j]; j++)
			if (strlen(units[i].names[j]) == length &&
			    strncasecmp(word, units[i].names[j], length) == 0)
				return units[i].seconds;
	return 0;
}

bool vitr_parse_duration(const char *text, double *seconds)
{
	text += strspn(text, SPACES);
	if (strchr(text, ':'))
		return take_clock(&text, seconds) && at_end(text);
	double sum = 0;
	do {
		char *end;
		size_t length = strspn(text, DIGITS ".");
		double amount = strtod(text, &end);
		if (length == 0 || end != text + length)
			return false;
		text = end + strspn(end, SPACES);
		length = strcspn(text, DIGITS SPACES);
		double unit = unit_seconds(text, length);
		if (unit == 0)
			return false;
		sum += amount * unit;
		text += length + strspn(text + length, SPACES);
	} while (*text);
	*seconds = sum;
	return isfinite(sum);
}

bool vitr_parse_time_of_day(const char *text, double *seconds)
{
	const double noon = 12 * 3600;
	text += strspn(text, SPACES);
	bool has_minutes = strchr(text, ':');
	int hour = 0;
	if (has_minutes ? !take_clock(&text, seconds) : !take_digits(&text, 1, 2, &hour))
		return false;
	if (!has_minutes)
		*seconds = hour * 3600.0;
	text += strspn(text, SPACES);
	if (!*text)
		return has_minutes && *seconds <= 2 * noon;
	bool afternoon = strncasecmp(text, "pm", 2) == 0;
	if ((!afternoon && strncasecmp(text, "am", 2) != 0) || *seconds < 3600 ||
	    *seconds >= noon + 3600)
		return false;
	*seconds = fmod(*seconds, noon) + (afternoon ? noon : 0);
	return at_end(text + 2);
}

static bool take_date(const char **text, struct tm *date)
{
	int year, month, day;
	if (!take_digits(text, 4, 4, &year) || !take(text, "-") ||
	    !take_digits(text, 2, 2, &month) || !take(text, "-") || !take_digits(text, 2, 2, &day))
		return false;
	*date = (struct tm){ .tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day };
	struct tm normal = *date;
	return timegm(&normal) != -1 && normal.tm_mon == date->tm_mon && normal.tm_mday == day;
}

bool vitr_parse_time(const char *text, double *seconds)
{
	struct tm date;
	double clock = 0;
	text += strspn(text, SPACES);
	if (!take_date(&text, &date) ||
	    (!at_end(text) && (!take(&text, "Tt ") || !take_clock(&text, &clock))) || clock > 86400)
		return false;
	text += strspn(text, SPACES);
	if (!*text) {
		date.tm_hour = (int)clock / 3600;
		date.tm_min = (int)clock / 60 % 60;
		date.tm_isdst = -1;
		*seconds = (double)mktime(&date) + fmod(clock, 60);
		return true;
	}
	int sign = *text == '-' ? -1 : 1, hours = 0, minutes = 0;
	if (!take(&text, "Zz")) {
		if (!take(&text, "+-") || !take_digits(&text, 2, 2, &hours))
			return false;
		if ((take(&text, ":") || !at_end(text)) && !take_digits(&text, 2, 2, &minutes))
			return false;
	}
	*seconds = (double)timegm(&date) + clock - sign * (hours * 3600 + minutes * 60);
	return at_end(text);
}

void vitr_print_number(char text[VITR_NUMBER_SIZE], double number)
{
	if (number == floor(number) && fabs(number) < 1e16) {
		snprintf(text, VITR_NUMBER_SIZE, "%lld", (long long)number);
		return;
	}
	for (int digits = 15; digits <= 17; digits++) {
		snprintf(text, VITR_NUMBER_SIZE, "%.*g", digits, number);
		if (strtod(text, NULL) == number)
			return;
	}
}

/* Whether a separator goes in front of the last `digits` digits. India's groups are 3, then 2. */
static bool starts_group(const char *grouping, size_t digits)
{
	size_t covered = 0;
	while (covered < digits && *grouping && (unsigned char)*grouping < SCHAR_MAX) {
		covered += (unsigned char)*grouping;
		grouping += grouping[1] != '\0';
	}
	return covered == digits;
}

void vitr_format_number(char text[VITR_NUMBER_SIZE], double number, int decimals, locale_t locale)
{
	if (!(fabs(number) < 1e16)) {
		vitr_print_number(text, number);
		return;
	}
	char plain[40];
	int needed = 14 - (int)log10(fmax(fabs(number), 1));
	int length =
		snprintf(plain, sizeof(plain), "%.*f",
			 decimals < 0 ? VITR_MAX(needed, 0) : VITR_MIN(decimals, 15), fabs(number));
	size_t whole = strspn(plain, DIGITS);
	while (decimals < 0 && (size_t)length > whole && strchr("0.", plain[length - 1]))
		plain[--length] = '\0';

	const char *grouping = locale ? nl_langinfo_l(GROUPING, locale) : "";
	char *end = stpcpy(text, number < 0 && plain[strspn(plain, "0.")] ? "-" : "");
	for (size_t i = 0; i < whole; i++) {
		if (i > 0 && starts_group(grouping, whole - i))
			end += snprintf(end, 4, "%.3s", nl_langinfo_l(THOUSEP, locale));
		*end++ = plain[i];
	}
	*end = '\0';
	if (plain[whole])
		snprintf(end, (size_t)(text + VITR_NUMBER_SIZE - end), "%.4s%.15s",
			 locale ? nl_langinfo_l(RADIXCHAR, locale) : ".", plain + whole + 1);
}

bool vitr_format_time(char *text, size_t size, const char *format, double seconds, locale_t locale)
{
	struct tm fields;
	*text = '\0';
	if (!(fabs(seconds) < (sizeof(time_t) > 4 ? 1e12 : INT_MAX)) ||
	    !localtime_r(&(time_t){ (time_t)floor(seconds) }, &fields))
		return false;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
	size_t length = locale ? strftime_l(text, size, format, &fields, locale)
			       : strftime(text, size, format, &fields);
#pragma GCC diagnostic pop
	text[length] = '\0';
	return length > 0;
}

bool vitr_format_shows_seconds(const char *format)
{
	while ((format = strchr(format, '%'))) {
		format += 1 + strspn(format + 1, "_-^#EO0123456789");
		if (!*format || strchr("STXcrs+", *format++))
			return true;
	}
	return false;
}
