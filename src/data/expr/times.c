/* Times, their fields, and Home Assistant's filters for them. A span of time is seconds. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <time.h>
#include <vitrine/support.h>

#include "data/expr/tree.h"
#include "data/notation.h"

static bool local_fields(double seconds, struct tm *fields)
{
	return fabs(seconds) < (sizeof(time_t) > 4 ? 1e12 : INT_MAX) &&
	       localtime_r(&(time_t){ (time_t)floor(seconds) }, fields);
}

bool vitr_time_of(json_t *value, double day, double *seconds)
{
	const char *text = json_string_value(value);
	struct tm fields;
	double clock;
	if (vitr_value_is_time(value)) {
		*seconds = vitr_value_seconds(value);
		return true;
	}
	if (vitr_reading_number((vitr_reading){ .value = value }, seconds)) {
		/* As seconds this would be after the year 5000: JavaScript counts milliseconds. */
		*seconds /= *seconds >= 1e11 ? 1000 : 1;
		return true;
	}
	if (!text || !vitr_parse_time_of_day(text, &clock))
		return text && vitr_parse_time(text, seconds);
	if (!local_fields(day, &fields))
		return false;
	fields.tm_hour = (int)clock / 3600;
	fields.tm_min = (int)clock / 60 % 60;
	fields.tm_sec = (int)clock % 60;
	fields.tm_isdst = -1;
	*seconds = (double)mktime(&fields);
	return true;
}

static vitr_reading formatted(const char *format, double seconds, locale_t locale)
{
	char text[512];
	return vitr_format_time(text, sizeof(text), format, seconds, locale)
		       ? vitr_value_text(text, strlen(text))
		       : VITR_NO_VALUE;
}

static const struct time_field {
	const char *name, *format;
	bool is_number;
	int offset;
} time_fields[] = {
	{ "year", "%Y", true, 0 },	{ "month", "%m", true, 0 },
	{ "day", "%d", true, 0 },	{ "hour", "%H", true, 0 },
	{ "minute", "%M", true, 0 },	{ "second", "%S", true, 0 },
	{ "weekday", "%u", true, -1 },	{ "isoweekday", "%u", true, 0 },
	{ "week", "%V", true, 0 },	{ "yearday", "%j", true, 0 },
	{ "date", "%F", false, 0 },	{ "time", "%H:%M", false, 0 },
	{ "timestamp", "%s", true, 0 },
};

static const struct time_field *find_field(const char *name)
{
	for (size_t i = 0; i < VITR_COUNT(time_fields); i++)
		if (strcmp(name, time_fields[i].name) == 0)
			return &time_fields[i];
	return NULL;
}

const char *vitr_time_field_name(size_t index)
{
	return index < VITR_COUNT(time_fields) ? time_fields[index].name : NULL;
}

vitr_reading vitr_time_field(double seconds, const char *name)
{
	const struct time_field *field = find_field(name);
	char text[32];
	if (strcmp(name, "timestamp") == 0)
		return vitr_value_number(seconds);
	if (!field || !vitr_format_time(text, sizeof(text), field->format, seconds, 0))
		return VITR_NO_VALUE;
	return field->is_number ? vitr_value_number(strtod(text, NULL) + field->offset)
				: vitr_value_text(text, strlen(text));
}

/* NaN if the subject is no time. */
static double subject(const vitr_call *call)
{
	double seconds;
	return vitr_time_of(call->subject.value, call->evaluation->world.now, &seconds) ? seconds
											: NAN;
}

static vitr_reading as_timestamp(const vitr_call *call)
{
	double seconds = subject(call);
	return isnan(seconds) ? vitr_call_copy(call, 0) : vitr_value_number(seconds);
}

static vitr_reading as_time(const vitr_call *call)
{
	double seconds = subject(call);
	return isnan(seconds) ? vitr_call_copy(call, 0) : vitr_value_time(seconds);
}

static vitr_reading format_time(const vitr_call *call)
{
	double seconds = subject(call);
	struct tm fields;
	/* For spans, as in 3700 | timestamp_custom('%H:%M', false). */
	if (vitr_call_has(call, 1) && !vitr_call_flag(call, 1) && local_fields(seconds, &fields) &&
	    local_fields(seconds - (double)fields.tm_gmtoff, &fields))
		seconds -= (double)fields.tm_gmtoff;
	return isnan(seconds) ? vitr_call_copy(call, 2)
			      : formatted(vitr_call_text(call, 0, "%F %T"), seconds,
					  call->evaluation->world.locale);
}

static vitr_reading iso_format(const vitr_call *call)
{
	vitr_writer writer = { 0 };
	vitr_write_time(&writer, subject(call), 'T');
	return vitr_writer_finish(&writer);
}

/* The largest `parts` units of a span, the last of them rounded. */
static vitr_reading span_in_words(double seconds, double parts, bool brief)
{
	static const struct {
		double seconds;
		const char *word, *symbol;
	} units[] = { { 365 * 86400, "year", "y" }, { 30 * 86400, "month", "mo" },
		      { 86400, "day", "d" },	    { 3600, "hour", "h" },
		      { 60, "minute", "min" },	    { 1, "second", "s" } };
	if (!(fabs(seconds) < 1e12) || !(parts >= 1))
		return VITR_NO_VALUE;
	vitr_writer writer = { 0 };
	vitr_write_text(&writer, seconds <= -1 ? "-" : "");
	seconds = floor(fabs(seconds));
	size_t first = brief ? 2 : 0, last = VITR_COUNT(units) - 1;
	while (first < last && seconds < units[first].seconds)
		first++;
	last = (size_t)fmin((double)last, (double)first + parts - 1);
	for (size_t i = first; i <= last; i++) {
		double exact = seconds / units[i].seconds;
		double count = i == last && !brief ? round(exact) : floor(exact);
		char text[64];
		snprintf(text, sizeof(text), "%s%.0f %s%s", i == first ? "" : " ", count,
			 brief ? units[i].symbol : units[i].word, brief || count == 1 ? "" : "s");
		vitr_write_text(&writer, i == first || count > 0 ? text : "");
		seconds -= count * units[i].seconds;
	}
	return vitr_writer_finish(&writer);
}

static vitr_reading time_since(const vitr_call *call)
{
	return span_in_words(call->evaluation->world.now - subject(call),
			     vitr_call_number(call, 0, 1), false);
}

static vitr_reading time_until(const vitr_call *call)
{
	return span_in_words(subject(call) - call->evaluation->world.now,
			     vitr_call_number(call, 0, 1), false);
}

static vitr_reading duration(const vitr_call *call)
{
	return span_in_words(vitr_call_subject(call), vitr_call_number(call, 0, 2), true);
}

static vitr_reading time_delta(const vitr_call *call)
{
	static const double units[] = { 86400, 1, 60, 3600, 604800 };
	double seconds = 0;
	for (size_t i = 0; i < VITR_COUNT(units); i++)
		seconds += vitr_call_number(call, i, 0) * units[i];
	return vitr_value_number(seconds);
}

static vitr_reading total_seconds(const vitr_call *call)
{
	return vitr_value_number(vitr_call_subject(call));
}

const vitr_expr_filter vitr_time_filters[] = {
	{ "as_timestamp", as_timestamp, "default", 0, 0 },
	{ "as_datetime", as_time, "default", 0, 0 },
	{ "as_local", as_time, "", 0, 0 },
	{ "today_at", as_time, "", 0, VITR_FILTER_READS_DATE },
	{ "strftime", format_time, "format", 1, 0 },
	{ "timestamp_custom", format_time, "format local default", 0, 0 },
	{ "timestamp_local", iso_format, "", 0, 0 },
	{ "isoformat", iso_format, "", 0, 0 },
	{ "relative_time", time_since, "", 0, VITR_FILTER_READS_SECONDS },
	{ "time_since", time_since, "precision", 0, VITR_FILTER_READS_SECONDS },
	{ "time_until", time_until, "precision", 0, VITR_FILTER_READS_SECONDS },
	{ "duration", duration, "precision", 0, 0 },
	{ "timedelta", time_delta, "days seconds minutes hours weeks", 0, VITR_FILTER_NO_SUBJECT },
	{ "total_seconds", total_seconds, "", 0, 0 },
	{ 0 },
};

int vitr_expr_period(const vitr_expr *expr, const vitr_expr *parent)
{
	unsigned flags = expr->filter ? expr->filter->flags : 0;
	if (expr->kind != VITR_EXPR_NOW)
		return flags & VITR_FILTER_READS_SECONDS ? 1
		       : flags & VITR_FILTER_READS_DATE	 ? 60
							 : 0;
	const vitr_expr *detail = parent && parent->count > 1 ? parent->operands[1] : NULL;
	if (!detail || detail->kind != VITR_EXPR_CONSTANT || !json_is_string(detail->value))
		return 1;
	const char *format = json_string_value(detail->value);
	if (parent->kind == VITR_EXPR_INDEX && find_field(format))
		format = find_field(format)->format;
	else if (!parent->filter || parent->filter->apply != format_time)
		return 1;
	return vitr_format_shows_seconds(format) ? 1 : 60;
}
