#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <vitrine/support.h>

static bool check_kind(const struct stat *status, vitr_error *error)
{
	return S_ISREG(status->st_mode) ||
	       vitr_fail(error, VITR_ERROR_INPUT, "is %s",
			 S_ISDIR(status->st_mode) ? "a folder" : "not a regular file");
}

static bool check_regular(int fd, struct stat *status, vitr_error *error)
{
	if (fstat(fd, status) != 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "%m");
	return check_kind(status, error);
}

int vitr_file_open(const char *path, struct stat *status, vitr_error *error)
{
	/* Just to open a device can arm a watchdog, or reset the board on a serial line. */
	if (stat(path, status) == 0 && !check_kind(status, error))
		return -1;
	/* It may have become a pipe since, which would wait for a writer without O_NONBLOCK. */
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0) {
		vitr_error_set(error, VITR_ERROR_INPUT, "%m");
		return -1;
	}
	if (check_regular(fd, status, error))
		return fd;
	close(fd);
	return -1;
}

bool vitr_file_check_size(const struct stat *status, size_t max_bytes, vitr_error *error)
{
	return (uint64_t)status->st_size <= max_bytes ||
	       vitr_fail(error, VITR_ERROR_INPUT, "is larger than the limit of %zu MiB",
			 max_bytes >> 20);
}

bool vitr_file_read_at(int fd, uint64_t offset, vitr_bytes bytes, vitr_error *error)
{
	for (size_t done = 0; done < bytes.size;) {
		ssize_t got =
			pread(fd, bytes.data + done, bytes.size - done, (off_t)(offset + done));
		if (got > 0)
			done += (size_t)got;
		else if (got == 0)
			return vitr_fail(error, VITR_ERROR_INPUT, "shrank while it was being read");
		else if (errno != EINTR)
			return vitr_fail(error, VITR_ERROR_SYSTEM, "%m");
	}
	return true;
}

bool vitr_file_read_open(int fd, size_t max_bytes, vitr_bytes *bytes, vitr_error *error)
{
	struct stat status;
	*bytes = (vitr_bytes){ 0 };
	if (!check_regular(fd, &status, error) || !vitr_file_check_size(&status, max_bytes, error))
		return false;
	vitr_bytes whole = { vitr_alloc((size_t)status.st_size, 1, error), (size_t)status.st_size };
	bool ok = whole.data && vitr_file_read_at(fd, 0, whole, error);
	if (ok)
		*bytes = whole;
	else
		free(whole.data);
	return ok;
}

bool vitr_file_read(const char *path, size_t max_bytes, vitr_bytes *bytes, vitr_error *error)
{
	*bytes = (vitr_bytes){ 0 };
	struct stat status;
	int fd = vitr_file_open(path, &status, error);
	if (fd < 0)
		return false;
	bool ok = vitr_file_read_open(fd, max_bytes, bytes, error);
	close(fd);
	return ok;
}
