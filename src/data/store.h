/* The SQLite file that history and last values outlive a restart in. A task does all its work. */
#ifndef VITR_DATA_STORE_H
#define VITR_DATA_STORE_H

#include <jansson.h>

#include "data/task.h"
#include "data/trace.h"

enum { VITR_MAX_SERIES = 256 };

typedef struct vitr_store vitr_store;

/* One series' cells, or one source's last values: read from the store, or to be written to it. */
typedef struct vitr_stored {
	struct vitr_stored *next;
	json_t *values;	 /* a source's; NULL for a series */
	double window_s; /* a series' */
	vitr_trace trace;
	bool whole; /* the cells replace the stored ones, and do not just add to them */
	char key[];
} vitr_stored;

/* Puts an empty one at the head of `list`. */
vitr_stored *vitr_stored_add(vitr_stored **list, const char *key);
void vitr_records_free(vitr_stored *list);

/* Starts reading it. The crew's bell rings when that is done, and on a fault. */
vitr_store *vitr_store_open(vitr_crew *crew, const char *screen_path, vitr_error *error);

/* Waits a few seconds at most for what is still to be written. Accepts NULL. */
void vitr_store_close(vitr_store *store);

/*
 * True once for each reading, good or bad. A bad one is tried again before the next batch. The
 * caller frees the records.
 */
bool vitr_store_take(vitr_store *store, vitr_stored **records);
void vitr_store_read_again(vitr_store *store); /* before the next batch */
bool vitr_store_take_fault(vitr_store *store, vitr_error *fault);

typedef enum vitr_store_state {
	VITR_STORE_READY,
	VITR_STORE_BUSY,   /* with reading, or with the last batch */
	VITR_STORE_BEHIND, /* ready, but a batch was lost: send everything again */
} vitr_store_state;

vitr_store_state vitr_store_get_state(vitr_store *store);

/* Takes the records, and writes them in one transaction. */
void vitr_store_write(vitr_store *store, vitr_stored *records);

#endif
