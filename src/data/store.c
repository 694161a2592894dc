#include "data/store.h"

#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vitrine/support.h>
#include <xxhash.h>

#include "data/clocks.h"
#include "data/database.h"
#include "data/shortage.h"

#define CLOSE_PATIENCE_S 3.0

struct vitr_store {
	vitr_task *task;
	vitr_crew *crew;
	char path[PATH_MAX];
	int wake; /* an eventfd */

	pthread_mutex_t lock; /* over the rest */
	vitr_stored *loaded, *batch;
	bool has_loaded, busy, behind, closing;
	bool unread; /* the hub lacks some of what is stored */
	vitr_error fault;
	bool fault_untold;
};

vitr_stored *vitr_stored_add(vitr_stored **list, const char *key)
{
	size_t length = strlen(key) + 1;
	vitr_stored *record = vitr_alloc(1, sizeof(*record) + length, NULL);
	if (!vitr_heed(record))
		return NULL;
	memcpy(record->key, key, length);
	record->next = *list;
	*list = record;
	return record;
}

void vitr_records_free(vitr_stored *list)
{
	for (vitr_stored *record; (record = list);) {
		list = record->next;
		json_decref(record->values);
		free(record->trace.cells);
		free(record);
	}
}

/* The screen file's name, for people, and a hash of its place, for two with one name. */
static void choose_path(char path[PATH_MAX], const char *screen_path)
{
	char real[PATH_MAX], name[96];
	const char *screen = realpath(screen_path, real) ?: screen_path;
	snprintf(name, sizeof(name), "%.64s-%08" PRIx32 ".sqlite", basename(screen),
		 (uint32_t)XXH32(screen, strlen(screen), 0));
	const char *service = getenv("STATE_DIRECTORY"), *xdg = getenv("XDG_STATE_HOME");
	if (service && *service)
		snprintf(path, PATH_MAX, "%.*s/%s", (int)strcspn(service, ":"), service, name);
	else if (xdg && *xdg == '/')
		snprintf(path, PATH_MAX, "%s/vitrine/%s", xdg, name);
	else
		snprintf(path, PATH_MAX, "%s/.local/state/vitrine/%s",
			 getenv("HOME") ?: "/var/empty", name);
}

/* Readings may be private, and SQLite would make the file for all to read. */
static void make_place(const char *path)
{
	char folder[PATH_MAX];
	memcpy(folder, path, PATH_MAX);
	for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		mkdir(folder, 0700);
		*slash = '/';
	}
	mknod(path, S_IFREG | 0600, 0);
}

static void note_fault(vitr_store *store, const vitr_database *database, bool ok)
{
	vitr_error fault;
	if (!database->fault.code || (!ok && store->behind))
		return;
	vitr_error_set(&fault, database->fault.code, "%.300s: %s%s", store->path,
		       database->fault.message, ok ? "" : "; history is kept in memory only");
	store->fault = fault;
	store->fault_untold = true;
	vitr_crew_ring(store->crew);
}

static bool read_all(vitr_store *store, vitr_database *database)
{
	vitr_stored *loaded = NULL;
	vitr_database_close(database);
	make_place(store->path);
	bool ok = vitr_database_open(database, &loaded);
	pthread_mutex_lock(&store->lock);
	vitr_records_free(store->loaded);
	store->loaded = loaded;
	store->has_loaded = true;
	store->unread = !ok;
	pthread_mutex_unlock(&store->lock);
	vitr_crew_ring(store->crew);
	return ok;
}

static bool write_batch(vitr_store *store, vitr_database *database, const vitr_stored *batch,
			bool unread)
{
	if (unread && !read_all(store, database))
		return false;
	if (!database->handle)
		make_place(database->path);
	return (database->handle || vitr_database_open(database, NULL)) &&
	       vitr_database_write(database, batch);
}

static void run(vitr_task *task, void *user)
{
	vitr_store *store = user;
	vitr_database database = { .path = store->path };
	bool ok = read_all(store, &database);

	pthread_mutex_lock(&store->lock);
	for (;;) {
		note_fault(store, &database, ok);
		database.fault.code = VITR_OK;
		store->behind = !ok;
		vitr_stored *batch = store->batch;
		store->batch = NULL;
		store->busy = batch;
		if (!batch && (store->closing || vitr_task_over(task)))
			break;
		bool unread = store->unread;
		pthread_mutex_unlock(&store->lock);
		eventfd_t count;
		if (batch)
			ok = write_batch(store, &database, batch, unread);
		else if (vitr_task_wait(task, store->wake, INFINITY) == VITR_WAKE_READY)
			eventfd_read(store->wake, &count);
		vitr_records_free(batch);
		pthread_mutex_lock(&store->lock);
	}
	pthread_mutex_unlock(&store->lock);
	vitr_database_close(&database);
}

static void destroy(void *user)
{
	vitr_store *store = user;
	vitr_records_free(store->loaded);
	vitr_records_free(store->batch);
	close(store->wake);
	free(store);
}

vitr_store *vitr_store_open(vitr_crew *crew, const char *screen_path, vitr_error *error)
{
	vitr_store *store = vitr_alloc(1, sizeof(*store), error);
	if (!store)
		return NULL;
	*store = (vitr_store){ .crew = crew,
			       .wake = eventfd(0, EFD_CLOEXEC),
			       .lock = PTHREAD_MUTEX_INITIALIZER,
			       .busy = true,
			       .unread = true };
	choose_path(store->path, screen_path);
	vitr_task *task = vitr_task_start(crew, &(vitr_task_desc){ run, destroy, store }, error);
	if (!task)
		return NULL;
	store->task = task;
	return store;
}

void vitr_store_close(vitr_store *store)
{
	if (!store)
		return;
	pthread_mutex_lock(&store->lock);
	store->closing = true;
	pthread_mutex_unlock(&store->lock);
	eventfd_write(store->wake, 1);
	vitr_task_sleep(store->task, CLOSE_PATIENCE_S);
	vitr_task_cancel(store->task);
}

bool vitr_store_take(vitr_store *store, vitr_stored **records)
{
	pthread_mutex_lock(&store->lock);
	bool has_loaded = store->has_loaded;
	*records = store->loaded;
	store->loaded = NULL;
	store->has_loaded = false;
	pthread_mutex_unlock(&store->lock);
	return has_loaded;
}

void vitr_store_read_again(vitr_store *store)
{
	pthread_mutex_lock(&store->lock);
	store->unread = true;
	pthread_mutex_unlock(&store->lock);
}

bool vitr_store_take_fault(vitr_store *store, vitr_error *fault)
{
	pthread_mutex_lock(&store->lock);
	bool untold = store->fault_untold;
	*fault = store->fault;
	store->fault_untold = false;
	pthread_mutex_unlock(&store->lock);
	return untold;
}

vitr_store_state vitr_store_get_state(vitr_store *store)
{
	pthread_mutex_lock(&store->lock);
	vitr_store_state state = store->behind ? VITR_STORE_BEHIND : VITR_STORE_READY;
	if (store->busy || store->batch)
		state = VITR_STORE_BUSY;
	pthread_mutex_unlock(&store->lock);
	return state;
}

void vitr_store_write(vitr_store *store, vitr_stored *records)
{
	pthread_mutex_lock(&store->lock);
	/* Nothing is replaced by a series that has not seen it. */
	for (vitr_stored *record = records; record; record = record->next)
		record->whole &= !store->unread && !store->has_loaded;
	vitr_stored **end = &store->batch;
	while (*end)
		end = &(*end)->next;
	*end = records;
	pthread_mutex_unlock(&store->lock);
	eventfd_write(store->wake, 1);
}
