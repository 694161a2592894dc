#include "canvas/path/stroking.h"

#include <vitrine/support.h>

#define MAX_WIDTH 1e5
/* A finer pattern of dashes is drawn as a fainter line. */
#define MIN_DASH_PERIOD 0.5
/* Dashes are measured along the lines that stand for a curve, and end square to them. */
#define DASHED_FLATNESS (VITR_FLATNESS / 12)

void vitr_measure_stretch(const vitr_path_transform *t, double *most, double *least)
{
	double a = (double)t->xx + t->yy, b = (double)t->yx - t->xy;
	double c = (double)t->xx - t->yy, d = (double)t->yx + t->xy;
	double turning = sqrt(a * a + b * b) / 2, mirroring = sqrt(c * c + d * d) / 2;
	*most = turning + mirroring;
	*least = fabs(turning - mirroring);
}

bool vitr_stroke_check_width(const vitr_stroke *stroke, const vitr_path_transform *transform,
			     vitr_error *error)
{
	double most, least;
	vitr_measure_stretch(transform, &most, &least);
	double width = vitr_stroke_width(stroke) * most;
	return width <= MAX_WIDTH ||
	       vitr_fail(error, VITR_ERROR_INPUT,
			 "stroke.width: it comes to %g pixels; the limit is %g", width, MAX_WIDTH);
}

/* False if the transform leaves the stroke no area. */
static bool choose_space(vitr_stroking *s, const vitr_path_transform *t)
{
	double least;
	vitr_measure_stretch(t, &s->scale, &least);
	if (least <= s->scale * 1e-9 || s->scale > 1e37)
		return false;
	s->on_device = least >= s->scale * (1 - 1e-5);
	s->flattening.transform = *t;
	s->to_device = (vitr_path_transform){ .xx = 1, .yy = 1 };
	if (s->on_device)
		return true;

	/* The origin stays where the device has it, so that what is visible has small coordinates.
	 */
	double xx = t->xx / s->scale, yx = t->yx / s->scale, xy = t->xy / s->scale,
	       yy = t->yy / s->scale;
	double area = xx * yy - xy * yx;
	vitr_path_transform to_pen = { (float)(yy / area),
				       (float)(-yx / area),
				       (float)(-xy / area),
				       (float)(xx / area),
				       0,
				       0 };
	vitr_far_point origin = vitr_map_vector(&to_pen, (vitr_path_point){ t->x0, t->y0 });
	s->to_device = (vitr_path_transform){ (float)xx, (float)yx, (float)xy, (float)yy, 0, 0 };
	s->flattening.transform =
		(vitr_path_transform){ (float)s->scale, 0, 0, (float)s->scale, (float)origin.x,
				       (float)origin.y };
	s->clip = vitr_box_transformed(s->clip, &to_pen);
	return isfinite((float)origin.x) && isfinite((float)origin.y);
}

/* Returns the opacity. A line thinner than a pixel is drawn one pixel wide, and fainter. */
static float choose_pen(vitr_stroking *s, const vitr_stroke *stroke, float width)
{
	if (width >= 1 || !s->on_device) {
		s->pen = vitr_nib_make(stroke, width / 2);
		return 1;
	}
	s->pen = vitr_nib_make(stroke, 0.5F);
	s->pen.cap_length *= stroke->cap == VITR_CAP_ROUND ? width * (float)M_PI_4 : width;
	if (stroke->cap == VITR_CAP_ROUND)
		s->pen.cap = VITR_CAP_SQUARE;
	return width;
}

/* Returns the opacity, which is below 1 if the dashes are too fine to draw. */
static float choose_dashes(vitr_stroking *s, const vitr_stroke *stroke)
{
	vitr_dashes *dashes = &s->dashes;
	double inked = 0;
	dashes->count = stroke->dash_count * (1 + stroke->dash_count % 2);
	dashes->period = 0;
	for (unsigned i = 0; i < dashes->count; i++) {
		double length = stroke->dashes[i % stroke->dash_count] * s->scale;
		dashes->lengths[i] = length;
		dashes->period += length;
		inked += i % 2 ? fmin(length, 2 * s->pen.cap_length) : length;
	}
	if (dashes->period < MIN_DASH_PERIOD || inked == 0) {
		dashes->count = 0;
		return dashes->period > 0 ? (float)(inked / dashes->period) : 1;
	}
	dashes->offset = fmod(stroke->dash_offset * s->scale, dashes->period);
	if (dashes->offset < 0)
		dashes->offset += dashes->period;
	return 1;
}

bool vitr_stroking_plan(vitr_stroking *s, const vitr_stroke *stroke,
			const vitr_path_transform *transform, vitr_path_box clip, vitr_error *error)
{
	s->opacity = 0;
	s->clip = clip;
	if (!choose_space(s, transform))
		return true;
	if (!vitr_stroke_check_width(stroke, transform, error))
		return false;
	s->opacity = choose_pen(s, stroke, (float)(vitr_stroke_width(stroke) * s->scale));
	s->opacity *= choose_dashes(s, stroke);
	s->flattening.half_width = s->pen.radius;
	s->flattening.flatness = s->dashes.count ? DASHED_FLATNESS : VITR_FLATNESS;
	return true;
}
