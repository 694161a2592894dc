#include "asset/picture_file.h"

#include <unistd.h>
#include <vitrine/support.h>

#include "asset/sniff.h"
#include "asset/svg_size.h"

enum { SHARE_OF_MEMORY = 4, SNIFFED_BYTES = 256, CHECKED_SIDE = 64 };

static const struct format {
	const char *name, *magic;
	size_t offset;
	vitr_codec *codec;
} formats[] = {
	{ "PNG", "\x89PNG", 0, vitr_png_decode },
	{ "JPEG", "\xff\xd8\xff", 0, vitr_jpeg_decode },
	{ "WebP", "WEBP", 8, vitr_webp_decode },
	{ "GIF", "GIF8", 0, vitr_gif_decode },
}, svg_format = { .name = "SVG", .codec = vitr_svg_decode };

static const struct format *identify(const vitr_image_source *source, vitr_error *error)
{
	vitr_byte_cursor cursor = { .source = source };
	const uint8_t *head = NULL;
	size_t size = vitr_byte_cursor_take(&cursor, SNIFFED_BYTES, &head);
	for (size_t i = 0; i < VITR_COUNT(formats); i++) {
		size_t offset = formats[i].offset;
		if (size > offset &&
		    vitr_starts_with(head + offset, size - offset, formats[i].magic))
			return &formats[i];
	}
	const char *kind = vitr_sniff(head, size);
	bool is_svg;
	vitr_error fault = { 0 };
	vitr_svg_measure(&cursor, &(vitr_svg_size){ 0 }, &is_svg, &fault);
	if (is_svg)
		return &svg_format;
	if (fault.code == VITR_ERROR_MEMORY)
		vitr_error_set(error, fault.code, "%s", fault.message);
	else
		vitr_error_set(error, VITR_ERROR_INPUT,
			       "not a PNG, JPEG, WebP, GIF or SVG image%s%s",
			       kind ? ": it is " : "", kind ? kind : "");
	return NULL;
}

static size_t default_memory_limit(void)
{
	uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
	/* A 32-bit process cannot address a large board's memory. */
	return (size_t)(VITR_MIN(bytes, SIZE_MAX) / SHARE_OF_MEMORY);
}

/* A codec takes a file that fails or changes under it for a damaged one. */
static bool run_codec(const vitr_picture_file *file, vitr_decoding *decoding)
{
	decoding->cursor.source = &file->source;
	decoding->memory_limit = file->memory_limit;
	decoding->picture = true;
	bool ok = vitr_image_source_is_unchanged(&file->source, decoding->error) &&
		  file->codec(decoding);
	if (decoding->cursor.failure)
		return vitr_fail(decoding->error, VITR_ERROR_SYSTEM, "%s",
				 strerror(decoding->cursor.failure));
	return vitr_image_source_is_unchanged(&file->source, decoding->error) && ok;
}

static bool read_header(vitr_picture_file *file, const char *format, vitr_error *error)
{
	vitr_decoding decoding = { .header_only = true, .error = error };
	bool ok = run_codec(file, &decoding);
	file->orientation = decoding.orientation;
	file->timeline = decoding.timeline;
	decoding.timeline = (vitr_timeline){ 0 };
	vitr_size size = vitr_oriented_size(decoding.size, decoding.orientation);
	int frames = vitr_timeline_frames(&file->timeline);
	file->info = (vitr_picture_info){
		.format = format,
		.width = size.width,
		.height = size.height,
		.frames = frames,
		.duration = frames > 1 ? file->timeline.ends[frames - 1] : 0,
		.passes = frames > 1 ? file->timeline.passes : 1,
		.held_bytes = decoding.held_bytes,
	};
	vitr_decoding_release(&decoding);
	return ok;
}

bool vitr_picture_file_open(vitr_picture_file *file, const vitr_picture_desc *desc,
			    vitr_error *error)
{
	*file = (vitr_picture_file){ .memory_limit =
					     desc->memory_limit_bytes ?: default_memory_limit() };
	if (!desc->path == !desc->encoded)
		return vitr_fail(error, VITR_ERROR_INPUT, "give one of path and encoded");
	if (!(desc->path ? vitr_image_source_open(&file->source, desc->path, error)
			 : vitr_image_source_copy(&file->source, desc->encoded, desc->encoded_size,
						  error)))
		return false;
	const struct format *format = identify(&file->source, error);
	if (!format)
		return false;
	file->codec = format->codec;
	file->scalable = format == &svg_format;
	return read_header(file, format->name, error);
}

void vitr_picture_file_close(vitr_picture_file *file)
{
	vitr_image_source_release(&file->source);
	vitr_timeline_release(&file->timeline);
}

bool vitr_picture_file_decode(const vitr_picture_file *file, const vitr_frame_request *request,
			      vitr_error *error)
{
	vitr_plate plate = { request->pixels, request->stride, request->size, file->orientation };
	vitr_decoding decoding = {
		.cancelled = request->cancelled,
		.error = error,
		.target = vitr_oriented_size(request->size, file->orientation),
		.frame = request->frame,
		.plate = &plate,
		.player = *request->player,
	};
	bool ok = run_codec(file, &decoding);
	*request->player = NULL;
	if (ok && file->info.frames > 1) {
		*request->player = decoding.player;
		decoding.player = NULL;
	}
	vitr_decoding_release(&decoding);
	return ok;
}

void vitr_player_release(vitr_player **player)
{
	if (*player)
		(*player)->destroy(*player);
	*player = NULL;
}

/* The last frame takes all the others, and a small size takes all the data. */
static bool decode_all(const vitr_picture_file *file, vitr_error *error)
{
	uint8_t pixels[CHECKED_SIDE * CHECKED_SIDE * 4];
	vitr_player *player = NULL;
	vitr_frame_request request = {
		.frame = file->info.frames - 1,
		.pixels = pixels,
		.stride = CHECKED_SIDE * 4,
		.size = { VITR_MIN(file->info.width, CHECKED_SIDE),
			  VITR_MIN(file->info.height, CHECKED_SIDE) },
		.player = &player,
	};
	bool ok = vitr_picture_file_decode(file, &request, error);
	vitr_player_release(&player);
	return ok;
}

bool vitr_picture_check(const vitr_picture_desc *desc, vitr_picture_info *info, vitr_error *error)
{
	vitr_picture_file file;
	bool ok = vitr_picture_file_open(&file, desc, error) && decode_all(&file, error);
	if (ok && info)
		*info = file.info;
	vitr_picture_file_close(&file);
	return ok || vitr_fail_in(error, "%s", desc->path ?: "picture");
}

bool vitr_picture_recognize(const char *path)
{
	vitr_image_source source;
	/* One that is too large is still a picture, and is refused as one. */
	bool opened = vitr_image_source_open(&source, path, NULL) || source.on_disk;
	bool known = opened && identify(&source, NULL);
	vitr_image_source_release(&source);
	return known;
}
