#include "canvas/path/graph.h"

#include "canvas/path/pixels.h"

enum { SAMPLES = VITR_COLUMN_SAMPLES };

/* The notches between the corners of a wider stroke would show. */
#define MAX_RADIUS 4.0F
#define TOLERANCE 0.14F
/* How far an edge's extremes may lie from those of its ramp, in pixels and in ramps. */
#define MISFIT_PIXELS 0.3F
#define MISFIT_RAMPS 0.06F
/* The two ramps may share this much of the shorter one. */
#define RAMP_OVERLAP 0.6F

typedef struct ramps {
	vitr_four centre, length;
	vitr_four_flags fit;
} ramps;

/* For four columns: the ramps with the mean and the variance of their samples, blurred by a pixel.
 */
static inline ramps fit_ramps(const vitr_envelope_column *c, float limit)
{
	vitr_four y[SAMPLES];
	vitr_four_transpose(y, c[0].half[0], c[1].half[0], c[2].half[0], c[3].half[0]);
	vitr_four_transpose(y + 4, c[0].half[1], c[1].half[1], c[2].half[1], c[3].half[1]);
	vitr_four sum = vitr_four_of(0), squares = sum, least = y[0], most = y[0];
#pragma GCC unroll 8
	for (int i = 1; i < SAMPLES; i++) {
		sum += y[i] - y[0];
		squares += (y[i] - y[0]) * (y[i] - y[0]);
		least = vitr_four_min(least, y[i]);
		most = vitr_four_max(most, y[i]);
	}
	vitr_four mean = sum / SAMPLES, centre = y[0] + mean;
	vitr_four variance = vitr_four_abs(squares / SAMPLES - mean * mean);
	vitr_four spread_squared = variance * (12.0F * SAMPLES * SAMPLES / (SAMPLES * SAMPLES - 1));
	vitr_four length = vitr_four_sqrt(spread_squared + 1);
	vitr_four expected = vitr_four_sqrt(spread_squared) * ((SAMPLES - 1) / (2.0F * SAMPLES));
	vitr_four misfit = vitr_four_max(vitr_four_abs(centre - least - expected),
					 vitr_four_abs(most - centre - expected));
	return (ramps){ centre, length,
			(misfit <= MISFIT_PIXELS + MISFIT_RAMPS * length) & (most < VITR_NO_INK) &
				(centre - length / 2 >= limit) };
}

/* A column that two ramps do not describe gets a NaN. */
static void fit_columns(const vitr_envelope *e)
{
	for (int i = 0; i < e->count; i += 4) {
		ramps rise = fit_ramps(&e->sides[VITR_UPPER][i], e->limits[VITR_UPPER]);
		ramps fall = fit_ramps(&e->sides[VITR_LOWER][i], e->limits[VITR_LOWER]);
		vitr_four full = rise.centre + rise.length / 2,
			  fading = -fall.centre - fall.length / 2;
		vitr_four_flags fit =
			rise.fit & fall.fit &
			(full - fading <= RAMP_OVERLAP * vitr_four_min(rise.length, fall.length));
		vitr_four_transpose(&e->knots[i],
				    vitr_four_pick(fit, full - rise.length, vitr_four_of(NAN)),
				    full, fading, fading + fall.length);
	}
}

static float sample_at(const vitr_envelope_column *columns, int sample)
{
	return columns[sample / SAMPLES].half[sample / 4 % 2][sample % 4];
}

/* Half of what an edge climbs across one sample, judged by the gentler of its neighbours. */
static float half_climb(const vitr_envelope_column *columns, int sample)
{
	float y = sample_at(columns, sample);
	float before = y - sample_at(columns, sample - 1),
	      after = sample_at(columns, sample + 1) - y;
	return before * after > 0 ? vitr_lesser(fabsf(before), fabsf(after)) / 2 : 0;
}

static void draw_exactly(const vitr_envelope *e, vitr_spans *spans, int index)
{
	float least = INFINITY, most = -INFINITY;
	for (int sample = index * SAMPLES; sample < (index + 1) * SAMPLES; sample++) {
		float ends[] = { sample_at(e->sides[VITR_UPPER], sample),
				 -sample_at(e->sides[VITR_LOWER], sample) };
		if (ends[VITR_UPPER] >= ends[VITR_LOWER])
			continue;
		for (int side = VITR_UPPER; side <= VITR_LOWER; side++) {
			float climb = vitr_lesser(half_climb(e->sides[side], sample),
						  (ends[VITR_LOWER] - ends[VITR_UPPER]) / 2);
			float from = vitr_held(ends[side] - climb, e->limits[VITR_UPPER],
					       -e->limits[VITR_LOWER]);
			float to = vitr_held(ends[side] + climb, e->limits[VITR_UPPER],
					     -e->limits[VITR_LOWER]);
			vitr_pixels_add_edge(spans, from, to,
					     (side == VITR_UPPER ? 1.0F : -1.0F) / SAMPLES);
			least = vitr_lesser(least, from);
			most = vitr_greater(most, to);
		}
	}
	if (least <= most)
		vitr_pixels_draw(spans, vitr_floor(least), vitr_floor(most), false, TOLERANCE);
	vitr_spans_next_line(spans);
}

static void draw_columns(const vitr_envelope *e, vitr_spans *spans)
{
	for (int i = 1; i < e->count - 1; i++) {
		int first = i;
		while (!isnan(e->knots[i][0]))
			i++;
		if (i > first)
			vitr_spans_add_lines(spans, &e->knots[first], (size_t)(i - first));
		if (i < e->count - 1)
			draw_exactly(e, spans, i);
	}
	vitr_spans_end(spans);
}

static bool suits(const vitr_nib *pen, const vitr_corner *corners, const vitr_contour *contour)
{
	if (contour->closed || pen->radius > MAX_RADIUS ||
	    contour->box.right - contour->box.left < 8 * pen->radius)
		return false;
	for (size_t i = 0; i < contour->count; i++) {
		if (corners[i].heading.x < 0)
			return false;
	}
	return true;
}

bool vitr_graph_stroke(vitr_envelope *e, vitr_spans *spans, vitr_path_mesh *mesh,
		       const vitr_nib *pen, const vitr_corner *corners, const vitr_contour *contour)
{
	if (!suits(pen, corners, contour))
		return false;
	mesh->failed = mesh->failed || !vitr_envelope_find(e, pen, corners, contour, mesh->error);
	if (!mesh->failed && vitr_spans_begin(spans, (vitr_lines){ mesh, true }, (int)e->left + 1,
					      e->limits[VITR_UPPER], -e->limits[VITR_LOWER])) {
		fit_columns(e);
		draw_columns(e, spans);
	}
	return true;
}
