#include "asset/source.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "asset/image.h"
#include "base/file.h"

/* Icons may come by the thousand, which is more than a process may keep open. */
enum { LARGEST_KEPT_IN_MEMORY = 256 << 10 };

static bool is_within_limit(uint64_t size, vitr_error *error)
{
	return size <= VITR_MAX_IMAGE_FILE_BYTES ||
	       vitr_fail(error, VITR_ERROR_INPUT, "is larger than the limit of %d MiB",
			 VITR_MAX_IMAGE_FILE_BYTES >> 20);
}

bool vitr_image_source_open(vitr_image_source *source, const char *path, vitr_error *error)
{
	*source = (vitr_image_source){ 0 };
	struct stat status;
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
	    status.st_size <= LARGEST_KEPT_IN_MEMORY) {
		vitr_bytes bytes;
		bool ok = vitr_file_read(path, VITR_MAX_IMAGE_FILE_BYTES, &bytes, error);
		*source = (vitr_image_source){ bytes.data, bytes.size, .owned = bytes.data };
		return ok;
	}
	source->fd = vitr_file_open(path, &status, error);
	source->on_disk = source->fd >= 0;
	if (!source->on_disk)
		return false;
	source->size = (size_t)status.st_size;
	source->modified = status.st_mtim;
	return is_within_limit((uint64_t)status.st_size, error);
}

bool vitr_image_source_copy(vitr_image_source *source, const void *data, size_t size,
			    vitr_error *error)
{
	*source = (vitr_image_source){ .size = size };
	if (!is_within_limit(size, error))
		return false;
	source->data = source->owned = vitr_copy(data, size, 1, error);
	return source->owned;
}

void vitr_image_source_release(vitr_image_source *source)
{
	if (source->on_disk)
		close(source->fd);
	free(source->owned);
	*source = (vitr_image_source){ 0 };
}

bool vitr_image_source_is_unchanged(const vitr_image_source *source, vitr_error *error)
{
	struct stat status;
	if (!source->on_disk)
		return true;
	if (fstat(source->fd, &status) != 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "%m");
	if ((uint64_t)status.st_size != source->size ||
	    status.st_mtim.tv_sec != source->modified.tv_sec ||
	    status.st_mtim.tv_nsec != source->modified.tv_nsec)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the file has been written to since it was opened");
	return true;
}

static bool refill(vitr_byte_cursor *cursor)
{
	ssize_t got;
	do
		got = pread(cursor->source->fd, cursor->buffer, sizeof(cursor->buffer),
			    (off_t)cursor->offset);
	while (got < 0 && errno == EINTR);
	if (got < 0)
		cursor->failure = errno;
	cursor->buffer_offset = cursor->offset;
	cursor->buffer_size = (size_t)VITR_MAX(got, 0);
	return got > 0;
}

size_t vitr_byte_cursor_take(vitr_byte_cursor *cursor, size_t most, const uint8_t **data)
{
	const vitr_image_source *source = cursor->source;
	if (cursor->offset >= source->size)
		return 0;
	size_t size = VITR_MIN(most, source->size - cursor->offset);
	if (source->on_disk) {
		if (cursor->offset - cursor->buffer_offset >= cursor->buffer_size &&
		    !refill(cursor))
			return 0;
		size_t used = cursor->offset - cursor->buffer_offset;
		size = VITR_MIN(size, cursor->buffer_size - used);
		*data = cursor->buffer + used;
	} else {
		*data = source->data + cursor->offset;
	}
	cursor->offset += size;
	return size;
}

bool vitr_byte_cursor_read(vitr_byte_cursor *cursor, void *data, size_t size)
{
	for (size_t done = 0; done < size;) {
		const uint8_t *part;
		size_t got = vitr_byte_cursor_take(cursor, size - done, &part);
		if (got == 0)
			return false;
		memcpy((uint8_t *)data + done, part, got);
		done += got;
	}
	return true;
}
