/* What keeps a texture showing a scene. */
#ifndef VITR_GPU_FEED_H
#define VITR_GPU_FEED_H

#include "gpu/texture.h"

/* Gives the texture its `feed` and its size. */
bool vitr_feed_attach(vitr_texture *texture, const vitr_texture_desc *desc, vitr_error *error);
void vitr_feed_destroy(struct vitr_feed *feed); /* accepts NULL */

/* Draws the scene into `sheets[use]`, unless that holds it already. */
bool vitr_feed_upload(vitr_texture *texture, vitr_texture_use use, vitr_sampler sampler,
		      vitr_error *error);

/* Of any texture's picture. */
uint64_t vitr_texture_revision(const vitr_texture *texture);

#endif
