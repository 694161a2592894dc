#include "scene/lamp_grid.h"

#include <vitrine/support.h>

enum {
	MOST_ENTRIES = VITR_LAMP_GRID_SIDE * VITR_LAMP_GRID_SIDE,
	CELLS_A_LAMP = 128,
	MOST_CELLS = 16384,
	MOST_CELLS_A_SIDE = 200,
	TAIL_BITS = 11,
};

struct builder {
	vitr_lamp_grid *grid;
	uint16_t tails[1 << TAIL_BITS]; /* those made lately, by a hash of their first entries */
};

/* The part of `lit` that is within `margin` of a lamp's box. A flat box if there is none. */
static vitr_bounds reached_part(const vitr_beam *beams, size_t count, const vitr_bounds *lit,
				double margin)
{
	vitr_bounds box = VITR_NO_BOUNDS;
	for (int axis = 0; axis < 3; axis++) {
		for (const vitr_beam *beam = beams; beam < beams + count; beam++) {
			box.min[axis] = fmin(box.min[axis], beam->position[axis] - beam->reach);
			box.max[axis] = fmax(box.max[axis], beam->position[axis] + beam->reach);
		}
		box.min[axis] = fmax(box.min[axis] - margin, lit->min[axis]);
		box.max[axis] = fmax(fmin(box.max[axis] + margin, lit->max[axis]), box.min[axis]);
	}
	return isfinite(box.min[0]) ? box : (vitr_bounds){ 0 };
}

static size_t divide(vitr_lamp_grid *grid, const vitr_bounds *box)
{
	size_t cells = 1;
	for (int axis = 0; axis < 3; axis++) {
		double count = ceil((box->max[axis] - box->min[axis]) / grid->cell_size);
		grid->counts[axis] = (int)fmin(fmax(count, 1), MOST_CELLS_A_SIDE + 2);
		grid->corner[axis] = box->min[axis];
		cells *= (size_t)grid->counts[axis];
	}
	return cells;
}

/* Returns the count of cells. */
static size_t lay_out(vitr_lamp_grid *grid, const vitr_beam *beams, size_t count,
		      const vitr_bounds *lit, size_t most_cells)
{
	vitr_bounds box = reached_part(beams, count, lit, 0);
	double longest = 0;
	for (int axis = 0; axis < 3; axis++)
		longest = fmax(longest, box.max[axis] - box.min[axis]);
	grid->cell_size = longest > 0 ? longest / MOST_CELLS_A_SIDE : 1;
	for (;;) {
		/* A place outside takes the nearest cell, so there is a rim of empty ones. */
		box = reached_part(beams, count, lit, 1.001 * grid->cell_size);
		size_t cells = divide(grid, &box);
		if (cells <= most_cells)
			return cells;
		grid->cell_size *= 1.1;
	}
}

/* Whether the cone meets the ball around a cell, whose centre is at `offset` from the lamp. */
static bool cone_meets(const vitr_beam *beam, const double offset[3], double radius)
{
	double along = vitr_dot(offset, beam->axis);
	double aside = sqrt(fmax(vitr_dot(offset, offset) - along * along, 0));
	double sine = sqrt(1 - beam->cos_outer * beam->cos_outer);
	return along > -radius && aside * beam->cos_outer - along * sine < radius;
}

static bool reaches(const vitr_lamp_grid *grid, const vitr_beam *beam, const int cell[3])
{
	double offset[3], gap[3], half = grid->cell_size / 2;
	for (int axis = 0; axis < 3; axis++) {
		offset[axis] =
			grid->corner[axis] + (2 * cell[axis] + 1) * half - beam->position[axis];
		gap[axis] = VITR_MAX(fabs(offset[axis]) - half, 0);
	}
	return vitr_dot(gap, gap) < beam->reach * beam->reach &&
	       (beam->cos_outer < -1 || cone_meets(beam, offset, half * sqrt(3)));
}

/* Puts a lamp at the head of a list. Returns false if there is no room. */
static bool push(struct builder *builder, vitr_lamp_entry *head, size_t lamp)
{
	vitr_lamp_grid *grid = builder->grid;
	uint32_t key;
	memcpy(&key, head, sizeof(key));
	uint16_t *tail = &builder->tails[key * UINT32_C(2654435761) >> (32 - TAIL_BITS)];
	if (key != 0 && !vitr_same_bytes(&grid->entries[*tail], head, sizeof(*head))) {
		if (grid->entry_count == MOST_ENTRIES)
			return false;
		*tail = (uint16_t)grid->entry_count++;
		grid->entries[*tail] = *head;
	}
	unsigned next = key != 0 ? *tail : 0;
	*head = (vitr_lamp_entry){ { (uint8_t)lamp, (uint8_t)(lamp >> 8) },
				   { (uint8_t)next, (uint8_t)(next >> 8) } };
	return true;
}

static int cell_at(const vitr_lamp_grid *grid, int axis, double place)
{
	double cell = floor((place - grid->corner[axis]) / grid->cell_size);
	return (int)fmin(fmax(cell, 0), grid->counts[axis] - 1);
}

static bool add_lamp(struct builder *builder, const vitr_beam *beam, size_t lamp)
{
	vitr_lamp_grid *grid = builder->grid;
	int first[3], last[3], at[3];
	for (int axis = 0; axis < 3; axis++) {
		first[axis] = cell_at(grid, axis, beam->position[axis] - beam->reach);
		last[axis] = cell_at(grid, axis, beam->position[axis] + beam->reach);
	}
	for (at[2] = first[2]; at[2] <= last[2]; at[2]++) {
		for (at[1] = first[1]; at[1] <= last[1]; at[1]++) {
			int row = 1 + (at[2] * grid->counts[1] + at[1]) * grid->counts[0];
			for (at[0] = first[0]; at[0] <= last[0]; at[0]++)
				if (reaches(grid, beam, at) &&
				    !push(builder, &grid->entries[row + at[0]], lamp))
					return false;
		}
	}
	return true;
}

bool vitr_lamp_grid_build(vitr_lamp_grid *grid, const vitr_beam *beams, size_t count,
			  const vitr_bounds *lit, vitr_error *error)
{
	if (!grid->entries)
		grid->entries = vitr_alloc(MOST_ENTRIES, sizeof(*grid->entries), error);
	if (!grid->entries)
		return false;
	/* Fewer cells make fewer different lists, and 32 lists of all the lamps always fit. */
	size_t most_cells = VITR_MIN(CELLS_A_LAMP * (count + 4), MOST_CELLS);
	for (;; most_cells = VITR_MAX(most_cells / 4, 32)) {
		struct builder builder = { .grid = grid };
		grid->entry_count = 1 + lay_out(grid, beams, count, lit, most_cells);
		memset(grid->entries, 0, grid->entry_count * sizeof(*grid->entries));
		size_t added = 0;
		while (added < count && add_lamp(&builder, &beams[added], added + 1))
			added++;
		if (added == count)
			return true;
	}
}

void vitr_lamp_grid_release(vitr_lamp_grid *grid)
{
	free(grid->entries);
	*grid = (vitr_lamp_grid){ 0 };
}
