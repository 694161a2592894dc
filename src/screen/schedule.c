#include "screen/schedule.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>
#include <time.h>
#include <vitrine/support.h>

enum { HOUR = 3600, DAY = 24 * HOUR, WEEKENDS = 0x41, EVERY_DAY = 0x7f };

static bool accept(const char **text, const char *word)
{
	const char *start = *text + strspn(*text, " \t");
	if (strncasecmp(start, word, strlen(word)) != 0)
		return false;
	*text = start + strlen(word);
	return true;
}

static bool accept_dash(const char **text)
{
	return accept(text, "-") || accept(text, "–") || accept(text, "—") || accept(text, "to ");
}

/* Three letters or more of its name. Returns -1 if there is none. */
static int read_day(const char **text)
{
	static const char *const names[] = { "sunday",	 "monday", "tuesday", "wednesday",
					     "thursday", "friday", "saturday" };
	const char *start = *text + strspn(*text, " \t");
	size_t length = 0;
	while (isalpha((unsigned char)start[length]))
		length++;
	for (int day = 0; day < 7 && length >= 3; day++)
		if (strncasecmp(start, names[day], length) == 0) {
			*text = start + length;
			return day;
		}
	return -1;
}

static bool read_days(const char **text, unsigned *days)
{
	for (;; accept(text, ",")) {
		int day = read_day(text);
		if (day >= 0) {
			int last = accept_dash(text) ? read_day(text) : day;
			if (last < 0)
				return false;
			for (*days |= 1U << last; day != last; day = (day + 1) % 7)
				*days |= 1U << day;
		} else if (accept(text, "weekdays")) {
			*days |= EVERY_DAY - WEEKENDS;
		} else if (accept(text, "weekends")) {
			*days |= WEEKENDS;
		} else {
			return true;
		}
	}
}

static int read_digits(const char **text, size_t least)
{
	size_t count = strspn(*text, "0123456789");
	int value = 0;
	if (count < least || count > 2)
		return -1;
	while (count-- > 0)
		value = value * 10 + *(*text)++ - '0';
	return value;
}

/* A bare "6" could be morning or evening, so it needs its minutes, or "am" or "pm". */
static bool read_time(const char **text, int *seconds)
{
	accept(text, "");
	int hour = read_digits(text, 1);
	bool has_minutes = accept(text, ":") || accept(text, ".");
	int minute = has_minutes ? read_digits(text, 2) : 0;
	int second = accept(text, ":") ? read_digits(text, 2) : 0;
	bool pm = accept(text, "pm"), twelve = pm || accept(text, "am");
	if (hour < 0 || minute < 0 || minute > 59 || second < 0 || second > 59 ||
	    (twelve ? hour < 1 || hour > 12 : !has_minutes))
		return false;
	*seconds = (twelve ? hour % 12 + 12 * pm : hour) * HOUR + minute * 60 + second;
	return *seconds <= DAY;
}

bool vitr_period_parse(const char *text, vitr_period *period, vitr_error *error)
{
	const char *rest = text;
	*period = (vitr_period){ .to = DAY };
	bool ok = read_days(&rest, &period->days) && accept(&rest, "");
	if (ok && (*rest || !period->days))
		ok = read_time(&rest, &period->from) && accept_dash(&rest) &&
		     read_time(&rest, &period->to) && accept(&rest, "") && !*rest;
	if (!ok)
		return vitr_fail(
			error, VITR_ERROR_INPUT,
			"'%.60s' is not a time of the week, such as 22:00-06:00, Sat-Sun or "
			"Mon-Fri 8am-5:30pm",
			text);
	if (period->from == period->to)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "'%.60s' ends as it starts; a whole day is 00:00-24:00", text);
	period->days = period->days ? period->days : EVERY_DAY;
	return true;
}

static long offset_at(time_t moment)
{
	struct tm local = { 0 };
	localtime_r(&moment, &local);
	return local.tm_gmtoff;
}

/* That many seconds from now, or sooner if the clocks go forward or back meanwhile. */
static double stop_at_shift(time_t now, int ahead)
{
	long offset = offset_at(now);
	for (int same = offset_at(now + ahead) == offset ? ahead : 0; ahead - same > 1;) {
		int middle = (same + ahead) / 2;
		*(offset_at(now + middle) == offset ? &same : &ahead) = middle;
	}
	return (double)now + ahead;
}

bool vitr_period_holds(const vitr_period *period, double wall, double *change)
{
	time_t now = (time_t)floor(wall);
	struct tm local = { 0 };
	localtime_r(&now, &local);
	int second = local.tm_hour * HOUR + local.tm_min * 60 + local.tm_sec;
	int to_start = (period->from - second + DAY - 1) % DAY + 1;
	int to_end = (period->to - second + DAY - 1) % DAY + 1;
	*change = fmin(*change, stop_at_shift(now, VITR_MIN(to_start, to_end)));

	bool started = (period->days >> local.tm_wday & 1) && second >= period->from;
	bool yesterday = period->days >> (local.tm_wday + 6) % 7 & 1;
	if (period->to > period->from)
		return started && second < period->to;
	return started || (yesterday && second < period->to);
}

bool vitr_schedule_holds(const vitr_spec *spec, const char *key, double wall, double *change)
{
	bool holds = false;
	for (size_t i = 0; i < vitr_spec_count(spec, key); i++) {
		vitr_period period;
		if (vitr_period_parse(vitr_spec_text(vitr_spec_item(spec, key, i), NULL), &period,
				      NULL))
			holds |= vitr_period_holds(&period, wall, change);
	}
	return holds;
}
