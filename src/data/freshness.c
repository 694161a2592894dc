/* The rules for what is stale. docs/data.md states them for users. */
#include <stdio.h>
#include <vitrine/support.h>

#include "data/clocks.h"
#include "data/notation.h"
#include "data/source.h"
#include "data/topic.h"

#define PUSHED_STALE_S 300.0

/* What one availability topic last said of this key, or of a level above it. */
static vitr_truth said_of(const vitr_source *source, size_t topic, const char *key)
{
	char level[VITR_MAX_TOPIC];
	snprintf(level, sizeof(level), "%s", key);
	for (;;) {
		const vitr_sample *said = vitr_samples_find(&source->presence[topic], level);
		if (said && said->epoch == source->health.epoch)
			return json_is_true(said->value) ? VITR_TRUE : VITR_FALSE;
		if (!*level)
			return VITR_UNDECIDED;
		*(strrchr(level, '/') ?: level) = '\0';
	}
}

/* A bridge that dies leaves its devices' topics saying "online", so each topic has a veto. */
static vitr_truth presence_of(const vitr_source *source, const char *key)
{
	size_t count = json_array_size(source->feed->desc.availability);
	vitr_truth all = count ? VITR_TRUE : VITR_UNDECIDED;
	for (size_t i = 0; i < count && all != VITR_FALSE; i++) {
		vitr_truth said = said_of(source, i, key);
		all = said == VITR_TRUE ? all : said;
	}
	return all;
}

static double stale_after_s(const vitr_source_desc *desc, bool present)
{
	if (desc->stale_after_s > 0)
		return desc->stale_after_s;
	double period_s = vitr_feed_period_s(desc);
	/* The next poll's answer is overdue. */
	double polled_s = 2 * period_s + (desc->timeout_s ?: 10);
	if (desc->timestamp)
		return fmax(PUSHED_STALE_S, polled_s);
	if (period_s > 0)
		return polled_s;
	return present || desc->kind == VITR_SOURCE_FILE ? INFINITY : PUSHED_STALE_S;
}

double vitr_fresh_until(const vitr_source *source, const vitr_sample *sample, double now_s,
			double wall_s)
{
	const vitr_source_desc *desc = &source->feed->desc;
	vitr_truth presence = presence_of(source, sample->key);
	if (sample->restored || sample->doubted || sample->epoch != source->health.epoch ||
	    presence == VITR_FALSE)
		return -INFINITY;
	double limit_s = stale_after_s(desc, presence == VITR_TRUE);
	if (isinf(limit_s))
		return INFINITY;
	double until_s = sample->arrived_s + limit_s;
	if (!desc->timestamp)
		return sample->retained && presence != VITR_TRUE ? -INFINITY : until_s;
	/* Both clocks must agree that it is young, so setting ours back revives nothing old. */
	double age_s = wall_s - sample->measured_s;
	return age_s >= -VITR_CLOCK_SKEW_S ? fmin(until_s, now_s - age_s + limit_s) : -INFINITY;
}

/* a.b.0 and a.b[0] are the same. */
static json_t *follow(json_t *value, const char *path)
{
	while (*(path += strspn(path, ".[]'\""))) {
		json_t *column = json_object_get(value, path); /* such as "Time [UTC]" */
		if (column)
			return column;
		size_t length = strcspn(path, ".[]'\"");
		char *end;
		long index = strtol(path, &end, 10);
		if (json_is_array(value) && end == path + length)
			value = json_array_get(
				value, (size_t)index + (index < 0 ? json_array_size(value) : 0));
		else
			value = json_object_getn(value, path, length);
		path += length;
	}
	return value;
}

bool vitr_read_timestamp(const vitr_source_desc *desc, vitr_sample *sample, double wall_s,
			 vitr_error *error)
{
	if (!desc->timestamp || vitr_is_missing(sample->value))
		return true;
	double time;
	vitr_reading field = vitr_reading_of(follow(sample->value, desc->timestamp), false);
	bool found = json_is_string(field.value) &&
		     vitr_parse_time(json_string_value(field.value), &time);
	found = found || (vitr_reading_number(field, &time) && isfinite(time));
	vitr_reading_release(&field);
	if (!found)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the field \"%s\" holds no time, such as 2026-03-01T12:00:00Z",
				 desc->timestamp);
	/* As seconds, these would be past the year 5000: they are thousandths, or finer. */
	while (time > 1e11)
		time /= 1000;
	sample->measured_s = time;
	return time <= wall_s + VITR_CLOCK_SKEW_S ||
	       vitr_fail(
		       error, VITR_ERROR_INPUT,
		       "the field \"%s\" lies in the future: this machine's clock or the sender's "
		       "is wrong",
		       desc->timestamp);
}
