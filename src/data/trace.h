/* A number over time, in cells that each sum up a short while. */
#ifndef VITR_DATA_TRACE_H
#define VITR_DATA_TRACE_H

#include "data/history.h"

/* For each window. It is finer than a chart can be read, and bounds memory and writing. */
enum { VITR_TRACE_CELLS = 720 };

typedef struct vitr_cell {
	double start_s; /* when its first value came */
	double end_s;	/* `last` is known to have held until then */
	double min, max, mean, last;
	unsigned count;
	bool joined; /* the cell before held until this one's start */
	bool holed;  /* there was a gap inside it */
} vitr_cell;

typedef struct vitr_trace {
	vitr_cell *cells; /* oldest first; free it */
	size_t count, capacity;
	bool open; /* the last value still holds */
} vitr_trace;

bool vitr_trace_push(vitr_trace *trace, const vitr_cell *cell);

/* Also drops what has left the window. True if anything changed. */
bool vitr_trace_append(vitr_trace *trace, double window_s, double time_s, double value);

typedef struct vitr_query {
	double from_s, to_s;
	vitr_bucket *buckets;
	size_t count;
} vitr_query;

/* Adds what lies before `until_s` to buckets that hold only earlier values, or NAN. */
void vitr_trace_query(const vitr_trace *trace, double until_s, const vitr_query *query);

#endif
