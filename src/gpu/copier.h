/* Draws a layer over all of a target. */
#ifndef VITR_GPU_COPIER_H
#define VITR_GPU_COPIER_H

#include "gpu/cover.h"

/* It starts zeroed. */
typedef struct vitr_copier {
	vitr_program program;
	vitr_buffer triangle;
} vitr_copier;

/* `changes` holds vitr_copy_change bits. Call it before the pass begins. */
bool vitr_copier_prepare(vitr_gpu *gpu, vitr_copier *copier, unsigned changes, vitr_error *error);

/* Begins a pass on the target, and fills its margins too. */
void vitr_copier_draw(vitr_gpu *gpu, const vitr_copier *copier, const vitr_sheet *from,
		      const vitr_target *to);

/* Fills a sheet, and its mipmaps. */
bool vitr_copier_fill(vitr_gpu *gpu, const vitr_copier *copier, const vitr_sheet *from,
		      vitr_sheet *to, vitr_error *error);

void vitr_copier_release(vitr_gpu *gpu, vitr_copier *copier);

#endif
