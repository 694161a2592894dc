#include "scene/cluster_cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vitrine/loop.h>

#define SUFFIX ".levels"

enum { KEY_DIGITS = 32, DEFAULT_BYTES = 512 << 20 };

typedef struct entry {
	char name[NAME_MAX + 1];
	uint64_t bytes;
	struct timespec used;
} entry;

bool vitr_cache_set(vitr_cache *cache, const char *folder, uint64_t most_bytes, vitr_error *error)
{
	if (folder && strlen(folder) >= sizeof(cache->folder))
		return vitr_fail(error, VITR_ERROR_INPUT, "cache_folder: is too long a path");
	snprintf(cache->folder, sizeof(cache->folder), "%s", folder ?: "");
	cache->most_bytes = most_bytes ?: DEFAULT_BYTES;
	return true;
}

static void name_file(char path[PATH_MAX], const vitr_cache *cache, vitr_digest key)
{
	snprintf(path, PATH_MAX, "%s/%016" PRIx64 "%016" PRIx64 SUFFIX, cache->folder,
		 key.halves[0], key.halves[1]);
}

bool vitr_cache_read(const vitr_cache *cache, vitr_digest key, vitr_bytes *bytes)
{
	char path[PATH_MAX];
	name_file(path, cache, key);
	if (!cache->folder[0] || !vitr_file_read(path, VITR_MOST_LEVEL_BYTES, bytes, NULL))
		return false;
	utimensat(AT_FDCWD, path, NULL, 0);
	return true;
}

static bool write_all(int fd, vitr_bytes bytes)
{
	for (size_t done = 0; done < bytes.size;) {
		ssize_t written = write(fd, bytes.data + done, bytes.size - done);
		if (written < 0 && errno != EINTR)
			return false;
		done += (size_t)VITR_MAX(written, 0);
	}
	return true;
}

/* There is no fsync(): the checksum tells a file that a power cut has spoilt. */
bool vitr_levels_file_write(const char *path, vitr_bytes bytes, vitr_error *error)
{
	char temporary[PATH_MAX];
	int fd = -1;
	errno = ENAMETOOLONG;
	if (snprintf(temporary, sizeof(temporary), "%s.%" PRIx64, path, (uint64_t)vitr_now_ns()) <
	    PATH_MAX)
		fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	int failure = fd >= 0 && write_all(fd, bytes) ? 0 : errno;
	if (fd >= 0 && (close(fd) != 0 || (!failure && rename(temporary, path) != 0)))
		failure = errno;
	if (fd >= 0 && failure)
		unlink(temporary);
	errno = failure;
	return !failure || vitr_fail(error, VITR_ERROR_SYSTEM, "%s: cannot write: %m", path);
}

/* With what a write that was cut short left behind. Nothing else in the folder is touched. */
static bool is_ours(const char *name)
{
	return strspn(name, "0123456789abcdef") == KEY_DIGITS &&
	       strncmp(name + KEY_DIGITS, SUFFIX, strlen(SUFFIX)) == 0;
}

static int compare_uses(const void *left, const void *right)
{
	const struct timespec *a = &((const entry *)left)->used, *b = &((const entry *)right)->used;
	if (a->tv_sec != b->tv_sec)
		return a->tv_sec < b->tv_sec ? -1 : 1;
	return (a->tv_nsec > b->tv_nsec) - (a->tv_nsec < b->tv_nsec);
}

static bool shrink(DIR *folder, uint64_t most_bytes, vitr_error *error)
{
	entry *all = NULL;
	size_t count = 0, capacity = 0;
	uint64_t total = 0;
	bool ok = true;
	for (const struct dirent *found; ok && (found = readdir(folder));) {
		struct stat status;
		if (!is_ours(found->d_name) ||
		    fstatat(dirfd(folder), found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
			continue;
		ok = vitr_reserve(&all, &capacity, count + 1, sizeof(entry), error);
		if (!ok)
			break;
		all[count] = (entry){ .bytes = (uint64_t)status.st_size, .used = status.st_mtim };
		snprintf(all[count].name, sizeof(all->name), "%s", found->d_name);
		total += all[count++].bytes;
	}
	if (count > 0)
		qsort(all, count, sizeof(entry), compare_uses);
	for (size_t i = 0; i < count && total > most_bytes; i++) {
		unlinkat(dirfd(folder), all[i].name, 0);
		total -= all[i].bytes;
	}
	free(all);
	return ok;
}

static DIR *open_folder(const vitr_cache *cache)
{
	vitr_cache parent = *cache;
	for (char *slash = parent.folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		mkdir(parent.folder, 0700);
	}
	return mkdir(cache->folder, 0700) == 0 || errno == EEXIST ? opendir(cache->folder) : NULL;
}

bool vitr_cache_write(const vitr_cache *cache, vitr_digest key, vitr_bytes bytes, vitr_error *error)
{
	if (bytes.size > cache->most_bytes)
		return vitr_fail(error, VITR_ERROR_MEMORY, "%zu KiB is more than the cache holds",
				 bytes.size >> 10);
	DIR *folder = open_folder(cache);
	if (!folder)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "%s: %m", cache->folder);
	bool ok = shrink(folder, cache->most_bytes - bytes.size, error);
	closedir(folder);
	char path[PATH_MAX];
	name_file(path, cache, key);
	return ok && vitr_levels_file_write(path, bytes, error);
}
