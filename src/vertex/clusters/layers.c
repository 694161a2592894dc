#include "vertex/clusters/layers.h"

#include "vertex/columns.h"
#include "vertex/vector.h"

#define COS_PARALLEL 0.95
/* As a share of the width. Surfaces that are nearer show through each other at any detail. */
#define LEAST_GAP 1e-6
/* A layer that shows through counts as an error of this share of its width. */
#define ERROR_SHARE 0.25

typedef struct facet {
	double corners[3][3], normal[3];
} facet;

typedef struct probe {
	double point[3], normal[3];
	double gap; /* along the normal, to the wider layer; infinite if it meets none */
} probe;

typedef struct meeting {
	const vitr_stratum *wide;
	vitr_bounds near; /* the narrow layer, in the wide one's own space */
	double reach;
	bool backs_show;
	probe probes[VITR_PROBES];
} meeting;

static double area_at(const vitr_geometry *geometry, uint32_t first)
{
	const uint32_t *at = &geometry->indices[first];
	double normal[3];
	vitr_face_normal(normal, geometry->positions[at[0]], geometry->positions[at[1]],
			 geometry->positions[at[2]]);
	return sqrt(vitr_dot(normal, normal)) / 2;
}

void vitr_layer_survey_init(vitr_layer_survey *survey, const vitr_geometry *geometry,
			    vitr_hierarchy *hierarchy)
{
	*survey = (vitr_layer_survey){ geometry, hierarchy, .bounds = VITR_NO_BOUNDS };
	for (uint32_t i = 0; i < geometry->vertex_count; i++)
		vitr_bounds_add_point(&survey->bounds, geometry->positions[i]);
	for (uint32_t first = 0; first < geometry->index_count; first += 3)
		survey->area += area_at(geometry, first);
	double passed = 0;
	for (uint32_t first = 0, taken = 0; first < geometry->index_count; first += 3) {
		passed += area_at(geometry, first);
		while (taken < VITR_PROBES && passed * VITR_PROBES > (taken + 0.5) * survey->area)
			survey->probes[taken++] = first;
	}
}

static double scale_of(const vitr_matrix *matrix)
{
	return cbrt(fabs(vitr_matrix_determinant(matrix)));
}

static void widen(vitr_bounds *box, double margin)
{
	for (int axis = 0; axis < 3; axis++) {
		box->min[axis] -= margin;
		box->max[axis] += margin;
	}
}

vitr_stratum vitr_layer_survey_place(const vitr_layer_survey *survey, const vitr_matrix *to_model,
				     const vitr_matrix *from_model, bool two_sided)
{
	vitr_stratum layer = { survey,
			       to_model,
			       from_model,
			       vitr_bounds_transform(&survey->bounds, to_model),
			       sqrt(survey->area) * scale_of(to_model),
			       two_sided };
	widen(&layer.bounds, layer.width / VITR_LAYER_GAPS);
	return layer;
}

static bool overlap(const vitr_bounds *a, const vitr_bounds *b)
{
	for (int axis = 0; axis < 3; axis++)
		if (a->min[axis] > b->max[axis] || b->min[axis] > a->max[axis])
			return false;
	return true;
}

static bool touches(const vitr_hierarchy *h, const vitr_sphere *sphere, const vitr_bounds *box)
{
	double squared = 0;
	for (int axis = 0; axis < 3; axis++) {
		double centre = h->origin[axis] + sphere->centre[axis] * h->scale;
		double gap = VITR_MAX(box->min[axis] - centre, centre - box->max[axis]);
		squared += gap > 0 ? gap * gap : 0;
	}
	return squared <= sphere->radius * h->scale * sphere->radius * h->scale;
}

static facet facet_at(const vitr_stratum *layer, uint32_t first)
{
	const vitr_geometry *geometry = layer->survey->geometry;
	bool mirrored = vitr_matrix_determinant(layer->to_model) < 0;
	facet f;
	for (uint32_t k = 0; k < 3; k++)
		vitr_matrix_point(f.corners[mirrored ? 2 - k : k], layer->to_model,
				  geometry->positions[geometry->indices[first + k]]);
	vitr_face_normal(f.normal, f.corners[0], f.corners[1], f.corners[2]);
	vitr_normalize(f.normal);
	return f;
}

/* Probes that share a triangle scatter over it, by the plastic number's sequence. */
static probe probe_at(const vitr_stratum *layer, int index)
{
	facet f = facet_at(layer, layer->survey->probes[index]);
	double u = 0.5 + 0.754877666 * index, v = 0.5 + 0.569840291 * index;
	u -= floor(u);
	v -= floor(v);
	double weights[3] = { fmin(u, v), fabs(u - v), 1 - fmax(u, v) };
	probe p = { .gap = INFINITY };
	memcpy(p.normal, f.normal, sizeof(p.normal));
	for (int k = 0; k < 3; k++)
		for (int axis = 0; axis < 3; axis++)
			p.point[axis] += weights[k] * f.corners[k][axis];
	return p;
}

static void try_probe(const meeting *m, probe *p, const facet *f)
{
	double to[3][3], facing = vitr_dot(p->normal, f->normal);
	if (fabs(facing) < COS_PARALLEL)
		return;
	for (int k = 0; k < 3; k++)
		vitr_subtract(to[k], f->corners[k], p->point);
	double ahead = vitr_dot(to[0], f->normal) / facing, gap = fabs(ahead);
	/* Faces that look at each other hide their own contact. Back to back, they are a wall. */
	if (gap > m->reach || gap >= p->gap || (facing < 0 && (ahead > 0 || !m->backs_show)))
		return;
	for (int k = 0; k < 3; k++) {
		double across[3];
		vitr_cross(across, to[k], to[(k + 1) % 3]);
		if (vitr_dot(across, p->normal) * facing < 0)
			return;
	}
	p->gap = gap;
}

static size_t try_triangles(meeting *m, uint32_t begin, uint32_t count)
{
	const vitr_geometry *geometry = m->wide->survey->geometry;
	for (uint32_t first = begin; first < begin + count; first += 3) {
		vitr_bounds box = VITR_NO_BOUNDS;
		for (uint32_t k = first; k < first + 3; k++)
			vitr_bounds_add_point(&box, geometry->positions[geometry->indices[k]]);
		if (!overlap(&box, &m->near))
			continue;
		facet f = facet_at(m->wide, first);
		for (int i = 0; i < VITR_PROBES; i++)
			try_probe(m, &m->probes[i], &f);
	}
	return count / 3;
}

static size_t measure_gaps(meeting *m)
{
	const vitr_hierarchy *h = m->wide->survey->hierarchy;
	if (!h)
		return try_triangles(m, 0, m->wide->survey->geometry->index_count);
	size_t work = 0;
	for (const vitr_cluster *at = h->clusters; at->maker == VITR_NO_GROUP; at++, work++)
		if (touches(h, &at->sphere, &m->near))
			work += try_triangles(m, at->first_index, at->index_count);
	return work;
}

/* A group's ancestors take in its sphere and its error, so they are raised with it. */
static size_t raise_errors(const vitr_stratum *layer, const vitr_bounds *place, double from,
			   double to)
{
	vitr_hierarchy *h = layer->survey->hierarchy;
	if (!h)
		return 0;
	vitr_bounds own = vitr_bounds_transform(place, layer->from_model);
	double unit = h->scale * scale_of(layer->to_model);
	for (vitr_cluster_group *at = h->groups; at < h->groups + h->group_count; at++)
		if (at->error * unit >= from && at->error * unit < to &&
		    touches(h, &at->sphere, &own))
			at->error = VITR_MAX(at->error, (float)(to / unit));
	return h->group_count;
}

static bool is_solid(const vitr_stratum *layer)
{
	return layer->survey->hierarchy && layer->survey->hierarchy->solid;
}

size_t vitr_layers_keep_apart(const vitr_stratum *a, const vitr_stratum *b)
{
	const vitr_stratum *narrow = a->width < b->width ? a : b, *wide = narrow == a ? b : a;
	const vitr_hierarchy *own = a->survey->hierarchy, *other = b->survey->hierarchy;
	if (!overlap(&a->bounds, &b->bounds) || (!own && !other) ||
	    (own == other && vitr_same_bytes(a->to_model, b->to_model, sizeof(vitr_matrix))))
		return 1;
	meeting m = { wide, vitr_bounds_transform(&narrow->bounds, wide->from_model),
		      .reach = narrow->width / VITR_LAYER_GAPS,
		      .backs_show =
			      (a->two_sided || b->two_sided) && !is_solid(a) && !is_solid(b) };
	if (!overlap(&m.near, &wide->survey->bounds))
		return 1;
	for (int i = 0; i < VITR_PROBES; i++)
		m.probes[i] = probe_at(narrow, i);
	size_t work = VITR_PROBES + measure_gaps(&m);

	vitr_bounds place = VITR_NO_BOUNDS;
	double gap = INFINITY, met = 0;
	for (const probe *p = m.probes; p < m.probes + VITR_PROBES; p++) {
		if (p->gap > m.reach || p->gap < LEAST_GAP * narrow->width)
			continue;
		vitr_bounds_add_point(&place, p->point);
		gap = fmin(gap, p->gap);
		met++;
	}
	/* One alone may be where two surfaces merely cross. */
	if (met < 2)
		return work;
	double width = narrow->width * sqrt(met / VITR_PROBES);
	widen(&place, width / 2);
	return work + raise_errors(a, &place, gap / 2, ERROR_SHARE * width) +
	       raise_errors(b, &place, gap / 2, ERROR_SHARE * width);
}
