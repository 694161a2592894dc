/* The particles' vertex format and programs. No GL here: the build validates them too. */
#ifndef VITR_SCENE_PARTICLE_VARIANT_H
#define VITR_SCENE_PARTICLE_VARIANT_H

#include "gpu/preamble.h"

/* clang-format off */
/* A corner of the sprite or the mesh, about its middle; then what all of one particle's share. */
#define VITR_FORMAT_PARTICLE(X, T) \
	X(T, position,       int16_t,  4, false) \
	X(T, normal,         int8_t,   3, false) \
	X(T, particle_birth, float,    1, false) \
	X(T, particle_dice,  uint16_t, 2, false) \
	X(T, root_color,     uint8_t,  4, true)
/* clang-format on */
VITR_DEFINE_FORMAT(vitr_particle_vertex, VITR_FORMAT_PARTICLE, 24);

extern const vitr_layout vitr_particle_layout;

enum {
	VITR_PARTICLE_PATH = 1 << 0,
	VITR_PARTICLE_MESH = 1 << 1,
	/* Of a mesh, which is lit. */
	VITR_PARTICLE_LAMP = 1 << 2,
	VITR_PARTICLE_NEUTRAL = 1 << 3,
	VITR_PARTICLE_ACES = 1 << 4,
	VITR_PARTICLE_VARIANTS = 1 << 5,
};

/* Between them, these have every line of the shaders. */
extern const unsigned vitr_particle_kinds[5];

vitr_program_desc vitr_variant_particle(unsigned traits);

#endif
