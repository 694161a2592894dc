/* The loop's side of a source: its values, and the judgement of which are stale. */
#ifndef VITR_DATA_SOURCE_H
#define VITR_DATA_SOURCE_H

#include "data/feed.h"

typedef struct vitr_source {
	vitr_feed *feed;
	vitr_task *task;	    /* or */
	struct vitr_broker *broker; /* or neither, if it was not started */

	vitr_samples samples, presence[VITR_MAX_AVAILABILITY];
	vitr_health health;
	uint64_t own_faults; /* found here, and not by the feed */
	vitr_error fault;    /* the newest of either */
	bool troubled;	     /* it still stands */
	double arrived_s;
	double due_s; /* when the next value turns stale; steady */
	bool any_fresh;
	bool unsaved;
	uint64_t revision;
	vitr_reading reading;
	bool reading_built;

	/* What the log has been told. */
	vitr_error told;
	uint64_t told_faults;
	double quiet_until_s;
	bool starved; /* a value was lost for lack of memory */
} vitr_source;

vitr_source *vitr_source_create(const vitr_source_desc *desc, vitr_crew *crew, vitr_error *error);
void vitr_source_destroy(vitr_source *source); /* stop its task or leave its broker first */

/* Takes in the feed's news and judges every value. True if what it reads as has changed. */
bool vitr_source_update(vitr_source *source, double wall_s, bool clock_stepped);

/* Passes on a new fault, or a recovery. A source that flaps is soon heard only once a minute. */
void vitr_source_report(vitr_source *source, vitr_report_fn *report, void *user);

vitr_reading vitr_source_read(vitr_source *source);

/* For the store: { key: [value, day] }. Restored values are stale, and displace none. */
json_t *vitr_source_save(const vitr_source *source);
bool vitr_source_restore(vitr_source *source, json_t *saved);

/* The steady time until which a sample is fresh; -INFINITY if it is not. */
double vitr_fresh_until(const vitr_source *source, const vitr_sample *sample, double now_s,
			double wall_s);

/* Reads the timestamp field into `measured_s`, if the source has one. */
bool vitr_read_timestamp(const vitr_source_desc *desc, vitr_sample *sample, double wall_s,
			 vitr_error *error);

#endif
