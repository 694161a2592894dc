#include <vitrine/support.h>

#include "data/clocks.h"
#include "data/history_keeper.h"

#define CLOCK_STEP_S 2.0

struct vitr_series {
	vitr_series *next;
	vitr_history *history;
	unsigned users;
	double window_s;
	/* Apart, since a clock that is not yet set may put earlier runs in the future. */
	vitr_trace past, live;
	double unsaved_from_s; /* cells that start then or later; -INFINITY: the stored ones are
				  wrong */
	uint64_t revision;
	char key[];
};

void vitr_history_init(vitr_history *history, vitr_callback *touched, void *user)
{
	*history = (vitr_history){ .clock_offset_s = vitr_wall_s() - vitr_steady_s(),
				   .touched = touched,
				   .user = user };
}

static void remove_series(vitr_history *history, vitr_series **link)
{
	vitr_series *series = *link;
	*link = series->next;
	history->count--;
	free(series->past.cells);
	free(series->live.cells);
	free(series);
}

void vitr_history_release(vitr_history *history)
{
	while (history->series)
		remove_series(history, &history->series);
}

/* When the clock is set, this run's values keep their age, and so get their true times. */
static void follow_clock(vitr_history *history)
{
	double before_s = vitr_steady_s(), offset_s = vitr_wall_s() - before_s;
	double step_s = offset_s - history->clock_offset_s;
	/* A thread that was held up between the two readings has seen no step. */
	if (fabs(step_s) < CLOCK_STEP_S || vitr_steady_s() - before_s > CLOCK_STEP_S / 2)
		return;
	history->clock_offset_s = offset_s;
	for (vitr_series *series = history->series; series; series = series->next) {
		for (size_t i = 0; i < series->live.count; i++) {
			series->live.cells[i].start_s += step_s;
			series->live.cells[i].end_s += step_s;
			series->unsaved_from_s = -INFINITY;
		}
		series->revision++;
	}
}

static bool make_room(vitr_history *history, vitr_error *error)
{
	if (history->count < VITR_MAX_SERIES)
		return true;
	vitr_series **unused = NULL;
	for (vitr_series **link = &history->series; *link; link = &(*link)->next)
		if ((*link)->users == 0)
			unused = link;
	if (!unused)
		return vitr_fail(error, VITR_ERROR_INPUT, "a screen can chart at most %d series",
				 VITR_MAX_SERIES);
	remove_series(history, unused);
	return true;
}

static vitr_series *find_or_add(vitr_history *history, const char *key, double window_s,
				vitr_error *error)
{
	for (vitr_series *series = history->series; series; series = series->next)
		if (series->window_s == window_s && strcmp(series->key, key) == 0)
			return series;
	size_t length = strlen(key) + 1;
	vitr_series *series =
		make_room(history, error) ? vitr_alloc(1, sizeof(*series) + length, error) : NULL;
	if (!series)
		return NULL;
	*series = (vitr_series){ .next = history->series,
				 .history = history,
				 .window_s = window_s,
				 .unsaved_from_s = INFINITY };
	memcpy(series->key, key, length);
	history->series = series;
	history->count++;
	return series;
}

static double live_start_s(const vitr_series *series)
{
	return series->live.count ? series->live.cells[0].start_s : INFINITY;
}

/* A chart whose window was edited starts with what it showed before. */
static void inherit(vitr_series *series)
{
	const vitr_series *other = series->history->series;
	while (other && (other == series || strcmp(other->key, series->key) != 0))
		other = other->next;
	if (!other)
		return;
	for (size_t i = 0; i < other->past.count; i++)
		if (other->past.cells[i].start_s < live_start_s(other) &&
		    other->past.count - i <= VITR_TRACE_CELLS)
			vitr_trace_push(&series->past, &other->past.cells[i]);
	for (size_t i = 0; i < other->live.count; i++)
		vitr_trace_push(&series->past, &other->live.cells[i]);
	if (series->past.count)
		series->unsaved_from_s = -INFINITY;
}

vitr_series *vitr_series_open(vitr_history *history, const char *key, double window_s,
			      vitr_error *error)
{
	if (!(window_s > 0) || isinf(window_s)) {
		vitr_error_set(error, VITR_ERROR_INPUT,
			       "a chart's window must be a length of time");
		return NULL;
	}
	vitr_series *series = find_or_add(history, key, window_s, error);
	if (!series)
		return NULL;
	if (series->users++ == 0 && series->past.count + series->live.count == 0)
		inherit(series);
	history->touched(history->user);
	return series;
}

void vitr_series_close(vitr_series *series)
{
	if (series && --series->users == 0)
		vitr_series_append(series, vitr_wall_s(), NAN);
}

void vitr_series_append(vitr_series *series, double time_s, double value)
{
	follow_clock(series->history);
	if (!isfinite(time_s) || !vitr_trace_append(&series->live, series->window_s, time_s, value))
		return;
	/* The cell before may have been drawn out to meet this one, but `joined` says as much. */
	if (series->live.count)
		series->unsaved_from_s = fmin(series->unsaved_from_s,
					      series->live.cells[series->live.count - 1].start_s);
	series->revision++;
	series->history->touched(series->history->user);
}

uint64_t vitr_series_revision(const vitr_series *series)
{
	return series->revision;
}

void vitr_series_query(vitr_series *series, double from_s, double to_s, vitr_bucket *buckets,
		       size_t count)
{
	for (size_t i = 0; i < count; i++)
		buckets[i] = (vitr_bucket){ NAN, NAN, NAN, NAN, 0, false };
	if (count == 0 || !(to_s > from_s))
		return;
	follow_clock(series->history);
	vitr_query query = { from_s, to_s, buckets, count };
	vitr_trace_query(&series->past, live_start_s(series), &query);
	vitr_trace_query(&series->live, INFINITY, &query);
	for (size_t i = 0; i < count; i++)
		buckets[i].gap = buckets[i].gap || isnan(buckets[i].last) ||
				 (i > 0 && isnan(buckets[i - 1].last));
}

bool vitr_history_restore(vitr_history *history, vitr_stored *record)
{
	vitr_error error;
	vitr_series *series = find_or_add(history, record->key, record->window_s, &error);
	if (!series)
		return error.code != VITR_ERROR_MEMORY;
	free(series->past.cells);
	series->past = record->trace;
	record->trace = (vitr_trace){ 0 };
	series->revision++;
	return true;
}

static void save(vitr_series *series, vitr_stored **records)
{
	vitr_stored *record = vitr_stored_add(records, series->key);
	if (!record)
		return;
	bool ok = true;
	record->window_s = series->window_s;
	record->whole = series->unsaved_from_s == -INFINITY;
	for (size_t i = 0; record->whole && i < series->past.count; i++)
		ok &= vitr_trace_push(&record->trace, &series->past.cells[i]);
	for (size_t i = 0; i < series->live.count; i++) {
		vitr_cell cell = series->live.cells[i];
		if (i + 1 == series->live.count && series->live.open)
			cell.end_s = fmax(cell.end_s, vitr_wall_s());
		if (cell.start_s >= series->unsaved_from_s)
			ok &= vitr_trace_push(&record->trace, &cell);
	}
	record->whole &= ok;
	if (ok)
		series->unsaved_from_s = INFINITY;
}

bool vitr_history_save(vitr_history *history, bool everything, vitr_stored **records)
{
	bool holds = false;
	follow_clock(history);
	for (vitr_series *series = history->series; series; series = series->next) {
		const vitr_trace *live = &series->live;
		if (live->count && (everything || live->open))
			series->unsaved_from_s =
				fmin(series->unsaved_from_s,
				     live->cells[everything ? 0 : live->count - 1].start_s);
		if (series->unsaved_from_s < INFINITY)
			save(series, records);
		holds = holds || live->open || series->unsaved_from_s < INFINITY;
	}
	return holds;
}
