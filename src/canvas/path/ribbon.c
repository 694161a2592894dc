#include "canvas/path/ribbon.h"

/* How far a span that is left out may stray, and how much its ramps may differ, in ramps. */
#define STRAY 0.04F
#define RAMP_CHANGE 0.08F

enum {
	FORM_NARROW = 0,     /* both ramps fit in the bytes of two vertices */
	FORM_WIDE = 1,	     /* each ramp has two vertices of its own, unless it is sharp */
	FORM_SHARP_RISE = 2, /* it lies between two pixels, so the triangles can just stop there */
	FORM_SHARP_FALL = 4,
};

/* The length of the ramp to which each knot belongs. */
static inline vitr_four ramp_lengths(vitr_four knots)
{
	return vitr_four_abs(knots - (vitr_four){ knots[1], knots[0], knots[3], knots[2] });
}

static bool is_sharp(float from, float to)
{
	float boundary = (float)vitr_floor(to);
	return fabsf(from + 0.5F - boundary) + fabsf(to - 0.5F - boundary) < 1.0F / 256;
}

static inline vitr_span make_span(vitr_four knots, uint8_t weight)
{
	vitr_span span = { knots, weight, FORM_NARROW };
	if (!vitr_four_all(ramp_lengths(knots) * VITR_RAMP_RANGE >= knots[3] - knots[0]))
		span.form =
			(uint8_t)(FORM_WIDE | (is_sharp(knots[0], knots[1]) ? FORM_SHARP_RISE : 0) |
				  (is_sharp(knots[2], knots[3]) ? FORM_SHARP_FALL : 0));
	return span;
}

static vitr_rung add_wide_rung(const vitr_canvas_lines *lines, const vitr_span *span, float line)
{
	vitr_four knots = span->knots, ramps = ramp_lengths(knots);
	vitr_four at = { knots[0], vitr_greater(vitr_lesser(knots[1], knots[2]), knots[0]),
			 vitr_lesser(vitr_greater(knots[1], knots[2]), knots[3]), knots[3] };
	vitr_four rise = (at - knots[0]) / ramps[0], fall = (knots[3] - at) / ramps[3];
	if (span->form & FORM_SHARP_RISE) {
		at[0] = at[1] = knots[0] + 0.5F;
		rise = vitr_four_of(1);
		fall[0] = (knots[3] - at[0]) / ramps[3];
	}
	if (span->form & FORM_SHARP_FALL) {
		at[2] = at[3] = knots[3] - 0.5F;
		fall = vitr_four_of(1);
		rise[2] = vitr_greater(rise[2], (at[2] - knots[0]) / ramps[0]);
	}
	vitr_rung rung;
	for (int i = 0; i < 4; i++) {
		bool same = (i == 1 && span->form & FORM_SHARP_RISE) ||
			    (i == 3 && span->form & FORM_SHARP_FALL);
		rung.at[i] = same ? rung.at[i - 1]
				  : vitr_path_mesh_vertex(lines->mesh,
							  vitr_lines_point(lines, line, at[i]),
							  vitr_ramp_byte(rise[i]),
							  vitr_ramp_byte(fall[i]), span->weight);
	}
	return rung;
}

static inline vitr_rung add_rung(const vitr_canvas_lines *lines, const vitr_span *span, float line)
{
	if (span->form != FORM_NARROW)
		return add_wide_rung(lines, span, line);
	vitr_four knots = span->knots;
	vitr_four bytes = (knots[3] - knots[0]) * VITR_RAMP_FULL / ramp_lengths(knots) + 0.5F;
	uint16_t first = vitr_path_mesh_vertex(lines->mesh, vitr_lines_point(lines, line, knots[0]),
					       0, (uint8_t)bytes[3], span->weight);
	uint16_t second =
		vitr_path_mesh_vertex(lines->mesh, vitr_lines_point(lines, line, knots[3]),
				      (uint8_t)bytes[0], 0, span->weight);
	return (vitr_rung){ { first, first, second, second } };
}

/* Draws from the anchor, which has a rung, to a span at `line`. */
static inline void draw_to(vitr_ribbon *ribbon, const vitr_canvas_lines *lines,
			   const vitr_span *span, float line)
{
	vitr_rung from = ribbon->rung;
	ribbon->rung = add_rung(lines, span, line);
	vitr_path_mesh_stitch(lines->mesh, from, ribbon->rung);
}

/* Carries a straight run on by `steps` past one of its ends. False if the span would not survive.
 */
static bool extrapolate(vitr_span *result, const vitr_ribbon *ribbon, const vitr_span *end,
			float steps)
{
	if (ribbon->steps == 0 || !ribbon->straight)
		return false;
	vitr_four slope = (ribbon->last.knots - ribbon->anchor.knots) / (float)ribbon->steps;
	vitr_four knots = end->knots + slope * steps;
	*result = make_span(knots, end->weight);
	return result->form == end->form && knots[2] >= knots[1] - 0.25F * (knots[1] - knots[0]);
}

/* The ribbon starts half a line before its first span, so that no pixel centre is on its border. */
static void draw_start(vitr_ribbon *ribbon, const vitr_canvas_lines *lines)
{
	float line = (float)ribbon->line;
	vitr_span start;
	if (extrapolate(&start, ribbon, &ribbon->anchor, -0.5F)) {
		ribbon->rung = add_rung(lines, &start, line);
		return;
	}
	ribbon->rung = add_rung(lines, &ribbon->anchor, line);
	if (ribbon->steps > 0)
		draw_to(ribbon, lines, &ribbon->anchor, line + 0.5F);
}

/* Makes room for a whole ribbon of one run, and sees that the anchor has a rung in this batch. */
static inline void prepare_run(vitr_ribbon *ribbon, const vitr_canvas_lines *lines)
{
	vitr_path_mesh_reserve(lines->mesh, 16, 18);
	if (!ribbon->begun)
		draw_start(ribbon, lines);
	else if (ribbon->batch != lines->mesh->batch)
		ribbon->rung = add_rung(lines, &ribbon->anchor, (float)ribbon->line + 0.5F);
	ribbon->begun = true;
	ribbon->batch = lines->mesh->batch;
}

static inline bool is_alike(const vitr_span *a, const vitr_span *b)
{
	vitr_four ramps = ramp_lengths(a->knots);
	return vitr_four_all(vitr_four_abs(ramp_lengths(b->knots) - ramps) <=
			     ramps * RAMP_CHANGE) &&
	       a->form == b->form && a->weight == b->weight;
}

static inline bool continues_run(vitr_ribbon *ribbon, const vitr_span *span)
{
	if (!ribbon->straight || !is_alike(&ribbon->anchor, span))
		return false;
	float per_step = 1 / (float)(ribbon->steps + 1);
	vitr_four slope = (span->knots - ribbon->anchor.knots) * per_step;
	if (!vitr_four_all((slope >= ribbon->least) & (slope <= ribbon->most)))
		return false;
	vitr_four slack = ramp_lengths(span->knots) * (STRAY * per_step);
	ribbon->least = vitr_four_max(ribbon->least, slope - slack);
	ribbon->most = vitr_four_min(ribbon->most, slope + slack);
	return true;
}

static inline void start_run(vitr_ribbon *ribbon, const vitr_span *span)
{
	vitr_four slope = span->knots - ribbon->last.knots,
		  slack = ramp_lengths(span->knots) * STRAY;
	ribbon->anchor = ribbon->last;
	ribbon->line += ribbon->steps;
	ribbon->steps = 0;
	ribbon->straight = is_alike(&ribbon->anchor, span);
	ribbon->least = slope - slack;
	ribbon->most = slope + slack;
}

void vitr_ribbon_begin(vitr_ribbon *ribbon, int line, vitr_four knots, uint8_t weight)
{
	vitr_span span = make_span(knots, weight);
	*ribbon = (vitr_ribbon){ .anchor = span, .last = span, .line = line };
}

void vitr_ribbon_extend(vitr_ribbon *ribbon, const vitr_canvas_lines *lines, const vitr_four *knots,
			size_t count, uint8_t weight)
{
	for (size_t i = 0; i < count; i++) {
		vitr_span span = make_span(knots[i], weight);
		if (!continues_run(ribbon, &span)) {
			if (ribbon->steps > 0) {
				prepare_run(ribbon, lines);
				draw_to(ribbon, lines, &ribbon->last,
					(float)(ribbon->line + ribbon->steps) + 0.5F);
			}
			start_run(ribbon, &span);
		}
		ribbon->last = span;
		ribbon->steps++;
	}
}

void vitr_ribbon_end(vitr_ribbon *ribbon, const vitr_canvas_lines *lines)
{
	float line = (float)(ribbon->line + ribbon->steps);
	vitr_span end;
	prepare_run(ribbon, lines);
	if (!extrapolate(&end, ribbon, &ribbon->last, 0.5F)) {
		end = ribbon->last;
		if (ribbon->steps > 0)
			draw_to(ribbon, lines, &end, line + 0.5F);
	}
	draw_to(ribbon, lines, &end, line + 1);
}
