/* Placing a piece's vertices, and storing them in a chunk. */
#ifndef VITR_VERTEX_BAKE_H
#define VITR_VERTEX_BAKE_H

#include "vertex/plan.h"

typedef struct vitr_oven {
	const vitr_plan *plan;
	const vitr_plan_entry *entry;
	vitr_layout_id layout;
	vitr_scales scales;
	vitr_matrix for_normals;
	bool mirrored;
	uint16_t *slots; /* by joint: one more than its place in the palette in hand, or zero */
	/* The worst so far, squared: a distance, and the sine of an angle. */
	double position_error, normal_error;
	vitr_vertex_block block;
	double exact[VITR_BLOCK_VERTICES][3]; /* the block's positions, before any rounding */
} vitr_oven;

/* Readies the oven for a piece. */
void vitr_oven_load(vitr_oven *oven, const vitr_plan_entry *entry);

/*
 * Appends the piece's `vertices` to `chunk`, whose streams have room for three more than that, and
 * sets the range's bounds and radius.
 */
void vitr_oven_bake(vitr_oven *oven, vitr_chunk *chunk, vitr_range *range, const uint32_t *vertices,
		    size_t count);

#endif
