/* Image files made in memory. The caller frees what these return. */
#ifndef TESTS_ASSET_SAMPLE_IMAGE_H
#define TESTS_ASSET_SAMPLE_IMAGE_H

#include "asset/image.h"
#include "base/file.h"

typedef enum jpeg_kind { JPEG_COLOR, JPEG_PROGRESSIVE, JPEG_GREY, JPEG_CMYK, JPEG_YCCK } jpeg_kind;

vitr_image noise_image(vitr_size size, uint64_t seed);
/* Smooth and opaque, so that JPEG keeps it well. */
vitr_image ramp_image(vitr_size size);

/* `color_type` is libpng's. Grey, and the index into a palette, are taken from red. */
vitr_bytes encode_png(const vitr_image *image, int color_type, int depth, bool interlaced);
/* Entry i of the palette. */
void palette_color(unsigned i, uint8_t rgba[4]);
/* Makes the header claim another size. */
void resize_png_header(vitr_bytes png, uint32_t width, uint32_t height);

/* Grey is taken from red. */
vitr_bytes encode_jpeg(const vitr_image *image, jpeg_kind kind);

/* Fails the test unless it decodes. */
vitr_image decode(vitr_bytes file, vitr_size size, bool srgb);
/* Over all channels. Frees neither. */
int largest_difference(const vitr_image *a, const vitr_image *b);

static inline size_t image_bytes(vitr_size size)
{
	return 4 * (size_t)size.width * (size_t)size.height;
}

#endif
