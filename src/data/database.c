#include "data/database.h"

#include <limits.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "data/clocks.h"
#include "data/shortage.h"
#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(sqlite3_, open_v2) X(sqlite3_, close) X(sqlite3_, db_config) X(sqlite3_, exec) \
	X(sqlite3_, prepare_v2) X(sqlite3_, step) X(sqlite3_, reset) X(sqlite3_, finalize) \
	X(sqlite3_, bind_double) X(sqlite3_, bind_text) X(sqlite3_, column_double) \
	X(sqlite3_, column_text) X(sqlite3_, errstr) X(sqlite3_, busy_timeout)
/* clang-format on */

/* Deleting dirties more pages than adding, so it is done seldom. */
enum { STORE_VERSION = 1, PRUNE_EVERY = 15, JOINED = 1, HOLED = 2 };

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} sql;
static vitr_library library =
	VITR_LIBRARY("libsqlite3.so.0", "libsqlite3-0", FUNCTIONS, &sql, NULL);

/* Cells lie in the order of time, so that a batch adds to the end of the file, not to each series.
 */
static const char schema[] =
	"BEGIN;"
	"CREATE TABLE series (id INTEGER PRIMARY KEY, key TEXT NOT NULL, window_s REAL NOT NULL,"
	" UNIQUE (key, window_s));"
	"CREATE TABLE cells (series INTEGER NOT NULL, start_s REAL NOT NULL, end_s REAL, min REAL,"
	" max REAL, mean REAL, last REAL, count INTEGER, flags INTEGER,"
	" PRIMARY KEY (start_s, series)) WITHOUT ROWID;"
	"CREATE TABLE last_values (key TEXT PRIMARY KEY, saved_s REAL, json TEXT NOT NULL);"
	"PRAGMA user_version = 1;"
	"COMMIT;";

/* Small pages, since a batch is small. 65536 of them are 64 MiB. */
static const char settings[] = "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL;"
			       "PRAGMA synchronous = NORMAL; PRAGMA max_page_count = 65536;"
			       "PRAGMA journal_size_limit = 2097152; PRAGMA cache_size = -256;"
			       "PRAGMA temp_store = MEMORY;";

/* After a failure, the calls below do nothing. */
static bool note(vitr_database *d, int result)
{
	if (!d->failure && result != SQLITE_ROW && result != SQLITE_DONE)
		d->failure = result;
	return !d->failure;
}

static bool execute(vitr_database *d, const char *text)
{
	return !d->failure && note(d, sql.exec(d->handle, text, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(vitr_database *d, const char *text)
{
	sqlite3_stmt *statement = NULL;
	if (!d->failure)
		note(d, sql.prepare_v2(d->handle, text, -1, &statement, NULL));
	return statement;
}

static bool next_row(vitr_database *d, sqlite3_stmt *statement)
{
	int result = d->failure ?: sql.step(statement);
	return note(d, result) && result == SQLITE_ROW;
}

/* `types` has t for a text and n for a double. Returns the first number of the answer, or 0. */
static double ask(vitr_database *d, const char *text, const char *types, ...)
{
	sqlite3_stmt *statement = prepare(d, text);
	va_list values;
	va_start(values, types);
	for (int i = 0; statement && types[i]; i++)
		note(d, types[i] == 't'
				? sql.bind_text(statement, i + 1, va_arg(values, const char *), -1,
						SQLITE_STATIC)
				: sql.bind_double(statement, i + 1, va_arg(values, double)));
	va_end(values);
	double answer = next_row(d, statement) ? sql.column_double(statement, 0) : 0;
	note(d, sql.finalize(statement));
	return answer;
}

static const char *text_at(sqlite3_stmt *row, int column)
{
	const char *text = (const char *)sql.column_text(row, column);
	if (!text)
		vitr_note_shortage(); /* as no such column may be null */
	return text ?: "";
}

static void read_series(vitr_database *d, vitr_stored **records)
{
	sqlite3_stmt *row = prepare(
		d,
		"SELECT start_s, end_s, min, max, mean, last, count & 0xfffffff, flags & 3,"
		" id, window_s, key FROM cells JOIN series ON id = series ORDER BY series, start_s");
	vitr_stored *record = NULL;
	for (double id = NAN; next_row(d, row);) {
		double n[10];
		for (int i = 0; i < 10; i++)
			n[i] = sql.column_double(row, i);
		if (n[8] != id)
			record = vitr_stored_add(records, text_at(row, 10));
		id = n[8];
		vitr_cell cell = { n[0],
				   n[1],
				   n[2],
				   n[3],
				   n[4],
				   n[5],
				   (unsigned)n[6],
				   (int)n[7] & JOINED,
				   (int)n[7] & HOLED };
		if (record && vitr_trace_push(&record->trace, &cell))
			record->window_s = n[9];
		else
			note(d, SQLITE_NOMEM);
	}
	sql.finalize(row);
}

static void read_values(vitr_database *d, vitr_stored **records)
{
	sqlite3_stmt *row = prepare(d, "SELECT key, json FROM last_values");
	while (next_row(d, row)) {
		json_t *values = json_loads(text_at(row, 1), JSON_DECODE_INT_AS_REAL, NULL);
		vitr_stored *record = values ? vitr_stored_add(records, text_at(row, 0)) : NULL;
		if (record)
			record->values = values;
		else
			json_decref(values);
	}
	sql.finalize(row);
}

void vitr_database_close(vitr_database *database)
{
	if (database->handle)
		sql.close(database->handle);
	database->handle = NULL;
}

static bool give_up(vitr_database *d)
{
	vitr_error_set(&d->fault, VITR_ERROR_SYSTEM, "%s",
		       d->failure == SQLITE_BUSY ? "another program is using it"
						 : sql.errstr(d->failure));
	vitr_database_close(d);
	return false;
}

/* What has not been shown for 30 days, by both the clock and the newest row: either may be wrong.
 */
static void forget_unused(vitr_database *d)
{
	ask(d,
	    "DELETE FROM series WHERE id NOT IN (SELECT series FROM cells GROUP BY series"
	    " HAVING max(end_s) > (SELECT min(max(end_s), ?) FROM cells) - 2592000"
	    " ORDER BY max(end_s) DESC LIMIT 256)",
	    "n", vitr_wall_s());
	execute(d, "DELETE FROM cells WHERE series NOT IN (SELECT id FROM series)");
	ask(d,
	    "DELETE FROM last_values WHERE key NOT IN (SELECT key FROM last_values"
	    " WHERE saved_s > (SELECT min(max(saved_s), ?) FROM last_values) - 2592000"
	    " ORDER BY saved_s DESC LIMIT 256)",
	    "n", vitr_wall_s());
}

static bool attach(vitr_database *d, vitr_stored **records)
{
	d->failure =
		sql.open_v2(d->path, &d->handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL);
	if (d->failure)
		return give_up(d);
	sql.busy_timeout(d->handle, 500);
	/* Until it is known to be ours and sound, even closing it must not write. */
	sql.db_config(d->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
	/* That also spares the card the shared-memory file. */
	execute(d, "PRAGMA locking_mode = EXCLUSIVE");
	double version = ask(d, "PRAGMA user_version", "");
	if (version > STORE_VERSION) {
		vitr_database_close(d);
		return vitr_fail(&d->fault, VITR_ERROR_INPUT,
				 "a newer Vitrine wrote it (version %g), so it is left as it is",
				 version);
	}
	if (ask(d, "SELECT count(*) FROM pragma_quick_check WHERE quick_check != 'ok'", "") > 0)
		note(d, SQLITE_CORRUPT);
	if (version == STORE_VERSION && records) {
		unsigned shortages = vitr_count_shortages();
		read_series(d, records);
		read_values(d, records);
		if (vitr_ran_short(shortages, NULL))
			note(d, SQLITE_NOMEM);
	}
	execute(d, settings);
	if (version == STORE_VERSION)
		forget_unused(d);
	else
		execute(d, schema);
	if (d->failure)
		return give_up(d);
	sql.db_config(d->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
	return true;
}

static bool set_aside(const char *path, char aside[PATH_MAX])
{
	char log[PATH_MAX + 8], log_aside[PATH_MAX + 8];
	snprintf(aside, PATH_MAX, "%s.damaged-%08x", path, arc4random());
	snprintf(log, sizeof(log), "%s-wal", path);
	snprintf(log_aside, sizeof(log_aside), "%s-wal", aside);
	if (rename(path, aside) != 0)
		return false;
	rename(log, log_aside);
	return true;
}

bool vitr_database_open(vitr_database *d, vitr_stored **records)
{
	d->fault = (vitr_error){ 0 };
	if (!vitr_library_load(&library, &d->fault))
		return false;
	if (attach(d, records))
		return true;
	char aside[PATH_MAX];
	/* Our SQL is right, so a plain error means that the tables are not. */
	bool damaged = d->failure == SQLITE_CORRUPT || d->failure == SQLITE_NOTADB ||
		       d->failure == SQLITE_ERROR;
	if (!damaged || !set_aside(d->path, aside) || !attach(d, NULL))
		return false;
	vitr_error_set(&d->fault, VITR_ERROR_INPUT,
		       "was damaged, and is kept as %s; history starts afresh",
		       strrchr(aside, '/') + 1);
	return true;
}

static void write_cells(vitr_database *d, double id, const vitr_trace *trace)
{
	sqlite3_stmt *insert = prepare(d, "REPLACE INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
	for (size_t i = 0; i < trace->count && !d->failure; i++) {
		const vitr_cell *c = &trace->cells[i];
		double row[] = { id,	  c->start_s, c->end_s,
				 c->min,  c->max,     c->mean,
				 c->last, c->count,   c->joined * JOINED + c->holed * HOLED };
		for (size_t k = 0; k < VITR_COUNT(row); k++)
			sql.bind_double(insert, (int)k + 1, row[k]);
		next_row(d, insert);
		sql.reset(insert);
	}
	sql.finalize(insert);
}

static void write_series(vitr_database *d, const vitr_stored *record, bool prune)
{
	ask(d, "INSERT OR IGNORE INTO series (key, window_s) VALUES (?, ?)", "tn", record->key,
	    record->window_s);
	double id = ask(d, "SELECT id FROM series WHERE key = ? AND window_s = ?", "tn",
			record->key, record->window_s);
	if (record->whole)
		ask(d, "DELETE FROM cells WHERE series = ?", "n", id);
	write_cells(d, id, &record->trace);
	if (!prune || record->trace.count == 0)
		return;
	/* Keeps the cell that holds into the window, and no more than a few windows' worth. */
	ask(d,
	    "DELETE FROM cells WHERE series = ?1 AND start_s < (SELECT max(start_s) FROM cells"
	    " WHERE series = ?1 AND start_s <= ?2)",
	    "nn", id, record->trace.cells[record->trace.count - 1].start_s - record->window_s);
	ask(d,
	    "DELETE FROM cells WHERE series = ?1 AND start_s <= (SELECT start_s FROM cells"
	    " WHERE series = ?1 ORDER BY start_s DESC LIMIT 1 OFFSET 2048)",
	    "n", id);
}

static void write_values(vitr_database *d, const vitr_stored *record)
{
	char *text = json_dumps(record->values, JSON_COMPACT);
	if (note(d, text ? SQLITE_OK : SQLITE_NOMEM))
		ask(d,
		    "INSERT INTO last_values VALUES (?1, ?2, ?3) ON CONFLICT (key) DO UPDATE"
		    " SET saved_s = ?2, json = ?3 WHERE json != ?3",
		    "tnt", record->key, vitr_wall_s(), text);
	free(text);
}

bool vitr_database_write(vitr_database *d, const vitr_stored *records)
{
	bool prune = d->batches++ % PRUNE_EVERY == 0;
	execute(d, "BEGIN");
	for (const vitr_stored *record = records; record; record = record->next) {
		if (record->values)
			write_values(d, record);
		else
			write_series(d, record,
				     prune || record->trace.count > VITR_TRACE_CELLS / 4);
	}
	return execute(d, "COMMIT") || give_up(d);
}
