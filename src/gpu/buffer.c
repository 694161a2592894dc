#include "gpu/buffer.h"

#include <GLES3/gl3.h>
#include <vitrine/support.h>

#include "gpu/state.h"

enum { SMALLEST_STORAGE = 2048 };

static GLenum bind(vitr_gpu *gpu, const vitr_buffer *buffer)
{
	GLenum target =
		buffer->kind == VITR_BUFFER_INDICES ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
	vitr_state_buffer(gpu, target, buffer->name);
	return target;
}

static void allocate(vitr_gpu *gpu, const vitr_buffer *buffer, const void *data)
{
	glBufferData(bind(gpu, buffer), (GLsizeiptr)buffer->size, data,
		     buffer->kind == VITR_BUFFER_STREAM ? GL_STREAM_DRAW : GL_STATIC_DRAW);
	if (data)
		gpu->stats.uploaded_bytes += buffer->size;
}

bool vitr_buffer_create(vitr_gpu *gpu, vitr_buffer *buffer, vitr_buffer_kind kind, size_t size,
			const void *data, vitr_error *error)
{
	*buffer = (vitr_buffer){ 0 };
	if (!vitr_gpu_claim(gpu, size, error))
		return false;
	vitr_gpu_enter(gpu);
	*buffer = (vitr_buffer){ .generation = gpu->generation, .kind = kind, .size = size };
	glGenBuffers(1, &buffer->name);
	allocate(gpu, buffer, data);
	if (vitr_gpu_check(gpu, "making a buffer", error))
		return true;
	vitr_buffer_release(gpu, buffer);
	return false;
}

void vitr_buffer_release(vitr_gpu *gpu, vitr_buffer *buffer)
{
	if (buffer->name && buffer->generation == gpu->generation) {
		vitr_gpu_enter(gpu);
		vitr_state_delete_buffer(gpu, buffer->name);
	}
	vitr_gpu_unclaim(gpu, buffer->generation, buffer->size);
	*buffer = (vitr_buffer){ 0 };
}

bool vitr_buffer_restore(vitr_gpu *gpu, vitr_buffer *buffer, const void *data, vitr_error *error)
{
	if (!buffer->name || buffer->generation == gpu->generation)
		return true;
	vitr_buffer remade;
	if (!vitr_buffer_create(gpu, &remade, buffer->kind, buffer->size, data, error))
		return false;
	*buffer = remade;
	return true;
}

void vitr_buffer_write(vitr_gpu *gpu, const vitr_buffer *buffer, size_t offset, size_t size,
		       const void *data)
{
	glBufferSubData(bind(gpu, buffer), (GLintptr)offset, (GLsizeiptr)size, data);
	gpu->stats.uploaded_bytes += size;
}

void vitr_buffer_replace(vitr_gpu *gpu, const vitr_buffer *buffer, size_t size, const void *data)
{
	allocate(gpu, buffer, size == buffer->size ? data : NULL);
	/* If refused it is left empty, unknown to its owner. A new context remakes everything. */
	GLint held = 0;
	glGetBufferParameteriv(bind(gpu, buffer), GL_BUFFER_SIZE, &held);
	gpu->lost |= held == 0 && buffer->size > 0;
	if (size < buffer->size)
		vitr_buffer_write(gpu, buffer, 0, size, data);
}

bool vitr_buffer_refill(vitr_gpu *gpu, vitr_buffer *buffer, vitr_buffer_kind kind, size_t size,
			const void *data, vitr_error *error)
{
	if (buffer->generation != gpu->generation || buffer->size < size) {
		vitr_buffer_release(gpu, buffer);
		if (!vitr_buffer_create(gpu, buffer, kind, size + size / 2, NULL, error))
			return false;
	}
	/* Fresh storage is cleared, so a small frame asks for little; and in few sizes, to recycle
	 * it. */
	vitr_buffer used = *buffer;
	while (used.size / 4 >= VITR_MAX(size, SMALLEST_STORAGE))
		used.size /= 4;
	vitr_buffer_replace(gpu, &used, size, data);
	return true;
}
