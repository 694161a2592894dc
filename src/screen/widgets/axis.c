#include "screen/widgets/axis.h"

#include <langinfo.h>
#include <math.h>
#include <stdio.h>
#include <time.h>
#include <vitrine/support.h>

#include "data/notation.h"

enum { MINUTE = 60, HOUR = 3600, DAY = 86400, WEEK = 7 * DAY, MONTH = 30 * DAY };
enum { FIRST_MONDAY = 4 * DAY };

double vitr_round_step(double range, double most)
{
	static const double factors[] = { 1, 2, 2.5, 5 };
	double least = range / fmax(most, 1), power = pow(10, floor(log10(least)));
	for (size_t i = 0; i < VITR_COUNT(factors); i++)
		if (factors[i] * power >= least * (1 - 1e-9) && factors[i] * power != 2.5)
			return factors[i] * power;
	return 10 * power;
}

double vitr_round_duration(double seconds)
{
	static const int steps[] = { 1,		  2,	       5,	   10,	       15,
				     30,	  MINUTE,      2 * MINUTE, 5 * MINUTE, 10 * MINUTE,
				     15 * MINUTE, 30 * MINUTE, HOUR,	   2 * HOUR,   3 * HOUR,
				     6 * HOUR,	  12 * HOUR,   DAY,	   2 * DAY };
	for (size_t i = 0; i < VITR_COUNT(steps); i++)
		if (steps[i] >= seconds)
			return steps[i];
	return WEEK;
}

static int decimals_of(double step)
{
	int decimals = 0;
	for (; decimals < 12 && fabs(step - rint(step)) > 1e-6 * step; decimals++)
		step *= 10;
	return decimals;
}

void vitr_axis_of_numbers(vitr_axis *axis, double low, double high, double step, locale_t locale)
{
	static const char *const prefixes[] = { "", "k", "M", "G", "T" };
	double largest = fmax(fabs(low), fabs(high)), divisor = 1;
	size_t prefix = 0;
	for (; largest >= 1e4 && largest >= 1000 * divisor && step >= 100 * divisor &&
	       prefix + 1 < VITR_COUNT(prefixes);
	     prefix++)
		divisor *= 1000;
	int decimals = decimals_of(step / divisor);
	double first = ceil(low / step - 1e-6);
	for (axis->count = 0; axis->count < VITR_MAX_TICKS; axis->count++) {
		vitr_tick *tick = &axis->ticks[axis->count];
		tick->at = (first + (double)axis->count) * step + 0.0;
		if (!(tick->at <= high + 1e-6 * step))
			break;
		char number[VITR_NUMBER_SIZE];
		vitr_format_number(number, tick->at / divisor,
				   tick->at == 0 && prefix ? 0 : decimals, locale);
		if (largest >= 1e16 || step < 1e-9)
			snprintf(tick->text, sizeof(tick->text), "%.3g", tick->at);
		else
			snprintf(tick->text, sizeof(tick->text), "%.60s%s", number,
				 tick->at == 0 ? "" : prefixes[prefix]);
	}
}

bool vitr_uses_12_hours(locale_t locale)
{
	const char *format = locale ? nl_langinfo_l(T_FMT, locale) : "";
	return strstr(format, "%r") || strstr(format, "%I") || strstr(format, "%l");
}

const char *vitr_time_format(locale_t locale, bool seconds)
{
	if (vitr_uses_12_hours(locale))
		return seconds ? "%-I:%M:%S" : "%-I:%M";
	return seconds ? "%H:%M:%S" : "%H:%M";
}

/* The C locale's own dates are American, but those who set no locale are from anywhere. */
bool vitr_puts_month_first(locale_t locale)
{
	const char *format = locale ? nl_langinfo_l(D_FMT, locale) : "";
	const char *month = strstr(format, "%m"), *day = strstr(format, "%d");
	return month && day && month < day && strcmp(format, "%m/%d/%y") != 0;
}

static bool to_local(double time, struct tm *local)
{
	double latest = sizeof(time_t) > 4 ? 1e11 : INT32_MAX;
	time_t seconds = (time_t)fmin(fmax(time, 0), latest);
	return localtime_r(&seconds, local);
}

double vitr_zone_offset(double time)
{
	struct tm local;
	return to_local(time, &local) ? (double)local.tm_gmtoff : 0;
}

static void add_time(vitr_axis *axis, double at, const char *format, locale_t locale)
{
	vitr_tick *tick = &axis->ticks[axis->count++];
	tick->at = at;
	vitr_format_time(tick->text, sizeof(tick->text), format, at, locale);
}

static void add_months(vitr_axis *axis, double from, double to, double least_step, locale_t locale)
{
	int months = (int)fmin(ceil(least_step / MONTH), 12000);
	months = months <= 4 ? months : months <= 6 ? 6 : (months + 11) / 12 * 12;
	struct tm start;
	if (!to_local(from, &start))
		return;
	int month = (12 * start.tm_year + start.tm_mon) / months * months;
	for (; axis->count < VITR_MAX_TICKS; month += months) {
		struct tm first = {
			.tm_year = month / 12, .tm_mon = month % 12, .tm_mday = 1, .tm_isdst = -1
		};
		double at = (double)mktime(&first);
		if (at > to || at == -1)
			return;
		if (at >= from)
			add_time(axis, at, month % 12 ? "%b" : "%Y", locale);
	}
}

/* The first time from `from` on that is a multiple of `step` by the local clock. */
static double next_round_time(double from, double step)
{
	double offset = vitr_zone_offset(from);
	for (int attempt = 0;; attempt++) {
		double origin = (step == WEEK ? FIRST_MONDAY : 0) - offset;
		double at = ceil((from - origin) / step) * step + origin;
		/* The clocks changed on the way, or that time does not exist. */
		double there = vitr_zone_offset(at);
		if (there == offset || attempt == 3)
			return at;
		if (attempt > 0)
			from = at + 1;
		offset = attempt > 0 ? offset : there;
	}
}

void vitr_axis_of_time(vitr_axis *axis, double from, double to, double least_step, locale_t locale)
{
	axis->count = 0;
	if (least_step > WEEK) {
		add_months(axis, from, to, least_step, locale);
		return;
	}
	double step = vitr_round_duration(least_step);
	const char *date = vitr_puts_month_first(locale) ? "%b %-d" : "%-d %b";
	const char *time = vitr_uses_12_hours(locale) && step >= HOUR
				   ? "%-I %p"
				   : vitr_time_format(locale, step < MINUTE);
	double at = next_round_time(from, step);
	while (at <= to && axis->count < VITR_MAX_TICKS) {
		bool midnight = step >= HOUR && fmod(at + vitr_zone_offset(at), DAY) == 0;
		add_time(axis, at, midnight || step >= DAY ? date : time, locale);
		at = next_round_time(at + 0.6 * step, step);
	}
}
