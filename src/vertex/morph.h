/* Morph targets, blended on the CPU into a chunk's packed vertices. */
#ifndef VITR_VERTEX_MORPH_H
#define VITR_VERTEX_MORPH_H

#include "vertex/offsets.h"
#include "vertex/pack.h"

typedef struct vitr_morph vitr_morph;

typedef struct vitr_blended {
	vitr_bounds bounds; /* of all the chunk, with the anchor added */
	vitr_bounds shifts; /* around each vertex's move from its rest, and zero */
	struct {
		size_t first, end;
	} written[VITR_STREAMS]; /* bytes */
} vitr_blended;

/*
 * `chunk` is wide, not yet blended, and packed from `geometry` alone, which kept its sources. If
 * UVs or colours have offsets, its second stream holds them, the UVs as floats.
 */
vitr_morph *vitr_morph_create(const vitr_chunk *chunk, const vitr_geometry *geometry,
			      const vitr_offsets *offsets, size_t count, vitr_error *error);
void vitr_morph_destroy(vitr_morph *morph); /* accepts NULL */

/*
 * Rewrites the vertices that any target moves, in that chunk or in one packed like it. The work
 * goes by those, and by the offsets whose weight is not zero. It allocates nothing.
 */
vitr_blended vitr_morph_blend(vitr_morph *morph, const float *weights, const vitr_chunk *chunk);

#endif
