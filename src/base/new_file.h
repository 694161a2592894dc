/*
 * A file that is written under another name, so that a reader sees the old one or the new one and
 * never a part. There is no fsync(): it is for files whose checksum tells of a power cut.
 */
#ifndef VITR_BASE_NEW_FILE_H
#define VITR_BASE_NEW_FILE_H

#include <limits.h>
#include <stdio.h>
#include <vitrine/support.h>

typedef struct vitr_new_file {
	char temporary[PATH_MAX]; /* the true path, a dot and digits */
	FILE *file;		  /* also open for reading */
	uint64_t size;
	int failure; /* the first errno; nothing more is written after it */
} vitr_new_file;

/* Any failure is told by vitr_new_file_commit(). End it by that or by discarding it. */
void vitr_new_file_begin(vitr_new_file *draft, const char *path);
void vitr_new_file_put(vitr_new_file *draft, const void *data, size_t size);
/* Errors hold the cause alone. */
bool vitr_new_file_commit(vitr_new_file *draft, vitr_error *error);
void vitr_new_file_discard(vitr_new_file *draft);

#endif
