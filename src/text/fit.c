#include "text/fit.h"

#include <unilbrk.h>

enum {
	SOFT_HYPHEN = 0xad,
	ELLIPSIS = 0x2026,
	/* A cut changes kerning and ligatures, so a line can come out wider than foreseen. */
	MAX_ATTEMPTS = 4,
};

/* So that text fits in its own measured width, whatever rounding did to that. */
static double room_of(const vitr_line *line)
{
	return line->style->max_width * (1 + 1e-6) + 1e-3;
}

bool vitr_fit_overflows(const vitr_line *line)
{
	return line->width > room_of(line);
}

static bool hangs(uint32_t code)
{
	return code == ' ' || code == '\t' || code == 0x3000 ||
	       (code >= 0x2000 && code <= 0x200b && code != 0x2007);
}

size_t vitr_fit_trim(const vitr_paragraph *p, size_t start, size_t end)
{
	while (end > start && hangs(p->codes[end - 1]))
		end--;
	return end;
}

static bool can_cut(const vitr_paragraph *p, size_t at)
{
	return at == p->length || (p->starts_grapheme[at] && p->characters[at].starts_cluster);
}

/* The first visible character that passes `room`, or the paragraph's end. */
static size_t first_overflow(const vitr_line *line, const vitr_paragraph *p, size_t start,
			     double room)
{
	double pen = 0;
	for (size_t i = start; i < p->length; i++) {
		const vitr_character *character = &p->characters[i];
		pen = vitr_line_advance(line, character, pen);
		if (pen - vitr_line_spacing(line, character->script) > room && !hangs(p->codes[i]))
			return i;
	}
	return p->length;
}

static size_t cut_before(const vitr_paragraph *p, size_t start, size_t limit)
{
	while (limit > start && !can_cut(p, limit))
		limit--;
	return limit;
}

/* The last break up to `limit`; else the last grapheme's end; else the first one's. */
static size_t break_before(const vitr_paragraph *p, size_t start, size_t limit)
{
	for (size_t at = limit; at > start; at--)
		if (at == p->length || (p->breaks[at] == UC_BREAK_POSSIBLE && can_cut(p, at)))
			return at;
	size_t at = cut_before(p, start, limit);
	if (at > start)
		return at;
	do
		at++;
	while (!can_cut(p, at) || (at < p->length && hangs(p->codes[at])));
	return at;
}

static bool make_suffix(vitr_suffix *suffix, vitr_font_chain *chain, uint32_t code,
			FriBidiLevel level, vitr_error *error)
{
	vitr_font_choice choice;
	if (!vitr_font_chain_choose(chain, &code, 1, &choice, error))
		return false;
	*suffix = (vitr_suffix){ code, choice.face, level };
	return true;
}

bool vitr_fit_wrapped(vitr_line *line, vitr_paragraph *p, vitr_font_chain *chain, size_t *start,
		      vitr_error *error)
{
	if (*start == 0)
		u32_possible_linebreaks(p->codes, p->length, "UTF-8", p->breaks);
	size_t next = break_before(p, *start, first_overflow(line, p, *start, room_of(line)));
	for (int attempt = 1;; attempt++) {
		size_t end = vitr_fit_trim(p, *start, next);
		vitr_suffix hyphen;
		bool hyphenated = next < p->length && p->codes[next - 1] == SOFT_HYPHEN;
		if ((hyphenated && !make_suffix(&hyphen, chain, '-', p->levels[next - 1], error)) ||
		    !vitr_line_shape(line, p, *start, end, hyphenated ? &hyphen : NULL, error))
			return false;
		if (!vitr_fit_overflows(line) || attempt == MAX_ATTEMPTS || end == *start)
			break;
		size_t earlier = break_before(p, *start, end - 1);
		if (earlier >= next)
			break;
		next = earlier;
	}
	*start = next;
	return true;
}

/* The ellipsis stands for what is dropped, so it goes where that would have begun. */
static FriBidiLevel level_of_rest(const vitr_paragraph *p, size_t cut)
{
	FriBidiLevel level = (FriBidiLevel)(cut < p->length ? p->levels[cut] : p->rtl);
	for (size_t i = cut; i < p->length; i++)
		if (p->levels[i] < level)
			level = p->levels[i];
	return level;
}

bool vitr_fit_ellipsized(vitr_line *line, vitr_paragraph *p, vitr_font_chain *chain, size_t start,
			 vitr_error *error)
{
	vitr_suffix ellipsis;
	if (!make_suffix(&ellipsis, chain, ELLIPSIS, 0, error) ||
	    !vitr_line_shape(line, p, start, start, &ellipsis, error))
		return false;
	double room = room_of(line) - line->width - line->style->letter_spacing;
	size_t limit = first_overflow(line, p, start, room);
	for (int attempt = 1;; attempt++) {
		size_t end = vitr_fit_trim(p, start, cut_before(p, start, limit));
		ellipsis.level = level_of_rest(p, end);
		if (!vitr_line_shape(line, p, start, end, &ellipsis, error))
			return false;
		if (!vitr_fit_overflows(line) || attempt == MAX_ATTEMPTS || end == start)
			return true;
		limit = end - 1;
	}
}
