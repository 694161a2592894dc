/*
 * Whether the grid could press two close layers together, such as a decal and its wall. The middles
 * of some triangles, and of at least one in each part, are probes; every triangle then looks for a
 * parallel probe just above or below it. Lengths here are in steps.
 */
#include <string.h>
#include <vitrine/support.h>

#include "vertex/plan.h"
#include "vertex/vector.h"

#define SAFE_GAP 2.0	    /* each layer moves by less than one step */
#define NO_GAP (1.0 / 1024) /* such layers touch in floats too */
#define PARALLEL 0.999	    /* a cosine: two and a half degrees */

enum { SPREAD_PROBES = 2048, RUN_CORNERS = 3 * 8, VISITS_PER_RUN = 2048, SPARE_VISITS = 1 << 20 };

typedef struct probe {
	double point[3];
	uint64_t curve;
	float normal[3];
} probe;

typedef struct box {
	float min[3], max[3];
} box;

typedef struct face {
	double corners[3][3], normal[3];
	box reach;
} face;

typedef struct search {
	vitr_plan *plan;
	probe *probes;
	size_t probe_count, probe_capacity;
	box *boxes; /* a binary heap from 1, with a leaf for each probe */
	size_t leaf_count;
	int64_t visits_left;
} search;

static const box empty_box = { { INFINITY, INFINITY, INFINITY },
			       { -INFINITY, -INFINITY, -INFINITY } };

static void grow_box(box *b, const double point[3], float margin)
{
	for (int axis = 0; axis < 3; axis++) {
		b->min[axis] = VITR_MIN(b->min[axis], (float)point[axis] - margin);
		b->max[axis] = VITR_MAX(b->max[axis], (float)point[axis] + margin);
	}
}

static bool boxes_meet(const box *a, const box *b)
{
	return (a->min[0] <= b->max[0]) & (b->min[0] <= a->max[0]) & (a->min[1] <= b->max[1]) &
	       (b->min[1] <= a->max[1]) & (a->min[2] <= b->max[2]) & (b->min[2] <= a->max[2]);
}

/* False if it has no area. */
static bool load_face(face *f, const vitr_plan *plan, const vitr_piece *piece, uint32_t first)
{
	f->reach = empty_box;
	for (uint32_t k = 0; k < 3; k++) {
		vitr_plan_point(f->corners[k], plan, piece, piece->geometry->indices[first + k]);
		grow_box(&f->reach, f->corners[k], (float)SAFE_GAP);
	}
	vitr_face_normal(f->normal, f->corners[0], f->corners[1], f->corners[2]);
	return vitr_normalize(f->normal) > NO_GAP;
}

static bool add_probe(search *s, const face *f, vitr_error *error)
{
	if (!vitr_reserve(&s->probes, &s->probe_capacity, s->probe_count + 1, sizeof(probe), error))
		return false;
	probe *p = &s->probes[s->probe_count++];
	for (int axis = 0; axis < 3; axis++)
		p->point[axis] =
			(f->corners[0][axis] + f->corners[1][axis] + f->corners[2][axis]) / 3;
	p->curve = vitr_curve_place(p->point);
	vitr_to_floats(p->normal, f->normal);
	return true;
}

static bool probe_piece(search *s, const vitr_piece *piece, bool *probed, vitr_error *error)
{
	const vitr_geometry *geometry = piece->geometry;
	size_t spacing = s->plan->index_count / 3 / SPREAD_PROBES, passed = 0;
	memset(probed, 0, geometry->part_count * sizeof(*probed));
	for (uint32_t first = 0; first < geometry->index_count; first += 3) {
		uint32_t part = geometry->topology[geometry->indices[first]].part;
		face f;
		if ((probed[part] && passed++ < spacing) || !load_face(&f, s->plan, piece, first))
			continue;
		if (!add_probe(s, &f, error))
			return false;
		probed[part] = true;
		passed = 0;
	}
	return true;
}

static bool place_probes(search *s, vitr_error *error)
{
	bool *probed = vitr_alloc(s->plan->most_parts, sizeof(*probed), error);
	bool ok = probed != NULL;
	for (size_t i = 0; ok && i < s->plan->entry_count; i++) {
		const vitr_piece *piece = s->plan->entries[i].piece;
		if (piece->geometry->primitive == VITR_TRIANGLES)
			ok = probe_piece(s, piece, probed, error);
	}
	free(probed);
	return ok;
}

static int compare_probes(const void *a, const void *b)
{
	uint64_t x = ((const probe *)a)->curve, y = ((const probe *)b)->curve;
	return (x > y) - (x < y);
}

static bool build_tree(search *s, vitr_error *error)
{
	qsort(s->probes, s->probe_count, sizeof(probe), compare_probes);
	for (s->leaf_count = 1; s->leaf_count < s->probe_count;)
		s->leaf_count *= 2;
	s->boxes = vitr_alloc(2 * s->leaf_count, sizeof(box), error);
	if (!s->boxes)
		return false;
	for (size_t node = 1; node < 2 * s->leaf_count; node++)
		s->boxes[node] = empty_box;
	for (size_t i = 0; i < s->probe_count; i++)
		for (size_t node = s->leaf_count + i; node > 0; node /= 2)
			grow_box(&s->boxes[node], s->probes[i].point, 0);
	return true;
}

static bool hovers_over(const probe *p, const face *f)
{
	double offset[3], normal[3];
	vitr_subtract(offset, p->point, f->corners[0]);
	vitr_from_floats(normal, p->normal);
	double gap = fabs(vitr_dot(offset, f->normal));
	if (gap < NO_GAP || gap >= SAFE_GAP || fabs(vitr_dot(normal, f->normal)) < PARALLEL)
		return false;
	for (int k = 0; k < 3; k++) {
		vitr_face_normal(normal, f->corners[k], f->corners[(k + 1) % 3], p->point);
		if (vitr_dot(normal, f->normal) < -NO_GAP)
			return false;
	}
	return true;
}

/* Whether a probe lies within `reach`, and also hovers over `f` unless that is NULL. */
static bool find_probe(search *s, const box *reach, const face *f)
{
	for (size_t node = 1; node > 0; s->visits_left--) {
		bool near = boxes_meet(&s->boxes[node], reach);
		if (near && node < s->leaf_count) {
			node *= 2;
			continue;
		}
		if (near && (!f || hovers_over(&s->probes[node - s->leaf_count], f)))
			return true;
		while (node & 1)
			node /= 2;
		node += node > 0;
	}
	return false;
}

/* Triangles that follow one another lie close, and most such runs have no probe near. */
static bool run_has_layer(search *s, const vitr_piece *piece, uint32_t first, uint32_t end)
{
	box reach = empty_box;
	for (uint32_t i = first; i < end; i++) {
		double point[3];
		vitr_plan_point(point, s->plan, piece, piece->geometry->indices[i]);
		grow_box(&reach, point, (float)SAFE_GAP);
	}
	if (!find_probe(s, &reach, NULL))
		return false;
	for (; first < end; first += 3) {
		face f;
		if (load_face(&f, s->plan, piece, first) && find_probe(s, &f.reach, &f))
			return true;
	}
	return false;
}

/* A tangle that takes too long to search counts as layered: floats are always safe. */
static bool piece_has_layer(search *s, const vitr_piece *piece)
{
	if (piece->geometry->primitive != VITR_TRIANGLES)
		return false;
	uint32_t count = piece->geometry->index_count;
	for (uint32_t first = 0; first < count; first += RUN_CORNERS) {
		s->visits_left += VISITS_PER_RUN;
		if (run_has_layer(s, piece, first, VITR_MIN(first + RUN_CORNERS, count)) ||
		    s->visits_left < 0)
			return true;
	}
	return false;
}

bool vitr_plan_check_layers(vitr_plan *plan, vitr_error *error)
{
	if (plan->wide)
		return true;
	search s = { .plan = plan, .visits_left = SPARE_VISITS };
	bool ok = place_probes(&s, error) && (s.probe_count == 0 || build_tree(&s, error));
	for (size_t i = 0; s.boxes && i < plan->entry_count && !plan->wide; i++)
		plan->wide = piece_has_layer(&s, plan->entries[i].piece);
	free(s.probes);
	free(s.boxes);
	return ok;
}
