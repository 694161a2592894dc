/* Maps of the plane, with perspective. */
#ifndef VITR_CANVAS_TRANSFORM_H
#define VITR_CANVAS_TRANSFORM_H

#include <math.h>
#include <vitrine/canvas.h>

#include "canvas/area.h"
#include "canvas/path/tessellator.h"

/* By rows: takes (x, y, 1) to (x, y, w). */
typedef struct vitr_transform {
	float m[9];
} vitr_transform;

#define VITR_UNMOVED ((vitr_transform){ { 1, 0, 0, 0, 1, 0, 0, 0, 1 } })

static inline bool vitr_transform_is_affine(const vitr_transform *t)
{
	return t->m[6] == 0 && t->m[7] == 0 && t->m[8] == 1;
}

/* It only moves and scales, and mirrors nothing. */
static inline bool vitr_transform_is_upright(const vitr_transform *t)
{
	return vitr_transform_is_affine(t) && t->m[1] == 0 && t->m[3] == 0 && t->m[0] > 0 &&
	       t->m[4] > 0;
}

/* `out` may be `point`. */
static inline void vitr_transform_point(float out[3], const vitr_transform *t, const float point[3])
{
	float x = point[0], y = point[1], w = point[2];
	for (size_t row = 0; row < 3; row++)
		out[row] = t->m[3 * row] * x + t->m[3 * row + 1] * y + t->m[3 * row + 2] * w;
}

static inline vitr_path_box vitr_rect_box(vitr_rect rect)
{
	return (vitr_path_box){ rect.x, rect.y, rect.x + rect.width, rect.y + rect.height };
}

static inline vitr_path_box vitr_area_box(vitr_area area)
{
	return (vitr_path_box){ (float)area.x, (float)area.y, (float)(area.x + area.width),
				(float)(area.y + area.height) };
}

static inline vitr_path_box vitr_box_grow(vitr_path_box box, float by)
{
	return (vitr_path_box){ box.left - by, box.top - by, box.right + by, box.bottom + by };
}

/* `t` is upright. */
static inline vitr_path_box vitr_upright_box(const vitr_transform *t, vitr_path_box box)
{
	const float *m = t->m;
	return (vitr_path_box){ m[0] * box.left + m[2], m[4] * box.top + m[5],
				m[0] * box.right + m[2], m[4] * box.bottom + m[5] };
}

/* Whether the edges all run between pixels, so that none needs smoothing. Puts them there. */
bool vitr_box_snap(vitr_path_box *box);

/* The result applies `b` first. */
vitr_transform vitr_transform_multiply(const vitr_transform *a, const vitr_transform *b);

/* False if it flattens the plane. */
bool vitr_transform_invert(vitr_transform *inverse, const vitr_transform *t);

/* The pixels that one unit spans along x and along y, near the middle of `box`. */
void vitr_transform_scales(const vitr_transform *t, vitr_path_box box, float scales[2]);

/* The larger of those. */
float vitr_transform_scale(const vitr_transform *t, vitr_path_box box);

/* The whole pixels that `box` may touch. */
vitr_area vitr_transform_bounds(const vitr_transform *t, vitr_path_box box);

/* A box that holds all that `t` takes into `area`, as far as the tessellator reaches. */
vitr_path_box vitr_transform_seen(const vitr_transform *t, vitr_area area);

/*
 * Splits `t` into an affine step, at which edges are smoothed, and what is left: nothing, unless
 * it has perspective.
 */
vitr_path_transform vitr_transform_split(const vitr_transform *t, vitr_path_box box,
					 vitr_transform *rest);

#endif
