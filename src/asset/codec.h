/* What each image format provides. */
#ifndef VITR_ASSET_CODEC_H
#define VITR_ASSET_CODEC_H

#include "asset/shrinker.h"

typedef struct vitr_decoding {
	const uint8_t *encoded;
	size_t encoded_size;
	bool header_only;
	vitr_size target;
	bool srgb;
	vitr_error *error;

	/* A codec fills these in. Its caller destroys the shrinker, also on failure. */
	vitr_size size;
	vitr_shrinker *shrinker;
} vitr_decoding;

/* Notes the size, if it is within the limits. `held_bytes` is what decoding must hold at once. */
bool vitr_decoding_admit(vitr_decoding *decoding, uint32_t width, uint32_t height,
			 uint64_t held_bytes);

bool vitr_png_decode(vitr_decoding *decoding);
bool vitr_jpeg_decode(vitr_decoding *decoding);

#endif
