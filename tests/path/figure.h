/* One path, built both here and in Cairo, and the difference between their pictures. */
#ifndef TESTS_PATH_FIGURE_H
#define TESTS_PATH_FIGURE_H

#include "path/raster.h"
#include "support/suite.h"

typedef struct figure {
	const char *name;
	/*
	 * M, L, Q, C and Z as in SVG. With angles in degrees, also:
	 *   A x y radius start sweep        E x y rx ry rotation start sweep
	 *   O x y rx ry                     R x y width height radius
	 */
	const char *outline;
	vitr_stroke stroke; /* with no width, it is filled */
	vitr_fill_rule rule;
	vitr_path_transform transform; /* default: none */
	size_t most_vertices;	       /* default: any number */
} figure;

typedef struct difference {
	double worst; /* at any pixel */
	double mean;  /* for each pixel on an edge */
	double ink;   /* the ratio of the totals */
} difference;

/*
 * These fail the test on an error, or on ink that is out of bounds or more than full.
 * Their results last until the next call.
 */
const raster *draw_figure(const figure *f, int subpixel_bits);
const raster *draw_with_cairo(const figure *f);

difference compare_rasters(const raster *ours, const raster *reference);
double total_ink(const raster *r);

/* With VITRINE_PICTURES set to a folder, this leaves ours, Cairo's and the difference there. */
void assert_like_cairo(const figure *f, double worst, double mean);

/* An outline through points. It lasts until the next call. */
const char *outline_through(const vitr_path_point *points, size_t count, bool closed);

#endif
