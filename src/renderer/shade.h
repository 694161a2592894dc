/* Darkens a finished picture, for a display with no backlight and no gamma table. */
#ifndef VITR_RENDERER_SHADE_H
#define VITR_RENDERER_SHADE_H

#include "gpu/draw.h"

/* All zero is not made yet. */
typedef struct vitr_shade {
	vitr_program program;
	vitr_buffer triangle;
} vitr_shade;

/* Makes or remakes what is missing. Call it before the pass begins. */
bool vitr_shade_prepare(vitr_gpu *gpu, vitr_shade *shade, vitr_error *error);
void vitr_shade_release(vitr_gpu *gpu, vitr_shade *shade);

/* Multiplies all of the pass's target by `gain`, from 0 to 1. */
void vitr_shade_draw(vitr_gpu *gpu, const vitr_shade *shade, double gain);

#endif
