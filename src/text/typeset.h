/* From UTF-8 and a style to placed glyphs. */
#ifndef VITR_TEXT_TYPESET_H
#define VITR_TEXT_TYPESET_H

#include "text/line.h"

typedef struct vitr_placed_line {
	size_t end_glyph;
	float width;
	float alignment; /* 0 is left, 1 is right */
} vitr_placed_line;

/* Working memory. Starts zeroed. */
typedef struct vitr_typesetter {
	vitr_paragraph paragraph;
	vitr_line line;
	vitr_font_chain *chain;
	double line_height;
	vitr_placed_line *lines;
	size_t line_capacity, glyph_capacity;
	vitr_glyph_layout result; /* all but its fonts and hash */
} vitr_typesetter;

/* It can be used again afterwards. */
void vitr_typesetter_release(vitr_typesetter *setter);

/* Takes a resolved style, and fills `setter->result`. */
bool vitr_typeset(vitr_typesetter *setter, vitr_font_chains *chains, const char *utf8, size_t bytes,
		  const vitr_text_style *style, vitr_error *error);

#endif
