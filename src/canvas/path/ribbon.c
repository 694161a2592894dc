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

static inline bool is_narrow(vitr_four knots)
{
	return vitr_four_all(ramp_lengths(knots) * VITR_RAMP_RANGE >= knots[3] - knots[0]);
}

static inline vitr_line_span make_span(vitr_four knots, uint8_t weight)
{
	vitr_line_span span = { knots, weight, FORM_NARROW };
	if (!is_narrow(knots))
		span.form =
			(uint8_t)(FORM_WIDE | (is_sharp(knots[0], knots[1]) ? FORM_SHARP_RISE : 0) |
				  (is_sharp(knots[2], knots[3]) ? FORM_SHARP_FALL : 0));
	return span;
}

static inline vitr_four_flags ramp_bytes(vitr_four ramps)
{
	vitr_four bytes = vitr_four_min(ramps * VITR_RAMP_FULL + 0.5F, vitr_four_of(UINT8_MAX));
	return __builtin_convertvector(bytes, vitr_four_flags);
}

static vitr_rung add_wide_rung(const vitr_lines *lines, const vitr_line_span *span, float line)
{
	bool sharp_rise = span->form & FORM_SHARP_RISE, sharp_fall = span->form & FORM_SHARP_FALL;
	vitr_four knots = span->knots, ramps = ramp_lengths(knots);
	float low = knots[0] + (sharp_rise ? 0.5F : 0), high = knots[3] - (sharp_fall ? 0.5F : 0);
	float full = sharp_rise ? low : knots[1], fading = sharp_fall ? high : knots[2];
	vitr_four at = { low, vitr_held(vitr_lesser(full, fading), low, high),
			 vitr_held(vitr_greater(full, fading), low, high), high };
	vitr_four_flags rise = ramp_bytes(sharp_rise ? vitr_four_of(1) : (at - low) / ramps[0]);
	vitr_four_flags fall = ramp_bytes(sharp_fall ? vitr_four_of(1) : (high - at) / ramps[3]);
	vitr_rung rung;
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++) {
		if ((i == 1 && sharp_rise) || (i == 3 && sharp_fall))
			rung.at[i] = rung.at[i - 1];
		else
			rung.at[i] = vitr_path_mesh_vertex(
				lines->mesh, vitr_lines_point(lines, line, at[i]), (uint8_t)rise[i],
				(uint8_t)fall[i], (uint8_t)span->weight);
	}
	return rung;
}

static inline void write_narrow_rung(vitr_path_vertex *out, const vitr_lines *lines,
				     vitr_four knots, uint8_t weight, float line)
{
	vitr_four_flags bytes = ramp_bytes((knots[3] - knots[0]) / ramp_lengths(knots));
	out[0] = vitr_make_vertex(vitr_lines_point(lines, line, knots[0]), 0, (uint8_t)bytes[3],
				  weight);
	out[1] = vitr_make_vertex(vitr_lines_point(lines, line, knots[3]), (uint8_t)bytes[0], 0,
				  weight);
}

static inline vitr_rung add_rung(const vitr_lines *lines, const vitr_line_span *span, float line)
{
	if (span->form != FORM_NARROW)
		return add_wide_rung(lines, span, line);
	vitr_path_mesh *mesh = lines->mesh;
	write_narrow_rung(&mesh->vertices[mesh->vertex_count], lines, span->knots,
			  (uint8_t)span->weight, line);
	mesh->vertex_count += 2;
	return vitr_path_mesh_last_pair(mesh);
}

/* Draws from the anchor, which has a rung, to a span at `line`. */
static inline void draw_to(vitr_ribbon *ribbon, const vitr_lines *lines, const vitr_line_span *span,
			   float line)
{
	vitr_rung from = ribbon->rung;
	ribbon->rung = add_rung(lines, span, line);
	vitr_path_mesh_stitch(lines->mesh, from, ribbon->rung);
}

/* Carries a straight run on by `steps` past one of its ends. False if the span would not survive.
 */
static bool extrapolate(vitr_line_span *result, const vitr_ribbon *ribbon,
			const vitr_line_span *end, float steps)
{
	if (ribbon->steps == 0 || !ribbon->straight)
		return false;
	vitr_four slope = (ribbon->last.knots - ribbon->anchor.knots) / (float)ribbon->steps;
	vitr_four knots = end->knots + slope * steps;
	*result = make_span(knots, (uint8_t)end->weight);
	float shorter = vitr_lesser(knots[1] - knots[0], knots[3] - knots[2]);
	return result->form == end->form && knots[1] - knots[2] <= shorter / 4;
}

/* The ribbon starts half a line before its first span, so that no pixel centre is on its border. */
static void draw_start(vitr_ribbon *ribbon, const vitr_lines *lines)
{
	float line = (float)ribbon->line;
	vitr_line_span start;
	if (extrapolate(&start, ribbon, &ribbon->anchor, -0.5F)) {
		ribbon->rung = add_rung(lines, &start, line);
		return;
	}
	ribbon->rung = add_rung(lines, &ribbon->anchor, line);
	if (ribbon->steps > 0)
		draw_to(ribbon, lines, &ribbon->anchor, line + 0.5F);
}

/* Makes room for a whole ribbon of one run, and sees that the anchor has a rung in this batch. */
static inline void prepare_run(vitr_ribbon *ribbon, const vitr_lines *lines)
{
	vitr_path_mesh_reserve(lines->mesh, 16, 18);
	if (!ribbon->begun)
		draw_start(ribbon, lines);
	else if (ribbon->batch != lines->mesh->batch)
		ribbon->rung = add_rung(lines, &ribbon->anchor, (float)ribbon->line + 0.5F);
	ribbon->begun = true;
	ribbon->batch = lines->mesh->batch;
}

static inline bool is_alike(const vitr_line_span *a, const vitr_line_span *b)
{
	vitr_four ramps = ramp_lengths(a->knots);
	return vitr_four_all(vitr_four_abs(ramp_lengths(b->knots) - ramps) <=
			     ramps * RAMP_CHANGE) &&
	       a->form == b->form && a->weight == b->weight;
}

static inline bool continues_run(vitr_ribbon *ribbon, const vitr_line_span *span)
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

static inline void start_run(vitr_ribbon *ribbon, const vitr_line_span *span)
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
	vitr_line_span span = make_span(knots, weight);
	*ribbon = (vitr_ribbon){ .anchor = span, .last = span, .line = line };
}

static inline void add_span(vitr_ribbon *ribbon, const vitr_lines *lines, vitr_four knots,
			    uint8_t weight)
{
	vitr_line_span span = make_span(knots, weight);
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

/* Whether a span is narrow, and too far from the middle of its neighbours to be left out. */
static inline bool is_narrow_kink(const vitr_four *knots)
{
	vitr_four bend = vitr_four_abs(knots[-1] + knots[1] - 2 * knots[0]);
	return is_narrow(*knots) && !vitr_four_all(bend <= ramp_lengths(*knots) * (2 * STRAY));
}

/*
 * A chart is mostly kinks, which need none of the above. `knots` starts with the last span, one
 * line after an anchor that ends the batch. Returns how many spans it drew, which leaves at least
 * one.
 */
static size_t draw_kinks(vitr_ribbon *ribbon, vitr_lines lines, const vitr_four *knots,
			 size_t count, uint8_t weight)
{
	vitr_path_mesh *mesh = lines.mesh;
	size_t most = VITR_MIN(count - 1, vitr_path_mesh_room_for_pairs(mesh)), drawn = 0;
	vitr_path_vertex *out = &mesh->vertices[mesh->vertex_count];
	float line = (float)ribbon->line + 1.5F;
	for (; drawn < most && is_narrow_kink(&knots[drawn]); drawn++)
		write_narrow_rung(out + 2 * drawn, &lines, knots[drawn], weight,
				  line + (float)drawn);
	if (drawn == 0)
		return 0;
	vitr_path_mesh_extend_strip(mesh, drawn);
	vitr_line_span next = make_span(knots[drawn], weight);
	ribbon->rung = vitr_path_mesh_last_pair(mesh);
	ribbon->last.knots = knots[drawn - 1];
	ribbon->steps = (int)drawn;
	start_run(ribbon, &next);
	ribbon->last = next;
	ribbon->steps = 1;
	return drawn;
}

void vitr_ribbon_extend(vitr_ribbon *ribbon, const vitr_lines *lines, const vitr_four *knots,
			size_t count, uint8_t weight)
{
	for (size_t i = 0; i < count; i++) {
		add_span(ribbon, lines, knots[i], weight);
		/* From the second span on, a run of one step means that its anchor was just drawn.
		 */
		if (i > 0 && ribbon->steps == 1 && ribbon->anchor.form == FORM_NARROW &&
		    ribbon->last.form == FORM_NARROW)
			i += draw_kinks(ribbon, *lines, &knots[i], count - i, weight);
	}
}

void vitr_ribbon_end(vitr_ribbon *ribbon, const vitr_lines *lines)
{
	float line = (float)(ribbon->line + ribbon->steps);
	vitr_line_span end;
	prepare_run(ribbon, lines);
	if (!extrapolate(&end, ribbon, &ribbon->last, 0.5F)) {
		end = ribbon->last;
		if (ribbon->steps > 0)
			draw_to(ribbon, lines, &end, line + 0.5F);
	}
	draw_to(ribbon, lines, &end, line + 1);
}
