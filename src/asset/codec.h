/* What each image format provides, and what it is given. */
#ifndef VITR_ASSET_CODEC_H
#define VITR_ASSET_CODEC_H

#include <stdatomic.h>

#include "asset/developer.h"
#include "asset/shrinker.h"
#include "asset/source.h"
#include "asset/timeline.h"

/* What an animation keeps from one frame to the next. Each codec's own begins with this. */
typedef struct vitr_player {
	void (*destroy)(struct vitr_player *player);
} vitr_player;

typedef struct vitr_decoding {
	vitr_byte_cursor cursor;
	size_t memory_limit;
	const atomic_bool *cancelled; /* may be NULL */
	vitr_error *error;
	bool header_only;
	bool picture; /* as a browser shows it; otherwise as glTF asks */

	/* For pixels. */
	vitr_size target; /* before it is turned upright */
	bool srgb;	  /* for glTF */
	int frame;
	vitr_plate *plate; /* receives a picture */

	/* A codec fills these in. vitr_decoding_release() frees them, also on failure. */
	vitr_size size;
	size_t held_bytes;
	int orientation;	/* EXIF's number, or 0; with `header_only` */
	vitr_timeline timeline; /* with `header_only` */
	vitr_profile *profile;
	vitr_player *player; /* may be moved on to the decoding of a later frame */

	vitr_shrinker *shrinker;
	vitr_developer *developer;
} vitr_decoding;

typedef bool vitr_codec(vitr_decoding *decoding);
vitr_codec vitr_png_decode, vitr_jpeg_decode, vitr_webp_decode, vitr_gif_decode, vitr_svg_decode;

void vitr_decoding_release(vitr_decoding *decoding);

/* Notes the size, if it is within the limits. `held_bytes` is what decoding must hold at once. */
bool vitr_decoding_admit(vitr_decoding *decoding, uint32_t width, uint32_t height,
			 uint64_t held_bytes);

/* Fails once the decoding is cancelled. */
bool vitr_decoding_goes_on(vitr_decoding *decoding);

/* Before the first row. `source` and `block` are as for a shrinker. */
bool vitr_decoding_begin(vitr_decoding *decoding, vitr_size source, int block,
			 vitr_row_alpha alpha);
/* Room for the next RGBA row. */
uint8_t *vitr_decoding_next_row(vitr_decoding *decoding);
bool vitr_decoding_add_row(vitr_decoding *decoding, const uint8_t *row);

/* All of the above, for pixels that are whole in memory. */
bool vitr_decoding_add_image(vitr_decoding *decoding, const vitr_image *image,
			     vitr_row_alpha alpha);

/* Notes the orientation in an EXIF block, if it has one. */
bool vitr_decoding_read_exif(vitr_decoding *decoding, const uint8_t *exif, size_t size);

#endif
