/* Scaling a colour glyph from the size that its font stores. */
#ifndef VITR_TEXT_RESAMPLE_H
#define VITR_TEXT_RESAMPLE_H

#include "text/layout.h"

typedef struct vitr_strike {
	const uint8_t *pixels; /* premultiplied BGRA */
	int width, height, pitch;
	float left, top, scale; /* where it lands, in device pixels from the glyph's origin */
} vitr_strike;

/* Fills `rgba`, which has the size and the place of `target`. */
bool vitr_resample(uint8_t *rgba, const vitr_glyph_bitmap *target, const vitr_strike *source,
		   vitr_error *error);

#endif
