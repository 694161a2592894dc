/* What the packer decides before it writes a vertex: the grid, the layouts and the order. */
#ifndef VITR_VERTEX_PLAN_H
#define VITR_VERTEX_PLAN_H

#include "vertex/columns.h"
#include "vertex/pack.h"
#include "vertex/quantize.h"

/* Pieces of one batch may share a chunk. */
typedef struct vitr_piece_batch {
	size_t group;
	vitr_primitive primitive;
	vitr_layout_id layout;
	bool has_levels;
	unsigned contents;	  /* that all its pieces have, and that no default can stand for */
	float uv_ranges[2][2][2]; /* as in vitr_geometry */
	float uv_texels[2];
} vitr_piece_batch;

/* A piece that has something to draw. */
typedef struct vitr_plan_entry {
	const vitr_piece *piece;
	unsigned contents;
	size_t batch;
	double centre[3];
	uint64_t curve; /* how far along the space-filling curve */
} vitr_plan_entry;

typedef struct vitr_plan {
	vitr_plan_entry *entries;
	vitr_piece_batch *batches;
	size_t entry_count, batch_count, batch_capacity;
	size_t index_count;		    /* of all entries */
	uint32_t most_vertices, most_parts; /* in one entry */
	vitr_neighbours neighbours;
	double anchor[3];
	double step;
	double origin[3]; /* in steps from the anchor; an even number */
	bool wide;
} vitr_plan;

/* Where a vertex is baked, before the anchor is taken off. Every stage must agree to the bit. */
static inline void vitr_piece_point(double out[3], const vitr_piece *piece, uint32_t vertex)
{
	const double *m = piece->transform.m, *p = piece->geometry->positions[vertex];
	out[0] = m[0] * p[0] + m[4] * p[1] + m[8] * p[2] + m[12];
	out[1] = m[1] * p[0] + m[5] * p[1] + m[9] * p[2] + m[13];
	out[2] = m[2] * p[0] + m[6] * p[1] + m[10] * p[2] + m[14];
}

/* In steps from the grid's lowest corner, and so from 0 to 65535. */
static inline void vitr_plan_to_steps(double point[3], const vitr_plan *plan)
{
	double scale = 1 / plan->step;
	for (int axis = 0; axis < 3; axis++)
		point[axis] =
			(point[axis] - plan->anchor[axis]) * scale - plan->origin[axis] + 32768;
}

static inline void vitr_plan_point(double out[3], const vitr_plan *plan, const vitr_piece *piece,
				   uint32_t vertex)
{
	vitr_piece_point(out, piece, vertex);
	vitr_plan_to_steps(out, plan);
}

/* The least power of two that is at least `value`, which is positive. */
double vitr_power_of_two(double value);

/* The place of a point, given in steps, along a Z-order curve: three bits for each halving. */
uint64_t vitr_curve_place(const double point[3]);

/* Lists the entries, and sets the anchor and the grid. */
bool vitr_plan_grid(vitr_plan *plan, const vitr_piece *pieces, size_t count, vitr_error *error);

/* These set `wide` if the grid would harm a shape or a seam, or make close layers meet. */
bool vitr_plan_check_shapes(vitr_plan *plan, vitr_error *error);
bool vitr_plan_check_layers(vitr_plan *plan, vitr_error *error);

/* Makes the batches, and sorts the entries by batch and then along the curve. */
bool vitr_plan_batches(vitr_plan *plan, vitr_error *error);

/* The finest grid that spans a batch's UVs on one axis. */
vitr_scale vitr_batch_uv_scale(const vitr_piece_batch *batch, int set, int axis);

#endif
