/* Opening and reading files. An error holds the cause alone, so that the caller can name the place.
 */
#ifndef VITR_BASE_FILE_H
#define VITR_BASE_FILE_H

#include <sys/stat.h>
#include <vitrine/error.h>

typedef struct vitr_bytes {
	uint8_t *data;
	size_t size;
} vitr_bytes;

/* Opens a regular file for reading, and returns its descriptor, or -1. */
int vitr_file_open(const char *path, struct stat *status, vitr_error *error);

/* Reads a regular file of at most `max_bytes`; the caller frees `bytes->data`. */
bool vitr_file_read(const char *path, size_t max_bytes, vitr_bytes *bytes, vitr_error *error);

#endif
