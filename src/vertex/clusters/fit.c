/*
 * Simplifying keeps a subset of the vertices, so whatever is round shrinks. Moving them until the
 * coarse surface runs through the middle of the fine one leaves under half of the error.
 */
#include "vertex/clusters/surface.h"

/* An outline follows edges, which lie outside that middle. */
#define SHARE_OF_THE_WAY 0.85

/* Holds a point still in the directions that its faces say little about. */
#define DAMPING 0.03

typedef struct pull {
	double stiffness[3][3], force[3];
	uint64_t border;      /* zero if each of its edges has a twin */
	uint32_t last_corner; /* plus one */
} pull;

typedef struct fitting {
	pull *pulls;			     /* by point, numbered from zero within the group */
	uint16_t points[VITR_PATCH_INDICES]; /* by corner, as are these two */
	uint32_t earlier[VITR_PATCH_INDICES], unmoved[VITR_PATCH_INDICES];
} fitting;

static uint32_t number_points(const vitr_builder *b, const vitr_triangles *coarse, fitting *f)
{
	uint16_t count = 0;
	for (uint32_t i = 0; i < coarse->count; i++) {
		uint16_t *number = &b->numbers[vitr_builder_point(b, coarse->indices[i])];
		if (!*number)
			*number = ++count;
		f->points[i] = (uint16_t)(*number - 1);
	}
	for (uint32_t i = 0; i < coarse->count; i++)
		b->numbers[vitr_builder_point(b, coarse->indices[i])] = 0;
	return count;
}

static void add_pulls(fitting *f, const vitr_facets *fine, vitr_facets *coarse)
{
	for (const vitr_facet *at = fine->facets; at < fine->facets + fine->count; at++) {
		vitr_facet_spot spot = vitr_facets_find(coarse, at, VITR_MIDDLE, 0);
		const double *normal = spot.facet->normal;
		double height = -vitr_dot(spot.facet->corners[0], normal);
		for (int k = 0; k < 3; k++)
			height += vitr_dot(at->corners[k], normal) / 3;
		for (int k = 0; k < 3 && vitr_dot(at->normal, normal) > 0; k++) {
			pull *own = &f->pulls[f->points[3 * (spot.facet - coarse->facets) + k]];
			for (int row = 0; row < 3; row++) {
				double weight = at->doubled_area * spot.weights[k] * normal[row];
				own->force[row] += weight * height;
				for (int column = 0; column < 3; column++)
					own->stiffness[row][column] += weight * normal[column];
			}
		}
	}
}

/* By Cramer's rule. False if it is not worth a vertex. */
static bool solve(const pull *own, double shift[3])
{
	double m[3][3], across[3][3];
	double trace = own->stiffness[0][0] + own->stiffness[1][1] + own->stiffness[2][2];
	if (!(trace > 0))
		return false;
	for (int row = 0; row < 3; row++)
		for (int column = 0; column < 3; column++)
			m[row][column] =
				own->stiffness[row][column] / trace + DAMPING * (row == column);
	for (int row = 0; row < 3; row++)
		vitr_cross(across[row], m[(row + 1) % 3], m[(row + 2) % 3]);
	for (int row = 0; row < 3; row++)
		shift[row] = SHARE_OF_THE_WAY * vitr_dot(across[row], own->force) /
			     (trace * vitr_dot(across[0], m[0]));
	return vitr_dot(shift, shift) > 1e-11;
}

static bool move_corner(vitr_builder *b, fitting *f, vitr_triangles *coarse, uint32_t corner,
			uint32_t first_new, vitr_error *error)
{
	pull *own = &f->pulls[f->points[corner]];
	uint32_t *vertex = &coarse->indices[corner];
	double shift[3];
	if (own->border || b->owners[vitr_builder_point(b, *vertex)] == VITR_MANY_OWNERS ||
	    !solve(own, shift))
		return true;
	for (uint32_t at = own->last_corner; at; at = f->earlier[at - 1]) {
		if (f->unmoved[at - 1] == *vertex) {
			*vertex = coarse->indices[at - 1];
			return true;
		}
	}
	f->unmoved[corner] = *vertex;
	f->earlier[corner] = own->last_corner;
	own->last_corner = corner + 1;
	if (*vertex < first_new && !vitr_builder_copy_vertex(b, vertex, error))
		return false;
	for (int axis = 0; axis < 3; axis++)
		vitr_builder_extra(b, *vertex)->shift[axis] += (float)shift[axis];
	return true;
}

bool vitr_facets_fit(vitr_builder *b, const vitr_facets *fine, vitr_facets *coarse,
		     vitr_triangles *triangles, uint32_t first_new, vitr_error *error)
{
	fitting f = { 0 };
	f.pulls = vitr_alloc(number_points(b, triangles, &f), sizeof(pull), error);
	if (!f.pulls)
		return false;
	for (uint32_t i = 0; i < triangles->count; i++)
		f.pulls[f.points[i]].border += vitr_scramble(1, f.points[vitr_corner_after(i, 1)]) -
					       vitr_scramble(1, f.points[vitr_corner_after(i, 2)]);
	add_pulls(&f, fine, coarse);
	bool ok = true;
	for (uint32_t i = 0; ok && i < triangles->count; i++)
		ok = move_corner(b, &f, triangles, i, first_new, error);
	free(f.pulls);
	vitr_facets_set(coarse, b, triangles);
	return ok;
}
