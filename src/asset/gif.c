#include <gif_lib.h>
#include <vitrine/support.h>

#include "asset/codec.h"
#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(DGif, CloseFile) X(DGif, ExtensionToGCB) X(DGif, GetCodeNext) X(DGif, GetExtension) \
	X(DGif, GetExtensionNext) X(DGif, GetImageHeader) X(DGif, GetLine) \
	X(DGif, GetRecordType) X(DGif, Open) X(Gif, ErrorString)
/* clang-format on */

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} giflib;
static vitr_library library = VITR_LIBRARY("libgif.so.7", "libgif7", FUNCTIONS, &giflib, NULL);

/* An early draft of the format gave "previous" this number, and browsers still take it. */
enum { DISPOSE_PREVIOUS_OF_OLD = 4 };

typedef struct gif_player {
	vitr_player player;
	GifFileType *file;
	vitr_decoding *decoding; /* the one in hand */
	size_t offset;		 /* in the file, between decodings */
	bool cut_short;
	int frames_drawn;
	GraphicsControlBlock control; /* of the frame in hand, which `file->Image` places */
	uint8_t *indices;	      /* one row */
	vitr_image screen;
	uint8_t *saved; /* what lay under a frame that will be undone */
} gif_player;

static int read_bytes(GifFileType *file, GifByteType *out, int size)
{
	gif_player *gif = file->UserData;
	gif->cut_short = !vitr_byte_cursor_read(&gif->decoding->cursor, out, (size_t)size);
	return gif->cut_short ? 0 : size;
}

static bool fail_with(const gif_player *gif, int code)
{
	vitr_error *error = gif->decoding->error;
	if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory while decoding a GIF");
	const char *cause = gif->cut_short ? "the file is cut short" : giflib.ErrorString(code);
	return vitr_fail(error, VITR_ERROR_INPUT, "damaged GIF: %s",
			 cause ? cause : "a frame is missing");
}

static bool succeeds(const gif_player *gif, int result)
{
	return result == GIF_OK || fail_with(gif, gif->file->Error);
}

static void destroy(vitr_player *player)
{
	gif_player *gif = (gif_player *)player;
	giflib.CloseFile(gif->file, NULL);
	free(gif->indices);
	free(gif->screen.pixels);
	free(gif->saved);
	free(gif);
}

static bool rewind_file(gif_player *gif)
{
	int code = 0;
	giflib.CloseFile(gif->file, NULL);
	gif->decoding->cursor.offset = 0;
	gif->frames_drawn = 0;
	gif->file = giflib.Open(gif, read_bytes, &code);
	return gif->file || fail_with(gif, code);
}

/* Each block begins with its length. */
static bool read_extension(gif_player *gif)
{
	int code;
	GifByteType *block;
	if (!succeeds(gif, giflib.GetExtension(gif->file, &code, &block)))
		return false;
	if (block && code == GRAPHICS_EXT_FUNC_CODE)
		giflib.ExtensionToGCB(VITR_MIN(block[0], 4U), block + 1, &gif->control);
	bool looping =
		block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
		(!memcmp(block + 1, "NETSCAPE2.0", 11) || !memcmp(block + 1, "ANIMEXTS1.0", 11));
	while (block) {
		if (!succeeds(gif, giflib.GetExtensionNext(gif->file, &block)))
			return false;
		if (looping && block && block[0] >= 3 && block[1] == 1) {
			int repeats = block[2] | block[3] << 8;
			gif->decoding->timeline.passes = repeats ? repeats + 1 : 0;
		}
	}
	return true;
}

/* As in browsers, whatever is no record ends the file: many lack their last byte. */
static bool find_frame(gif_player *gif, bool *found)
{
	GifRecordType type;
	*found = false;
	gif->control = (GraphicsControlBlock){ .TransparentColor = NO_TRANSPARENT_COLOR };
	while (giflib.GetRecordType(gif->file, &type) == GIF_OK && type != TERMINATE_RECORD_TYPE) {
		*found = type == IMAGE_DESC_RECORD_TYPE;
		if (*found)
			return succeeds(gif, giflib.GetImageHeader(gif->file));
		if (!read_extension(gif))
			return false;
	}
	return true;
}

static bool skip_pixels(gif_player *gif)
{
	GifByteType *block;
	do
		if (!succeeds(gif, giflib.GetCodeNext(gif->file, &block)))
			return false;
	while (block);
	return true;
}

static bool will_be_undone(const gif_player *gif)
{
	return gif->control.DisposalMode == DISPOSE_PREVIOUS ||
	       gif->control.DisposalMode == DISPOSE_PREVIOUS_OF_OLD;
}

/* Browsers widen the screen to hold the first frame, and clip the others. */
static bool admit(gif_player *gif, bool first)
{
	vitr_decoding *decoding = gif->decoding;
	const GifImageDesc *frame = &gif->file->Image;
	vitr_size size = decoding->size;
	if (first)
		size = (vitr_size){ VITR_MAX(gif->file->SWidth, frame->Left + frame->Width),
				    VITR_MAX(gif->file->SHeight, frame->Top + frame->Height) };
	uint64_t held =
		(will_be_undone(gif) ? 8 : 4) * (uint64_t)size.width * (uint64_t)size.height;
	return vitr_decoding_admit(decoding, (uint32_t)size.width, (uint32_t)size.height,
				   VITR_MAX(held, decoding->held_bytes));
}

/* The delays lie between the frames, so this passes over the whole file, decoding nothing. */
static bool read_header(gif_player *gif)
{
	vitr_decoding *decoding = gif->decoding;
	decoding->timeline.passes = 1;
	if (!rewind_file(gif))
		return false;
	for (bool found; find_frame(gif, &found);) {
		if (!found)
			return decoding->timeline.count > 0 ||
			       fail_with(gif, D_GIF_ERR_NO_IMAG_DSCR);
		if (!admit(gif, decoding->timeline.count == 0) || !skip_pixels(gif) ||
		    !vitr_timeline_add(&decoding->timeline, decoding->size,
				       10 * gif->control.DelayTime, decoding->error))
			return false;
	}
	return false;
}

/* The part of the frame in hand that is on the screen. */
static vitr_size visible_size(const gif_player *gif)
{
	const GifImageDesc *frame = &gif->file->Image;
	int width = VITR_MIN(frame->Width, gif->screen.size.width - frame->Left);
	int height = VITR_MIN(frame->Height, gif->screen.size.height - frame->Top);
	return width > 0 && height > 0 ? (vitr_size){ width, height } : (vitr_size){ 0 };
}

static size_t offset_of_row(const gif_player *gif, int y)
{
	const GifImageDesc *frame = &gif->file->Image;
	return 4 *
	       ((size_t)(frame->Top + y) * (size_t)gif->screen.size.width + (size_t)frame->Left);
}

/* With no `from`, clears. */
static void copy_frame_area(const gif_player *gif, uint8_t *to, const uint8_t *from)
{
	vitr_size size = visible_size(gif);
	for (int y = 0; y < size.height; y++) {
		size_t offset = offset_of_row(gif, y);
		if (from)
			memcpy(to + offset, from + offset, 4 * (size_t)size.width);
		else
			memset(to + offset, 0, 4 * (size_t)size.width);
	}
}

static uint8_t *allocate_screen(const gif_player *gif)
{
	vitr_size size = gif->screen.size;
	return vitr_alloc((size_t)size.width * (size_t)size.height, 4, gif->decoding->error);
}

static bool prepare_screen(gif_player *gif)
{
	if (gif->frames_drawn == 0) {
		if (!admit(gif, true))
			return false;
		free(gif->screen.pixels);
		gif->screen.size = gif->decoding->size;
		gif->screen.pixels = allocate_screen(gif);
		if (!gif->screen.pixels)
			return false;
	}
	if (!will_be_undone(gif))
		return true;
	if (!gif->saved)
		gif->saved = allocate_screen(gif);
	if (gif->saved)
		copy_frame_area(gif, gif->saved, gif->screen.pixels);
	return gif->saved;
}

/* The clear entry is zero. Those that the file leaves out are black. */
static void make_palette(const gif_player *gif, uint32_t palette[256])
{
	const ColorMapObject *map = gif->file->Image.ColorMap ?: gif->file->SColorMap;
	for (int i = 0; i < 256; i++) {
		GifColorType color =
			map && i < map->ColorCount ? map->Colors[i] : (GifColorType){ 0 };
		memcpy(&palette[i], (uint8_t[]){ color.Red, color.Green, color.Blue, 0xff }, 4);
	}
	if (gif->control.TransparentColor != NO_TRANSPARENT_COLOR)
		palette[gif->control.TransparentColor] = 0;
}

static bool draw_rows(gif_player *gif, const uint32_t palette[256], int first, int step)
{
	const GifImageDesc *frame = &gif->file->Image;
	const uint8_t *indices = gif->indices;
	vitr_size visible = visible_size(gif);
	for (int y = first; y < frame->Height; y += step) {
		if (!succeeds(gif, giflib.GetLine(gif->file, gif->indices, frame->Width)) ||
		    !vitr_decoding_goes_on(gif->decoding))
			return false;
		if (y >= visible.height)
			continue;
		uint8_t *pixel = gif->screen.pixels + offset_of_row(gif, y);
		for (int x = 0; x < visible.width; x++, pixel += 4)
			if (palette[indices[x]])
				memcpy(pixel, &palette[indices[x]], 4);
	}
	return true;
}

static bool draw_pixels(gif_player *gif)
{
	const GifImageDesc *frame = &gif->file->Image;
	if (frame->Width == 0 || frame->Height == 0)
		return skip_pixels(gif);
	uint32_t palette[256];
	make_palette(gif, palette);
	if (!frame->Interlace)
		return draw_rows(gif, palette, 0, 1);
	return draw_rows(gif, palette, 0, 8) && draw_rows(gif, palette, 4, 8) &&
	       draw_rows(gif, palette, 2, 4) && draw_rows(gif, palette, 1, 2);
}

static bool draw_next_frame(gif_player *gif)
{
	/* Browsers clear to nothing, whatever background colour the file names. */
	if (gif->frames_drawn > 0 && gif->control.DisposalMode == DISPOSE_BACKGROUND)
		copy_frame_area(gif, gif->screen.pixels, NULL);
	else if (gif->frames_drawn > 0 && will_be_undone(gif))
		copy_frame_area(gif, gif->screen.pixels, gif->saved);
	bool found;
	if (!find_frame(gif, &found))
		return false;
	if (!found)
		return fail_with(gif, D_GIF_ERR_NO_IMAG_DSCR);
	if (!prepare_screen(gif) || !draw_pixels(gif))
		return false;
	gif->frames_drawn++;
	return true;
}

static bool read_pixels(gif_player *gif)
{
	vitr_decoding *decoding = gif->decoding;
	if (!gif->indices)
		gif->indices = vitr_alloc(UINT16_MAX, 1, decoding->error);
	if (!gif->indices)
		return false;
	decoding->cursor.offset = gif->offset;
	if ((!gif->file || gif->frames_drawn > decoding->frame + 1) && !rewind_file(gif))
		return false;
	while (gif->frames_drawn <= decoding->frame)
		if (!draw_next_frame(gif))
			return false;
	gif->offset = decoding->cursor.offset;
	return vitr_decoding_add_image(decoding, &gif->screen, VITR_ROW_STRAIGHT);
}

bool vitr_gif_decode(vitr_decoding *decoding)
{
	if (!vitr_library_load(&library, decoding->error))
		return false;
	if (!decoding->player)
		decoding->player = vitr_alloc(1, sizeof(gif_player), decoding->error);
	gif_player *gif = (gif_player *)decoding->player;
	if (!gif)
		return false;
	gif->player.destroy = destroy;
	gif->decoding = decoding;
	return decoding->header_only ? read_header(gif) : read_pixels(gif);
}
