#include "data/trace.h"

#include <math.h>
#include <vitrine/support.h>

#include "data/shortage.h"

bool vitr_trace_push(vitr_trace *trace, const vitr_cell *cell)
{
	if (!vitr_reserve(&trace->cells, &trace->capacity, trace->count + 1, sizeof(*cell), NULL))
		return vitr_note_shortage();
	trace->cells[trace->count++] = *cell;
	return true;
}

/* One cell from before the window stays, since its value holds into it. */
static void drop_before(vitr_trace *trace, double time_s)
{
	size_t old = 0;
	while (old + 1 < trace->count && trace->cells[old + 1].start_s <= time_s)
		old++;
	trace->count -= old;
	if (old)
		memmove(trace->cells, trace->cells + old, trace->count * sizeof(*trace->cells));
}

static double blend(double mean, unsigned count, double other_mean, unsigned other_count)
{
	double share = (double)other_count / ((double)count + other_count);
	return count ? mean + (other_mean - mean) * share : other_mean;
}

bool vitr_trace_append(vitr_trace *trace, double window_s, double time_s, double value)
{
	bool was_open = trace->open;
	trace->open = isfinite(value);
	if (trace->count > 0) {
		vitr_cell *cell = &trace->cells[trace->count - 1];
		time_s = fmax(time_s, cell->end_s);
		if (was_open)
			cell->end_s = time_s;
		double step_s = window_s / VITR_TRACE_CELLS;
		if (trace->open && floor(time_s / step_s) == floor(cell->start_s / step_s)) {
			cell->min = fmin(cell->min, value);
			cell->max = fmax(cell->max, value);
			cell->mean = blend(cell->mean, cell->count++, value, 1);
			cell->last = value;
			cell->end_s = time_s;
			cell->holed = cell->holed || !was_open;
			return true;
		}
	}
	if (!trace->open)
		return was_open;
	drop_before(trace, time_s - window_s);
	trace->open = vitr_trace_push(trace, &(vitr_cell){ time_s, time_s, value, value, value,
							   value, 1, was_open, false });
	return trace->open || was_open;
}

static size_t bucket_at(const vitr_query *query, double time_s)
{
	double place =
		(time_s - query->from_s) / (query->to_s - query->from_s) * (double)query->count;
	return (size_t)fmin(fmax(place, 0), (double)(query->count - 1));
}

static void add_values(vitr_bucket *bucket, const vitr_cell *cell)
{
	/* A value that only held gives way to those that came. */
	bucket->min = bucket->count ? fmin(bucket->min, cell->min) : cell->min;
	bucket->max = bucket->count ? fmax(bucket->max, cell->max) : cell->max;
	bucket->mean = blend(bucket->mean, bucket->count, cell->mean, cell->count);
	bucket->last = cell->last;
	bucket->count += cell->count;
	bucket->gap = bucket->gap || !cell->joined || cell->holed;
}

void vitr_trace_query(const vitr_trace *trace, double until_s, const vitr_query *query)
{
	for (size_t i = 0; i < trace->count; i++) {
		const vitr_cell *cell = &trace->cells[i];
		if (cell->start_s > query->to_s || cell->start_s >= until_s)
			break;
		double end_s = cell->end_s;
		if (i + 1 < trace->count && cell[1].joined)
			end_s = cell[1].start_s;
		else if (i + 1 == trace->count && trace->open)
			end_s = query->to_s;
		if (end_s < query->from_s)
			continue;
		size_t first = bucket_at(query, cell->start_s);
		if (cell->start_s >= query->from_s)
			add_values(&query->buckets[first++], cell);
		for (size_t b = first, last = bucket_at(query, fmin(end_s, until_s)); b <= last;
		     b++)
			if (query->buckets[b].count == 0)
				query->buckets[b] =
					(vitr_bucket){ cell->last, cell->last, cell->last,
						       cell->last, 0,	       false };
	}
}
