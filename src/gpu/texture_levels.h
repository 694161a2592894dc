/* A texture's pixels on their way to the GPU: decoded on any thread, then sent in pieces. */
#ifndef VITR_GPU_TEXTURE_LEVELS_H
#define VITR_GPU_TEXTURE_LEVELS_H

#include "gpu/texture.h"

enum { VITR_MAX_LEVELS = 16 };

typedef struct vitr_levels {
	vitr_texture *texture;
	vitr_texture_use use;
	vitr_size size;
	bool own_mipmaps; /* or else the driver makes any */
	vitr_image images[VITR_MAX_LEVELS];
	int count;
	int sent_levels, sent_rows;
} vitr_levels;

/* At the size that the GPU and the texture's own limit allow. Holds nothing yet. */
vitr_levels vitr_levels_plan(vitr_texture *texture, vitr_texture_use use);

/* Any thread, while the source does not change. `cancelled` may be NULL. */
bool vitr_levels_make(vitr_levels *levels, const atomic_bool *cancelled, vitr_error *error);

/* Sends about `bytes` more to the texture's sheet, which nothing may draw until all is sent. */
bool vitr_levels_send(vitr_levels *levels, size_t bytes, vitr_error *error);

static inline bool vitr_levels_are_sent(const vitr_levels *levels)
{
	return levels->sent_levels > levels->count;
}

/* Frees the pixels. */
void vitr_levels_release(vitr_levels *levels);

#endif
