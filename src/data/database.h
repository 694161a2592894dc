/* The store's file and its SQL. Every call blocks. */
#ifndef VITR_DATA_DATABASE_H
#define VITR_DATA_DATABASE_H

#include "data/store.h"

/* Start it at zero but for the path. */
typedef struct vitr_database {
	const char *path;
	struct sqlite3 *handle;
	int failure; /* SQLite's first since the call began */
	vitr_error fault;
	unsigned batches;
} vitr_database;

/*
 * Makes the file if there is none. A damaged one is set aside for a new one: that succeeds, with
 * a fault. A newer version's is not touched. `records` may be NULL.
 */
bool vitr_database_open(vitr_database *database, vitr_stored **records);

/* Closes it on failure. */
bool vitr_database_write(vitr_database *database, const vitr_stored *records);
void vitr_database_close(vitr_database *database);

#endif
