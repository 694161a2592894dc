/* Converting a file's colours to sRGB. */
#ifndef VITR_ASSET_PROFILE_H
#define VITR_ASSET_PROFILE_H

#include <vitrine/error.h>

typedef struct vitr_profile vitr_profile;

/* What the four bytes of a pixel hold. */
typedef enum vitr_color_model {
	VITR_MODEL_RGB,
	VITR_MODEL_GREY, /* as RGB */
	VITR_MODEL_CMYK,
	VITR_MODEL_INVERTED_CMYK,
} vitr_color_model;

/* CIE x and y. */
typedef struct vitr_primaries {
	double white[2], red[2], green[2], blue[2];
} vitr_primaries;

/*
 * These leave `*profile` NULL if there is nothing to convert: the colours are sRGB already, or
 * the description is unusable, which browsers pass over. They fail only for want of memory, or
 * of Little CMS.
 */
bool vitr_profile_from_icc(vitr_profile **profile, const void *icc, size_t size,
			   vitr_color_model model, vitr_error *error);
/* Light is the stored value to the power `exponent`. `primaries` may be NULL. */
bool vitr_profile_from_gamma(vitr_profile **profile, double exponent,
			     const vitr_primaries *primaries, vitr_error *error);

void vitr_profile_destroy(vitr_profile *profile); /* accepts NULL */

/* In place, to RGBA. Alpha is not premultiplied. */
void vitr_profile_apply(const vitr_profile *profile, uint8_t *pixels, size_t count);

#endif
