#include "text/chain.h"

#include <string.h>
#include <unictype.h>
#include <uninorm.h>
#include <vitrine/support.h>

#include "text/query.h"

enum { KNOWN_CHOICES = 256, TEXT_SELECTOR = 0xfe0e, EMOJI_SELECTOR = 0xfe0f };

typedef struct candidate {
	const FcPattern *font;
	FcCharSet *characters;	 /* NULL if it cannot be used */
	vitr_font_choice choice; /* with no face until it is first chosen */
} candidate;

typedef struct known_choice {
	uint32_t code;
	vitr_font_choice choice;
} known_choice;

/* Made when a character first needs it. */
typedef struct fallbacks {
	FcFontSet *sorted;
	known_choice known[KNOWN_CHOICES];
	candidate candidates[];
} fallbacks;

struct vitr_font_chain {
	vitr_font_chains *owner;
	char *family, *language;
	int weight;
	bool italic;
	FcPattern *query, *best;
	candidate primary;
	fallbacks *rest;
};

typedef enum font_kind { PLAIN = 1, COLOR = 2, ANY_KIND = PLAIN | COLOR } font_kind;

static void destroy_chain(vitr_font_chain *chain)
{
	if (!chain)
		return;
	if (chain->rest)
		FcFontSetDestroy(chain->rest->sorted);
	if (chain->best)
		FcPatternDestroy(chain->best);
	if (chain->query)
		FcPatternDestroy(chain->query);
	free(chain->rest);
	free(chain->family);
	free(chain->language);
	free(chain);
}

void vitr_font_chains_clear(vitr_font_chains *chains)
{
	for (size_t i = 0; i < VITR_KEPT_CHAINS; i++) {
		destroy_chain(chains->recent[i]);
		chains->recent[i] = NULL;
	}
}

static candidate candidate_for(const FcPattern *font, int rank)
{
	candidate result = { font,
			     NULL,
			     { .rank = (uint16_t)VITR_MIN(rank, UINT16_MAX),
			       .color = vitr_query_is_color(font) } };
	if (vitr_catalog_usable(font))
		FcPatternGetCharSet(font, FC_CHARSET, 0, &result.characters);
	return result;
}

/* Leaves it with no face, and no characters, if its file cannot be read. */
static bool find_face(const vitr_font_chain *chain, candidate *font, vitr_error *error)
{
	if (font->choice.face || !font->characters)
		return true;
	vitr_face_desc desc = vitr_query_describe(font->font, chain->weight, chain->italic);
	if (!vitr_faces_find(chain->owner->faces, &desc, &font->choice.face, error))
		return false;
	if (!font->choice.face)
		font->characters = NULL;
	else
		font->choice.has_space = FcCharSetHasChar(font->characters, ' ');
	return true;
}

static bool sort_fallbacks(vitr_font_chain *chain, vitr_error *error)
{
	if (chain->rest)
		return true;
	FcFontSet *sorted = vitr_query_sort(chain->owner->catalog, chain->query);
	if (!sorted)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory while sorting the fonts");
	chain->rest =
		vitr_alloc(1, sizeof(fallbacks) + (size_t)sorted->nfont * sizeof(candidate), error);
	if (!chain->rest) {
		FcFontSetDestroy(sorted);
		return false;
	}
	chain->rest->sorted = sorted;
	for (int i = 0; i < sorted->nfont; i++)
		chain->rest->candidates[i] = candidate_for(sorted->fonts[i], i + 1);
	return true;
}

static bool report_no_font(vitr_error *error)
{
	return vitr_fail(error, VITR_ERROR_SYSTEM,
			 "there is no font to show text in: install the package "
			 "fonts-inter-variable, or add a font file");
}

static bool find_primary(vitr_font_chain *chain, vitr_error *error)
{
	chain->best = vitr_query_best(chain->owner->catalog, chain->query);
	if (!chain->best)
		return report_no_font(error);
	chain->primary = candidate_for(chain->best, 0);
	if (!find_face(chain, &chain->primary, error))
		return false;
	for (int i = 0; !chain->primary.choice.face; i++) {
		if (!sort_fallbacks(chain, error))
			return false;
		if (i == chain->rest->sorted->nfont)
			return report_no_font(error);
		chain->primary = candidate_for(chain->rest->sorted->fonts[i], 0);
		if (!find_face(chain, &chain->primary, error))
			return false;
	}
	return true;
}

static bool fill_chain(vitr_font_chain *chain, const vitr_text_style *style, vitr_error *error)
{
	chain->weight = style->weight;
	chain->italic = style->italic;
	chain->family = vitr_copy_string(style->family, error);
	chain->language = vitr_copy_string(style->language, error);
	if (!chain->family || !chain->language || !vitr_catalog_load(chain->owner->catalog, error))
		return false;
	chain->query = vitr_query_create(chain->owner->catalog, style);
	if (!chain->query)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory while choosing a font");
	return find_primary(chain, error);
}

static bool serves(const vitr_font_chain *chain, const vitr_text_style *style)
{
	return chain && chain->weight == style->weight && chain->italic == style->italic &&
	       strcmp(chain->family, style->family) == 0 &&
	       strcmp(chain->language, style->language) == 0;
}

vitr_font_chain *vitr_font_chains_find(vitr_font_chains *chains, const vitr_text_style *style,
				       vitr_error *error)
{
	size_t place = 0;
	while (place < VITR_KEPT_CHAINS - 1 && !serves(chains->recent[place], style))
		place++;
	vitr_font_chain *chain = chains->recent[place];
	if (!serves(chain, style)) {
		chain = vitr_alloc(1, sizeof(*chain), error);
		if (!chain)
			return NULL;
		chain->owner = chains;
		if (!fill_chain(chain, style, error)) {
			destroy_chain(chain);
			return NULL;
		}
		destroy_chain(chains->recent[place]);
	}
	memmove(&chains->recent[1], &chains->recent[0], place * sizeof(vitr_font_chain *));
	chains->recent[0] = chain;
	return chain;
}

vitr_font_choice vitr_font_chain_primary(const vitr_font_chain *chain)
{
	return chain->primary.choice;
}

/* HarfBuzz hides joiners and selectors that a font lacks, and imitates its missing spaces. */
static bool has_character(const candidate *font, uint32_t code)
{
	return FcCharSetHasChar(font->characters, code) ||
	       uc_is_property_default_ignorable_code_point(code) ||
	       (uc_is_general_category(code, UC_SPACE_SEPARATOR) &&
		FcCharSetHasChar(font->characters, ' '));
}

static bool covers(const candidate *font, const uint32_t *codes, size_t count)
{
	if (!font->characters)
		return false;
	size_t covered = 0;
	while (covered < count && has_character(font, codes[covered]))
		covered++;
	if (covered == count)
		return true;
	/* HarfBuzz also composes a letter with its accents. */
	uint32_t composed = codes[0];
	for (size_t i = 1; i < count && composed; i++)
		composed = uc_composition(composed, codes[i]);
	return count > 1 && composed && FcCharSetHasChar(font->characters, composed);
}

/* By UTS 51. A joined sequence counts even without its selectors, as keyboards often send it. */
static bool is_emoji(const uint32_t *codes, size_t count)
{
	if (count == 1)
		return codes[0] > 0xff && uc_is_property_emoji_presentation(codes[0]);
	if (codes[1] == TEXT_SELECTOR || !uc_is_property_emoji(codes[0]))
		return false;
	for (size_t i = 0; i < count; i++)
		if (codes[i] == EMOJI_SELECTOR || uc_is_property_emoji_presentation(codes[i]))
			return true;
	return false;
}

/* Does nothing if a face has been chosen already. */
static bool search(vitr_font_chain *chain, const uint32_t *codes, size_t count, font_kind kind,
		   vitr_font_choice *choice, vitr_error *error)
{
	for (int i = -1; !choice->face && i < chain->rest->sorted->nfont; i++) {
		candidate *font = i < 0 ? &chain->primary : &chain->rest->candidates[i];
		if (!(kind & (font->choice.color ? COLOR : PLAIN)) || !covers(font, codes, count))
			continue;
		if (!find_face(chain, font, error))
			return false;
		*choice = font->choice;
	}
	return true;
}

bool vitr_font_chain_choose(vitr_font_chain *chain, const uint32_t *codes, size_t count,
			    vitr_font_choice *choice, vitr_error *error)
{
	bool emoji = is_emoji(codes, count);
	*choice = chain->primary.choice;
	if ((!emoji || choice->color) && covers(&chain->primary, codes, count))
		return true;
	if (!sort_fallbacks(chain, error))
		return false;

	known_choice *known = &chain->rest->known[codes[0] % KNOWN_CHOICES];
	if (count == 1 && known->code == codes[0] && known->choice.face) {
		*choice = known->choice;
		return true;
	}
	font_kind wanted = emoji ? COLOR : PLAIN;
	*choice = (vitr_font_choice){ 0 };
	if (!search(chain, codes, count, wanted, choice, error) ||
	    !search(chain, codes, count, ANY_KIND ^ wanted, choice, error) ||
	    (count > 1 && !choice->face && !vitr_font_chain_choose(chain, codes, 1, choice, error)))
		return false;
	if (!choice->face)
		*choice = chain->primary.choice;
	if (count == 1)
		*known = (known_choice){ codes[0], *choice };
	return true;
}
