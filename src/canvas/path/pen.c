#include "canvas/path/pen.h"

#include <vitrine/support.h>

#include "canvas/path/flatten.h"

#define DEFAULT_MITER_LIMIT 10.0F
/* Beyond this, floats cannot tell a corner from a reversal. */
#define MAX_MITER_LIMIT 500.0F
/* A circle is cut as finely as one of this radius, if it is smaller. */
#define MIN_FLAT_RADIUS 1.5F

static bool is_length(float value)
{
	return isfinite(value) && value >= 0;
}

bool vitr_stroke_check(const vitr_stroke *stroke, vitr_error *error)
{
	const vitr_code code = VITR_ERROR_INPUT;
	if (!is_length(stroke->width))
		return vitr_fail(error, code, "stroke.width: %g is not a length", stroke->width);
	if ((unsigned)stroke->cap > VITR_CAP_SQUARE)
		return vitr_fail(error, code, "stroke.cap: %d is unknown", (int)stroke->cap);
	if ((unsigned)stroke->join > VITR_JOIN_BEVEL)
		return vitr_fail(error, code, "stroke.join: %d is unknown", (int)stroke->join);
	if (!(stroke->miter_limit >= 0))
		return vitr_fail(error, code, "stroke.miter_limit: %g is not a length",
				 stroke->miter_limit);
	if (stroke->dash_count > VITR_MAX_DASHES)
		return vitr_fail(error, code, "stroke.dash_count: %u is more than %d",
				 stroke->dash_count, VITR_MAX_DASHES);
	for (unsigned i = 0; i < stroke->dash_count; i++) {
		if (!is_length(stroke->dashes[i]))
			return vitr_fail(error, code, "stroke.dashes[%u]: %g is not a length", i,
					 stroke->dashes[i]);
	}
	return isfinite(stroke->dash_offset) ||
	       vitr_fail(error, code, "stroke.dash_offset: %g is not a finite number",
			 stroke->dash_offset);
}

static float miter_limit(const vitr_stroke *stroke)
{
	if (stroke->join != VITR_JOIN_MITER)
		return 1;
	return stroke->miter_limit == 0 ? DEFAULT_MITER_LIMIT
					: vitr_held(stroke->miter_limit, 1, MAX_MITER_LIMIT);
}

float vitr_stroke_reach(const vitr_stroke *stroke)
{
	return vitr_greater(miter_limit(stroke), vitr_cap_reach(stroke));
}

/* The cosine of the turn whose miter is `ratio` half widths long. */
static float cosine_for_miter(float ratio)
{
	return 2 / (ratio * ratio) - 1;
}

vitr_nib vitr_nib_make(const vitr_stroke *stroke, float radius)
{
	/* A miter passes a bevel by twice as much as it passes a round join. */
	float slack = VITR_FLATNESS * 2 / 3 / vitr_greater(radius, MIN_FLAT_RADIUS);
	float unseen = 1 + (stroke->join == VITR_JOIN_ROUND ? slack : slack / 2);
	return (vitr_nib){
		.radius = radius,
		.cap_length = stroke->cap == VITR_CAP_BUTT ? 0 : radius,
		.cap = stroke->cap,
		.join = stroke->join,
		.reach = radius * vitr_stroke_reach(stroke),
		.miter_cosine = cosine_for_miter(vitr_greater(miter_limit(stroke), unseen)),
		.bevel_cosine = cosine_for_miter(1 + slack / 2),
		.smooth_cosine = cosine_for_miter(1 + slack),
	};
}

static vitr_path_point rotated(vitr_path_point v, vitr_path_point turn)
{
	return (vitr_path_point){ v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x };
}

size_t vitr_nib_round(vitr_path_point *points, vitr_path_point centre, float radius,
		      vitr_path_point from, float radians)
{
	float bend = vitr_greater(radius, MIN_FLAT_RADIUS) * radians * radians;
	int count = (int)vitr_lesser((float)vitr_flat_corners(bend, VITR_FLATNESS),
				     VITR_PEN_MAX_POINTS);
	float step = radians * (float)vitr_flat_step(count), first = VITR_END_STEP * step;
	vitr_path_point turn = { cosf(step), sinf(step) };
	/* This lays the first corner on the tangent. */
	vitr_path_point spoke =
		rotated(from, (vitr_path_point){ 1, first * (1 + first * first / 3) });
	for (int i = 0; i < count; i++) {
		points[i] = vitr_point_along(centre, spoke, radius);
		spoke = rotated(spoke, turn);
	}
	return (size_t)count;
}

size_t vitr_nib_cap(vitr_path_point *points, const vitr_nib *pen, vitr_path_point end,
		    vitr_path_point outward)
{
	vitr_path_point left = vitr_point_left(outward);
	if (pen->cap == VITR_CAP_ROUND)
		return vitr_nib_round(points, end, pen->radius, left, (float)M_PI);
	vitr_path_point tip = vitr_point_along(end, outward, pen->cap_length);
	points[0] = vitr_point_along(tip, left, pen->radius);
	points[1] = vitr_point_along(tip, left, -pen->radius);
	return 2;
}
