/* Arithmetic on points and boxes. */
#ifndef VITR_CANVAS_PATH_PLANE_H
#define VITR_CANVAS_PATH_PLANE_H

#include <math.h>
#include <vitrine/support.h>

#include "canvas/path/tessellator.h"

/* A point before clipping. No product of two floats overflows it. */
typedef struct vitr_far_point {
	double x, y;
} vitr_far_point;

#define VITR_NO_BOX ((vitr_path_box){ INFINITY, INFINITY, -INFINITY, -INFINITY })

/* One instruction each, where fminf() and fmaxf() are calls. */
static inline float vitr_lesser(float a, float b)
{
	return a < b ? a : b;
}

static inline float vitr_greater(float a, float b)
{
	return a > b ? a : b;
}

static inline float vitr_held(float value, float low, float high)
{
	return vitr_lesser(vitr_greater(value, low), high);
}

static inline int vitr_floor(float value)
{
	int whole = (int)value;
	return whole - ((float)whole > value);
}

static inline vitr_path_point vitr_point_along(vitr_path_point from, vitr_path_point direction,
					       float distance)
{
	return (vitr_path_point){ from.x + direction.x * distance,
				  from.y + direction.y * distance };
}

static inline vitr_path_point vitr_point_reversed(vitr_path_point v)
{
	return (vitr_path_point){ -v.x, -v.y };
}

/* To the left of someone who walks along `v` on the screen. */
static inline vitr_path_point vitr_point_left(vitr_path_point v)
{
	return (vitr_path_point){ v.y, -v.x };
}

static inline float vitr_point_dot(vitr_path_point a, vitr_path_point b)
{
	return a.x * b.x + a.y * b.y;
}

/* Positive for a turn to the right, from `a` to `b`. */
static inline float vitr_point_cross(vitr_path_point a, vitr_path_point b)
{
	return a.x * b.y - a.y * b.x;
}

/* From a corner to where the lines at one unit to the left of its two legs meet. */
static inline vitr_path_point vitr_point_miter(vitr_path_point in, vitr_path_point out)
{
	float scale = 1 / (1 + vitr_point_dot(in, out));
	return (vitr_path_point){ (in.y + out.y) * scale, -(in.x + out.x) * scale };
}

/* How far that point lies along either leg: the tangent of half the turn. */
static inline float vitr_point_setback(vitr_path_point in, vitr_path_point out)
{
	return fabsf(vitr_point_cross(in, out)) / (1 + vitr_point_dot(in, out));
}

static inline vitr_far_point vitr_map_vector(const vitr_path_transform *t, vitr_path_point v)
{
	return (vitr_far_point){ (double)t->xx * v.x + (double)t->xy * v.y,
				 (double)t->yx * v.x + (double)t->yy * v.y };
}

static inline vitr_far_point vitr_map_point(const vitr_path_transform *t, vitr_path_point p)
{
	vitr_far_point v = vitr_map_vector(t, p);
	return (vitr_far_point){ v.x + t->x0, v.y + t->y0 };
}

static inline void vitr_box_add(vitr_path_box *box, vitr_path_point p)
{
	*box = (vitr_path_box){ vitr_lesser(box->left, p.x), vitr_lesser(box->top, p.y),
				vitr_greater(box->right, p.x), vitr_greater(box->bottom, p.y) };
}

static inline vitr_path_box vitr_box_grown(vitr_path_box box, float margin)
{
	return (vitr_path_box){ box.left - margin, box.top - margin, box.right + margin,
				box.bottom + margin };
}

static inline bool vitr_boxes_meet(vitr_path_box a, vitr_path_box b)
{
	return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline bool vitr_box_holds(vitr_path_box outer, vitr_path_box inner)
{
	return outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right &&
	       inner.bottom <= outer.bottom;
}

static inline vitr_path_box vitr_box_transformed(vitr_path_box box, const vitr_path_transform *t)
{
	vitr_path_box result = VITR_NO_BOX;
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++) {
		vitr_path_point corner = { i & 1 ? box.right : box.left,
					   i & 2 ? box.bottom : box.top };
		vitr_far_point p = vitr_map_point(t, corner);
		vitr_box_add(&result, (vitr_path_point){ (float)p.x, (float)p.y });
	}
	return result;
}

#endif
