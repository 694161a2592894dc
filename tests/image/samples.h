/* Picture files made in memory, and decoding them. The caller frees what these return. */
#ifndef TESTS_IMAGE_SAMPLES_H
#define TESTS_IMAGE_SAMPLES_H

#include <lcms2.h>
#include <png.h>
#include <vitrine/support.h>

#include "asset/picture_file.h"
#include "asset/sample_image.h"
#include "support/picture.h"

/* A rectangle of one colour. */
typedef struct sample_frame {
	int x, y, width, height;
	int color; /* 0 is clear in a GIF; then red, green and blue */
	int delay_ms;
	int disposal; /* GIF's number */
} sample_frame;

extern const pixel sample_colors[4];

/* With `repeats` below zero, the file says nothing of looping. */
vitr_bytes encode_gif(vitr_size size, const sample_frame *frames, size_t count, int repeats);
vitr_bytes encode_webp(const vitr_image *image, bool lossless);
/* `x` and `y` must be even. */
vitr_bytes encode_animated_webp(vitr_size size, const sample_frame *frames, size_t count,
				int passes);
/* With no gamma or profile. Takes the image's pixels. */
vitr_bytes plain_png(vitr_image image, int color_type);
vitr_bytes text_file(const char *text);

/* These free `file`. */
vitr_bytes with_png_chunk(vitr_bytes file, const char *name, const void *data, size_t size);
vitr_bytes with_exif(vitr_bytes file, int orientation);	   /* a PNG or a JPEG */
vitr_bytes with_icc(vitr_bytes file, cmsHPROFILE profile); /* the same; closes `profile` */

/* sRGB's primaries with red and blue exchanged, and linear. */
cmsHPROFILE swapped_linear_profile(void);

/* One of each kind, small, and with metadata. */
enum { SAMPLE_KINDS = 8, SVG_SAMPLE = SAMPLE_KINDS - 1 };
vitr_bytes sample_file(int kind);

const char *save_file(const char *name, vitr_bytes file); /* returns its path */

static inline vitr_picture_desc desc_of(vitr_bytes file)
{
	return (vitr_picture_desc){ .encoded = file.data, .encoded_size = file.size };
}

/* At its own size if `size` is zero. These fail the test unless it decodes. */
vitr_image decode_frame(const vitr_picture_file *file, vitr_size size, int frame,
			vitr_player **player);
vitr_image decode_picture(vitr_picture_desc desc, vitr_size size);

vitr_image flat_image(vitr_size size, pixel color);
void premultiply(vitr_image *image);
double mean_difference(const vitr_image *a, const vitr_image *b);

static inline picture as_picture(vitr_image image)
{
	return (picture){ image.size.width, image.size.height, (pixel *)image.pixels };
}

#endif
