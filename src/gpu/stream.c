#include "gpu/stream.h"

#include <string.h>
#include <vitrine/support.h>

bool vitr_stream_create(vitr_gpu *gpu, vitr_stream *stream, size_t size, vitr_error *error)
{
	*stream = (vitr_stream){ .bytes = vitr_alloc(size, 1, error) };
	if (stream->bytes &&
	    vitr_buffer_create(gpu, &stream->buffer, VITR_BUFFER_STREAM, size, NULL, error))
		return true;
	vitr_stream_release(gpu, stream);
	return false;
}

void vitr_stream_release(vitr_gpu *gpu, vitr_stream *stream)
{
	vitr_buffer_release(gpu, &stream->buffer);
	free(stream->bytes);
	*stream = (vitr_stream){ 0 };
}

static size_t gap_to(const struct vitr_patch *patch, size_t first, size_t end)
{
	if (first > patch->end)
		return first - patch->end;
	return end < patch->first ? patch->first - end : 0;
}

/* Joins the nearest patch if they touch, or if there is room for no more. */
void vitr_stream_mark(vitr_stream *stream, size_t first, size_t end)
{
	if (first == end)
		return;
	struct vitr_patch *nearest = NULL;
	for (unsigned i = 0; i < stream->patch_count; i++) {
		struct vitr_patch *patch = &stream->patches[i];
		if (!nearest || gap_to(patch, first, end) < gap_to(nearest, first, end))
			nearest = patch;
	}
	if (nearest &&
	    (stream->patch_count == VITR_STREAM_PATCHES || gap_to(nearest, first, end) == 0))
		*nearest = (struct vitr_patch){ VITR_MIN(nearest->first, first),
						VITR_MAX(nearest->end, end) };
	else
		stream->patches[stream->patch_count++] = (struct vitr_patch){ first, end };
}

void vitr_stream_write(vitr_stream *stream, size_t offset, size_t size, const void *data)
{
	size_t end = offset + size;
	if (size == 0 ||
	    (end <= stream->written && memcmp(stream->bytes + offset, data, size) == 0))
		return;
	memcpy(stream->bytes + offset, data, size);
	/* A gap before this write holds zeros here, but anything at all on the GPU. */
	vitr_stream_mark(stream, VITR_MIN(offset, stream->written), end);
	stream->written = VITR_MAX(stream->written, end);
}

void vitr_stream_upload(vitr_gpu *gpu, vitr_stream *stream)
{
	size_t changed = 0;
	for (unsigned i = 0; i < stream->patch_count; i++)
		changed += stream->patches[i].end - stream->patches[i].first;

	if (changed > stream->written / 2) {
		vitr_buffer_replace(gpu, &stream->buffer, stream->written, stream->bytes);
	} else {
		for (unsigned i = 0; i < stream->patch_count; i++) {
			const struct vitr_patch *patch = &stream->patches[i];
			vitr_buffer_write(gpu, &stream->buffer, patch->first,
					  patch->end - patch->first, stream->bytes + patch->first);
		}
	}
	stream->patch_count = 0;
}
