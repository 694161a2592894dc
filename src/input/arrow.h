/* The mouse's cursor, drawn at the size and angle that a screen needs. */
#ifndef VITR_INPUT_ARROW_H
#define VITR_INPUT_ARROW_H

#include "input/mapping.h"

enum { VITR_ARROW_SIDE = 64 }; /* the one size that every cursor plane takes */

typedef struct vitr_arrow {
	uint32_t pixels[VITR_ARROW_SIDE * VITR_ARROW_SIDE]; /* ARGB, premultiplied */
	int tip_x, tip_y;				    /* the pixel that points */
} vitr_arrow;

/* In the mode's axes, so that it stands upright in the picture. */
void vitr_arrow_draw(vitr_arrow *arrow, const vitr_mapping *mapping);

#endif
