/* Deciding where a line ends. Both take a paragraph that has been shaped whole. */
#ifndef VITR_TEXT_FIT_H
#define VITR_TEXT_FIT_H

#include "text/line.h"

bool vitr_fit_overflows(const vitr_line *line);

/* Where the line's visible part ends, if it ran to `end`: spaces there hang outside it. */
size_t vitr_fit_trim(const vitr_paragraph *paragraph, size_t start, size_t end);

/* Shapes the longest line from `*start` that ends at a break, and moves `*start` past it. */
bool vitr_fit_wrapped(vitr_line *line, vitr_paragraph *paragraph, vitr_font_chain *chain,
		      size_t *start, vitr_error *error);

/* Shapes as much from `start` as leaves room for an ellipsis, and then the ellipsis. */
bool vitr_fit_ellipsized(vitr_line *line, vitr_paragraph *paragraph, vitr_font_chain *chain,
			 size_t start, vitr_error *error);

#endif
