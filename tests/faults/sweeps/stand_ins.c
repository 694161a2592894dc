/* The calls at which a fault can strike. */
#include <GLES3/gl3.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "faults/sweeps/sites.h"
#include "support/player.h"
#include "support/stand_in.h"

#define STRIKES(kind, salt) \
	(site_is_armed(kind) && site_strikes(kind, __builtin_return_address(0), salt))
#define ALLOCATOR STAND_IN __attribute__((no_sanitize("address", "undefined")))

static void *refuse(void)
{
	errno = ENOMEM;
	return NULL;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */

ALLOCATOR void *malloc(size_t size)
{
	return STRIKES(NO_MEMORY, 0) ? refuse() : REAL(malloc)(size);
}

ALLOCATOR void *calloc(size_t count, size_t size)
{
	return STRIKES(NO_MEMORY, 0) ? refuse() : REAL(calloc)(count, size);
}

ALLOCATOR void *realloc(void *memory, size_t size)
{
	return size > 0 && STRIKES(NO_MEMORY, 0) ? refuse() : REAL(realloc)(memory, size);
}

ALLOCATOR void *reallocarray(void *memory, size_t count, size_t size)
{
	size_t bytes;
	return __builtin_mul_overflow(count, size, &bytes) || STRIKES(NO_MEMORY, 0)
		       ? refuse()
		       : REAL(realloc)(memory, bytes);
}

/* LeakSanitizer passes over the loader's blocks only if it calls the real malloc() itself. */
const char *__lsan_default_suppressions(void);	       /* NOLINT */
STAND_IN const char *__lsan_default_suppressions(void) /* NOLINT */
{
	return "leak:ld-linux";
}

/* As in Mesa, what could not be had is left empty, and only the first error is kept. */
static bool gpu_ran_out;

static GLsizei or_nothing(bool struck, GLsizei size)
{
	gpu_ran_out |= struck;
	return struck ? 0 : size;
}

STAND_IN GLenum glGetError(void)
{
	GLenum code = REAL(glGetError)();
	code = gpu_ran_out ? GL_OUT_OF_MEMORY : code;
	gpu_ran_out = false;
	return code;
}

STAND_IN void glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
	REAL(glBufferData)(target, size * or_nothing(STRIKES(NO_GPU_MEMORY, 0), 1), data, usage);
}

STAND_IN void glTexImage2D(GLenum target, GLint level, GLint internalformat, GLsizei width,
			   GLsizei height, GLint border, GLenum format, GLenum type,
			   const void *pixels)
{
	width = or_nothing(STRIKES(NO_GPU_MEMORY, level > 0), width);
	REAL(glTexImage2D)
	(target, level, internalformat, width, height, border, format, type, pixels);
}

STAND_IN void glGenerateMipmap(GLenum target)
{
	if (or_nothing(STRIKES(NO_GPU_MEMORY, 0), 1))
		REAL(glGenerateMipmap)(target);
}

STAND_IN void glRenderbufferStorage(GLenum target, GLenum internalformat, GLsizei width,
				    GLsizei height)
{
	width = or_nothing(STRIKES(NO_GPU_MEMORY, 0), width);
	REAL(glRenderbufferStorage)(target, internalformat, width, height);
}

STAND_IN void glRenderbufferStorageMultisample(GLenum target, GLsizei samples,
					       GLenum internalformat, GLsizei width, GLsizei height)
{
	width = or_nothing(STRIKES(NO_GPU_MEMORY, 0), width);
	REAL(glRenderbufferStorageMultisample)(target, samples, internalformat, width, height);
}

static struct {
	atomic_bool waits;
	char name[PATH_MAX], bytes[1 << 20];
	size_t size;
} spoilt;

/* Only the test's samples, which are in the working folder beside state/. Else it returns 0. */
static uint64_t identify(int fd, char name[PATH_MAX])
{
	char link[32], folder[PATH_MAX], path[PATH_MAX] = "";
	struct stat status;
	snprintf(link, sizeof(link), "/proc/self/fd/%d", fd);
	if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink == 0 ||
	    !getcwd(folder, sizeof(folder)) || readlink(link, path, sizeof(path) - 1) < 0 ||
	    strncmp(path, folder, strlen(folder)) != 0)
		return 0;
	snprintf(name, PATH_MAX, "%s", path + strlen(folder) + 1);
	if (strncmp(name, "state/", strlen("state/")) == 0)
		return 0;
	uint64_t hash = 0;
	for (const char *c = name; *c; c++)
		hash = hash * 31 + (uint8_t)*c;
	return hash;
}

static void spoil(int fd, const char *name, fault_kind kind)
{
	static const char rubbish[] = "\x01\xff{[ rubbish";
	ssize_t size = REAL(pread64)(fd, spoilt.bytes, sizeof(spoilt.bytes), 0);
	if (size < 0 || (kind == FILE_CUT && truncate(name, size / 2) != 0))
		abort();
	if (kind == FILE_SWAPPED)
		save_bytes(name, rubbish, sizeof(rubbish));
	snprintf(spoilt.name, sizeof(spoilt.name), "%s", name);
	spoilt.size = (size_t)size;
	spoilt.waits = true;
}

const char *mend_spoilt_file(void)
{
	if (!atomic_exchange(&spoilt.waits, false))
		return NULL;
	save_bytes(spoilt.name, spoilt.bytes, spoilt.size);
	return spoilt.name;
}

static void before_reading(int fd, const void *caller)
{
	for (fault_kind kind = FILE_CUT; kind <= FILE_SWAPPED; kind++) {
		char name[PATH_MAX];
		uint64_t file = site_is_armed(kind) ? identify(fd, name) : 0;
		if (file && site_strikes(kind, caller, file))
			spoil(fd, name, kind);
	}
}

STAND_IN ssize_t read(int fd, void *bytes, size_t size)
{
	before_reading(fd, __builtin_return_address(0));
	return REAL(read)(fd, bytes, size);
}

STAND_IN ssize_t pread(int fd, void *bytes, size_t size, off_t offset)
{
	before_reading(fd, __builtin_return_address(0));
	return REAL(pread64)(fd, bytes, size, offset);
}

static atomic_bool disk_is_full;
static atomic_uint writes;

void free_the_disk(void)
{
	disk_is_full = false;
	writes = 0;
}

/* Only SQLite writes this way. */
STAND_IN ssize_t pwrite64(int fd, const void *bytes, size_t size, off64_t offset)
{
	if (disk_is_full) {
		errno = ENOSPC;
		return -1;
	}
	uint64_t salt = (uint64_t)++writes << 32;
	bool dies = STRIKES(KILLED, salt);
	disk_is_full = STRIKES(DISK_FULL, salt);
	ssize_t written = REAL(pwrite64)(fd, bytes, dies || disk_is_full ? size / 2 : size, offset);
	if (dies)
		raise(SIGKILL);
	return written;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
