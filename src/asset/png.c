#include <png.h>
#include <string.h>

#include "asset/codec.h"
#include "base/error.h"
#include "base/memory.h"

typedef struct png_reader {
	vitr_decoding *decoding;
	png_structp png;
	png_infop info;
	size_t offset;
	uint8_t *rows; /* all of an interlaced image, or one row of RGB */
	bool out_of_memory;
} png_reader;

static void on_error(png_structp png, const char *message)
{
	png_reader *reader = png_get_error_ptr(png);
	if (!reader->out_of_memory)
		vitr_error_set(reader->decoding->error, VITR_ERROR_INPUT, "damaged PNG: %s",
			       message);
	png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message)
{
	(void)png, (void)message;
}

static void *allocate(png_structp png, png_alloc_size_t size)
{
	png_reader *reader = png_get_mem_ptr(png);
	void *memory = vitr_alloc(size, 1, reader->decoding->error);
	reader->out_of_memory |= !memory;
	return memory;
}

static void read_bytes(png_structp png, uint8_t *out, size_t size)
{
	png_reader *reader = png_get_io_ptr(png);
	if (size > reader->decoding->encoded_size - reader->offset)
		png_error(png, "the file is cut short");
	memcpy(out, reader->decoding->encoded + reader->offset, size);
	reader->offset += size;
}

static bool is_interlaced(const png_reader *reader)
{
	return png_get_interlace_type(reader->png, reader->info) != PNG_INTERLACE_NONE;
}

static bool read_header(png_reader *reader)
{
	png_structp png = reader->png;
	png_set_read_fn(png, reader, read_bytes);
	png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have clearer words */
	/* Skips every optional chunk but tRNS, so no text or profile is ever inflated. */
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
	/* The chunks' CRCs cover the same data, and Adler-32 runs over the far larger output. */
	png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
	png_set_compression_buffer_size(png, 64 << 10);
	png_read_info(png, reader->info);

	uint32_t width = png_get_image_width(png, reader->info);
	uint32_t height = png_get_image_height(png, reader->info);
	return vitr_decoding_admit(reader->decoding, width, height,
				   is_interlaced(reader) ? 4 * (uint64_t)width * height : 0);
}

static bool read_interlaced(png_reader *reader)
{
	vitr_decoding *decoding = reader->decoding;
	size_t stride = 4 * (size_t)decoding->size.width, height = (size_t)decoding->size.height;
	png_set_add_alpha(reader->png, 0xff, PNG_FILLER_AFTER);
	int passes = png_set_interlace_handling(reader->png);
	png_read_update_info(reader->png, reader->info);
	reader->rows = vitr_alloc(height, stride, decoding->error);
	if (!reader->rows)
		return false;
	for (int pass = 0; pass < passes; pass++)
		for (size_t y = 0; y < height; y++)
			png_read_row(reader->png, reader->rows + y * stride, NULL);
	for (size_t y = 0; y < height; y++)
		vitr_shrinker_add_row(decoding->shrinker, reader->rows + y * stride);
	return true;
}

/* Moves words, where libpng's filler moves bytes. Reads one byte past `rgb`. */
static void add_alpha(uint8_t *rgba, const uint8_t *rgb, size_t width)
{
#pragma GCC unroll 4
	for (size_t x = 0; x < width; x++) {
		uint32_t pixel;
		memcpy(&pixel, rgb + 3 * x, sizeof(pixel));
		pixel |= 0xff000000;
		memcpy(rgba + 4 * x, &pixel, sizeof(pixel));
	}
}

static bool read_in_order(png_reader *reader)
{
	vitr_decoding *decoding = reader->decoding;
	size_t width = (size_t)decoding->size.width;
	png_read_update_info(reader->png, reader->info);
	if (png_get_channels(reader->png, reader->info) == 3) {
		reader->rows = vitr_alloc(width + 1, 3, decoding->error);
		if (!reader->rows)
			return false;
	}
	for (int y = 0; y < decoding->size.height; y++) {
		uint8_t *row = vitr_shrinker_next_row(decoding->shrinker);
		png_read_row(reader->png, reader->rows ? reader->rows : row, NULL);
		if (reader->rows)
			add_alpha(row, reader->rows, width);
		vitr_shrinker_add_row(decoding->shrinker, row);
	}
	return true;
}

static bool read_pixels(png_reader *reader)
{
	vitr_decoding *decoding = reader->decoding;
	decoding->shrinker = vitr_shrinker_create(decoding->size, 1, decoding->target,
						  decoding->srgb, decoding->error);
	if (!decoding->shrinker)
		return false;
	png_set_expand(reader->png);
	png_set_scale_16(reader->png);
	png_set_gray_to_rgb(reader->png);
	if (!(is_interlaced(reader) ? read_interlaced(reader) : read_in_order(reader)))
		return false;
	png_read_end(reader->png, NULL);
	return true;
}

static bool read_guarded(png_reader *reader)
{
	if (setjmp(png_jmpbuf(reader->png)))
		return false;
	return read_header(reader) && (reader->decoding->header_only || read_pixels(reader));
}

bool vitr_png_decode(vitr_decoding *decoding)
{
	png_reader reader = { .decoding = decoding };
	reader.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning,
					      &reader, allocate, NULL);
	reader.info = png_create_info_struct(reader.png);
	bool ok = reader.info ? read_guarded(&reader)
			      : vitr_fail(decoding->error, VITR_ERROR_MEMORY,
					  "out of memory: libpng could not start");
	png_destroy_read_struct(&reader.png, &reader.info, NULL);
	free(reader.rows);
	return ok;
}
