/*
 * Measuring what simplifying did. A wrong normal or colour shows by how wrong it is and how wide,
 * so it counts as a share of the triangle's width; a wrong UV, as how far the texture slid.
 */
#include "vertex/clusters/surface.h"

#define WIDTHS_A_RADIAN 0.75
#define WIDTHS_A_COLOR 8.0

/* Between a fine facet's middle and a spot, in `width` of each vertex's `stride` floats. */
static double value_gap(const vitr_builder *b, const vitr_facet *fine, const vitr_facet_spot *spot,
			const float *values, size_t stride, size_t width)
{
	double squared = 0;
	for (size_t i = 0; i < width; i++) {
		double gap = 0;
		for (int k = 0; k < 3; k++) {
			size_t own = vitr_builder_source(b, fine->vertices[k]);
			size_t other = vitr_builder_source(b, spot->facet->vertices[k]);
			gap += values[own * stride + i] / 3.0 -
			       spot->weights[k] * values[other * stride + i];
		}
		squared += gap * gap;
	}
	return sqrt(squared);
}

static double texture_slide(const vitr_builder *b, const vitr_facet *fine,
			    const vitr_facet_spot *spot, float (*uvs)[2])
{
	const float *p[3];
	for (int k = 0; k < 3; k++)
		p[k] = uvs[vitr_builder_source(b, fine->vertices[k])];
	double area = fabs((double)(p[1][0] - p[0][0]) * (p[2][1] - p[0][1]) -
			   (double)(p[2][0] - p[0][0]) * (p[1][1] - p[0][1]));
	double gap = value_gap(b, fine, spot, uvs[0], 2, 2);
	if (gap < 1e-6)
		return 0;
	/* Across a seam the gap is huge, but only this facet is wrong. */
	return area > 0 ? fmin(gap * sqrt(fine->doubled_area / area), fine->width) : fine->width;
}

static double error_at_middle(const vitr_builder *b, const vitr_facet *fine,
			      const vitr_facet_spot *spot)
{
	const vitr_geometry *geometry = b->geometry;
	double shape = spot->distance, look = 0;
	for (int pose = 0; b->poses && pose < VITR_POSES; pose++)
		shape += value_gap(b, fine, spot, b->poses[0][pose], 3 * (size_t)VITR_POSES, 3);
	for (int set = 0; set < 4; set++)
		if (b->uvs[set])
			shape = fmax(shape, texture_slide(b, fine, spot, b->uvs[set]));
	if (geometry->colors)
		look = WIDTHS_A_COLOR * value_gap(b, fine, spot, geometry->colors[0], 4, 4);
	if (geometry->normals) {
		double was[3], is[3];
		vitr_facet_shading(b, fine, VITR_MIDDLE, was);
		vitr_facet_shading(b, spot->facet, spot->weights, is);
		look = fmax(look, WIDTHS_A_RADIAN * sqrt(vitr_distance_squared(was, is)));
	}
	return fmax(shape, fmin(look, 1) * fine->width);
}

double vitr_facets_error(const vitr_builder *b, const vitr_facets *fine, vitr_facets *coarse)
{
	double worst = 0;
	for (const vitr_facet *at = fine->facets; at < fine->facets + fine->count; at++) {
		/* Any spot that shows it to be no worse will do, so most searches end early. */
		vitr_facet_spot spot = vitr_facets_find(coarse, at, VITR_MIDDLE, worst);
		if (error_at_middle(b, at, &spot) > worst) {
			spot = vitr_facets_find(coarse, at, VITR_MIDDLE, 0);
			worst = fmax(worst, error_at_middle(b, at, &spot));
		}
		/* The tip of a spike lies far from the middles around it. */
		for (int k = 0; k < 3; k++) {
			const double corner[3] = { k == 0, k == 1, k == 2 };
			if (at->vertices[k] < at->vertices[(k + 1) % 3] &&
			    at->vertices[k] < at->vertices[(k + 2) % 3])
				worst = fmax(worst,
					     vitr_facets_find(coarse, at, corner, worst).distance);
		}
	}
	return worst;
}
