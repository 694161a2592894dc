#include "vertex/clusters/surface.h"

static const vitr_facet_box no_box = { { INFINITY, INFINITY, INFINITY },
				       { -INFINITY, -INFINITY, -INFINITY } };

static void enclose(vitr_facet_box *box, const float low[3], const float high[3])
{
	for (int axis = 0; axis < 3; axis++) {
		box->low[axis] = VITR_MIN(box->low[axis], low[axis]);
		box->high[axis] = VITR_MAX(box->high[axis], high[axis]);
	}
}

void vitr_facets_set(vitr_facets *surface, const vitr_builder *b, const vitr_triangles *triangles)
{
	surface->count = triangles->count / 3;
	surface->last = 0;
	for (size_t i = 0; i < surface->count; i++) {
		vitr_facet *facet = &surface->facets[i];
		vitr_facet_box *box = &surface->boxes[i],
			       *run = &surface->runs[i / VITR_FACETS_A_BOX];
		facet->vertices = &triangles->indices[3 * i];
		facet->doubled_area =
			vitr_builder_triangle(b, facet->vertices, facet->corners, facet->normal);
		double longest = 0;
		*box = no_box;
		for (int k = 0; k < 3; k++) {
			float corner[3];
			vitr_to_floats(corner, facet->corners[k]);
			enclose(box, corner, corner);
			double side = vitr_distance_squared(facet->corners[k],
							    facet->corners[(k + 1) % 3]);
			longest = VITR_MAX(longest, side);
		}
		facet->width = longest > 0 ? facet->doubled_area / sqrt(longest) : 0;
		if (i % VITR_FACETS_A_BOX == 0)
			*run = no_box;
		enclose(run, box->low, box->high);
	}
}

/* These return squared distances. */
static inline float distance_to_box(const vitr_facet_box *box, const float point[3])
{
	float sum = 0;
	for (int axis = 0; axis < 3; axis++) {
		float nearest = VITR_MAX(box->low[axis], point[axis]);
		float gap = VITR_MIN(nearest, box->high[axis]) - point[axis];
		sum += gap * gap;
	}
	return sum;
}

static double distance_to_facet(const vitr_facet *facet, const double point[3], double weights[3])
{
	double to[3][3], shares[3], least = INFINITY;
	for (int k = 0; k < 3; k++)
		vitr_subtract(to[k], facet->corners[k], point);
	for (int k = 0; k < 3; k++) {
		double across[3];
		vitr_cross(across, to[(k + 1) % 3], to[(k + 2) % 3]);
		shares[k] = vitr_dot(across, facet->normal);
	}
	if (shares[0] > 0 && shares[1] > 0 && shares[2] > 0) {
		double height = vitr_dot(to[0], facet->normal);
		for (int k = 0; k < 3; k++)
			weights[k] = shares[k] / (shares[0] + shares[1] + shares[2]);
		return height * height;
	}
	for (int k = 0; k < 3; k++) {
		int start = (k + 1) % 3, end = (k + 2) % 3;
		if (shares[k] > 0)
			continue;
		double edge[3], gap[3];
		vitr_subtract(edge, to[end], to[start]);
		double ahead = -vitr_dot(to[start], edge), length = vitr_dot(edge, edge);
		double along = ahead <= 0 ? 0 : ahead >= length ? 1 : ahead / length;
		for (int axis = 0; axis < 3; axis++)
			gap[axis] = to[start][axis] + along * edge[axis];
		if (vitr_dot(gap, gap) >= least)
			continue;
		least = vitr_dot(gap, gap);
		weights[k] = 0;
		weights[start] = 1 - along;
		weights[end] = along;
	}
	return least;
}

typedef struct search {
	const vitr_facet *from;
	double point[3], least_cost;
	vitr_facet_spot best;
} search;

static void try_facet(search *s, const vitr_facet *facet)
{
	double turned = 1 - vitr_dot(facet->normal, s->from->normal);
	double penalty = turned * s->from->width * s->from->width / 8;
	if (penalty >= s->least_cost)
		return;
	vitr_facet_spot spot = { .facet = facet };
	spot.distance = distance_to_facet(facet, s->point, spot.weights);
	if (spot.distance + penalty >= s->least_cost)
		return;
	s->least_cost = spot.distance + penalty;
	s->best = spot;
}

vitr_facet_spot vitr_facets_find(vitr_facets *surface, const vitr_facet *from,
				 const double weights[3], double enough)
{
	search s = { from, .least_cost = INFINITY, .best.facet = surface->facets };
	for (int k = 0; k < 3; k++)
		for (int axis = 0; axis < 3; axis++)
			s.point[axis] += weights[k] * from->corners[k][axis];
	float point[3];
	vitr_to_floats(point, s.point);
	try_facet(&s, &surface->facets[surface->last]);

	uint32_t runs = (surface->count + VITR_FACETS_A_BOX - 1) / VITR_FACETS_A_BOX;
	uint32_t run = surface->last / VITR_FACETS_A_BOX;
	for (uint32_t left = runs; left > 0 && s.least_cost > enough * enough; left--) {
		uint32_t first = run * VITR_FACETS_A_BOX;
		uint32_t end = VITR_MIN(first + VITR_FACETS_A_BOX, surface->count);
		if (distance_to_box(&surface->runs[run], point) >= s.least_cost)
			end = first;
		for (uint32_t i = first; i < end; i++)
			if (i != surface->last &&
			    distance_to_box(&surface->boxes[i], point) < s.least_cost)
				try_facet(&s, &surface->facets[i]);
		run = run + 1 < runs ? run + 1 : 0;
	}
	surface->last = (uint32_t)(s.best.facet - surface->facets);
	s.best.distance = sqrt(s.best.distance);
	return s.best;
}

void vitr_facet_shading(const vitr_builder *b, const vitr_facet *facet, const double weights[3],
			double normal[3])
{
	normal[0] = normal[1] = normal[2] = 0;
	for (int k = 0; k < 3; k++) {
		const float *own = vitr_builder_normal(b, facet->vertices[k]);
		for (int axis = 0; axis < 3; axis++)
			normal[axis] += weights[k] * own[axis];
	}
	vitr_normalize(normal);
}
