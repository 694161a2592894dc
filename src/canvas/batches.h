/* A frame's vertices, in runs that each take one draw. */
#ifndef VITR_CANVAS_BATCHES_H
#define VITR_CANVAS_BATCHES_H

#include "canvas/transform.h"
#include "gpu/draw.h"

/* What a draw sets. */
typedef struct vitr_run_state {
	const vitr_sheet *sheet; /* NULL for a wipe: plain colours that replace what is there */
	vitr_area scissor;	 /* in the picture; empty for none */
} vitr_run_state;

typedef struct vitr_run {
	vitr_run_state state;
	uint32_t first_vertex, first_index, index_count;
	uint32_t strip_first, strip_length; /* the same triangles, as uploaded */
} vitr_run;

typedef struct vitr_batches {
	vitr_gpu *gpu;
	vitr_canvas_vertex *vertices;
	uint16_t *indices;
	vitr_run *runs;
	size_t vertex_count, index_count, run_count;
	size_t vertex_capacity, index_capacity, run_capacity;
	vitr_run_state state; /* of what is added next */
	bool joins;	      /* that may go on the end of the last run */
	uint8_t *packed;      /* each upload in turn */
	size_t packed_capacity;
	vitr_buffer cores, rests, strips;
	size_t blank_rests; /* how many in the buffer add nothing to their cores */
	vitr_program program, wipe_program;
} vitr_batches;

/* Room to fill. Indices have `base` added. */
typedef struct vitr_room {
	vitr_canvas_vertex *vertices;
	uint16_t *indices;
	unsigned base;
} vitr_room;

void vitr_batches_clear(vitr_batches *batches);
void vitr_batches_release(vitr_batches *batches);

static inline void vitr_batches_use(vitr_batches *batches, const vitr_sheet *sheet)
{
	batches->joins &= batches->state.sheet == sheet;
	batches->state.sheet = sheet;
}

/* Makes the next triangles start a run. Returns its index. */
static inline size_t vitr_batches_break(vitr_batches *batches)
{
	batches->joins = false;
	return batches->run_count;
}

/* For at most 65,535 vertices. The room lasts until the next call. */
bool vitr_batches_add(vitr_batches *batches, size_t vertices, size_t indices, vitr_room *room,
		      vitr_error *error);

bool vitr_batches_upload(vitr_batches *batches, vitr_error *error);

/* Draws runs in a pass on `target`, whose picture has its top left at `origin`'s. */
void vitr_batches_draw(vitr_batches *batches, size_t first, size_t end, const vitr_target *target,
		       vitr_area origin);

#endif
