/* PNG, JPEG and WebP as textures: bytes in, RGBA out. Errors hold the cause alone. */
#ifndef VITR_ASSET_IMAGE_H
#define VITR_ASSET_IMAGE_H

#include <stdatomic.h>
#include <vitrine/error.h>

enum { VITR_MAX_IMAGE_FILE_BYTES = 256 << 20 };

typedef struct vitr_size {
	int width, height;
} vitr_size;

static inline bool vitr_sizes_agree(vitr_size a, vitr_size b)
{
	return a.width == b.width && a.height == b.height;
}

/* As from one mipmap level to the next. */
static inline vitr_size vitr_size_halved(vitr_size size)
{
	return (vitr_size){ size.width > 1 ? size.width / 2 : 1,
			    size.height > 1 ? size.height / 2 : 1 };
}

/* RGBA, top row first, alpha not premultiplied. The owner frees `pixels`. */
typedef struct vitr_image {
	uint8_t *pixels;
	vitr_size size;
} vitr_image;

/* Reads only the header. Refuses what is too large to decode. */
bool vitr_image_measure(const uint8_t *encoded, size_t encoded_size, vitr_size *size,
			vitr_error *error);

/*
 * Decodes to `size`, which is nowhere larger than the image, shrinking by rows as it goes. With
 * `srgb`, colours are averaged as light. As glTF asks, colour profiles and gamma are ignored.
 */
bool vitr_image_decode(const uint8_t *encoded, size_t encoded_size, vitr_size size, bool srgb,
		       vitr_image *image, vitr_error *error);

/* The same, but it fails soon after `cancelled`, which may be NULL, is set. */
bool vitr_image_decode_until(const atomic_bool *cancelled, const uint8_t *encoded,
			     size_t encoded_size, vitr_size size, bool srgb, vitr_image *image,
			     vitr_error *error);

/* The same, from pixels. */
bool vitr_image_shrink(const vitr_image *source, vitr_size size, bool srgb, vitr_image *image,
		       vitr_error *error);

/* `count` RGBA pixels, in place. */
void vitr_pixels_premultiply(uint8_t *pixel, size_t count);

#endif
