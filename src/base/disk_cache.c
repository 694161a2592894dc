#include "base/disk_cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/file.h"

enum { KEY_DIGITS = 32, DEFAULT_BYTES = 512 << 20 };

/* History may share the disk, and an overlay on a read-only root is main memory. */
enum { FREE_SPACE_SHARE = 4 };

/* A model has one of each of the first three, which must not push each other out at every load. */
static const struct {
	const char *suffix;
	unsigned share; /* an entry takes no more than the cache's bytes over this */
} kinds[] = {
	[VITR_CACHED_LEVELS] = { ".levels", 1 },
	[VITR_CACHED_PACKS] = { ".packs", 3 },
	[VITR_CACHED_CONVERSION] = { ".converted", 3 },
	[VITR_CACHED_LIGHT] = { ".light", 3 },
};

typedef struct entry {
	char name[NAME_MAX + 1];
	uint64_t bytes;
	struct timespec used;
} entry;

bool vitr_disk_cache_set(vitr_disk_cache *cache, const char *folder, uint64_t most_bytes,
			 vitr_error *error)
{
	if (folder && strlen(folder) >= sizeof(cache->folder))
		return vitr_fail(error, VITR_ERROR_INPUT, "cache_folder: is too long a path");
	snprintf(cache->folder, sizeof(cache->folder), "%s", folder ?: "");
	cache->most_bytes = most_bytes ?: DEFAULT_BYTES;
	return true;
}

static void name_file(char path[PATH_MAX], const vitr_disk_cache *cache, vitr_cached kind,
		      vitr_digest key)
{
	snprintf(path, PATH_MAX, "%s/%016" PRIx64 "%016" PRIx64 "%.15s", cache->folder,
		 key.halves[0], key.halves[1], kinds[kind].suffix);
}

static bool is_whole(int fd, uint64_t size, vitr_digest key)
{
	vitr_digest seal;
	return pread(fd, &seal, sizeof(seal), (off_t)size) == sizeof(seal) &&
	       vitr_digest_mix_file(&key, fd, size, NULL) && vitr_digest_compare(&key, &seal) == 0;
}

bool vitr_disk_open(vitr_disk_reader *reader, const vitr_disk_cache *cache, vitr_cached kind,
		    vitr_digest key)
{
	char path[PATH_MAX];
	struct stat status;
	*reader = (vitr_disk_reader){ 0 };
	name_file(path, cache, kind, key);
	int fd = vitr_file_open(path, &status, NULL);
	if (fd < 0)
		return false;
	uint64_t size = (uint64_t)status.st_size;
	bool sealed = size >= sizeof(key) && is_whole(fd, size - sizeof(key), key);
	reader->size = reader->left = sealed ? size - sizeof(key) : size;
	/* Levels have a checksum of their own, and the first release gave them no other. */
	if (sealed || kind == VITR_CACHED_LEVELS)
		reader->file = fdopen(fd, "r");
	if (reader->file)
		futimens(fd, NULL);
	else
		close(fd);
	return reader->file != NULL;
}

bool vitr_disk_take(vitr_disk_reader *reader, void *data, uint64_t size)
{
	if (size > reader->left)
		return false;
	reader->left -= size;
	if (!data)
		return fseeko(reader->file, (off_t)size, SEEK_CUR) == 0;
	return fread(data, 1, (size_t)size, reader->file) == size;
}

void *vitr_disk_take_array(vitr_disk_reader *reader, uint64_t count, size_t size)
{
	if (count > VITR_MIN(reader->left, SIZE_MAX) / size)
		return NULL;
	void *array = vitr_alloc((size_t)count, size, NULL);
	if (array && vitr_disk_take(reader, array, count * size))
		return array;
	free(array);
	return NULL;
}

void vitr_disk_rewind(vitr_disk_reader *reader)
{
	reader->left = fseeko(reader->file, 0, SEEK_SET) == 0 ? reader->size : 0;
}

void vitr_disk_close(vitr_disk_reader *reader)
{
	(void)fclose(reader->file);
	reader->file = NULL;
}

/* With what a write that was cut short left behind. Nothing else in the folder is touched. */
static bool is_ours(const char *name)
{
	if (strspn(name, "0123456789abcdef") != KEY_DIGITS)
		return false;
	for (size_t i = 0; i < VITR_COUNT(kinds); i++)
		if (strncmp(name + KEY_DIGITS, kinds[i].suffix, strlen(kinds[i].suffix)) == 0)
			return true;
	return false;
}

static int compare_uses(const void *left, const void *right)
{
	const struct timespec *a = &((const entry *)left)->used, *b = &((const entry *)right)->used;
	if (a->tv_sec != b->tv_sec)
		return a->tv_sec < b->tv_sec ? -1 : 1;
	return (a->tv_nsec > b->tv_nsec) - (a->tv_nsec < b->tv_nsec);
}

/* The draft called `newest` counts, but stays: a board with no clock may think it the oldest. */
static bool shrink(DIR *folder, uint64_t most_bytes, const char *newest, vitr_error *error)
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
		total += (uint64_t)status.st_size;
		if (strcmp(found->d_name, newest) == 0)
			continue;
		ok = vitr_reserve(&all, &capacity, count + 1, sizeof(entry), error);
		if (!ok)
			break;
		all[count] = (entry){ .bytes = (uint64_t)status.st_size, .used = status.st_mtim };
		snprintf(all[count++].name, sizeof(all->name), "%s", found->d_name);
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

static bool make_folder(const vitr_disk_cache *cache)
{
	vitr_disk_cache parent = *cache;
	for (char *slash = parent.folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		mkdir(parent.folder, 0700);
	}
	return mkdir(cache->folder, 0700) == 0 || errno == EEXIST;
}

/*
 * A writer locks its draft, so one that can be locked has lost its writer. A program that is killed
 * at each start commits nothing, and would leave one more each time.
 */
static void drop_abandoned_drafts(const vitr_disk_cache *cache)
{
	DIR *folder = opendir(cache->folder);
	if (!folder)
		return;
	for (const struct dirent *found; (found = readdir(folder));) {
		const char *name = found->d_name;
		if (!is_ours(name) || strrchr(name, '.') == name + KEY_DIGITS)
			continue;
		int fd =
			openat(dirfd(folder), name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
		if (fd < 0)
			continue;
		if (flock(fd, LOCK_EX | LOCK_NB) == 0)
			unlinkat(dirfd(folder), name, 0);
		close(fd);
	}
	closedir(folder);
}

bool vitr_disk_begin(vitr_disk_writer *writer, const vitr_disk_cache *cache, vitr_cached kind,
		     vitr_digest key, vitr_error *error)
{
	struct statvfs disk;
	drop_abandoned_drafts(cache);
	if (!make_folder(cache) || statvfs(cache->folder, &disk) != 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "%s: %m", cache->folder);
	writer->cache = cache;
	writer->key = key;
	writer->most_bytes = VITR_MIN(cache->most_bytes / kinds[kind].share,
				      (uint64_t)disk.f_bavail * disk.f_frsize / FREE_SPACE_SHARE);
	char path[PATH_MAX];
	name_file(path, cache, kind, key);
	vitr_new_file_begin(&writer->draft, path);
	if (writer->draft.file)
		flock(fileno(writer->draft.file), LOCK_EX | LOCK_NB);
	return writer->draft.file || vitr_new_file_commit(&writer->draft, error) ||
	       vitr_fail_in(error, "%s", cache->folder);
}

void vitr_disk_put(vitr_disk_writer *writer, const void *data, size_t size)
{
	if (writer->draft.size + size > writer->most_bytes)
		vitr_new_file_discard(&writer->draft);
	vitr_new_file_put(&writer->draft, data, size);
}

static void seal(vitr_disk_writer *writer)
{
	vitr_new_file *draft = &writer->draft;
	vitr_digest digest = writer->key;
	errno = EIO;
	if (!draft->failure &&
	    (fflush(draft->file) != 0 ||
	     !vitr_digest_mix_file(&digest, fileno(draft->file), draft->size, NULL)))
		draft->failure = errno;
	vitr_disk_put(writer, &digest, sizeof(digest));
	if (!draft->failure && fflush(draft->file) != 0)
		draft->failure = errno;
}

static bool make_room(const vitr_disk_writer *writer, vitr_error *error)
{
	DIR *folder = opendir(writer->cache->folder);
	if (!folder)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "%m");
	bool ok = shrink(folder, writer->cache->most_bytes,
			 strrchr(writer->draft.temporary, '/') + 1, error);
	closedir(folder);
	return ok;
}

bool vitr_disk_commit(vitr_disk_writer *writer, vitr_error *error)
{
	vitr_new_file *draft = &writer->draft;
	seal(writer);
	if (draft->size > writer->most_bytes)
		return vitr_fail(error, VITR_ERROR_MEMORY,
				 "%" PRIu64 " KiB is more than the cache or its disk can spare",
				 draft->size >> 10);
	bool ok =
		(draft->failure || make_room(writer, error)) && vitr_new_file_commit(draft, error);
	vitr_new_file_discard(draft);
	return ok || vitr_fail_in(error, "%s", writer->cache->folder);
}
