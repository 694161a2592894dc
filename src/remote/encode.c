#include "remote/encode.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>
#include <vitrine/stream.h>

#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(jpeg_, CreateCompress) X(jpeg_, destroy_compress) X(jpeg_, finish_compress) \
	X(jpeg_, set_defaults) X(jpeg_, set_quality) X(jpeg_, start_compress) X(jpeg_, std_error) \
	X(jpeg_, stdio_dest) X(jpeg_, write_scanlines)
/* clang-format on */

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} libjpeg;
static vitr_library library =
	VITR_LIBRARY(VITR_LIBJPEG_SONAME, "libjpeg62-turbo", FUNCTIONS, &libjpeg, NULL);

enum { JPEG_QUALITY = 88 };

typedef struct jpeg_writer {
	struct jpeg_compress_struct jpeg;
	struct jpeg_error_mgr errors;
	jmp_buf escape;
} jpeg_writer;

static void on_jpeg_error(j_common_ptr jpeg)
{
	longjmp(((jpeg_writer *)jpeg->client_data)->escape, 1);
}

static bool compress(jpeg_writer *writer, const vitr_captured *picture, FILE *out)
{
	struct jpeg_compress_struct *jpeg = &writer->jpeg;
	if (setjmp(writer->escape))
		return false;
	libjpeg.CreateCompress(jpeg, JPEG_LIB_VERSION, sizeof(*jpeg));
	libjpeg.stdio_dest(jpeg, out);
	jpeg->image_width = (JDIMENSION)picture->width;
	jpeg->image_height = (JDIMENSION)picture->height;
	jpeg->input_components = 4;
	jpeg->in_color_space = JCS_EXT_RGBX;
	libjpeg.set_defaults(jpeg);
	libjpeg.set_quality(jpeg, JPEG_QUALITY, TRUE);
	/* Colour at half the resolution would smear coloured text and thin lines. */
	jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
	libjpeg.start_compress(jpeg, TRUE);
	while (jpeg->next_scanline < jpeg->image_height) {
		const uint8_t *row =
			picture->rgba + 4 * (size_t)picture->width * jpeg->next_scanline;
		libjpeg.write_scanlines(jpeg, &(JSAMPROW){ (JSAMPROW)(uintptr_t)row }, 1);
	}
	libjpeg.finish_compress(jpeg);
	return true;
}

static bool write_jpeg(const vitr_captured *picture, FILE *out)
{
	jpeg_writer writer = { .jpeg.client_data = &writer };
	writer.jpeg.err = libjpeg.std_error(&writer.errors);
	writer.errors.error_exit = on_jpeg_error;
	bool ok = compress(&writer, picture, out);
	libjpeg.destroy_compress(&writer.jpeg);
	return ok;
}

static bool write_png(const vitr_captured *picture, FILE *out)
{
	size_t pixels = (size_t)picture->width * (size_t)picture->height;
	uint8_t *rgb = vitr_alloc(pixels, 3, NULL);
	for (size_t i = 0; rgb && i < pixels; i++)
		memcpy(rgb + 3 * i, picture->rgba + 4 * i, 3);
	png_image image = { .version = PNG_IMAGE_VERSION,
			    .width = (png_uint_32)picture->width,
			    .height = (png_uint_32)picture->height,
			    .format = PNG_FORMAT_RGB,
			    .flags = PNG_IMAGE_FLAG_FAST };
	bool ok = rgb && png_image_write_to_stdio(&image, out, false, rgb, 0, NULL);
	free(rgb);
	return ok;
}

static bool encode(bool (*write)(const vitr_captured *, FILE *), const vitr_captured *picture,
		   vitr_bytes *file, vitr_error *error)
{
	vitr_bytes written;
	FILE *out = vitr_stream_open(&written);
	bool ok = out && write(picture, out);
	if (out && fclose(out) == 0 && ok) {
		*file = written;
		return true;
	}
	free(written.data);
	return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory while encoding the picture");
}

bool vitr_encode_jpeg(const vitr_captured *picture, vitr_bytes *file, vitr_error *error)
{
	return vitr_library_load(&library, error) && encode(write_jpeg, picture, file, error);
}

bool vitr_encode_png(const vitr_captured *picture, vitr_bytes *file, vitr_error *error)
{
	return encode(write_png, picture, file, error);
}
