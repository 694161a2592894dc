/* Takes an image row by row, and averages it by area into a smaller one, or one of equal size. */
#ifndef VITR_ASSET_SHRINKER_H
#define VITR_ASSET_SHRINKER_H

#include "asset/image.h"

typedef struct vitr_shrinker vitr_shrinker;

/* Fails unless the sizes are as a shrinker needs them. */
bool vitr_shrinker_admit(vitr_size source, int block, vitr_size target, vitr_error *error);

/*
 * Each pixel given stands for `block` by `block` pixels of `source`, or for what is left of them at
 * the right and bottom edges. `target` times `block` must fit in `source`.
 */
vitr_shrinker *vitr_shrinker_create(vitr_size source, int block, vitr_size target, bool srgb,
				    vitr_error *error);
void vitr_shrinker_destroy(vitr_shrinker *shrinker); /* accepts NULL */

/* Room for the next RGBA row. A row that is written here is never copied. */
uint8_t *vitr_shrinker_next_row(vitr_shrinker *shrinker);
void vitr_shrinker_add_row(vitr_shrinker *shrinker, const uint8_t *row);

/* After the last row. The caller then owns the pixels. */
vitr_image vitr_shrinker_take(vitr_shrinker *shrinker);

#endif
