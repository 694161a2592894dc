#include "screen/widgets/curve.h"

#include <stdio.h>

#include "data/notation.h"
#include "data/shortage.h"
#include "screen/widgets/axis.h"
#include "screen/widgets/subject.h"

/* A value that held for longer than this share of the window is drawn level, and not as a ramp. */
#define LONGEST_RAMP (1.0 / 30)
#define LARGEST 1e100 /* so that ranges and their sums stay finite */

/* True if it has gone over to another series. */
static bool follow_subject(vitr_curve *curve, const vitr_widget *widget, const vitr_live *value,
			   vitr_error *error)
{
	char *subject = vitr_subject_of(widget, value);
	if (!subject)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
	bool same = curve->subject && strcmp(subject, curve->subject) == 0;
	vitr_series *series =
		same ? NULL
		     : vitr_series_open(widget->host->history, subject, curve->window, error);
	if (!series) {
		free(subject);
		return false;
	}
	vitr_series_close(curve->series);
	free(curve->subject);
	curve->series = series;
	curve->subject = subject;
	curve->step = 0;
	return true;
}

bool vitr_curve_remember(vitr_curve *curve, vitr_widget *widget, const vitr_live *value,
			 double window, vitr_error *error)
{
	curve->window = window;
	curve->domain = VITR_DOMAIN_TIME;
	return follow_subject(curve, widget, value, error);
}

void vitr_curve_release(vitr_curve *curve)
{
	vitr_series_close(curve->series);
	free(curve->subject);
	free(curve->samples);
	free(curve->buckets);
}

bool vitr_curve_feed(vitr_curve *curve, vitr_widget *widget, const vitr_live *value)
{
	vitr_error error = { 0 };
	bool other =
		vitr_subject_varies(widget, value) && follow_subject(curve, widget, value, &error);
	vitr_heed_error(&error);
	double number = vitr_live_number(value, NAN);
	if (json_is_array(value->reading.value))
		vitr_widget_warn(widget, value->spec,
				 "this gives a list; to draw one, write 'values'");
	bool usable = !value->reading.stale && fabs(number) < LARGEST;
	vitr_series_append(curve->series, widget->host->wall, usable ? number : NAN);
	return other;
}

static void add_buckets(vitr_curve *curve, size_t count, bool joined)
{
	const vitr_bucket *buckets = curve->buckets;
	size_t ramp = joined ? (size_t)((double)count * LONGEST_RAMP) : 0, next = 0;
	for (size_t i = 0; i < count; i++) {
		const vitr_bucket *b = &buckets[i];
		if (isnan(b->mean))
			continue;
		bool gap = i == 0 || b->gap || isnan(b[-1].mean);
		/* The next bucket with news: a value, or the end of the line. */
		if (next <= i)
			next = i + 1;
		while (next < count && !buckets[next].count && !buckets[next].gap &&
		       !isnan(buckets[next].mean))
			next++;
		bool ramps = next < count && buckets[next].count && !buckets[next].gap;
		if (!gap && !b->count && ramps && next - i < ramp)
			continue;
		vitr_datum sample = { curve->from + ((double)i + 0.5) * curve->step, b->mean,
				      b->min, b->max, gap };
		if (joined && b->count == 1)
			sample.value = sample.low = sample.high = b->last;
		curve->samples[curve->count++] = sample;
	}
}

bool vitr_curve_recall(vitr_curve *curve, double wall, double step, bool joined)
{
	uint64_t revision = vitr_series_revision(curve->series);
	if (step == curve->step && revision == curve->revision && wall < curve->to &&
	    wall >= curve->to - step)
		return false;
	/* Buckets keep to the local clock: a line slides with no shimmer, and a bar is a day. */
	double offset = vitr_zone_offset(wall);
	size_t count = (size_t)fmax(ceil(curve->window / step - 1e-6), 1);
	curve->step = step;
	curve->revision = revision;
	curve->to = (floor((wall + offset) / step) + 1) * step - offset;
	curve->from = curve->to - (double)count * step;
	curve->count = 0;
	if (vitr_reserve(&curve->buckets, &curve->bucket_capacity, count, sizeof(vitr_bucket),
			 NULL) &&
	    vitr_reserve(&curve->samples, &curve->capacity, count, sizeof(vitr_datum), NULL)) {
		vitr_series_query(curve->series, curve->from, curve->to, curve->buckets, count);
		add_buckets(curve, count, joined);
	} else {
		vitr_note_shortage();
	}
	return true;
}

double vitr_curve_due(const vitr_curve *curve, const vitr_host *host)
{
	return curve->series ? host->seconds + (curve->to - host->wall) : INFINITY;
}

void vitr_curve_extend(const vitr_curve *curve, double *low, double *high)
{
	for (size_t i = 0; i < curve->count; i++) {
		*low = VITR_MIN(*low, curve->samples[i].low);
		*high = VITR_MAX(*high, curve->samples[i].high);
	}
}

static double number_of(json_t *value)
{
	double number = json_number_value(value);
	if (!json_is_number(value) &&
	    !vitr_reading_number((vitr_reading){ .value = value }, &number))
		return NAN;
	return fabs(number) < LARGEST ? number : NAN;
}

/* With no field named, x is an object's first and y its second. */
static json_t *part_of(json_t *item, const char *field, size_t place)
{
	if (json_is_array(item))
		return json_array_get(item, place);
	if (!json_is_object(item))
		return place == 1 ? item : NULL;
	if (field)
		return json_object_get(item, field);
	void *entry = json_object_iter(item);
	return json_object_iter_value(place == 1 && entry ? json_object_iter_next(item, entry)
							  : entry);
}

/* The second "Mon" of one list is another place than its first. `seen` counts them. */
static double place_of_name(vitr_categories *names, json_t *seen, const char *name)
{
	name = name ? name : "";
	json_int_t earlier = json_integer_value(json_object_get(seen, name));
	json_object_set_new_nocheck(seen, name, json_integer(earlier + 1));
	if (!json_object_get(names->places, name))
		json_object_set_new_nocheck(names->places, name, json_array());
	json_t *places = json_object_get(names->places, name);
	if ((size_t)earlier == json_array_size(places)) {
		json_array_append_new(places, json_real((double)json_array_size(names->list)));
		json_array_append_new(names->list, json_string_nocheck(name));
	}
	return number_of(json_array_get(places, (size_t)earlier));
}

/* Nothing else that people chart runs to a thousand million: these are seconds or milliseconds. */
double vitr_moment_of(json_t *value)
{
	double at = number_of(value);
	if (isnan(at) && json_is_string(value) && vitr_parse_time(json_string_value(value), &at))
		return at;
	return !(at > 1e9 && at < 1e13) ? NAN : at > 1e11 ? at / 1000 : at;
}

static vitr_domain domain_of(const vitr_curve *curve)
{
	if (json_is_object(curve->list))
		return VITR_DOMAIN_NAME;
	json_t *x = NULL;
	for (size_t i = 0; vitr_is_missing(x) && i < json_array_size(curve->list); i++)
		x = part_of(json_array_get(curve->list, i), curve->x_field, 0);
	if (vitr_is_missing(x))
		return VITR_DOMAIN_INDEX;
	if (!isnan(vitr_moment_of(x)))
		return VITR_DOMAIN_TIME;
	return isnan(number_of(x)) ? VITR_DOMAIN_NAME : VITR_DOMAIN_NUMBER;
}

static int by_place(const void *a, const void *b)
{
	double first = ((const vitr_datum *)a)->at, second = ((const vitr_datum *)b)->at;
	return (first > second) - (first < second);
}

/* Where nearly all steps are equal, as in a Prometheus range, a long one is an outage. */
static void mark_outages(vitr_curve *curve)
{
	vitr_datum *s = curve->samples;
	double shortest = INFINITY;
	size_t regular = 0;
	for (size_t i = 1; i < curve->count; i++)
		if (s[i].at > s[i - 1].at)
			shortest = fmin(shortest, s[i].at - s[i - 1].at);
	for (size_t i = 1; i < curve->count; i++)
		regular += s[i].at - s[i - 1].at < 1.5 * shortest;
	curve->step = isfinite(shortest) ? shortest : 1;
	for (size_t i = 1; 4 * regular >= 3 * (curve->count - 1) && i < curve->count; i++)
		s[i].gap |=
			curve->domain == VITR_DOMAIN_TIME && s[i].at - s[i - 1].at > 1.9 * shortest;
}

/* Sorts the samples, and turns those with no value into gaps. */
static void settle(vitr_curve *curve, bool sorted)
{
	vitr_datum *s = curve->samples;
	if (!sorted)
		qsort(s, curve->count, sizeof(*s), by_place);
	curve->from = s[0].at;
	curve->to = s[curve->count - 1].at;
	curve->step = 1;
	if (curve->domain >= VITR_DOMAIN_NUMBER)
		mark_outages(curve);
	size_t kept = 0;
	bool gap = true;
	for (size_t i = 0; i < curve->count; i++) {
		s[i].gap |=
			gap || (curve->domain == VITR_DOMAIN_NAME && s[i].at > s[kept - 1].at + 1);
		gap = isnan(s[i].value);
		if (!gap)
			s[kept++] = s[i];
	}
	curve->count = kept;
}

void vitr_curve_read(vitr_curve *curve, vitr_widget *widget, const vitr_live *live,
		     vitr_categories *names)
{
	json_t *list = curve->list = live->reading.value;
	size_t size = json_array_size(list) + json_object_size(list);
	curve->count = 0;
	curve->from = curve->to = 0;
	if (size > VITR_MAX_CURVE_POINTS) {
		vitr_widget_warn(widget, live->spec, "a series has at most %d points",
				 VITR_MAX_CURVE_POINTS);
		return;
	}
	if (!vitr_reserve(&curve->samples, &curve->capacity, size, sizeof(vitr_datum), NULL)) {
		vitr_note_shortage();
		return;
	}
	curve->domain = domain_of(curve);
	void *entry = json_object_iter(list);
	json_t *seen = names && curve->domain == VITR_DOMAIN_NAME ? json_object() : NULL;
	bool sorted = true, has_values = false;
	for (size_t i = 0; i < size; i++) {
		json_t *item = entry ? json_object_iter_value(entry) : json_array_get(list, i);
		json_t *x = part_of(item, curve->x_field, 0);
		double at = (double)i;
		if (seen)
			at = place_of_name(names, seen,
					   entry ? json_object_iter_key(entry)
						 : json_string_value(x));
		else if (curve->domain >= VITR_DOMAIN_NUMBER)
			at = curve->domain == VITR_DOMAIN_TIME ? vitr_moment_of(x) : number_of(x);
		entry = entry ? json_object_iter_next(list, entry) : NULL;
		if (isnan(at))
			continue;
		json_t *y = json_is_number(item) ? item : part_of(item, curve->y_field, 1);
		double value = number_of(y);
		has_values |= !isnan(value) || json_is_null(y);
		sorted &= curve->count == 0 || curve->samples[curve->count - 1].at <= at;
		curve->samples[curve->count++] = (vitr_datum){ at, value, value, value, false };
	}
	json_decref(seen);
	if (curve->count > 0)
		settle(curve, sorted);
	if (!isnan(number_of(list)))
		vitr_widget_warn(widget, live->spec,
				 "this gives one number; to chart its history, write \"value\" in "
				 "place of \"values\"");
	else if (list && !has_values && (size > 0 || !json_is_array(list)))
		vitr_widget_warn(widget, live->spec,
				 "this gives no list of numbers; for a list of objects, name the "
				 "fields with x and y");
}
