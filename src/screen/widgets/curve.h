/* The points of one series: from the history of a value, or from a list in the data. */
#ifndef SCREEN_WIDGETS_CURVE_H
#define SCREEN_WIDGETS_CURVE_H

#include "data/history.h"
#include "screen/widgets/class.h"

enum { VITR_MAX_CURVE_POINTS = 100000 };

typedef struct vitr_datum {
	double at, value;
	double low, high; /* of the values that it stands for */
	bool gap;	  /* no line comes to it */
} vitr_datum;

typedef enum vitr_domain {
	VITR_DOMAIN_INDEX,
	VITR_DOMAIN_NAME, /* `at` is an index too */
	VITR_DOMAIN_NUMBER,
	VITR_DOMAIN_TIME,
} vitr_domain;

typedef struct vitr_curve {
	vitr_datum *samples; /* in order of `at`, and all finite */
	size_t count, capacity;
	vitr_domain domain;
	double from, to; /* of `at` */

	vitr_series *series; /* NULL for a list */
	char *subject;
	double window, step;
	uint64_t revision;
	vitr_bucket *buckets;
	size_t bucket_capacity;

	json_t *list; /* borrowed */
	const char *x_field, *y_field;
} vitr_curve;

/* The names along a chart's foot. Its series share them, so that equal names meet. */
typedef struct vitr_categories {
	json_t *list;
	json_t *places; /* for each name, a list of where it is in `list` */
} vitr_categories;

/* Keeps the history of `value`. */
bool vitr_curve_remember(vitr_curve *curve, vitr_widget *widget, const vitr_live *value,
			 double window, vitr_error *error);
void vitr_curve_release(vitr_curve *curve);

/*
 * Adds the present value to the history, or a gap if it is stale or missing. True if a variable has
 * made it the history of something else.
 */
bool vitr_curve_feed(vitr_curve *curve, vitr_widget *widget, const vitr_live *value);

/*
 * Fills the samples from the history, one for each `step` seconds. `joined` leaves out those that
 * only hold a value for a short while, so that a line runs straight. False if they are as before.
 */
bool vitr_curve_recall(vitr_curve *curve, double wall, double step, bool joined);

/* When the samples next move along, in the host's seconds. */
double vitr_curve_due(const vitr_curve *curve, const vitr_host *host);

/*
 * Fills the samples from numbers, pairs of x and y, objects, or one object of numbers. `live` must
 * last until the next call. Warns of what is none of these, and is then empty. `names` may be NULL.
 */
void vitr_curve_read(vitr_curve *curve, vitr_widget *widget, const vitr_live *live,
		     vitr_categories *names);

/* Seconds since 1970, from those, from milliseconds, or from an ISO 8601 date; or NAN. */
double vitr_moment_of(json_t *value);

/* Widens a range to hold every sample. */
void vitr_curve_extend(const vitr_curve *curve, double *low, double *high);

#endif
