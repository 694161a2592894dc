/* One anchor and one grid for a whole pack. */
#include <vitrine/support.h>

#include "vertex/clusters/hierarchy.h"
#include "vertex/plan.h"

/* Nearer the origin than this many times its size, a pack needs no anchor. */
#define NEAR_SIZES 16

double vitr_power_of_two(double value)
{
	int exponent;
	double fraction = frexp(value, &exponent);
	return ldexp(1, fraction == 0.5 ? exponent - 1 : exponent);
}

uint64_t vitr_curve_place(const double point[3])
{
	uint64_t place = 0;
	for (int axis = 0; axis < 3; axis++) {
		uint64_t bits = (uint64_t)VITR_MIN(VITR_MAX(point[axis], 0), UINT16_MAX);
		bits = (bits | bits << 16) & 0x0000ff0000ffU;
		bits = (bits | bits << 8) & 0x00f00f00f00fU;
		bits = (bits | bits << 4) & 0x0c30c30c30c3U;
		bits = (bits | bits << 2) & 0x249249249249U;
		place |= bits << axis;
	}
	return place;
}

static bool list_entries(vitr_plan *plan, const vitr_piece *pieces, size_t count, vitr_error *error)
{
	plan->entries = vitr_alloc(count, sizeof(vitr_plan_entry), error);
	if (!plan->entries)
		return false;
	for (size_t i = 0; i < count; i++) {
		const vitr_geometry *geometry = pieces[i].geometry;
		if (geometry->index_count == 0)
			continue;
		plan->entries[plan->entry_count++].piece = &pieces[i];
		plan->most_vertices = VITR_MAX(plan->most_vertices, geometry->vertex_count);
		plan->most_parts = VITR_MAX(plan->most_parts, geometry->part_count);
		plan->index_count += geometry->index_count;
		if (plan->index_count > VITR_MAX_INDICES)
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "the meshes together are past the limit of %d triangles",
					 VITR_MAX_INDICES / 3);
	}
	return true;
}

/* False if a position is out of range. Clears `all_floats` if a float cannot hold one. */
static bool measure_entry(vitr_plan_entry *entry, vitr_bounds *whole, bool *all_floats)
{
	vitr_bounds bounds = VITR_NO_BOUNDS;
	bool floats = true;
	/* The grid must also reach the vertices that coarser levels have moved. */
	const vitr_geometry *geometry = entry->piece->geometry;
	uint32_t extras = geometry->hierarchy ? geometry->hierarchy->extra_count : 0;
	for (uint32_t i = 0; i < geometry->vertex_count + extras; i++) {
		double point[3];
		vitr_piece_point(point, entry->piece, i);
		for (int axis = 0; axis < 3; axis++) {
			if (!(fabs(point[axis]) <= VITR_MAX_MAGNITUDE))
				return false;
			bounds.min[axis] = VITR_MIN(bounds.min[axis], point[axis]);
			bounds.max[axis] = VITR_MAX(bounds.max[axis], point[axis]);
			floats &= (float)point[axis] == point[axis];
		}
	}
	for (int axis = 0; axis < 3; axis++)
		entry->centre[axis] = (bounds.min[axis] + bounds.max[axis]) / 2;
	vitr_bounds_add(whole, &bounds);
	*all_floats &= floats;
	return true;
}

static double reach_from(const double point[3], const vitr_bounds *bounds)
{
	double reach = 0;
	for (int axis = 0; axis < 3; axis++)
		reach = fmax(reach, fmax(bounds->max[axis] - point[axis],
					 point[axis] - bounds->min[axis]));
	return reach;
}

/* Only on the far axes, where taking it from a float leaves a float. */
static void place_anchor(vitr_plan *plan, const vitr_bounds *bounds, double size)
{
	/* On a coarse lattice, so that lone meshes that touch mostly get the same one. */
	double cell = vitr_power_of_two(size);
	if (plan->neighbours == VITR_MEETS_AT_BORDER)
		cell *= NEAR_SIZES;
	for (int axis = 0; axis < 3; axis++) {
		double middle = (bounds->min[axis] + bounds->max[axis]) / 2;
		if (fabs(middle) > NEAR_SIZES * size)
			plan->anchor[axis] = round(middle / cell) * cell;
	}
}

static void place_grid(vitr_plan *plan, const vitr_bounds *bounds, double size)
{
	/* The origin is even, so that ties round alike from it and from zero. That costs steps. */
	plan->step = vitr_power_of_two(size / (UINT16_MAX - 3));
	for (int axis = 0; axis < 3; axis++) {
		double middle = (bounds->min[axis] + bounds->max[axis]) / 2 - plan->anchor[axis];
		plan->origin[axis] = 2 * round(middle / plan->step / 2);
	}
	/* Floats must hold every grid point, with two bits to spare for rounding. */
	plan->wide = plan->neighbours == VITR_MEETS_ANYWHERE ||
		     reach_from(plan->anchor, bounds) >= 0x1p22 * plan->step;
}

bool vitr_plan_grid(vitr_plan *plan, const vitr_piece *pieces, size_t count, vitr_error *error)
{
	if (!list_entries(plan, pieces, count, error))
		return false;
	if (plan->entry_count == 0)
		return true;

	vitr_bounds bounds = VITR_NO_BOUNDS;
	bool all_floats = true;
	for (size_t i = 0; i < plan->entry_count; i++)
		if (!measure_entry(&plan->entries[i], &bounds, &all_floats))
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "a transform takes a position beyond 1e30");
	double size = 0;
	for (int axis = 0; axis < 3; axis++)
		size = fmax(size, bounds.max[axis] - bounds.min[axis]);
	size = size > 0 ? fmax(size, 1 / VITR_MAX_MAGNITUDE) : 1;

	/* Floats that other meshes may share must reach the GPU as they are. */
	if (!all_floats || plan->neighbours == VITR_MEETS_ITSELF)
		place_anchor(plan, &bounds, size);
	place_grid(plan, &bounds, size);
	return true;
}
