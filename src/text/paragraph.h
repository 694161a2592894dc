/* One paragraph's characters, each with its script, bidi level and face. */
#ifndef VITR_TEXT_PARAGRAPH_H
#define VITR_TEXT_PARAGRAPH_H

#include <fribidi.h>

#include "text/chain.h"

typedef enum vitr_character_kind {
	VITR_CHARACTER_SHAPED,
	VITR_CHARACTER_TAB,
	VITR_CHARACTER_HIDDEN,
} vitr_character_kind;

typedef struct vitr_character {
	hb_script_t script;
	vitr_font_choice choice;
	uint8_t kind;
	bool starts_cluster; /* this and the advance are set by shaping */
	float advance;	     /* of the whole cluster */
} vitr_character;

/* Starts zeroed, and keeps its memory from one paragraph to the next. */
typedef struct vitr_paragraph {
	size_t length, newline_length;
	size_t offset; /* code points of the text before it */
	bool rtl;
	/* One element a code point, all in one allocation. */
	size_t capacity;
	vitr_character *characters;
	uint32_t *codes;
	FriBidiCharType *bidi_types;
	FriBidiBracketType *brackets;
	FriBidiLevel *levels;
	char *starts_grapheme;
	char *breaks; /* for the line breaker to fill */
} vitr_paragraph;

void vitr_paragraph_release(vitr_paragraph *paragraph);

/* Readies it for a text of this size. */
bool vitr_paragraph_begin(vitr_paragraph *paragraph, size_t text_bytes, vitr_error *error);

/* Decodes up to the next newline, and moves `*utf8` past that. */
void vitr_paragraph_read(vitr_paragraph *paragraph, const char **utf8, const char *end);

bool vitr_paragraph_analyze(vitr_paragraph *paragraph, vitr_font_chain *chain,
			    vitr_text_direction direction, vitr_error *error);

#endif
