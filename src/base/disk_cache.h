/*
 * What is slow to make, kept on disk under a digest of all that it was made from. An entry is its
 * bytes and then a digest of them and its key, so one that is damaged is as good as absent.
 * Any thread may use a cache, and several processes one folder.
 */
#ifndef VITR_BASE_DISK_CACHE_H
#define VITR_BASE_DISK_CACHE_H

#include "base/digest.h"
#include "base/new_file.h"

/* A value, so that a worker can have its own copy. With no folder there is no cache. */
typedef struct vitr_disk_cache {
	char folder[PATH_MAX - 64]; /* leaves room for a name */
	uint64_t most_bytes;
} vitr_disk_cache;

/* `folder` may be NULL, and `most_bytes` zero for the default. */
bool vitr_disk_cache_set(vitr_disk_cache *cache, const char *folder, uint64_t most_bytes,
			 vitr_error *error);

static inline bool vitr_disk_cache_is_on(const vitr_disk_cache *cache)
{
	return cache && cache->folder[0];
}

typedef enum vitr_cached {
	VITR_CACHED_LEVELS,
	VITR_CACHED_PACKS,
	VITR_CACHED_CONVERSION,
	VITR_CACHED_LIGHT,
} vitr_cached;

typedef struct vitr_disk_reader {
	FILE *file;
	uint64_t size, left;
} vitr_disk_reader;

/* False if there is none that is whole, but levels must check themselves. Close it on success. */
bool vitr_disk_open(vitr_disk_reader *reader, const vitr_disk_cache *cache, vitr_cached kind,
		    vitr_digest key);
/* These fail past the end. With no `data`, it skips. */
bool vitr_disk_take(vitr_disk_reader *reader, void *data, uint64_t size);
/* The caller frees it. */
void *vitr_disk_take_array(vitr_disk_reader *reader, uint64_t count, size_t size);
void vitr_disk_rewind(vitr_disk_reader *reader);
void vitr_disk_close(vitr_disk_reader *reader);

typedef struct vitr_disk_writer {
	const vitr_disk_cache *cache;
	vitr_digest key;
	uint64_t most_bytes;
	vitr_new_file draft;
} vitr_disk_writer;

/* After success, commit it or discard its draft. */
bool vitr_disk_begin(vitr_disk_writer *writer, const vitr_disk_cache *cache, vitr_cached kind,
		     vitr_digest key, vitr_error *error);
void vitr_disk_put(vitr_disk_writer *writer, const void *data, size_t size);
/* Drops the least recently used until the cache is within its bound. */
bool vitr_disk_commit(vitr_disk_writer *writer, vitr_error *error);

#endif
