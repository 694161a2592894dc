#include "scene/particle_ring.h"

#include <vitrine/support.h>

#define EPOCH_SECONDS 256.0 /* the eddies in particle.glsl repeat after it */
#define LONG_DEAD (-1e6F)

static bool make_indices(vitr_particle_ring *ring, vitr_gpu *gpu, const vitr_particle_shape *shape,
			 size_t slots, vitr_error *error)
{
	size_t count = 2 * slots * shape->index_count;
	uint16_t *out = ring->indices = vitr_alloc(count, sizeof(uint16_t), error);
	for (size_t slot = 0; out && slot < 2 * slots; slot++)
		for (size_t i = 0; i < shape->index_count; i++)
			*out++ = (uint16_t)(slot % slots * shape->vertex_count + shape->indices[i]);
	return out && vitr_buffer_create(gpu, &ring->index_buffer, VITR_BUFFER_INDICES,
					 count * sizeof(uint16_t), ring->indices, error);
}

bool vitr_particle_ring_create(vitr_particle_ring *ring, vitr_gpu *gpu,
			       const vitr_particle_shape *shape, size_t slots, vitr_error *error)
{
	/* Past what 16 bits reach, each triangle has corners of its own. */
	bool indexed = slots * shape->vertex_count <= VITR_CHUNK_VERTICES;
	size_t each = indexed ? shape->vertex_count : shape->index_count;
	size_t bytes = slots * each * sizeof(vitr_particle_vertex);
	*ring = (vitr_particle_ring){ .slots = slots, .slot_vertices = each, .epoch = NAN };
	if (!vitr_stream_create(gpu, &ring->stream, bytes, error) ||
	    (indexed && !make_indices(ring, gpu, shape, slots, error))) {
		vitr_particle_ring_release(ring, gpu);
		return false;
	}
	vitr_particle_vertex *out = (vitr_particle_vertex *)ring->stream.bytes;
	for (size_t slot = 0; slot < slots; slot++)
		for (size_t i = 0; i < each; i++)
			*out++ = shape->vertices[indexed ? i : shape->indices[i]];
	ring->stream.written = bytes;
	return true;
}

void vitr_particle_ring_release(vitr_particle_ring *ring, vitr_gpu *gpu)
{
	vitr_stream_release(gpu, &ring->stream);
	vitr_buffer_release(gpu, &ring->index_buffer);
	free(ring->indices);
	*ring = (vitr_particle_ring){ 0 };
}

static void write_slot(vitr_particle_ring *ring, size_t slot, float birth, uint32_t dice)
{
	size_t first = slot * ring->slot_vertices, end = first + ring->slot_vertices;
	vitr_particle_vertex *vertices = (vitr_particle_vertex *)ring->stream.bytes;
	for (size_t i = first; i < end; i++) {
		vertices[i].particle_birth[0] = birth;
		vertices[i].particle_dice[0] = (uint16_t)dice;
		vertices[i].particle_dice[1] = (uint16_t)(dice >> 16);
	}
	vitr_stream_mark(&ring->stream, first * sizeof(*vertices), end * sizeof(*vertices));
}

bool vitr_particle_ring_upload(vitr_particle_ring *ring, vitr_gpu *gpu, vitr_births *births,
			       uint64_t seed, vitr_error *error)
{
	if (!vitr_buffer_restore(gpu, &ring->stream.buffer, ring->stream.bytes, error) ||
	    !vitr_buffer_restore(gpu, &ring->index_buffer, ring->indices, error))
		return false;
	double epoch = floor(births->now / EPOCH_SECONDS) * EPOCH_SECONDS;
	if (births->restarted || epoch != ring->epoch) {
		for (size_t slot = 0; slot < ring->slots; slot++)
			write_slot(ring, slot, LONG_DEAD, 0);
		ring->written = births->oldest;
		ring->epoch = epoch;
		births->restarted = false;
	}
	for (int64_t n = VITR_MAX(ring->written, births->oldest); n < births->next; n++) {
		size_t slot = vitr_births_slot(births, n);
		write_slot(ring, slot, (float)(births->times[slot] - epoch),
			   vitr_particle_hash((uint64_t)n + (seed << 40)));
	}
	ring->written = births->next;
	vitr_stream_upload(gpu, &ring->stream);
	return true;
}

void vitr_particle_ring_draw(const vitr_particle_ring *ring, vitr_gpu *gpu,
			     const vitr_births *births, size_t slot_indices, vitr_draw_call call)
{
	vitr_vertex_source source = { vitr_particle_layout,
				      { &ring->stream.buffer },
				      ring->indices ? &ring->index_buffer : NULL };
	size_t first = vitr_births_slot(births, births->oldest), count = vitr_births_alive(births);
	/* With no indices to lead round the ring's end, the dead are drawn too, to no pixel. */
	if (!ring->indices && first + count > births->capacity) {
		first = 0;
		count = births->capacity;
	}
	call.source = &source;
	call.first = (uint32_t)(first * slot_indices);
	call.count =
		(uint32_t)((call.pipeline.depth == VITR_DEPTH_FAIL ? 1 : count) * slot_indices);
	vitr_gpu_draw(gpu, &call);
}
