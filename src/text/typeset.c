#include "text/typeset.h"

#include <math.h>

#include "text/fit.h"

enum { SPACES_IN_A_TAB = 8, FIRST_CAPACITY = 64 };

void vitr_typesetter_release(vitr_typesetter *setter)
{
	vitr_paragraph_release(&setter->paragraph);
	vitr_line_release(&setter->line);
	free(setter->lines);
	free(setter->result.glyphs);
	*setter = (vitr_typesetter){ 0 };
}

static void move_glyph(vitr_glyph *glyph, float x, float y)
{
	glyph->x += x;
	glyph->y += y;
	glyph->ink = (vitr_ink){ glyph->ink.left + x, glyph->ink.top + y, glyph->ink.right + x,
				 glyph->ink.bottom + y };
}

static float alignment_of(vitr_text_align align, bool rtl)
{
	switch (align) {
	case VITR_TEXT_ALIGN_START:
		return rtl ? 1 : 0;
	case VITR_TEXT_ALIGN_END:
		return rtl ? 0 : 1;
	case VITR_TEXT_ALIGN_CENTER:
		return 0.5F;
	default:
		return align == VITR_TEXT_ALIGN_RIGHT ? 1 : 0;
	}
}

/* Appends the line that was last shaped, against the left edge. */
static bool place_line(vitr_typesetter *setter, vitr_error *error)
{
	const vitr_line *line = &setter->line;
	vitr_glyph_layout *result = &setter->result;
	size_t number = (size_t)result->metrics.lines;
	if (!vitr_reserve(&setter->lines, &setter->line_capacity,
			  VITR_MAX(number + 1, FIRST_CAPACITY), sizeof(vitr_placed_line), error) ||
	    !vitr_reserve(&result->glyphs, &setter->glyph_capacity,
			  VITR_MAX(result->glyph_count + line->glyph_count, FIRST_CAPACITY),
			  sizeof(vitr_glyph), error))
		return false;

	double x = 0, y = result->metrics.baseline + (double)number * setter->line_height;
	for (size_t r = 0; r < line->run_count; r++) {
		const vitr_text_run *run = &line->runs[r];
		for (size_t i = 0; i < run->glyph_count; i++) {
			vitr_glyph *glyph = &result->glyphs[result->glyph_count++];
			*glyph = line->glyphs[run->first_glyph + i];
			move_glyph(glyph, (float)x, (float)y);
		}
		x += run->width;
	}
	setter->lines[number] =
		(vitr_placed_line){ result->glyph_count, (float)line->width,
				    alignment_of(line->style->align, setter->paragraph.rtl) };
	result->metrics.width = VITR_MAX(result->metrics.width, (float)line->width);
	result->metrics.lines++;
	return true;
}

static bool is_full(const vitr_typesetter *setter)
{
	int limit = setter->line.style->max_lines;
	return limit > 0 && setter->result.metrics.lines >= limit;
}

/* Shapes the line that begins at `*start`, and moves that to the next one. */
static bool fit_line(vitr_typesetter *setter, size_t *start, bool more_paragraphs,
		     vitr_error *error)
{
	vitr_paragraph *paragraph = &setter->paragraph;
	vitr_line *line = &setter->line;
	const vitr_text_style *style = line->style;
	size_t first = *start;
	/* The first line finds the whole paragraph shaped already. */
	if (style->wrap && (first > 0 || vitr_fit_overflows(line))) {
		if (!vitr_fit_wrapped(line, paragraph, setter->chain, start, error))
			return false;
	} else {
		*start = paragraph->length;
		size_t end = vitr_fit_trim(paragraph, 0, paragraph->length);
		if (vitr_fit_overflows(line) && end < paragraph->length &&
		    !vitr_line_shape(line, paragraph, 0, end, NULL, error))
			return false;
	}

	bool last = setter->result.metrics.lines + 1 == style->max_lines;
	bool cut = (last && (more_paragraphs || *start < paragraph->length)) ||
		   (style->ellipsis && !style->wrap && vitr_fit_overflows(line));
	setter->result.metrics.truncated |= cut;
	return !cut || !style->ellipsis ||
	       vitr_fit_ellipsized(line, paragraph, setter->chain, first, error);
}

static bool set_paragraph(vitr_typesetter *setter, bool more_paragraphs, vitr_error *error)
{
	vitr_paragraph *paragraph = &setter->paragraph;
	if (!vitr_paragraph_analyze(paragraph, setter->chain, setter->line.style->direction,
				    error) ||
	    !vitr_line_shape(&setter->line, paragraph, 0, paragraph->length, NULL, error))
		return false;
	size_t start = 0;
	do {
		if (!fit_line(setter, &start, more_paragraphs, error) || !place_line(setter, error))
			return false;
	} while (start < paragraph->length && !is_full(setter));
	return true;
}

static void align_lines(vitr_typesetter *setter)
{
	vitr_glyph_layout *result = &setter->result;
	float max_width = setter->line.style->max_width;
	float box = isinf(max_width) ? result->metrics.width : max_width;
	size_t i = 0;
	for (int number = 0; number < result->metrics.lines; number++) {
		const vitr_placed_line *line = &setter->lines[number];
		for (; i < line->end_glyph; i++) {
			move_glyph(&result->glyphs[i], (box - line->width) * line->alignment, 0);
			vitr_ink_add(&result->ink, &result->glyphs[i].ink);
		}
	}
	result->anchor = box * setter->lines[0].alignment;
	result->metrics.height = (float)(result->metrics.lines * setter->line_height);
}

/* Only the style's own font spaces the lines, so a fallback character never moves a baseline. */
static bool begin(vitr_typesetter *setter, vitr_font_chains *chains, const vitr_text_style *style,
		  vitr_error *error)
{
	if (!vitr_style_parse(&setter->line.shaping, style, error))
		return false;
	setter->chain = vitr_font_chains_find(chains, style, error);
	if (!setter->chain)
		return false;
	const vitr_open_face *face =
		vitr_faces_open(chains->faces, vitr_font_chain_primary(setter->chain).face, error);
	if (!face)
		return false;
	float ems = style->line_height > 0 ? style->line_height
					   : face->ascent + face->descent + face->gap;
	setter->line_height = (double)ems * style->size;
	setter->line.faces = chains->faces;
	setter->line.style = style;
	setter->line.tab_width = (double)face->space * style->size * SPACES_IN_A_TAB;
	setter->result = (vitr_glyph_layout){
		.glyphs = setter->result.glyphs,
		.metrics.baseline = (ems + face->ascent - face->descent) / 2 * style->size,
	};
	return true;
}

bool vitr_typeset(vitr_typesetter *setter, vitr_font_chains *chains, const char *utf8, size_t bytes,
		  const vitr_text_style *style, vitr_error *error)
{
	if (!begin(setter, chains, style, error) ||
	    !vitr_paragraph_begin(&setter->paragraph, bytes, error))
		return false;
	const char *end = utf8 + bytes;
	do {
		vitr_paragraph_read(&setter->paragraph, &utf8, end);
		if (!set_paragraph(setter, utf8 < end, error))
			return false;
	} while (utf8 < end && !is_full(setter));
	align_lines(setter);
	return true;
}
