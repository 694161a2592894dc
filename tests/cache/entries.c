#include "cache/entries.h"

#include <glob.h>

vitr_disk_cache cache;

void start_cache(uint64_t most_bytes)
{
	char parent[PATH_MAX / 2], folder[PATH_MAX];
	snprintf(parent, sizeof(parent), "%s", scratch_path("XXXXXX"));
	ck_assert_ptr_nonnull(mkdtemp(parent));
	snprintf(folder, sizeof(folder), "%s/deep/cache", parent);
	ck_assert(vitr_disk_cache_set(&cache, folder, most_bytes, NULL));
}

static size_t find(const char *pattern, entry_file *first)
{
	glob_t found = { 0 };
	snprintf(first->path, sizeof(first->path), "%s/%.60s", cache.folder, pattern);
	glob(first->path, 0, NULL, &found);
	size_t count = found.gl_pathc;
	if (count > 0)
		snprintf(first->path, sizeof(first->path), "%s", found.gl_pathv[0]);
	globfree(&found);
	return count;
}

size_t count_entries(const char *pattern)
{
	entry_file first;
	return find(pattern, &first);
}

entry_file only_entry(const char *pattern)
{
	entry_file file;
	ck_assert_uint_eq(find(pattern, &file), 1);
	ck_assert_int_eq(stat(file.path, &file.status), 0);
	return file;
}

void overwrite(const char *path, vitr_bytes bytes)
{
	FILE *file = fopen(path, "we");
	ck_assert(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size &&
		  fclose(file) == 0);
}

void forge(const entry_file *file, vitr_cached kind, vitr_bytes content)
{
	vitr_digest key;
	for (size_t half = 0; half < 2; half++) {
		char digits[17] = "";
		memcpy(digits, strrchr(file->path, '/') + 1 + 16 * half, 16);
		key.halves[half] = strtoull(digits, NULL, 16);
	}
	vitr_disk_writer writer;
	ck_assert(vitr_disk_begin(&writer, &cache, kind, key, NULL));
	vitr_disk_put(&writer, content.data, content.size);
	ck_assert(vitr_disk_commit(&writer, NULL));
}
