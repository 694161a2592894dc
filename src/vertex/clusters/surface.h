/* A group's triangles, arranged for finding the one that is nearest to a point. */
#ifndef VITR_VERTEX_CLUSTERS_SURFACE_H
#define VITR_VERTEX_CLUSTERS_SURFACE_H

#include "vertex/clusters/builder.h"

enum { VITR_FACETS_A_BOX = 16, VITR_MOST_FACETS = VITR_PATCH_INDICES / 3 };

#define VITR_MIDDLE ((const double[]){ 1 / 3.0, 1 / 3.0, 1 / 3.0 })

typedef struct vitr_facet_box {
	float low[3], high[3];
} vitr_facet_box;

typedef struct vitr_facet {
	double corners[3][3], normal[3];
	double doubled_area, width; /* its least height */
	const uint32_t *vertices;
} vitr_facet;

typedef struct vitr_facets {
	vitr_facet facets[VITR_MOST_FACETS];
	vitr_facet_box boxes[VITR_MOST_FACETS], runs[VITR_MOST_FACETS / VITR_FACETS_A_BOX];
	uint32_t count;
	uint32_t last; /* found last, and so tried first */
} vitr_facets;

typedef struct vitr_facet_spot {
	const vitr_facet *facet;
	double weights[3]; /* of its corners */
	double distance;
} vitr_facet_spot;

/* `triangles` is not empty, and is borrowed. */
void vitr_facets_set(vitr_facets *surface, const vitr_builder *b, const vitr_triangles *triangles);

/*
 * The spot nearest to a point of `from`, or the first within `enough`. Between the sides of a hard
 * edge or a thin wall, it favours the one that faces as `from` does.
 */
vitr_facet_spot vitr_facets_find(vitr_facets *surface, const vitr_facet *from,
				 const double weights[3], double enough);

/* The unit normal that is drawn there. The geometry has normals. */
void vitr_facet_shading(const vitr_builder *b, const vitr_facet *facet, const double weights[3],
			double normal[3]);

/*
 * Moves the points that only `coarse` has towards `fine`, in both the surface and its `triangles`.
 * Vertices from `first_new` on are in no cluster yet.
 */
bool vitr_facets_fit(vitr_builder *b, const vitr_facets *fine, vitr_facets *coarse,
		     vitr_triangles *triangles, uint32_t first_new, vitr_error *error);

/* How far `coarse` looks from `fine`: the largest error in shape or appearance, as a length. */
double vitr_facets_error(const vitr_builder *b, const vitr_facets *fine, vitr_facets *coarse);

#endif
