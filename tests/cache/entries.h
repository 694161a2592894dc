/* Looking at the files of a cache, and spoiling them. */
#ifndef TESTS_CACHE_ENTRIES_H
#define TESTS_CACHE_ENTRIES_H

#include <sys/stat.h>

#include "base/disk_cache.h"
#include "support/suite.h"

extern vitr_disk_cache cache;

/* Gives `cache` a folder that does not exist yet. Zero bytes are the default. */
void start_cache(uint64_t most_bytes);

/* Of the files whose names match, such as "*.packs". */
size_t count_entries(const char *pattern);

typedef struct entry_file {
	char path[PATH_MAX];
	struct stat status;
} entry_file;

/* Fails the test unless just one matches. One that was written again has another inode. */
entry_file only_entry(const char *pattern);

void overwrite(const char *path, vitr_bytes bytes);

/* Replaces an entry's content under a seal that is right, as no accident could. */
void forge(const entry_file *file, vitr_cached kind, vitr_bytes content);

#endif
