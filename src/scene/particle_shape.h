/* What one particle looks like: a sprite's square and picture, or a copy of some nodes' meshes. */
#ifndef VITR_SCENE_PARTICLE_SHAPE_H
#define VITR_SCENE_PARTICLE_SHAPE_H

#include <vitrine/particles.h>

#include "scene/node.h"
#include "scene/particle_variant.h"

/* Its longest side spans all of a short. It starts zeroed. */
typedef struct vitr_particle_shape {
	vitr_particle_vertex *vertices;
	uint32_t *indices;
	size_t vertex_count, index_count;
	vitr_texture *texture; /* NULL for a mesh */
} vitr_particle_shape;

/* The nodes are up to date. Release it even on failure. */
bool vitr_particle_shape_init(vitr_particle_shape *shape, vitr_gpu *gpu,
			      const vitr_emitter_desc *desc, vitr_error *error);
void vitr_particle_shape_release(vitr_particle_shape *shape);

vitr_texture *vitr_sprite_create(vitr_gpu *gpu, vitr_sprite sprite, vitr_error *error);

/* SplitMix64's finalizer. */
static inline uint32_t vitr_particle_hash(uint64_t x)
{
	x = (x + 1) * 0x9e3779b97f4a7c15;
	x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
	x = (x ^ x >> 27) * 0x94d049bb133111eb;
	return (uint32_t)(x >> 32);
}

#endif
