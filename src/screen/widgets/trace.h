/* The points of one series: from the history of a value, or from a list in the data. */
#ifndef SCREEN_WIDGETS_TRACE_H
#define SCREEN_WIDGETS_TRACE_H

#include "data/history.h"
#include "screen/widgets/class.h"

enum { VITR_MAX_SAMPLES = 100000 };

typedef struct vitr_sample {
	double at, value;
	double low, high; /* of the values that it stands for */
	bool gap;	  /* no line comes to it */
} vitr_sample;

typedef enum vitr_domain {
	VITR_DOMAIN_INDEX,
	VITR_DOMAIN_NAME, /* `at` is an index too */
	VITR_DOMAIN_NUMBER,
	VITR_DOMAIN_TIME,
} vitr_domain;

typedef struct vitr_trace {
	vitr_sample *samples; /* in order of `at`, and all finite */
	size_t count, capacity;
	vitr_domain domain;
	double from, to; /* of `at` */

	vitr_series *series; /* NULL for a list */
	double window, step;
	uint64_t revision;
	vitr_bucket *buckets;
	size_t bucket_capacity;

	json_t *list; /* borrowed */
	const char *x_field, *y_field;
} vitr_trace;

/* Keeps the history of `value`. */
bool vitr_trace_remember(vitr_trace *trace, vitr_widget *widget, const vitr_live *value,
			 double window, vitr_error *error);
void vitr_trace_release(vitr_trace *trace);

/* Adds the present value to the history, or a gap if it is stale or missing. */
void vitr_trace_feed(vitr_trace *trace, const vitr_widget *widget, const vitr_live *value);

/*
 * Fills the samples from the history, one for each `step` seconds. `joined` leaves out those that
 * only hold a value for a short while, so that a line runs straight. False if they are as before.
 */
bool vitr_trace_recall(vitr_trace *trace, double wall, double step, bool joined);

/* When the samples next move along, in the host's seconds. */
double vitr_trace_due(const vitr_trace *trace, const vitr_host *host);

/*
 * Fills the samples from numbers, pairs of x and y, objects, or one object of numbers. `list` must
 * last until the next call. Warns of what is none of these, and is then empty.
 */
void vitr_trace_read(vitr_trace *trace, vitr_widget *widget, const vitr_live *list);

/* In VITR_DOMAIN_NAME. Never NULL. */
const char *vitr_trace_name(const vitr_trace *trace, size_t index);

/* Widens a range to hold every sample. */
void vitr_trace_extend(const vitr_trace *trace, double *low, double *high);

#endif
