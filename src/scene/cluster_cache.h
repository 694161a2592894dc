/* Files of levels on disk. Any thread may use these, and several processes one folder. */
#ifndef VITR_SCENE_CLUSTER_CACHE_H
#define VITR_SCENE_CLUSTER_CACHE_H

#include <limits.h>

#include "vertex/clusters/hierarchy.h"

/* A value, so that a worker can have its own copy. With no folder there is no cache. */
typedef struct vitr_cache {
	char folder[PATH_MAX - 64]; /* leaves room for a name */
	uint64_t most_bytes;
} vitr_cache;

/* `folder` may be NULL, and `most_bytes` zero for the default. */
bool vitr_cache_set(vitr_cache *cache, const char *folder, uint64_t most_bytes, vitr_error *error);

/* A file of levels is refused above this. */
#define VITR_MOST_LEVEL_BYTES ((size_t)3 << 29)

/* False if there is none to be read. The caller frees `bytes->data`. */
bool vitr_cache_read(const vitr_cache *cache, vitr_digest key, vitr_bytes *bytes);

/* Makes room first. */
bool vitr_cache_write(const vitr_cache *cache, vitr_digest key, vitr_bytes bytes,
		      vitr_error *error);

/* A reader sees the old file or the new one, never a part. */
bool vitr_levels_file_write(const char *path, vitr_bytes bytes, vitr_error *error);

#endif
