/* The newest value of each of a source's topics. A source with no wildcard has one, keyed "". */
#ifndef VITR_DATA_SAMPLES_H
#define VITR_DATA_SAMPLES_H

#include "data/reading.h"
#include "data/task.h"

enum { VITR_MAX_TOPICS = 10000, VITR_MAX_LEVELS = 16, VITR_MAX_PAYLOAD = 8 << 20 };
enum { VITR_LARGE_PAYLOAD = 128 << 10 }; /* past this, its value is slow to make and to free */

typedef struct vitr_sample {
	json_t *value;	   /* NULL if only bad payloads came */
	size_t size;	   /* of its payload */
	unsigned epoch;	   /* how often its feed had broken when it came */
	double arrived_s;  /* steady */
	double measured_s; /* wall, from the timestamp field; NAN without */
	bool retained;	   /* the broker had kept it, for who knows how long */
	bool restored;	   /* from the store, which noted `measured_s` */
	bool doubted;	   /* a bad payload has come since */
	bool stale;
	char key[];
} vitr_sample;

/* In the natural order of their keys: line2 before line10, and a topic before those under it. */
typedef struct vitr_samples {
	vitr_sample **items;
	size_t count, capacity, size;
} vitr_samples;

/* Takes `value`. */
vitr_sample *vitr_sample_create(const char *key, json_t *value, size_t size);
void vitr_sample_destroy(vitr_sample *sample);

vitr_sample *vitr_samples_find(const vitr_samples *samples, const char *key);

/*
 * Takes `sample`. One with no value only casts doubt on the one before it, and a retained one
 * does not displace a live one from the same connection. Fails past the limits.
 */
bool vitr_samples_put(vitr_samples *samples, vitr_sample *sample, vitr_error *error);

void vitr_samples_remove(vitr_samples *samples, const char *key);
void vitr_samples_remove_stale(vitr_samples *samples, double arrived_before_s); /* and restored */
void vitr_samples_release(vitr_samples *samples);

/* All in one value, nested by the levels of their keys. */
vitr_reading vitr_samples_read(const vitr_samples *samples);

#endif
