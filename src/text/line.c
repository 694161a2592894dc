#include "text/line.h"

#include <math.h>
#include <vitrine/support.h>

enum { FIRST_CAPACITY = 64, LONG_RUN = 512 };

/* What HarfBuzz takes at once: `start` to `end` of the codes, with the rest as context. */
typedef struct item {
	const uint32_t *codes;
	size_t length, start, end;
	size_t offset; /* of the codes in the whole text */
	vitr_face_id face;
	hb_script_t script;
	vitr_character *characters; /* to take the advances; may be NULL */
} item;

void vitr_line_release(vitr_line *line)
{
	hb_buffer_destroy(line->buffer);
	free(line->runs);
	free(line->glyphs);
	*line = (vitr_line){ 0 };
}

float vitr_line_spacing(const vitr_line *line, hb_script_t script)
{
	switch (script) {
	case HB_SCRIPT_ARABIC:
	case HB_SCRIPT_BENGALI:
	case HB_SCRIPT_DEVANAGARI:
	case HB_SCRIPT_GURMUKHI:
	case HB_SCRIPT_MANDAIC:
	case HB_SCRIPT_MONGOLIAN:
	case HB_SCRIPT_NKO:
	case HB_SCRIPT_SYRIAC:
		return 0;
	default:
		return line->style->letter_spacing;
	}
}

double vitr_line_advance(const vitr_line *line, const vitr_character *character, double pen)
{
	if (character->kind != VITR_CHARACTER_TAB)
		return pen + character->advance;
	/* A stop within half a space would leave no visible gap. */
	return (floor(pen / line->tab_width + 1.0 / 16) + 1) * line->tab_width;
}

static bool fill_and_shape(vitr_line *line, const item *text, const vitr_open_face *face, bool rtl,
			   vitr_error *error)
{
	if (!line->buffer)
		line->buffer = hb_buffer_create();
	hb_buffer_t *buffer = line->buffer;
	hb_buffer_clear_contents(buffer);
	hb_buffer_set_direction(buffer, rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
	hb_buffer_set_script(buffer, text->script);
	hb_buffer_set_language(buffer, line->shaping.language);
	hb_buffer_add_codepoints(buffer, text->codes, (int)text->length, (unsigned)text->start,
				 (int)(text->end - text->start));
	if (hb_buffer_allocation_successful(buffer) &&
	    hb_shape_full(face->shaper, buffer, line->shaping.features, line->shaping.feature_count,
			  NULL))
		return true;
	hb_buffer_destroy(buffer);
	line->buffer = NULL;
	return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory while shaping text");
}

static void add_glyph(vitr_line *line, vitr_open_face *face, uint16_t id, float x, float y,
		      size_t cluster)
{
	const vitr_glyph_ink *ink = vitr_face_ink(face, id);
	if (vitr_ink_empty(&ink->box))
		return;
	float size = line->style->size;
	line->glyphs[line->glyph_count++] = (vitr_glyph){
		.font = vitr_font_at(face->id, size),
		.id = id,
		.color = ink->color,
		.x = x,
		.y = y,
		.ink = { x + ink->box.left * size, y + ink->box.top * size,
			 x + ink->box.right * size, y + ink->box.bottom * size },
		.cluster = (uint32_t)cluster,
	};
}

static bool shape_item(vitr_line *line, vitr_text_run *run, const item *text, vitr_error *error)
{
	vitr_open_face *face = vitr_faces_open(line->faces, text->face, error);
	if (!face || !fill_and_shape(line, text, face, FRIBIDI_LEVEL_IS_RTL(run->level), error))
		return false;
	unsigned count;
	const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(line->buffer, &count);
	const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(line->buffer, NULL);
	if (!vitr_reserve(&line->glyphs, &line->glyph_capacity,
			  VITR_MAX(line->glyph_count + count, FIRST_CAPACITY), sizeof(vitr_glyph),
			  error))
		return false;

	double scale = (double)line->style->size * face->unit, cluster_left = 0;
	float spacing = vitr_line_spacing(line, text->script);
	for (unsigned i = 0; i < count; i++) {
		uint32_t cluster = glyphs[i].cluster;
		add_glyph(line, face, (uint16_t)glyphs[i].codepoint,
			  (float)(run->width + places[i].x_offset * scale),
			  (float)(-places[i].y_offset * scale), text->offset + cluster);
		run->width += places[i].x_advance * scale;
		if (i + 1 < count && glyphs[i + 1].cluster == cluster)
			continue;
		if (run->width > cluster_left) {
			run->width += spacing;
			run->spacing = spacing;
		}
		if (text->characters) {
			text->characters[cluster].starts_cluster = true;
			text->characters[cluster].advance = (float)(run->width - cluster_left);
		}
		cluster_left = run->width;
	}
	run->glyph_count = line->glyph_count - run->first_glyph;
	return true;
}

static vitr_text_run *add_run(vitr_line *line, FriBidiLevel level, vitr_error *error)
{
	if (!vitr_reserve(&line->runs, &line->run_capacity,
			  VITR_MAX(line->run_count + 1, FIRST_CAPACITY), sizeof(vitr_text_run),
			  error))
		return NULL;
	vitr_text_run *run = &line->runs[line->run_count++];
	*run = (vitr_text_run){ .first_glyph = line->glyph_count, .level = level };
	return run;
}

/* HarfBuzz takes quadratic time on some input, so a long run ends: after a space, if it can. */
static bool is_long_enough(const vitr_paragraph *p, size_t start, size_t end)
{
	return end - start >= LONG_RUN && p->starts_grapheme[end] &&
	       (p->codes[end - 1] == ' ' || end - start >= 2 * (size_t)LONG_RUN);
}

static size_t end_of_run(const vitr_paragraph *p, size_t start, size_t limit)
{
	const vitr_character *first = &p->characters[start];
	size_t end = start + 1;
	while (end < limit && first->kind != VITR_CHARACTER_TAB &&
	       p->characters[end].kind == first->kind && p->levels[end] == p->levels[start] &&
	       p->characters[end].choice.face == first->choice.face &&
	       p->characters[end].script == first->script && !is_long_enough(p, start, end))
		end++;
	return end;
}

static bool add_characters(vitr_line *line, vitr_paragraph *p, size_t start, size_t end,
			   vitr_error *error)
{
	vitr_text_run *run = add_run(line, p->levels[start], error);
	if (!run)
		return false;
	const vitr_character *first = &p->characters[start];
	for (size_t i = start; i < end; i++) {
		p->characters[i].starts_cluster = first->kind != VITR_CHARACTER_SHAPED;
		p->characters[i].advance = 0;
	}
	item text = { p->codes,	 p->length,	     start,	    end,
		      p->offset, first->choice.face, first->script, p->characters };
	if (first->kind != VITR_CHARACTER_SHAPED)
		run->width = vitr_line_advance(line, first, line->width) - line->width;
	else if (!shape_item(line, run, &text, error))
		return false;
	line->width += run->width;
	return true;
}

static bool add_suffix(vitr_line *line, const vitr_suffix *suffix, size_t offset, vitr_error *error)
{
	vitr_text_run *run = add_run(line, suffix->level, error);
	item text = { &suffix->code, 1, 0, 1, offset, suffix->face, HB_SCRIPT_COMMON, NULL };
	if (!run || !shape_item(line, run, &text, error))
		return false;
	line->width += run->width;
	return true;
}

static void reverse_runs(vitr_text_run *first, vitr_text_run *last)
{
	for (; first < last; first++, last--) {
		vitr_text_run swapped = *first;
		*first = *last;
		*last = swapped;
	}
}

/* Rule L2 of UAX 9, on runs: HarfBuzz has already reversed the glyphs within each. */
static void reorder(vitr_line *line)
{
	FriBidiLevel highest = 0;
	for (size_t i = 0; i < line->run_count; i++)
		if (line->runs[i].level > highest)
			highest = line->runs[i].level;
	for (FriBidiLevel level = highest; level > 0; level--) {
		for (size_t start = 0, end; start < line->run_count; start = end + 1) {
			for (end = start; end < line->run_count && line->runs[end].level >= level;)
				end++;
			if (end > start)
				reverse_runs(&line->runs[start], &line->runs[end - 1]);
		}
	}
}

bool vitr_line_shape(vitr_line *line, vitr_paragraph *paragraph, size_t start, size_t end,
		     const vitr_suffix *suffix, vitr_error *error)
{
	line->run_count = line->glyph_count = 0;
	line->width = 0;
	for (size_t run_end; start < end; start = run_end) {
		run_end = end_of_run(paragraph, start, end);
		if (!add_characters(line, paragraph, start, run_end, error))
			return false;
	}
	if (suffix && !add_suffix(line, suffix, paragraph->offset + end, error))
		return false;
	reorder(line);
	if (line->run_count > 0)
		line->width = VITR_MAX(line->width - line->runs[line->run_count - 1].spacing, 0);
	return true;
}
