/*
 * Simplifying leaves a flat face as a fan of slivers. A GPU shades whole blocks of pixels along
 * every edge, so such a face costs several times its area. Turning edges makes them short.
 */
#include "vertex/clusters/builder.h"

enum { SLOTS = 4 * VITR_PATCH_INDICES, MOST_PASSES = 24 };

#define FLAT 2e-6 /* two steps of the grid that places snap to */
#define COS_NO_FOLD 0.95
#define WORTH_A_TURN 0.9 /* of the squared length */

/* Finds the corner at which an edge starts. Entries that a turn has outdated just never match. */
typedef struct edge_table {
	uint32_t *indices;
	uint16_t corners[SLOTS]; /* plus one */
	uint32_t used;
} edge_table;

static uint16_t *slot_of(edge_table *t, uint32_t from, uint32_t to)
{
	uint32_t at = (uint32_t)(vitr_scramble(from, to) >> 32) % SLOTS;
	while (t->corners[at] && (t->indices[t->corners[at] - 1] != from ||
				  t->indices[vitr_corner_after(t->corners[at] - 1U, 1)] != to))
		at = (at + 1) % SLOTS;
	return &t->corners[at];
}

static void enter(edge_table *t, uint32_t corner)
{
	uint16_t *slot = slot_of(t, t->indices[corner], t->indices[vitr_corner_after(corner, 1)]);
	t->used += *slot == 0;
	*slot = (uint16_t)(corner + 1);
}

/* The quad runs a, d, b, c, and its edge from a to b would become one from c to d. */
static bool gains(const double a[3], const double b[3], const double c[3], const double d[3])
{
	if (vitr_distance_squared(c, d) > WORTH_A_TURN * vitr_distance_squared(a, b))
		return false;
	double was[3], is[3], across[3], rise[3], halves[4][3];
	vitr_subtract(was, b, a);
	vitr_subtract(is, c, d);
	vitr_cross(across, was, is);
	vitr_subtract(rise, c, a);
	if (!(vitr_normalize(across) > 0) || fabs(vitr_dot(rise, across)) > FLAT)
		return false;
	vitr_face_normal(halves[0], a, b, c);
	vitr_face_normal(halves[1], b, a, d);
	vitr_face_normal(halves[2], a, d, c);
	vitr_face_normal(halves[3], b, c, d);
	for (int i = 0; i < 4; i++) {
		vitr_normalize(halves[i]);
		if (vitr_dot(halves[i], across) < COS_NO_FOLD)
			return false;
	}
	return true;
}

static bool turn(edge_table *t, uint32_t corner, float (*positions)[3])
{
	uint32_t *v = t->indices, next = vitr_corner_after(corner, 1);
	uint32_t twin = v[corner] < v[next] ? *slot_of(t, v[next], v[corner]) : 0;
	if (twin-- == 0)
		return false;
	const uint32_t quad[] = { v[corner], v[next], v[vitr_corner_after(corner, 2)],
				  v[vitr_corner_after(twin, 2)] };
	double p[4][3];
	for (int k = 0; k < 4; k++)
		vitr_from_floats(p[k], positions[quad[k]]);
	if (!gains(p[0], p[1], p[2], p[3]) || *slot_of(t, quad[2], quad[3]) ||
	    *slot_of(t, quad[3], quad[2]))
		return false;
	v[next] = quad[3];
	v[vitr_corner_after(twin, 1)] = quad[2];
	for (uint32_t k = 0; k < 2; k++) {
		enter(t, vitr_corner_after(corner, k));
		enter(t, vitr_corner_after(twin, k));
	}
	return true;
}

void vitr_shorten_edges(uint32_t *indices, uint32_t count, float (*positions)[3])
{
	edge_table t = { 0 };
	t.indices = indices;
	for (uint32_t corner = 0; corner < count; corner++)
		enter(&t, corner);
	bool turned = true;
	for (int pass = 0; turned && pass < MOST_PASSES; pass++) {
		turned = false;
		for (uint32_t corner = 0; corner < count && t.used < SLOTS - SLOTS / 4; corner++)
			turned |= turn(&t, corner, positions);
	}
}
