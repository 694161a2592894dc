#include "sample_image.h"

#include <stdio.h> /* jpeglib.h needs it first */

#include <jpeglib.h>
#include <png.h>
#include <vitrine/support.h>

#include "support/random.h"
#include "support/suite.h"

vitr_image noise_image(vitr_size size, uint64_t seed)
{
	vitr_image image = { malloc(image_bytes(size)), size };
	for (size_t i = 0; i < image_bytes(size); i++)
		image.pixels[i] = (uint8_t)random_bits(&seed);
	return image;
}

vitr_image ramp_image(vitr_size size)
{
	vitr_image image = { malloc(image_bytes(size)), size };
	uint8_t *pixel = image.pixels;
	for (int y = 0; y < size.height; y++) {
		for (int x = 0; x < size.width; x++, pixel += 4) {
			pixel[0] = (uint8_t)(40 + 180 * x / size.width);
			pixel[1] = (uint8_t)(220 - 180 * y / size.height);
			pixel[2] = 90;
			pixel[3] = 255;
		}
	}
	return image;
}

void palette_color(unsigned i, uint8_t rgba[4])
{
	for (unsigned channel = 0; channel < 4; channel++)
		rgba[channel] = (uint8_t)(i * (37 + 2 * channel) + 60 * channel);
}

static void set_palette(png_structp png, png_infop info, int count)
{
	png_color colors[256];
	uint8_t alphas[256];
	for (int i = 0; i < count; i++) {
		uint8_t rgba[4];
		palette_color((unsigned)i, rgba);
		colors[i] = (png_color){ rgba[0], rgba[1], rgba[2] };
		alphas[i] = rgba[3];
	}
	png_set_PLTE(png, info, colors, count);
	png_set_tRNS(png, info, alphas, count, NULL);
}

static void pack_png_row(uint8_t *out, const uint8_t *pixel, int width, int color_type, int depth)
{
	bool rgb = color_type == PNG_COLOR_TYPE_RGB || color_type == PNG_COLOR_TYPE_RGBA;
	for (int i = 0; i < 4 * width; i++) {
		int channel = i % 4;
		if (channel == 3 ? !(color_type & PNG_COLOR_MASK_ALPHA) : channel > 0 && !rgb)
			continue;
		*out++ = (uint8_t)(depth < 8 ? pixel[i] >> (8 - depth) : pixel[i]);
		if (depth == 16)
			*out++ = pixel[i];
	}
}

vitr_bytes encode_png(const vitr_image *image, int color_type, int depth, bool interlaced)
{
	char *data;
	size_t size;
	FILE *stream = open_memstream(&data, &size);
	png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
	png_infop info = png_create_info_struct(png);
	png_init_io(png, stream);
	int width = image->size.width, height = image->size.height;
	png_set_IHDR(png, info, (uint32_t)width, (uint32_t)height, depth, color_type, interlaced, 0,
		     0);
	if (color_type == PNG_COLOR_TYPE_PALETTE)
		set_palette(png, info, 1 << depth);
	png_set_gAMA(png, info, 1); /* which a decoder for glTF must ignore */
	png_write_info(png, info);
	png_set_packing(png);
	uint8_t *row = malloc(8 * (size_t)width);
	for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
		for (int y = 0; y < height; y++) {
			pack_png_row(row, image->pixels + 4 * y * width, width, color_type, depth);
			png_write_row(png, row);
		}
	}
	free(row);
	png_write_end(png, NULL);
	png_destroy_write_struct(&png, &info);
	fclose(stream);
	return (vitr_bytes){ (uint8_t *)data, size };
}

void resize_png_header(vitr_bytes png, uint32_t width, uint32_t height)
{
	png_save_uint_32(png.data + 16, width);
	png_save_uint_32(png.data + 20, height);
	uint32_t crc = UINT32_MAX;
	for (size_t i = 12; i < 29; i++) {
		crc ^= png.data[i];
		for (int bit = 0; bit < 8; bit++)
			crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
	}
	png_save_uint_32(png.data + 29, ~crc);
}

/* Opaque RGBA is also inverted CMYK with no black, as Adobe stores it. */
vitr_bytes encode_jpeg(const vitr_image *image, jpeg_kind kind)
{
	struct jpeg_compress_struct jpeg;
	struct jpeg_error_mgr errors;
	jpeg.err = jpeg_std_error(&errors);
	jpeg_create_compress(&jpeg);
	uint8_t *data = NULL;
	unsigned long size = 0;
	jpeg_mem_dest(&jpeg, &data, &size);
	jpeg.image_width = (unsigned)image->size.width;
	jpeg.image_height = (unsigned)image->size.height;
	jpeg.input_components = kind == JPEG_GREY ? 1 : 4;
	jpeg.in_color_space = kind == JPEG_GREY	  ? JCS_GRAYSCALE
			      : kind >= JPEG_CMYK ? JCS_CMYK
						  : JCS_EXT_RGBA;
	jpeg_set_defaults(&jpeg);
	jpeg_set_quality(&jpeg, 98, TRUE);
	if (kind == JPEG_YCCK)
		jpeg_set_colorspace(&jpeg, JCS_YCCK);
	if (kind == JPEG_PROGRESSIVE)
		jpeg_simple_progression(&jpeg);
	jpeg_start_compress(&jpeg, TRUE);
	uint8_t *grey = malloc(jpeg.image_width);
	while (jpeg.next_scanline < jpeg.image_height) {
		uint8_t *row = image->pixels + 4 * jpeg.next_scanline * jpeg.image_width;
		for (size_t x = 0; x < jpeg.image_width; x++)
			grey[x] = row[4 * x];
		jpeg_write_scanlines(&jpeg, kind == JPEG_GREY ? &grey : &row, 1);
	}
	free(grey);
	jpeg_finish_compress(&jpeg);
	jpeg_destroy_compress(&jpeg);
	return (vitr_bytes){ data, size };
}

vitr_image decode(vitr_bytes file, vitr_size size, bool srgb)
{
	vitr_image image;
	vitr_error error;
	ck_assert_msg(vitr_image_decode(file.data, file.size, size, srgb, &image, &error), "%s",
		      error.message);
	return image;
}

int largest_difference(const vitr_image *a, const vitr_image *b)
{
	ck_assert(a->size.width == b->size.width && a->size.height == b->size.height);
	int largest = 0;
	for (size_t i = 0; i < image_bytes(a->size); i++)
		largest = VITR_MAX(largest, abs(a->pixels[i] - b->pixels[i]));
	return largest;
}
