#include "data/source.h"

#include <vitrine/support.h>

#include "data/clocks.h"
#include "data/shortage.h"
#include "data/topic.h"

enum { MAX_SAVED = 256 << 10, DAY_S = 86400, REPORT_BURST = 8 };
#define FORGET_TOPIC_S (7.0 * DAY_S)
#define REPORT_PERIOD_S 60.0

vitr_source *vitr_source_create(const vitr_source_desc *desc, vitr_crew *crew, vitr_error *error)
{
	vitr_feed *feed = vitr_feed_create(desc, crew, error);
	vitr_source *source = feed ? vitr_alloc(1, sizeof(*source), error) : NULL;
	if (source)
		*source = (vitr_source){ .feed = feed, .arrived_s = NAN, .due_s = INFINITY };
	else
		vitr_feed_drop(feed);
	return source;
}

void vitr_source_destroy(vitr_source *source)
{
	vitr_reading_release(&source->reading);
	vitr_samples_release(&source->samples);
	for (size_t i = 0; i < VITR_MAX_AVAILABILITY; i++)
		vitr_samples_release(&source->presence[i]);
	vitr_feed_drop(source->feed);
	free(source);
}

/* An error message in the place of a document parses as text, but it is no reading. */
static bool check_shape(const vitr_source_desc *desc, const vitr_sample *old,
			const vitr_sample *sample, vitr_error *error)
{
	if (desc->format != VITR_DATA_AUTO || !old || old->restored ||
	    !(json_is_object(old->value) || json_is_array(old->value)) ||
	    !json_is_string(sample->value) || vitr_is_missing(sample->value))
		return true;
	return vitr_fail(error, VITR_ERROR_INPUT, "sent plain text where it had sent JSON");
}

static void merge(vitr_source *source, vitr_sample *sample, double wall_s)
{
	const vitr_source_desc *desc = &source->feed->desc;
	vitr_sample *old = vitr_samples_find(&source->samples, sample->key);
	if (sample->value) {
		source->arrived_s = fmax(source->arrived_s, sample->arrived_s);
		source->unsaved = true;
	}
	/* An empty message is how MQTT deletes a topic. */
	if (sample->value && sample->size == 0 && vitr_topic_has_wildcard(desc->topic)) {
		vitr_samples_remove(&source->samples, sample->key);
		vitr_sample_destroy(sample);
		return;
	}
	if (!check_shape(desc, old, sample, &source->fault)) {
		source->own_faults++;
		json_decref(sample->value);
		sample->value = NULL;
	}
	source->own_faults += !vitr_read_timestamp(desc, sample, wall_s, &source->fault);
	/* The same measurement, fetched again, is no younger. */
	if (old && !old->restored && old->measured_s == sample->measured_s)
		sample->arrived_s = old->arrived_s;
	if (old && old->size > VITR_LARGE_PAYLOAD && sample->value && sample->value != old->value)
		vitr_feed_discard(source->feed, old->value);
	source->own_faults += !vitr_samples_put(&source->samples, sample, &source->fault);
}

/* Topics that come and go, such as one for each order, must not shut new ones out for ever. */
static void forget_silent_topics(vitr_source *source, const vitr_samples *coming)
{
	const vitr_source_desc *desc = &source->feed->desc;
	vitr_samples *samples = &source->samples;
	if (vitr_topic_has_wildcard(desc->topic) &&
	    (samples->count + coming->count > VITR_MAX_TOPICS ||
	     samples->size + coming->size > VITR_MAX_PAYLOAD))
		vitr_samples_remove_stale(
			samples, vitr_steady_s() - fmin(desc->stale_after_s ?: DAY_S, DAY_S));
}

static bool take_news(vitr_source *source, vitr_news *news, double wall_s)
{
	if (news->health.faults != source->health.faults) {
		source->fault = news->health.fault;
		vitr_heed_error(&source->fault);
	}
	bool arrived = news->health.values != source->health.values;
	source->health = news->health;
	for (size_t topic = 0; topic < VITR_MAX_AVAILABILITY; topic++) {
		const vitr_samples *said = &news->presence[topic];
		for (size_t i = 0; i < said->count; i++)
			vitr_samples_put(&source->presence[topic], said->items[i], NULL);
		free(said->items);
	}
	forget_silent_topics(source, &news->samples);
	for (size_t i = 0; i < news->samples.count; i++)
		merge(source, news->samples.items[i], wall_s);
	free(news->samples.items);
	return arrived;
}

static bool judge(vitr_source *source, double now_s, double wall_s)
{
	bool changed = false, dated = source->feed->desc.timestamp;
	source->due_s = INFINITY;
	source->any_fresh = false;
	source->troubled = source->health.broken || source->samples.count == VITR_MAX_TOPICS;
	for (size_t i = 0; i < source->samples.count; i++) {
		vitr_sample *sample = source->samples.items[i];
		double until_s = vitr_fresh_until(source, sample, now_s, wall_s);
		bool stale = until_s <= now_s;
		changed = changed || stale != sample->stale;
		sample->stale = stale;
		source->any_fresh = source->any_fresh || !stale;
		if (!stale)
			source->due_s = fmin(source->due_s, until_s);
		bool misdated = dated && stale && !sample->restored &&
				!vitr_is_missing(sample->value) && !(sample->measured_s <= wall_s);
		source->troubled = source->troubled || sample->doubted || misdated;
	}
	return changed;
}

static void forget_reading(vitr_source *source)
{
	vitr_reading_release(&source->reading);
	source->reading_built = false;
}

bool vitr_source_update(vitr_source *source, double wall_s, bool clock_stepped)
{
	vitr_news news;
	bool any_news = vitr_feed_take(source->feed, &news);
	unsigned shortages = vitr_count_shortages();
	bool changed = any_news && take_news(source, &news, wall_s);
	source->starved |= vitr_ran_short(shortages, NULL);
	double now_s = vitr_steady_s();
	if (any_news || clock_stepped || now_s >= source->due_s)
		changed = judge(source, now_s, wall_s) || changed;
	if (changed)
		forget_reading(source);
	return changed;
}

void vitr_source_report(vitr_source *source, vitr_report_fn *report, void *user)
{
	uint64_t faults = source->health.faults + source->own_faults;
	double now_s = vitr_steady_s();
	vitr_error line = source->fault;
	if (faults != source->told_faults && strcmp(line.message, source->told.message) != 0) {
		if (source->quiet_until_s > now_s + (REPORT_BURST - 1) * REPORT_PERIOD_S)
			return;
		source->quiet_until_s = fmax(source->quiet_until_s, now_s) + REPORT_PERIOD_S;
		source->told = line;
	} else if (*source->told.message && !source->troubled) {
		*source->told.message = '\0';
		vitr_error_set(&line, VITR_OK, "is working again");
	} else {
		*line.message = '\0';
	}
	source->told_faults = faults;
	if (!*line.message)
		return;
	vitr_error_prefix(&line, "%s", source->feed->desc.name);
	report(user, line.message);
}

vitr_reading vitr_source_read(vitr_source *source)
{
	if (!source->reading_built) {
		unsigned shortages = vitr_count_shortages();
		vitr_reading_release(&source->reading);
		source->reading = vitr_samples_read(&source->samples);
		source->reading_built = !vitr_ran_short(shortages, NULL);
	}
	return vitr_reading_copy(source->reading);
}

json_t *vitr_source_save(const vitr_source *source)
{
	json_t *saved = json_object();
	double wall_s = vitr_wall_s(), now_s = vitr_steady_s();
	for (size_t i = 0; i < source->samples.count && source->samples.size <= MAX_SAVED; i++) {
		const vitr_sample *sample = source->samples.items[i];
		/* Only the day, so that an unchanged value need not be written again. */
		double time_s = sample->restored ? sample->measured_s
						 : fmax(wall_s - (now_s - sample->arrived_s), 0);
		if (sample->value)
			json_object_set_new(
				saved, sample->key,
				json_pack("[Of]", sample->value, floor(time_s / DAY_S)));
	}
	return saved;
}

bool vitr_source_restore(vitr_source *source, json_t *saved)
{
	const char *key;
	json_t *entry;
	size_t before = source->samples.count;
	json_object_foreach(saved, key, entry)
	{
		double time_s = json_number_value(json_array_get(entry, 1)) * DAY_S;
		bool forgotten = *key && vitr_wall_s() - time_s > FORGET_TOPIC_S;
		if (forgotten || vitr_samples_find(&source->samples, key))
			continue;
		vitr_sample *sample =
			vitr_sample_create(key, json_incref(json_array_get(entry, 0)), 0);
		if (sample) {
			sample->restored = true;
			sample->measured_s = time_s;
		}
		vitr_samples_put(&source->samples, sample, NULL);
	}
	forget_reading(source);
	return source->samples.count != before;
}
