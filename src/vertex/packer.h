/* Inside packing: the chunk that is being filled. */
#ifndef VITR_VERTEX_PACKER_H
#define VITR_VERTEX_PACKER_H

#include "vertex/bake.h"

typedef struct vitr_packer {
	vitr_pack *pack;
	size_t chunk_capacity, range_capacity, palettes_capacity, palettes_size;
	const vitr_piece *pieces;
	vitr_chunk open; /* its arrays are as large as any can be, and are copied when it closes */
	uint32_t *taken; /* the piece's vertices that the range in hand adds, in order */
	/* Vertices are numbered from 1 as they are stored, so old numbers need no clearing. */
	uint32_t *serials, last_serial;
	uint16_t palette[VITR_MAX_JOINTS]; /* of the range in hand */
	uint32_t joint_count;
	size_t slot_count; /* handed out so far */
	vitr_oven oven;
} vitr_packer;

/* Does nothing if it is empty. */
bool vitr_packer_close_chunk(vitr_packer *p, vitr_error *error);

/* Readies the oven and the open chunk for a piece. */
void vitr_packer_load(vitr_packer *p, const vitr_plan_entry *entry);

/* pack_clusters.c: all the entries of one batch, which have hierarchies. */
bool vitr_packer_add_clusters(vitr_packer *p, const vitr_plan_entry *entries, size_t count,
			      vitr_error *error);

#endif
