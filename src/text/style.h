/* A caller's style, checked and with its defaults filled in. */
#ifndef VITR_TEXT_STYLE_H
#define VITR_TEXT_STYLE_H

#include <hb.h>
#include <vitrine/text.h>

enum {
	VITR_FAMILY_BYTES = 512, /* these count the terminator */
	VITR_FEATURE_BYTES = 256,
	VITR_LANGUAGE_BYTES = 36,
	VITR_MAX_FEATURES = 32,
};

/* What HarfBuzz needs of a style. */
typedef struct vitr_shaping {
	hb_feature_t features[VITR_MAX_FEATURES + 3]; /* with those that other fields imply */
	unsigned feature_count;
	hb_language_t language;
} vitr_shaping;

/* No string of the result is NULL, and its size is a whole number of a font id's steps. */
bool vitr_style_resolve(vitr_text_style *resolved, const vitr_text_style *style, vitr_error *error);

bool vitr_style_parse(vitr_shaping *shaping, const vitr_text_style *resolved, vitr_error *error);

/* Takes the next item of a list with commas, less the `padding` around it. Returns its length. */
size_t vitr_style_next_item(const char **list, const char **item, const char *padding);

#endif
