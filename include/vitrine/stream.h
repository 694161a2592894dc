/* Printing into memory, with no silent loss. */
#ifndef VITRINE_STREAM_H
#define VITRINE_STREAM_H

#include <stdio.h>
#include <vitrine/support.h>

/*
 * As open_memstream(), which in glibc drops what it has no memory for and sets no error. Here
 * ferror() tells, and fclose() then fails and leaves `bytes` empty, with NULL for its data.
 * Each flush appends at `bytes->size`, and puts a zero after that. The caller frees `bytes->data`.
 * Returns NULL if there is no memory. Any thread.
 */
VITR_API FILE *vitr_stream_open(vitr_bytes *bytes);

#endif
