/* Reading whole files. */
#ifndef VITR_BASE_FILE_H
#define VITR_BASE_FILE_H

#include <vitrine/error.h>

typedef struct vitr_bytes {
	uint8_t *data;
	size_t size;
} vitr_bytes;

/*
 * Reads a regular file of at most `max_bytes`; the caller frees `bytes->data`. The error holds
 * the cause alone, so that the caller can name the place.
 */
bool vitr_file_read(const char *path, size_t max_bytes, vitr_bytes *bytes, vitr_error *error);

#endif
