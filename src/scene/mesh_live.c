/* Packed meshes that morph. They keep to buffers of their own, so no frame waits on a page. */
#include <vitrine/support.h>

#include "scene/mesh.h"

bool vitr_mesh_make_live(vitr_mesh *mesh, const vitr_mesh *twin, const vitr_geometry *geometry,
			 const vitr_offsets *offsets, size_t count, vitr_error *error)
{
	for (size_t i = 0; i < mesh->batch_count; i++) {
		vitr_chunk *chunk = &mesh->pack.chunks[i];
		vitr_morphing *live = mesh->batches[i].live = vitr_alloc(1, sizeof(*live), error);
		if (!live)
			return false;
		live->owns_morph = !twin;
		live->morph = twin ? twin->batches[i].live->morph
				   : vitr_morph_create(chunk, geometry, offsets, count, error);
		if (!live->morph)
			return false;
		free(chunk->sources);
		chunk->sources = NULL;
		for (int s = 0; s < VITR_STREAMS && chunk->streams[s]; s++) {
			live->streams[s].bytes = chunk->streams[s];
			live->streams[s].written =
				(size_t)chunk->vertex_count * chunk->layout->streams[s]->stride;
		}
	}
	return true;
}

void vitr_mesh_blend(vitr_mesh *mesh, const float *weights)
{
	vitr_span *span = mesh->spans;
	for (vitr_batch *batch = mesh->batches; batch < mesh->batches + mesh->batch_count;
	     batch++) {
		vitr_morphing *live = batch->live;
		vitr_blended blended = vitr_morph_blend(live->morph, weights, batch->decoding);
		for (int s = 0; s < VITR_STREAMS; s++)
			vitr_stream_mark(&live->streams[s], blended.written[s].first,
					 blended.written[s].end);
		live->shifts = blended.shifts;
		for (; span < mesh->spans + mesh->span_count && span->batch == batch; span++) {
			span->bounds = blended.bounds;
			span->radius = INFINITY;
		}
	}
}

bool vitr_morphing_create(vitr_gpu *gpu, vitr_batch *batch, vitr_error *error)
{
	const vitr_chunk *chunk = batch->decoding;
	vitr_morphing *live = batch->live;
	batch->source = (vitr_vertex_source){
		.layout = *chunk->layout,
		.streams = { &live->streams[0].buffer, &live->streams[1].buffer },
		.indices = &live->indices,
	};
	for (vitr_stream *at = live->streams; at < live->streams + VITR_STREAMS; at++) {
		at->patch_count = 0;
		if (at->bytes && !vitr_buffer_create(gpu, &at->buffer, VITR_BUFFER_STREAM,
						     at->written, at->bytes, error))
			return false;
	}
	/* Clusters are drawn by a cut's indices. */
	return chunk->tier != VITR_TIER_PLAIN ||
	       vitr_buffer_create(gpu, &live->indices, VITR_BUFFER_INDICES,
				  chunk->index_count * sizeof(uint16_t), chunk->indices, error);
}

bool vitr_morphing_restore(vitr_gpu *gpu, vitr_batch *batch, vitr_error *error)
{
	vitr_morphing *live = batch->live;
	for (vitr_stream *at = live->streams; at < live->streams + VITR_STREAMS; at++)
		if (!vitr_buffer_restore(gpu, &at->buffer, at->bytes, error))
			return false;
	return vitr_buffer_restore(gpu, &live->indices, batch->decoding->indices, error);
}

void vitr_morphing_destroy(vitr_gpu *gpu, vitr_morphing *live)
{
	if (!live)
		return;
	if (gpu) {
		vitr_buffer_release(gpu, &live->streams[0].buffer);
		vitr_buffer_release(gpu, &live->streams[1].buffer);
		vitr_buffer_release(gpu, &live->indices);
	}
	if (live->owns_morph)
		vitr_morph_destroy(live->morph);
	free(live);
}
