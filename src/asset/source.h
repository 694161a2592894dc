/* An image file's bytes, in memory or left on disk, and reading through them. */
#ifndef VITR_ASSET_SOURCE_H
#define VITR_ASSET_SOURCE_H

#include <time.h>
#include <vitrine/error.h>

/* It never changes, so any number of threads may read it. */
typedef struct vitr_image_source {
	const uint8_t *data; /* NULL if they are on disk */
	size_t size;
	uint8_t *owned;
	bool on_disk;
	int fd;
	struct timespec modified;
} vitr_image_source;

/* A large file is kept open, and a small one is read. Release the source even on failure. */
bool vitr_image_source_open(vitr_image_source *source, const char *path, vitr_error *error);
bool vitr_image_source_copy(vitr_image_source *source, const void *data, size_t size,
			    vitr_error *error);
void vitr_image_source_release(vitr_image_source *source);

/* Fails if the file has been written to since it was opened. */
bool vitr_image_source_is_unchanged(const vitr_image_source *source, vitr_error *error);

enum { VITR_BYTE_CURSOR_CHUNK = 16 << 10 };

typedef struct vitr_byte_cursor {
	const vitr_image_source *source;
	size_t offset; /* may be set freely */
	int failure;   /* errno, if the disk could not be read */
	size_t buffer_offset, buffer_size;
	uint8_t buffer[VITR_BYTE_CURSOR_CHUNK];
} vitr_byte_cursor;

/* Passes over 1 to `most` bytes, and points to them until the next call. Returns 0 at the end. */
size_t vitr_byte_cursor_take(vitr_byte_cursor *cursor, size_t most, const uint8_t **data);

/* False if there are fewer than `size` left. */
bool vitr_byte_cursor_read(vitr_byte_cursor *cursor, void *data, size_t size);

#endif
