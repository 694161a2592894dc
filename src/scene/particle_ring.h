/*
 * An emitter's vertices: a copy of its sprite or mesh for each slot of its births. A particle's are
 * written once, when it is born, and the vertex shader works out the rest from its age.
 */
#ifndef VITR_SCENE_PARTICLE_RING_H
#define VITR_SCENE_PARTICLE_RING_H

#include "gpu/draw.h"
#include "gpu/stream.h"
#include "scene/particle_births.h"
#include "scene/particle_shape.h"

/* It starts zeroed. */
typedef struct vitr_particle_ring {
	vitr_stream stream;
	vitr_buffer index_buffer;
	uint16_t *indices; /* twice round, so that any run of slots is one draw; or NULL */
	size_t slots, slot_vertices;
	int64_t written; /* the first particle that is not yet in it */
	double epoch;	 /* that its times count from, so that floats hold them for months */
} vitr_particle_ring;

/* On failure it is left zeroed. */
bool vitr_particle_ring_create(vitr_particle_ring *ring, vitr_gpu *gpu,
			       const vitr_particle_shape *shape, size_t slots, vitr_error *error);
void vitr_particle_ring_release(vitr_particle_ring *ring, vitr_gpu *gpu);

/* Takes in those born since the last call, and remakes what a lost context took. */
bool vitr_particle_ring_upload(vitr_particle_ring *ring, vitr_gpu *gpu, vitr_births *births,
			       uint64_t seed, vitr_error *error);

/* With `call`'s program and pipeline. */
void vitr_particle_ring_draw(const vitr_particle_ring *ring, vitr_gpu *gpu,
			     const vitr_births *births, size_t slot_indices, vitr_draw_call call);

#endif
