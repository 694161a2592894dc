/* Morph targets as plain data. */
#ifndef VITR_VERTEX_OFFSETS_H
#define VITR_VERTEX_OFFSETS_H

#include <vitrine/api.h>

typedef enum vitr_morphed {
	VITR_MORPHED_POSITION,
	VITR_MORPHED_NORMAL,
	VITR_MORPHED_TANGENT,
	VITR_MORPHED_UV,
	VITR_MORPHED_UV2,
	VITR_MORPHED_COLOR,
	VITR_MORPHED_COUNT,
} vitr_morphed;

static inline size_t vitr_morphed_width(vitr_morphed quantity)
{
	return quantity < VITR_MORPHED_UV ? 3 : quantity < VITR_MORPHED_COLOR ? 2 : 4;
}

/* What one target adds to one quantity, at the vertices where that is not zero. */
typedef struct vitr_offsets {
	size_t target;
	vitr_morphed quantity;
	size_t count;
	uint32_t *vertices;
	float *values;
} vitr_offsets;

#endif
