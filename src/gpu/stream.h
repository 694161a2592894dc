/* Vertices that change: a copy in memory, and a buffer that catches up once a frame. */
#ifndef VITR_GPU_STREAM_H
#define VITR_GPU_STREAM_H

#include "gpu/buffer.h"

enum { VITR_STREAM_PATCHES = 8 };

typedef struct vitr_stream {
	vitr_buffer buffer;
	uint8_t *bytes;
	size_t written; /* the end of all that was ever written */
	struct vitr_patch {
		size_t first, end;
	} patches[VITR_STREAM_PATCHES]; /* what the buffer lacks */
	unsigned patch_count;
} vitr_stream;

bool vitr_stream_create(vitr_gpu *gpu, vitr_stream *stream, size_t size, vitr_error *error);
void vitr_stream_release(vitr_gpu *gpu, vitr_stream *stream);

/* Calls no GL. Bytes that are already so cost no upload. */
void vitr_stream_write(vitr_stream *stream, size_t offset, size_t size, const void *data);

/* For a caller that has changed `bytes` itself, within what was written. */
void vitr_stream_mark(vitr_stream *stream, size_t first, size_t end);

void vitr_stream_upload(vitr_gpu *gpu, vitr_stream *stream);

#endif
