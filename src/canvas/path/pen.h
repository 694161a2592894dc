/* A stroke's width, caps and joins, in pixels. */
#ifndef VITR_CANVAS_PATH_PEN_H
#define VITR_CANVAS_PATH_PEN_H

#include "canvas/path/contours.h"

enum { VITR_PEN_MAX_POINTS = 256 }; /* of one cap or join */

typedef struct vitr_nib {
	float radius;	  /* half the width */
	float cap_length; /* how far a cap passes the end of the line */
	vitr_cap cap;
	vitr_join join;
	float reach;	     /* no ink lies further from the line */
	float miter_cosine;  /* a corner that turns by less than this is mitered */
	float smooth_cosine; /* the same inside a curve */
	float bevel_cosine;  /* below this turn, every join looks like a bevel */
} vitr_nib;

/* In half widths. */
float vitr_stroke_reach(const vitr_stroke *stroke);

static inline float vitr_cap_reach(const vitr_stroke *stroke)
{
	return stroke->cap == VITR_CAP_SQUARE ? (float)M_SQRT2 : 1;
}

static inline float vitr_stroke_width(const vitr_stroke *stroke)
{
	return stroke->width == 0 ? 1 : stroke->width;
}

vitr_nib vitr_nib_make(const vitr_stroke *stroke, float radius);

/* Gentle corners are, whatever the join: the difference could not be seen. */
static inline bool vitr_nib_miters(const vitr_nib *pen, bool smooth, float cosine)
{
	return cosine >= (smooth ? pen->smooth_cosine : pen->miter_cosine);
}

/* The corners of a polygon around an arc between two unit vectors, without its ends. */
size_t vitr_nib_round(vitr_path_point *points, vitr_path_point centre, float radius,
		      vitr_path_point from, float radians);

/*
 * The outer side of a join, in the order of travel, which is the left if `left` is 1 and the right
 * if it is -1. The first and last point lie on the edges of the two legs.
 */
static inline size_t vitr_nib_join(vitr_path_point *points, const vitr_nib *pen,
				   const vitr_corner *corner, vitr_path_point in, float left)
{
	vitr_path_point out = corner->heading, at = corner->at;
	float cosine = vitr_point_dot(in, out), offset = left * pen->radius;
	if (vitr_nib_miters(pen, corner->smooth, cosine)) {
		points[0] = vitr_point_along(at, vitr_point_miter(in, out), offset);
		return 1;
	}
	if (corner->smooth || pen->join == VITR_JOIN_ROUND)
		return vitr_nib_round(points, at, pen->radius,
				      (vitr_path_point){ left * in.y, -left * in.x },
				      left * atan2f(fabsf(vitr_point_cross(in, out)), cosine));
	points[0] = vitr_point_along(at, vitr_point_left(in), offset);
	points[1] = vitr_point_along(at, vitr_point_left(out), offset);
	return 2;
}

/* From the left edge to the right, around an end at which the line heads `outward`. */
size_t vitr_nib_cap(vitr_path_point *points, const vitr_nib *pen, vitr_path_point end,
		    vitr_path_point outward);

#endif
