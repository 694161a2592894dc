/* Round marks along an axis of numbers or of local time. */
#ifndef SCREEN_WIDGETS_AXIS_H
#define SCREEN_WIDGETS_AXIS_H

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>

enum { VITR_MAX_TICKS = 32, VITR_TICK_SIZE = 64 };

typedef struct vitr_tick {
	double at;
	char text[VITR_TICK_SIZE];
} vitr_tick;

typedef struct vitr_axis {
	vitr_tick ticks[VITR_MAX_TICKS];
	size_t count;
} vitr_axis;

/* 1, 2, 2.5 or 5 times a power of ten, which cuts `range` into no more than `most` parts. */
double vitr_round_step(double range, double most);

/* The shortest round duration of at least `seconds`, up to a week. */
double vitr_round_duration(double seconds);

/* At each multiple of `step` from `low` to `high`. Large ones are written as 20k and 1.5M. */
void vitr_axis_of_numbers(vitr_axis *axis, double low, double high, double step, locale_t locale);

/* At round local times, at least `least_step` seconds apart. Midnight is named by its date. */
void vitr_axis_of_time(vitr_axis *axis, double from, double to, double least_step, locale_t locale);

/* Formats for strftime(), in the habits of a locale, which may be 0. */
bool vitr_uses_12_hours(locale_t locale);
const char *vitr_time_format(locale_t locale, bool seconds);
bool vitr_puts_month_first(locale_t locale);

/* Seconds by which local time is ahead of UTC, at that time. */
double vitr_zone_offset(double time);

#endif
