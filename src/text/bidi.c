#include "text/bidi.h"

#include <vitrine/support.h>

/* FriBidi takes quadratic time on brackets and isolates, so a longer paragraph goes in pieces. */
enum { MAX_PIECE = 4096 };

static int nesting_change(const vitr_paragraph *p, size_t index)
{
	FriBidiCharType type = p->bidi_types[index];
	if (p->brackets[index] != FRIBIDI_NO_BRACKET)
		return FRIBIDI_IS_BRACKET_OPEN(p->brackets[index]) ? 1 : -1;
	if (type == FRIBIDI_TYPE_PDF || type == FRIBIDI_TYPE_PDI)
		return -1;
	return FRIBIDI_IS_EXPLICIT(type) || FRIBIDI_IS_ISOLATE(type);
}

/*
 * The last character of a piece, which is also the first of the next. No rule looks past a letter
 * that is outside all brackets and embeddings, so a cut there changes nothing.
 */
static size_t last_of_piece(const vitr_paragraph *p, size_t start)
{
	if (p->length - start <= MAX_PIECE)
		return p->length - 1;
	size_t last = start + MAX_PIECE - 1;
	int depth = 0;
	for (size_t i = start; i < start + MAX_PIECE; i++) {
		depth = VITR_MAX(depth + nesting_change(p, i), 0);
		if (depth == 0 && i >= start + MAX_PIECE / 2 && FRIBIDI_IS_LETTER(p->bidi_types[i]))
			last = i;
	}
	return last;
}

bool vitr_bidi_resolve(vitr_paragraph *p, vitr_text_direction direction, vitr_error *error)
{
	FriBidiStrIndex length = (FriBidiStrIndex)p->length;
	fribidi_get_bidi_types(p->codes, length, p->bidi_types);
	FriBidiCharType all_types = 0;
	for (size_t i = 0; i < p->length; i++)
		all_types |= p->bidi_types[i];
	p->rtl = direction == VITR_TEXT_DIRECTION_RTL ||
		 (direction == VITR_TEXT_DIRECTION_AUTO &&
		  fribidi_get_par_direction(p->bidi_types, length) == FRIBIDI_PAR_RTL);
	if (length == 0 || (!p->rtl && !(all_types & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC))))
		return true;

	fribidi_get_bracket_types(p->codes, length, p->bidi_types, p->brackets);
	size_t last = 0;
	do {
		size_t start = last;
		last = last_of_piece(p, start);
		FriBidiParType base = p->rtl ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
		if (!fribidi_get_par_embedding_levels_ex(p->bidi_types + start, p->brackets + start,
							 (FriBidiStrIndex)(last + 1 - start), &base,
							 p->levels + start))
			return vitr_fail(error, VITR_ERROR_MEMORY,
					 "out of memory while ordering text");
	} while (last + 1 < p->length);
	return true;
}
