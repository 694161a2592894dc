/* The hub's side of the history. */
#ifndef VITR_DATA_HISTORY_KEEPER_H
#define VITR_DATA_HISTORY_KEEPER_H

#include "data/store.h"

struct vitr_history {
	vitr_series *series; /* the most recently opened first */
	size_t count;
	double clock_offset_s;	/* the wall clock less the steady one */
	vitr_callback *touched; /* a series was opened, or has something to save */
	void *user;
};

void vitr_history_init(vitr_history *history, vitr_callback *touched, void *user);
void vitr_history_release(vitr_history *history);

/* Takes the record's cells. False if memory ran out. */
bool vitr_history_restore(vitr_history *history, vitr_stored *record);

/*
 * Adds to `records` what has changed since the last call, or everything. True if there is more to
 * save later, as when a value holds.
 */
bool vitr_history_save(vitr_history *history, bool everything, vitr_stored **records);

#endif
