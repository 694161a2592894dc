#include <png.h>
#include <string.h>
#include <vitrine/support.h>

#include "asset/codec.h"

typedef struct png_reader {
	vitr_decoding *decoding;
	png_structp png;
	png_infop info;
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

/* libpng would allocate all that an optional chunk claims, up to 2 GiB, before reading any. */
static bool claims_too_much(const uint8_t header[8], const vitr_byte_cursor *cursor)
{
	bool optional = header[4] & 0x20;
	return optional && png_get_uint_32(header) > cursor->source->size - cursor->offset;
}

static void read_bytes(png_structp png, uint8_t *out, size_t size)
{
	png_reader *reader = png_get_io_ptr(png);
	vitr_byte_cursor *cursor = &reader->decoding->cursor;
	if (!vitr_byte_cursor_read(cursor, out, size) ||
	    ((png_get_io_state(png) & PNG_IO_CHUNK_HDR) && claims_too_much(out, cursor)))
		png_error(png, "the file is cut short");
}

static bool is_interlaced(const png_reader *reader)
{
	return png_get_interlace_type(reader->png, reader->info) != PNG_INTERLACE_NONE;
}

/* Skips the optional chunks that are not needed, so that no text is ever inflated. */
static void choose_chunks(png_reader *reader)
{
	static const png_byte color[] = "iCCP\0sRGB\0gAMA\0cHRM", exif[] = "eXIf";
	png_structp png = reader->png;
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
	if (!reader->decoding->picture)
		return;
	if (reader->decoding->header_only)
		png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, exif, 1);
	else
		png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, color, 4);
}

static bool read_orientation(png_reader *reader)
{
	png_uint_32 size;
	png_bytep exif;
	return !png_get_eXIf_1(reader->png, reader->info, &size, &exif) ||
	       vitr_decoding_read_exif(reader->decoding, exif, size);
}

/* In the standard's order of precedence. */
static bool read_profile(png_reader *reader)
{
	png_structp png = reader->png;
	vitr_decoding *decoding = reader->decoding;
	bool color = png_get_color_type(png, reader->info) & PNG_COLOR_MASK_COLOR;
	png_charp name;
	png_bytep icc;
	png_uint_32 size;
	int compression;
	if (png_get_iCCP(png, reader->info, &name, &compression, &icc, &size))
		return vitr_profile_from_icc(&decoding->profile, icc, size,
					     color ? VITR_MODEL_RGB : VITR_MODEL_GREY,
					     decoding->error);
	double gamma;
	if (png_get_valid(png, reader->info, PNG_INFO_sRGB) ||
	    !png_get_gAMA(png, reader->info, &gamma) || gamma <= 0)
		return true;
	vitr_primaries xy;
	bool given = png_get_cHRM(png, reader->info, &xy.white[0], &xy.white[1], &xy.red[0],
				  &xy.red[1], &xy.green[0], &xy.green[1], &xy.blue[0], &xy.blue[1]);
	return vitr_profile_from_gamma(&decoding->profile, 1 / gamma, given ? &xy : NULL,
				       decoding->error);
}

static bool read_header(png_reader *reader)
{
	png_structp png = reader->png;
	png_set_read_fn(png, reader, read_bytes);
	png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have clearer words */
	choose_chunks(reader);
#ifdef PNG_IGNORE_ADLER32 /* Debian 13's libpng is built without it */
	/* The chunks' CRCs cover the same data, and Adler-32 runs over the far larger output. */
	png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
	png_set_compression_buffer_size(png, 64 << 10);
	png_read_info(png, reader->info);

	uint32_t width = png_get_image_width(png, reader->info);
	uint32_t height = png_get_image_height(png, reader->info);
	/* libpng passes over an optional chunk for which there is no memory. */
	return !reader->out_of_memory &&
	       vitr_decoding_admit(reader->decoding, width, height,
				   is_interlaced(reader) ? 4 * (uint64_t)width * height : 0) &&
	       read_orientation(reader) && read_profile(reader);
}

static bool read_interlaced(png_reader *reader, vitr_row_alpha alpha)
{
	vitr_decoding *decoding = reader->decoding;
	size_t stride = 4 * (size_t)decoding->size.width, height = (size_t)decoding->size.height;
	png_set_add_alpha(reader->png, 0xff, PNG_FILLER_AFTER);
	int passes = png_set_interlace_handling(reader->png);
	png_read_update_info(reader->png, reader->info);
	reader->rows = vitr_alloc(height, stride, decoding->error);
	if (!reader->rows)
		return false;
	for (int pass = 0; pass < passes; pass++) {
		if (!vitr_decoding_goes_on(decoding))
			return false;
		for (size_t y = 0; y < height; y++)
			png_read_row(reader->png, reader->rows + y * stride, NULL);
	}
	return vitr_decoding_add_image(decoding, &(vitr_image){ reader->rows, decoding->size },
				       alpha);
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

static bool read_in_order(png_reader *reader, vitr_row_alpha alpha)
{
	vitr_decoding *decoding = reader->decoding;
	size_t width = (size_t)decoding->size.width;
	if (!vitr_decoding_begin(decoding, decoding->size, 1, alpha))
		return false;
	png_read_update_info(reader->png, reader->info);
	if (png_get_channels(reader->png, reader->info) == 3) {
		reader->rows = vitr_alloc(width + 1, 3, decoding->error);
		if (!reader->rows)
			return false;
	}
	for (int y = 0; y < decoding->size.height; y++) {
		uint8_t *row = vitr_decoding_next_row(decoding);
		png_read_row(reader->png, reader->rows ? reader->rows : row, NULL);
		if (reader->rows)
			add_alpha(row, reader->rows, width);
		if (!vitr_decoding_add_row(decoding, row))
			return false;
	}
	return true;
}

static bool read_pixels(png_reader *reader)
{
	bool clear = png_get_color_type(reader->png, reader->info) & PNG_COLOR_MASK_ALPHA ||
		     png_get_valid(reader->png, reader->info, PNG_INFO_tRNS);
	vitr_row_alpha alpha = clear ? VITR_ROW_STRAIGHT : VITR_ROW_OPAQUE;
	png_set_expand(reader->png);
	/* Browsers drop the low byte, which shows where a gamma then brightens the darkest levels.
	 */
	if (reader->decoding->picture)
		png_set_strip_16(reader->png);
	else
		png_set_scale_16(reader->png);
	png_set_gray_to_rgb(reader->png);
	if (!(is_interlaced(reader) ? read_interlaced(reader, alpha)
				    : read_in_order(reader, alpha)))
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
