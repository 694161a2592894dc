/* Which face shows a character: the one that a style asks for, or else a fallback. */
#ifndef VITR_TEXT_CHAIN_H
#define VITR_TEXT_CHAIN_H

#include "text/catalog.h"
#include "text/face.h"

enum { VITR_KEPT_CHAINS = 64 };

/* The fonts for one family list, weight, slant and language, best first. */
typedef struct vitr_font_chain vitr_font_chain;

typedef struct vitr_font_choice {
	vitr_face_id face;
	uint16_t rank; /* its place in the chain; 0 is the style's own font */
	bool color, has_space;
} vitr_font_choice;

/* Starts zeroed, but for the first two. */
typedef struct vitr_font_chains {
	vitr_catalog *catalog;
	vitr_faces *faces;
	vitr_font_chain *recent[VITR_KEPT_CHAINS]; /* the latest first */
} vitr_font_chains;

void vitr_font_chains_clear(vitr_font_chains *chains);

/* Takes a resolved style. The result lasts until the next call. */
vitr_font_chain *vitr_font_chains_find(vitr_font_chains *chains, const vitr_text_style *style,
				       vitr_error *error);

vitr_font_choice vitr_font_chain_primary(const vitr_font_chain *chain);

/* Picks one face for a whole grapheme. Where none has it, picks the primary, to show its box. */
bool vitr_font_chain_choose(vitr_font_chain *chain, const uint32_t *codes, size_t count,
			    vitr_font_choice *choice, vitr_error *error);

#endif
