#include "data/samples.h"

#include <math.h>
#include <vitrine/support.h>

#include "data/shortage.h"

vitr_sample *vitr_sample_create(const char *key, json_t *value, size_t size)
{
	size_t length = strlen(key) + 1;
	vitr_sample *sample = vitr_heed(vitr_alloc(1, sizeof(*sample) + length, NULL));
	if (!sample) {
		json_decref(value);
		return NULL;
	}
	*sample = (vitr_sample){ .value = value, .size = size, .measured_s = NAN, .stale = true };
	memcpy(sample->key, key, length);
	return sample;
}

void vitr_sample_destroy(vitr_sample *sample)
{
	if (sample)
		json_decref(sample->value);
	free(sample);
}

/* `place` gets where it is, or where it would go. */
static vitr_sample *search(const vitr_samples *samples, const char *key, size_t *place)
{
	size_t low = 0, high = samples->count;
	while (low < high) {
		*place = (low + high) / 2;
		int order = strverscmp(key, samples->items[*place]->key);
		if (order == 0)
			return samples->items[*place];
		if (order < 0)
			high = *place;
		else
			low = *place + 1;
	}
	*place = low;
	return NULL;
}

vitr_sample *vitr_samples_find(const vitr_samples *samples, const char *key)
{
	size_t place;
	return search(samples, key, &place);
}

static bool make_room(vitr_samples *samples, const char *key, size_t place, vitr_error *error)
{
	size_t levels = 1;
	for (; *key; key++)
		levels += *key == '/';
	if (levels > VITR_MAX_LEVELS)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a topic is more than %d levels deep, and is left out",
				 VITR_MAX_LEVELS);
	if (samples->count == VITR_MAX_TOPICS)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "matches more than %d topics; new ones are left out",
				 VITR_MAX_TOPICS);
	if (!vitr_reserve(&samples->items, &samples->capacity, samples->count + 1,
			  sizeof(vitr_sample *), error))
		return vitr_note_shortage();
	memmove(samples->items + place + 1, samples->items + place,
		(samples->count++ - place) * sizeof(vitr_sample *));
	return true;
}

bool vitr_samples_put(vitr_samples *samples, vitr_sample *sample, vitr_error *error)
{
	if (!sample)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
	size_t place;
	vitr_sample *old = search(samples, sample->key, &place);
	size_t size = samples->size - (old ? old->size : 0) + sample->size;
	bool ok = size <= VITR_MAX_PAYLOAD ||
		  vitr_fail(error, VITR_ERROR_INPUT, "its topics hold more than %d MiB together",
			    VITR_MAX_PAYLOAD >> 20);
	bool echo = old && sample->retained && !old->retained && !old->restored &&
		    old->epoch == sample->epoch;
	if (old && (!ok || !sample->value || echo)) {
		old->doubted = old->doubted || !echo;
	} else if (ok && (old || make_room(samples, sample->key, place, error))) {
		samples->items[place] = sample;
		samples->size = size;
		sample = old;
	} else {
		ok = false;
	}
	vitr_sample_destroy(sample);
	return ok;
}

void vitr_samples_remove(vitr_samples *samples, const char *key)
{
	size_t place;
	vitr_sample *old = search(samples, key, &place);
	if (!old)
		return;
	samples->size -= old->size;
	memmove(samples->items + place, samples->items + place + 1,
		(--samples->count - place) * sizeof(vitr_sample *));
	vitr_sample_destroy(old);
}

void vitr_samples_remove_stale(vitr_samples *samples, double arrived_before_s)
{
	size_t kept = 0;
	for (size_t i = 0; i < samples->count; i++) {
		vitr_sample *sample = samples->items[i];
		if (sample->restored || (sample->stale && sample->arrived_s < arrived_before_s)) {
			samples->size -= sample->size;
			vitr_sample_destroy(sample);
		} else {
			samples->items[kept++] = sample;
		}
	}
	samples->count = kept;
}

void vitr_samples_release(vitr_samples *samples)
{
	for (size_t i = 0; i < samples->count; i++)
		vitr_sample_destroy(samples->items[i]);
	free(samples->items);
	*samples = (vitr_samples){ 0 };
}

/*
 * The object under `key`, fit to add to. A topic may have both a payload and topics under it: they
 * join its fields, in a copy, or a plain payload moves to "value".
 */
static json_t *branch(json_t *parent, const char *key, size_t length)
{
	json_t *node = json_object_getn(parent, key, length);
	if (json_is_object(node) && node->refcount == 1)
		return node;
	node = json_is_object(node) ? json_copy(node) : json_pack("{sO*}", "value", node);
	return json_object_setn_new(parent, key, length, node) == 0 ? node : NULL;
}

/* Among marks, a stale topic covers those under it. */
static void plant(json_t *holder, const char *key, json_t *value, bool mark)
{
	const char *level = "";
	size_t length = 0;
	for (const char *rest = *key ? key : NULL; rest;) {
		if (mark && json_is_true(json_object_getn(holder, level, length)))
			return;
		holder = branch(holder, level, length);
		level = rest;
		length = strcspn(level, "/");
		rest = level[length] ? level + length + 1 : NULL;
	}
	json_object_setn(holder, level, length, value);
}

vitr_reading vitr_samples_read(const vitr_samples *samples)
{
	json_t *values = json_object(), *marks = json_object();
	bool any_stale = false, any_fresh = false;
	for (size_t i = 0; i < samples->count; i++) {
		const vitr_sample *sample = samples->items[i];
		if (!sample->value)
			continue;
		plant(values, sample->key, sample->value, false);
		if (sample->stale)
			plant(marks, sample->key, json_true(), true);
		any_stale = any_stale || sample->stale;
		any_fresh = any_fresh || !sample->stale;
	}
	vitr_reading reading = vitr_reading_of(json_object_get(values, ""), any_stale);
	if (any_fresh && json_is_object(json_object_get(marks, "")))
		reading.stale_parts = json_incref(json_object_get(marks, ""));
	json_decref(values);
	json_decref(marks);
	return reading;
}
