#include <setjmp.h>
#include <stdio.h> /* jpeglib.h needs it first */

#include <jerror.h>
#include <jpeglib.h>
#include <vitrine/support.h>

#include "asset/codec.h"
#include "asset/sniff.h"
#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(jpeg_, CreateDecompress) X(jpeg_, destroy_decompress) X(jpeg_, has_multiple_scans) \
	X(jpeg_, read_header) X(jpeg_, read_icc_profile) X(jpeg_, read_scanlines) \
	X(jpeg_, resync_to_restart) X(jpeg_, save_markers) X(jpeg_, start_decompress) \
	X(jpeg_, std_error)
/* clang-format on */

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} libjpeg;
static vitr_library library =
	VITR_LIBRARY(VITR_LIBJPEG_SONAME, "libjpeg62-turbo", FUNCTIONS, &libjpeg, NULL);

/* Encoders write about ten. Each costs a pass over the image, however few bytes it has. */
enum { MAX_SCANS = 100 };

/* libjpeg walks the list of those that it has saved to add each. A profile has at most 255. */
enum { MAX_SAVED_MARKERS = 4096 };

enum { EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2 };

typedef struct jpeg_reader {
	struct jpeg_decompress_struct jpeg;
	struct jpeg_error_mgr errors;
	struct jpeg_progress_mgr progress;
	struct jpeg_source_mgr source;
	vitr_decoding *decoding;
	jmp_buf escape;
} jpeg_reader;

static void on_error(j_common_ptr jpeg)
{
	jpeg_reader *reader = jpeg->client_data;
	char message[JMSG_LENGTH_MAX];
	jpeg->err->format_message(jpeg, message);
	int code = jpeg->err->msg_code;
	if (code == JERR_OUT_OF_MEMORY)
		vitr_error_set(reader->decoding->error, VITR_ERROR_MEMORY,
			       "out of memory while decoding a JPEG");
	else
		vitr_error_set(reader->decoding->error, VITR_ERROR_INPUT, "damaged JPEG: %s",
			       code == JWRN_JPEG_EOF ? "the file is cut short" : message);
	longjmp(reader->escape, 1);
}

/* After most warnings libjpeg makes pixels up. These few lose nothing, and cameras cause them. */
static void on_message(j_common_ptr jpeg, int level)
{
	int code = jpeg->err->msg_code;
	if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
	    code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL && code != JWRN_BOGUS_ICC)
		on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
	jpeg_reader *reader = jpeg->client_data;
	if (!vitr_decoding_goes_on(reader->decoding))
		longjmp(reader->escape, 1);
	if (reader->jpeg.input_scan_number <= MAX_SCANS)
		return;
	vitr_error_set(reader->decoding->error, VITR_ERROR_INPUT,
		       "the JPEG has more than the limit of %d scans", MAX_SCANS);
	longjmp(reader->escape, 1);
}

static void limit_markers(jpeg_reader *reader)
{
	int count = 0;
	for (jpeg_saved_marker_ptr marker = reader->jpeg.marker_list; marker; marker = marker->next)
		count++;
	if (count <= MAX_SAVED_MARKERS)
		return;
	vitr_error_set(reader->decoding->error, VITR_ERROR_INPUT,
		       "the JPEG has more than the limit of %d blocks of metadata",
		       MAX_SAVED_MARKERS);
	longjmp(reader->escape, 1);
}

static boolean read_bytes(j_decompress_ptr jpeg)
{
	jpeg_reader *reader = jpeg->client_data;
	limit_markers(reader);
	reader->source.bytes_in_buffer = vitr_byte_cursor_take(
		&reader->decoding->cursor, VITR_BYTE_CURSOR_CHUNK, &reader->source.next_input_byte);
	if (reader->source.bytes_in_buffer == 0)
		ERREXIT(jpeg, JWRN_JPEG_EOF);
	return TRUE;
}

static void skip_bytes(j_decompress_ptr jpeg, long count)
{
	jpeg_reader *reader = jpeg->client_data;
	size_t size = (size_t)VITR_MAX(count, 0);
	size_t buffered = VITR_MIN(size, reader->source.bytes_in_buffer);
	reader->source.next_input_byte += buffered;
	reader->source.bytes_in_buffer -= buffered;
	reader->decoding->cursor.offset += size - buffered;
}

static void do_nothing(j_decompress_ptr jpeg)
{
	(void)jpeg;
}

static bool read_orientation(jpeg_reader *reader)
{
	for (jpeg_saved_marker_ptr marker = reader->jpeg.marker_list; marker; marker = marker->next)
		if (marker->marker == EXIF_MARKER &&
		    vitr_starts_with(marker->data, marker->data_length, "Exif"))
			return vitr_decoding_read_exif(reader->decoding, marker->data,
						       marker->data_length);
	return true;
}

static bool read_profile(jpeg_reader *reader)
{
	j_decompress_ptr jpeg = &reader->jpeg;
	JOCTET *icc;
	unsigned size;
	if (!libjpeg.read_icc_profile(jpeg, &icc, &size))
		return true;
	vitr_color_model model = jpeg->num_components == 1 ? VITR_MODEL_GREY : VITR_MODEL_RGB;
	if (jpeg->out_color_space == JCS_CMYK)
		model = jpeg->saw_Adobe_marker ? VITR_MODEL_INVERTED_CMYK : VITR_MODEL_CMYK;
	bool ok = vitr_profile_from_icc(&reader->decoding->profile, icc, size, model,
					reader->decoding->error);
	free(icc);
	return ok;
}

/* With several scans, every coefficient is held, whatever the scale. */
static uint64_t held_bytes(j_decompress_ptr jpeg)
{
	if (!libjpeg.has_multiple_scans(jpeg))
		return 0;
	uint64_t blocks = 0;
	for (int i = 0; i < jpeg->num_components; i++)
		blocks += (uint64_t)jpeg->comp_info[i].width_in_blocks *
			  jpeg->comp_info[i].height_in_blocks;
	return blocks * sizeof(JBLOCK);
}

static bool read_header(jpeg_reader *reader)
{
	j_decompress_ptr jpeg = &reader->jpeg;
	libjpeg.CreateDecompress(jpeg, JPEG_LIB_VERSION, sizeof(*jpeg));
	jpeg->progress = &reader->progress;
	jpeg->src = &reader->source;
	if (reader->decoding->picture)
		libjpeg.save_markers(jpeg, reader->decoding->header_only ? EXIF_MARKER : ICC_MARKER,
				     UINT16_MAX);
	libjpeg.read_header(jpeg, TRUE);
	return vitr_decoding_admit(reader->decoding, jpeg->image_width, jpeg->image_height,
				   held_bytes(jpeg)) &&
	       read_orientation(reader) && read_profile(reader);
}

/* Of libjpeg's scales, only the halvings have SIMD code. */
static int largest_reduction(vitr_size size, vitr_size target)
{
	int reduction = 8;
	while (reduction > 1 &&
	       (size.width / reduction < target.width || size.height / reduction < target.height))
		reduction /= 2;
	return reduction;
}

/* Adobe's files hold each ink inverted. */
static void inks_to_rgba(uint8_t *pixel, size_t width, bool inverted)
{
	unsigned flip = inverted ? 0 : 0xff;
	for (size_t x = 0; x < width; x++, pixel += 4) {
		for (int i = 0; i < 3; i++)
			pixel[i] = (uint8_t)(((pixel[i] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
		pixel[3] = 0xff;
	}
}

static bool read_pixels(jpeg_reader *reader)
{
	j_decompress_ptr jpeg = &reader->jpeg;
	vitr_decoding *decoding = reader->decoding;
	int reduction = largest_reduction(decoding->size, decoding->target);
	if (!vitr_decoding_begin(decoding, decoding->size, reduction, VITR_ROW_OPAQUE))
		return false;

	bool inks = jpeg->out_color_space == JCS_CMYK;
	jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
	jpeg->scale_num = 1;
	jpeg->scale_denom = (unsigned)reduction;
	libjpeg.start_decompress(jpeg);
	while (jpeg->output_scanline < jpeg->output_height) {
		uint8_t *row = vitr_decoding_next_row(decoding);
		libjpeg.read_scanlines(jpeg, &row, 1);
		if (inks && !decoding->profile)
			inks_to_rgba(row, jpeg->output_width, jpeg->saw_Adobe_marker);
		if (!vitr_decoding_add_row(decoding, row))
			return false;
	}
	return true;
}

static bool read_guarded(jpeg_reader *reader)
{
	if (setjmp(reader->escape))
		return false;
	return read_header(reader) && (reader->decoding->header_only || read_pixels(reader));
}

bool vitr_jpeg_decode(vitr_decoding *decoding)
{
	if (!vitr_library_load(&library, decoding->error))
		return false;
	jpeg_reader reader = { .decoding = decoding, .progress.progress_monitor = on_progress };
	reader.source = (struct jpeg_source_mgr){
		.init_source = do_nothing,
		.fill_input_buffer = read_bytes,
		.skip_input_data = skip_bytes,
		.resync_to_restart = libjpeg.resync_to_restart,
		.term_source = do_nothing,
	};
	reader.jpeg.client_data = &reader;
	reader.jpeg.err = libjpeg.std_error(&reader.errors);
	reader.errors.error_exit = on_error;
	reader.errors.emit_message = on_message;
	bool ok = read_guarded(&reader);
	libjpeg.destroy_decompress(&reader.jpeg);
	return ok;
}
