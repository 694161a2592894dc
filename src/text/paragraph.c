#include "text/paragraph.h"

#include <string.h>
#include <unictype.h>
#include <unigbrk.h>
#include <unistr.h>

#include "text/bidi.h"

enum {
	/* Below this, each character is a grapheme of its own, and none runs right to left. */
	FIRST_COMBINING = 0x300,
	/* Real text needs fewer. Further marks are hidden, as they would pile up without end. */
	MAX_GRAPHEME = 32,
};

void vitr_paragraph_release(vitr_paragraph *paragraph)
{
	free(paragraph->characters);
	*paragraph = (vitr_paragraph){ 0 };
}

bool vitr_paragraph_begin(vitr_paragraph *p, size_t text_bytes, vitr_error *error)
{
	size_t bytes_each = sizeof(*p->characters) + sizeof(*p->codes) + sizeof(*p->bidi_types) +
			    sizeof(*p->brackets) + sizeof(*p->levels) + 2;
	if (!vitr_reserve(&p->characters, &p->capacity, VITR_MAX(text_bytes, 64), bytes_each,
			  error))
		return false;
	p->codes = (uint32_t *)(p->characters + p->capacity);
	p->bidi_types = p->codes + p->capacity;
	p->brackets = p->bidi_types + p->capacity;
	p->levels = (FriBidiLevel *)(p->brackets + p->capacity);
	p->starts_grapheme = (char *)(p->levels + p->capacity);
	p->breaks = p->starts_grapheme + p->capacity;
	p->offset = p->length = p->newline_length = 0;
	return true;
}

static bool is_newline(uint32_t code)
{
	return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

void vitr_paragraph_read(vitr_paragraph *p, const char **utf8, const char *end)
{
	p->offset += p->length + p->newline_length;
	for (p->length = 0; *utf8 < end;) {
		ucs4_t code;
		*utf8 += u8_mbtouc(&code, (const uint8_t *)*utf8, (size_t)(end - *utf8));
		if (!is_newline(code)) {
			p->codes[p->length++] = code;
			continue;
		}
		p->newline_length = code == '\r' && **utf8 == '\n' ? 2 : 1;
		*utf8 += p->newline_length - 1;
		return;
	}
}

/* Digits, spaces and punctuation take the script before them; at the start, the one after. */
static void find_scripts(vitr_paragraph *p)
{
	hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
	hb_script_t current = HB_SCRIPT_COMMON;
	for (size_t i = 0; i < p->length; i++) {
		hb_script_t own = p->starts_grapheme[i] ? hb_unicode_script(unicode, p->codes[i])
							: HB_SCRIPT_INHERITED;
		if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED &&
		    own != HB_SCRIPT_UNKNOWN) {
			for (size_t j = 0; current == HB_SCRIPT_COMMON && j < i; j++)
				p->characters[j].script = own;
			current = own;
		}
		p->characters[i] = (vitr_character){ .script = current };
	}
}

static vitr_character_kind kind_of(uint32_t code)
{
	if (code == '\t')
		return VITR_CHARACTER_TAB;
	bool control = code < ' ' || (code >= 0x7f && code < 0xa0);
	return control ? VITR_CHARACTER_HIDDEN : VITR_CHARACTER_SHAPED;
}

static bool choose_faces(vitr_paragraph *p, vitr_font_chain *chain, vitr_error *error)
{
	for (size_t start = 0, end; start < p->length; start = end) {
		for (end = start + 1; end < p->length && !p->starts_grapheme[end];)
			end++;
		vitr_character_kind kind = kind_of(p->codes[start]);
		vitr_font_choice choice = vitr_font_chain_primary(chain);
		if (kind == VITR_CHARACTER_SHAPED &&
		    !vitr_font_chain_choose(chain, p->codes + start,
					    VITR_MIN(end - start, MAX_GRAPHEME), &choice, error))
			return false;
		for (size_t i = start; i < end; i++) {
			p->characters[i].choice = choice;
			p->characters[i].kind =
				(uint8_t)(i - start < MAX_GRAPHEME ? kind : VITR_CHARACTER_HIDDEN);
			p->levels[i] = p->levels[start];
		}
	}
	return true;
}

/* The face of the character at `beside`, if the one at `gap` can be shaped along with it. */
static const vitr_font_choice *face_to_share(const vitr_paragraph *p, size_t gap, size_t beside)
{
	if (beside >= p->length)
		return NULL;
	const vitr_character *other = &p->characters[beside];
	bool alike =
		p->levels[gap] == p->levels[beside] && p->characters[gap].script == other->script;
	return alike && !other->choice.color ? &other->choice : NULL;
}

static bool is_gap(const vitr_paragraph *p, size_t index)
{
	return p->codes[index] == ' ' ||
	       (p->starts_grapheme[index] && p->codes[index] > 0x7f &&
		uc_is_property_default_ignorable_code_point(p->codes[index]));
}

/* Spaces and invisible marks take the face of their words, which keeps those in one run. */
static void share_faces(vitr_paragraph *p)
{
	for (size_t start = 0, end; start < p->length; start = end + 1) {
		for (end = start; end < p->length && is_gap(p, end);)
			end++;
		if (end == start || (end < p->length && !p->starts_grapheme[end]))
			continue;
		const vitr_font_choice *before =
			start > 0 ? face_to_share(p, start, start - 1) : NULL;
		const vitr_font_choice *after = face_to_share(p, end - 1, end);
		const vitr_font_choice *best =
			!before || (after && after->rank < before->rank) ? after : before;
		for (size_t i = start; best && best->has_space && i < end; i++)
			p->characters[i].choice = *best;
	}
}

bool vitr_paragraph_analyze(vitr_paragraph *p, vitr_font_chain *chain,
			    vitr_text_direction direction, vitr_error *error)
{
	bool simple = true;
	for (size_t i = 0; i < p->length; i++)
		simple &= p->codes[i] < FIRST_COMBINING;
	if (simple)
		memset(p->starts_grapheme, 1, p->length);
	else
		u32_grapheme_breaks(p->codes, p->length, p->starts_grapheme);
	find_scripts(p);
	p->rtl = false;
	memset(p->levels, 0, p->length);
	bool ordered = simple && direction != VITR_TEXT_DIRECTION_RTL;
	if ((!ordered && !vitr_bidi_resolve(p, direction, error)) || !choose_faces(p, chain, error))
		return false;
	if (!simple)
		share_faces(p);
	return true;
}
