#include "canvas/path/pixels.h"

#include <string.h>

/* Coverage this near to empty or full is taken as that. */
#define NEGLIGIBLE (1.0F / 400)

/* Neighbouring pixels, each partly covered. */
typedef struct stretch {
	const float *coverage;
	int first, count;
	float tolerance;
} stretch;

void vitr_pixels_add_edge(vitr_spans *spans, float from, float to, float amount)
{
	float low = vitr_lesser(from, to), high = vitr_greater(from, to);
	int first = vitr_floor(low), last = vitr_floor(high);
	float *change = &spans->changes[first - spans->first_pixel];
	if (first == last) {
		float beyond = ((low + high) / 2 - (float)first) * amount;
		change[0] += amount - beyond;
		change[1] += beyond;
		return;
	}
	float rate = amount / (high - low), head = (float)(first + 1) - low,
	      tail = high - (float)last;
	change[0] += rate * head * head / 2;
	change[1] += rate * head * (1 - head / 2);
	if (last - first > 1) {
		change[1] += rate / 2;
		for (int i = 2; i < last - first; i++)
			change[i] += rate;
		change[last - first] += rate / 2;
	}
	change[last - first] += rate * tail * (1 - tail / 2);
	change[last - first + 1] += rate * tail * tail / 2;
}

static vitr_edge_ramp sharp_edge(int boundary)
{
	return (vitr_edge_ramp){ (float)boundary, 1 };
}

/* Finds a ramp between zero and `full` that keeps the ink, and leaves other pixels alone. */
static bool fit_ramp(vitr_edge_ramp *ramp, stretch s, float full, bool rising)
{
	float count = (float)s.count, ink = 0, moment = 0;
	for (int i = 0; i < s.count; i++) {
		float risen = rising ? s.coverage[i] / full : 1 - s.coverage[i] / full;
		ink += risen;
		moment += risen * (1 - risen);
	}
	/* Along a ramp of length L, risen * (1 - risen) adds up to L / 6. */
	float centre = count - ink, length = s.count < 2 ? 1 : 6 * moment;
	if (s.count == 2)
		length = full / vitr_greater(fabsf(s.coverage[1] - s.coverage[0]), NEGLIGIBLE);
	length = vitr_held(length, 1, 2 * vitr_lesser(centre, ink) + 1);

	float slope = (rising ? 1.0F : -1.0F) / length;
	for (int i = 0; i < s.count; i++) {
		float fitted = full * vitr_held(0.5F + ((float)i + 0.5F - centre) * slope, 0, 1);
		if (fabsf(fitted - s.coverage[i]) > s.tolerance * full)
			return false;
	}
	*ramp = (vitr_edge_ramp){ (float)s.first + centre, length };
	return true;
}

/* A span that never gets full, such as the tip of a corner or a level edge. */
static bool draw_faint_span(vitr_spans *spans, stretch s)
{
	float peak = 0;
	for (int i = 0; i < s.count; i++)
		peak = vitr_greater(peak, s.coverage[i]);
	float level = peak * (1 - s.tolerance / 2);
	int from = 0, to = s.count;
	while (s.coverage[from] < level)
		from++;
	while (s.coverage[to - 1] < level)
		to--;
	for (int i = from; i < to; i++) {
		if (s.coverage[i] < peak * (1 - s.tolerance))
			return false;
	}
	vitr_edge_ramp rise, fall;
	stretch before = { s.coverage, s.first, from, s.tolerance };
	stretch after = { s.coverage + to, s.first + to, s.count - to, s.tolerance };
	if (!fit_ramp(&rise, before, peak, true) || !fit_ramp(&fall, after, peak, false))
		return false;
	vitr_spans_add(spans, vitr_span_knots(rise, fall),
		       vitr_path_mesh_weight(spans->lines.mesh, peak));
	return true;
}

/* Returns the furthest pixel that a straight line from `from` can reach, passing near the rest. */
static int reach_from(stretch s, int from)
{
	float least = -INFINITY, most = INFINITY, slack = s.tolerance / 2;
	int reached = from;
	for (int i = from + 1; i < s.count && least <= most; i++) {
		float per_step = 1 / (float)(i - from), rise = s.coverage[i] - s.coverage[from];
		if (rise * per_step < least || rise * per_step > most)
			break;
		reached = i;
		least = vitr_greater(least, (rise - slack) * per_step);
		most = vitr_lesser(most, (rise + slack) * per_step);
	}
	return reached;
}

static uint16_t add_post(vitr_spans *spans, float along, float coverage)
{
	const vitr_lines *lines = &spans->lines;
	uint8_t weight = vitr_path_mesh_weight(lines->mesh, coverage);
	float line = (float)spans->line;
	vitr_path_mesh_vertex(lines->mesh, vitr_lines_point(lines, line, along), UINT8_MAX,
			      UINT8_MAX, weight);
	return vitr_path_mesh_vertex(lines->mesh, vitr_lines_point(lines, line + 1, along),
				     UINT8_MAX, UINT8_MAX, weight);
}

/* Any coverage at all, as a strip of quads along the line, with the coverage in their weights. */
static void draw_profile(vitr_spans *spans, stretch s)
{
	vitr_path_mesh *mesh = spans->lines.mesh;
	size_t batch = mesh->batch - 1;
	uint16_t post = 0;
	/* The ends are a sixteenth of a pixel past the centres: the finest step on VideoCore IV. */
	const float overhang = 1.0F / 16;
	float along = (float)s.first + 0.5F - overhang;
	int from = 0;
	do {
		int to = reach_from(s, from);
		vitr_path_mesh_reserve(mesh, 4, 2);
		if (batch != mesh->batch)
			post = add_post(spans, along, s.coverage[from]);
		batch = mesh->batch;
		along = (float)(s.first + to) + 0.5F + (to == s.count - 1 ? overhang : 0);
		uint16_t next = add_post(spans, along, s.coverage[to]);
		vitr_path_mesh_quad(mesh, post - 1, post, next - 1, next);
		post = next;
		from = to;
	} while (from < s.count - 1);
}

static void draw_stretch(vitr_spans *spans, stretch s, bool inside_after)
{
	vitr_edge_ramp ramp;
	if (spans->inside != inside_after && fit_ramp(&ramp, s, 1, inside_after)) {
		vitr_spans_cross(spans, ramp);
		return;
	}
	if (s.count == 0 || (!spans->inside && !inside_after && draw_faint_span(spans, s)))
		return;
	if (spans->inside)
		vitr_spans_cross(spans, sharp_edge(s.first));
	draw_profile(spans, s);
	if (inside_after)
		vitr_spans_cross(spans, sharp_edge(s.first + s.count));
}

void vitr_pixels_draw(vitr_spans *spans, int first, int last, bool inside, float tolerance)
{
	float *coverage = &spans->changes[first - spans->first_pixel];
	float sum = spans->inside ? 1 : 0;
	int count = last - first + 1, from = 0;
	for (int i = 0; i <= count; i++) {
		sum += coverage[i];
		coverage[i] = sum;
		if (i < count && sum > NEGLIGIBLE && sum < 1 - NEGLIGIBLE)
			continue;
		bool full = i < count ? sum > 0.5F : inside;
		if (i > from || full != spans->inside)
			draw_stretch(
				spans,
				(stretch){ coverage + from, first + from, i - from, tolerance },
				full);
		from = i + 1;
	}
	memset(coverage, 0, (size_t)(count + 1) * sizeof(*coverage));
}
