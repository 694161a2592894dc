/*
 * Shrinks an image row by row with a Catmull-Rom filter, on encoded values as browsers do. It is
 * sharper than the shrinker's mean and shows less moire, which matters when nothing filters after.
 */
#ifndef VITR_ASSET_RESAMPLER_H
#define VITR_ASSET_RESAMPLER_H

#include "asset/image.h"

typedef struct vitr_resampler vitr_resampler;

/* The sizes are as for a shrinker. With `by_alpha`, colours count by their alpha. */
vitr_resampler *vitr_resampler_create(vitr_size source, int block, vitr_size target, bool by_alpha,
				      vitr_error *error);
void vitr_resampler_destroy(vitr_resampler *resampler); /* accepts NULL */

/* After each row that is added, take rows until there is none. */
void vitr_resampler_add_row(vitr_resampler *resampler, const uint8_t *row);
bool vitr_resampler_take_row(vitr_resampler *resampler, uint8_t *row);

#endif
