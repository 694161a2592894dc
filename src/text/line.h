/* Shaping a stretch of a paragraph into runs of glyphs, in the order that they are seen. */
#ifndef VITR_TEXT_LINE_H
#define VITR_TEXT_LINE_H

#include "text/paragraph.h"
#include "text/style.h"

/* Characters of one face, script and level. */
typedef struct vitr_text_run {
	size_t first_glyph, glyph_count;
	double width;
	float spacing; /* the letter spacing at its right end, which the width includes */
	FriBidiLevel level;
} vitr_text_run;

/* Starts zeroed, and keeps its memory from one line to the next. */
typedef struct vitr_line {
	/* For the caller to set. */
	vitr_faces *faces;
	const vitr_text_style *style;
	vitr_shaping shaping;
	double tab_width;

	vitr_text_run *runs;
	size_t run_count, run_capacity;
	vitr_glyph *glyphs; /* placed from their run's left end, on the baseline */
	size_t glyph_count, glyph_capacity;
	double width;
	hb_buffer_t *buffer;
} vitr_line;

/* A mark that ends a line, and is not in the text: an ellipsis or a hyphen. */
typedef struct vitr_suffix {
	uint32_t code;
	vitr_face_id face;
	FriBidiLevel level;
} vitr_suffix;

void vitr_line_release(vitr_line *line);

/* Replaces the line's runs, and sets the characters' advances. `suffix` may be NULL. */
bool vitr_line_shape(vitr_line *line, vitr_paragraph *paragraph, size_t start, size_t end,
		     const vitr_suffix *suffix, vitr_error *error);

/* Where the pen is after a character. */
double vitr_line_advance(const vitr_line *line, const vitr_character *character, double pen);
float vitr_line_spacing(const vitr_line *line, hb_script_t script);

#endif
