/* A GL buffer, counted against the budget. */
#ifndef VITR_GPU_BUFFER_H
#define VITR_GPU_BUFFER_H

#include "gpu/gpu.h"

typedef enum vitr_buffer_kind {
	VITR_BUFFER_VERTICES,
	VITR_BUFFER_INDICES,
	VITR_BUFFER_STREAM, /* vertices that change */
} vitr_buffer_kind;

/* All zeros is no buffer. */
typedef struct vitr_buffer {
	unsigned name;
	unsigned generation; /* of the context that holds it */
	vitr_buffer_kind kind;
	size_t size;
} vitr_buffer;

/* `data` may be NULL. */
bool vitr_buffer_create(vitr_gpu *gpu, vitr_buffer *buffer, vitr_buffer_kind kind, size_t size,
			const void *data, vitr_error *error);
void vitr_buffer_release(vitr_gpu *gpu, vitr_buffer *buffer);

/* Remakes it, with `data` if that is not NULL, if a lost context took it. */
bool vitr_buffer_restore(vitr_gpu *gpu, vitr_buffer *buffer, const void *data, vitr_error *error);

/* Write before a frame's first draw: on a tiler, a later write splits the frame. */
void vitr_buffer_write(vitr_gpu *gpu, const vitr_buffer *buffer, size_t offset, size_t size,
		       const void *data);

/* Writes from the start and gives up the rest, so the driver need not wait for the last frame. */
void vitr_buffer_replace(vitr_gpu *gpu, const vitr_buffer *buffer, size_t size, const void *data);

/* The same, for a buffer that may be missing, lost or too small. */
bool vitr_buffer_refill(vitr_gpu *gpu, vitr_buffer *buffer, vitr_buffer_kind kind, size_t size,
			const void *data, vitr_error *error);

#endif
