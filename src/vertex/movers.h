/* Inside a morph: the stored vertices that its targets move, numbered from zero. */
#ifndef VITR_VERTEX_MOVERS_H
#define VITR_VERTEX_MOVERS_H

#include "vertex/morph.h"

struct vitr_morph {
	uint16_t *movers; /* rising */
	size_t mover_count;
	vitr_offsets *offsets; /* their vertices are places in `movers` */
	size_t offset_count;
	/* By mover. Position, normal and tangent are always there; the rest only with offsets. */
	float *rest[VITR_MORPHED_COUNT], *now[VITR_MORPHED_COUNT];
	int8_t *handedness;
	vitr_bounds still; /* of the other vertices, without the anchor */
	bool flat;	   /* every vertex is a mover, and takes the normal of its one triangle */
};

/* Where a vertex keeps a quantity that lives in the second stream. */
void *vitr_morphed_field(const vitr_chunk *chunk, vitr_morphed quantity, size_t vertex);

#endif
