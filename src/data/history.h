/*
 * What charts remember. A series keeps one window of time in bounded memory, thinned so that
 * spikes and gaps survive. Times are seconds since 1970. All of it belongs to the loop's thread.
 */
#ifndef VITR_DATA_HISTORY_H
#define VITR_DATA_HISTORY_H

#include <vitrine/error.h>

typedef struct vitr_history vitr_history; /* the hub has one */
typedef struct vitr_series vitr_series;

/*
 * `key` must be the same from run to run: the text of the expression, say. Equal keys and windows
 * share a series. Open the new widget's before closing the old one's, and a reload leaves no gap.
 */
vitr_series *vitr_series_open(vitr_history *history, const char *key, double window_s,
			      vitr_error *error);
void vitr_series_close(vitr_series *series); /* accepts NULL */

/* The value holds until the next. NAN starts a gap: pass it when the value is missing or stale. */
void vitr_series_append(vitr_series *series, double time_s, double value);

/* Grows with each change, also when stored history arrives. */
uint64_t vitr_series_revision(const vitr_series *series);

typedef struct vitr_bucket {
	double min, max, mean, last; /* all NAN where nothing is known */
	unsigned count; /* of values that came in it; 0 where an earlier one only holds */
	bool gap;	/* draw no line from the bucket before to this one */
} vitr_bucket;

/* Cuts the time from `from_s` to `to_s` into `count` equal buckets. */
void vitr_series_query(vitr_series *series, double from_s, double to_s, vitr_bucket *buckets,
		       size_t count);

#endif
