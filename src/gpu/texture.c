#include "gpu/texture.h"

#include <string.h>
#include <vitrine/support.h>

#include "base/file.h"
#include "gpu/feed.h"
#include "gpu/import.h"
#include "gpu/texture_levels.h"

enum { MAX_PIXELS_SIDE = 16384 };

static bool check_sampler(const vitr_sampler *sampler, vitr_error *error)
{
	if ((unsigned)sampler->wrap_u > VITR_WRAP_MIRROR ||
	    (unsigned)sampler->wrap_v > VITR_WRAP_MIRROR ||
	    (unsigned)sampler->magnify > VITR_FILTER_NEAREST ||
	    (unsigned)sampler->minify > VITR_FILTER_NEAREST ||
	    (unsigned)sampler->mipmaps > VITR_MIPMAPS_NONE)
		return vitr_fail(error, VITR_ERROR_INPUT, "sampler: a mode is out of range");
	return true;
}

static bool copy_pixels(vitr_texture *texture, const vitr_texture_desc *desc, vitr_error *error)
{
	if (desc->width < 1 || desc->height < 1 || desc->width > MAX_PIXELS_SIDE ||
	    desc->height > MAX_PIXELS_SIDE)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "pixels: the size is %dx%d, and each side must be 1 to %d",
				 desc->width, desc->height, MAX_PIXELS_SIDE);
	texture->source_size = (vitr_size){ desc->width, desc->height };
	texture->owned =
		vitr_copy(desc->pixels, (size_t)desc->width * (size_t)desc->height, 4, error);
	return texture->owned != NULL;
}

static bool copy_source(vitr_texture *texture, const vitr_texture_desc *desc, vitr_error *error)
{
	if (!!desc->path + !!desc->encoded + !!desc->pixels + !!desc->dmabuf + !!desc->scene != 1)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a texture takes exactly one of path, encoded, pixels, dmabuf and "
				 "scene");
	if (desc->scene)
		return vitr_feed_attach(texture, desc, error);
	if (desc->dmabuf) {
		texture->sampler.mipmaps = VITR_MIPMAPS_NONE;
		texture->import = vitr_alloc(1, sizeof(vitr_import), error);
		return texture->import && vitr_texture_import(texture, desc->dmabuf, error);
	}
	if (desc->pixels)
		return copy_pixels(texture, desc, error);

	vitr_bytes bytes = { .size = desc->encoded_size };
	if (desc->encoded)
		bytes.data = vitr_copy(desc->encoded, bytes.size, 1, error);
	else
		vitr_file_read(desc->path, VITR_MAX_IMAGE_FILE_BYTES, &bytes, error);
	texture->owned = bytes.data;
	texture->encoded_size = bytes.size;
	return bytes.data &&
	       vitr_image_measure(bytes.data, bytes.size, &texture->source_size, error);
}

vitr_texture *vitr_texture_new(vitr_gpu *gpu, const vitr_texture_desc *desc, const char *place,
			       vitr_error *error)
{
	vitr_texture *texture = vitr_alloc(1, sizeof(*texture), error);
	if (!texture)
		return NULL;
	*texture = (vitr_texture){ .gpu = gpu, .references = 1, .sampler = desc->sampler };
	if (place)
		texture->place = vitr_copy_string(place, error);
	if ((place && !texture->place) || !check_sampler(&desc->sampler, error) ||
	    !copy_source(texture, desc, error)) {
		if (place)
			vitr_error_prefix(error, "%s", place);
		vitr_texture_destroy(texture);
		return NULL;
	}
	texture->source = texture->owned;
	return texture;
}

vitr_texture *vitr_texture_new_table(vitr_gpu *gpu, const uint8_t *pixels, uint8_t *owned,
				     vitr_size size, vitr_error *error)
{
	vitr_texture *texture = vitr_alloc(1, sizeof(*texture), error);
	if (!texture) {
		free(owned);
		return NULL;
	}
	*texture = (vitr_texture){
		.gpu = gpu,
		.references = 1,
		.source = pixels,
		.owned = owned,
		.source_size = size,
		.table = true,
		.sampler = VITR_CLAMPED,
	};
	return texture;
}

vitr_texture *vitr_texture_retain(vitr_texture *texture)
{
	if (texture)
		texture->references++;
	return texture;
}

size_t vitr_texture_bytes(const vitr_texture *texture)
{
	size_t bytes = 0;
	for (int use = 0; use < VITR_USES; use++)
		bytes += vitr_sheet_bytes(&texture->sheets[use]);
	return bytes;
}

void vitr_texture_destroy(vitr_texture *texture)
{
	if (!texture || --texture->references > 0)
		return;
	for (vitr_texture_use use = 0; use < VITR_USES; use++)
		vitr_sheet_release(texture->gpu, &texture->sheets[use]);
	if (texture->import)
		vitr_import_release(texture->gpu, texture->import);
	vitr_feed_destroy(texture->feed);
	free(texture->import);
	free(texture->owned);
	free(texture->spare);
	free(texture->place);
	free(texture);
}

/* The canvas's UVs stay within 0 to 1, where repeating only smears one edge into the other. */
static vitr_sampler sampler_for(const vitr_texture *texture, vitr_texture_use use)
{
	vitr_sampler sampler = texture->sampler;
	if (use == VITR_USE_PREMULTIPLIED)
		sampler.wrap_u = sampler.wrap_v = VITR_WRAP_CLAMP;
	return sampler;
}

vitr_sheet_desc vitr_texture_sheet(const vitr_texture *texture, vitr_texture_use use,
				   vitr_size size)
{
	return (vitr_sheet_desc){ size, NULL, sampler_for(texture, use),
				  use == VITR_USE_COLOR && texture->gpu->gles3 };
}

static bool upload_whole(vitr_texture *texture, vitr_texture_use use, vitr_error *error)
{
	vitr_levels levels = vitr_levels_plan(texture, use);
	bool ok = vitr_levels_make(&levels, NULL, error) &&
		  vitr_levels_send(&levels, SIZE_MAX, error);
	vitr_levels_release(&levels);
	return ok;
}

static bool upload_rows(vitr_texture *texture, vitr_texture_use use, vitr_error *error)
{
	vitr_area rows = texture->stale[use];
	size_t width = (size_t)rows.width;
	const uint8_t *pixels = texture->source + 4 * width * (size_t)rows.y;
	if (use == VITR_USE_PREMULTIPLIED) {
		size_t count = width * (size_t)rows.height;
		if (!vitr_reserve(&texture->spare, &texture->spare_capacity, count, 4, error))
			return false;
		pixels = memcpy(texture->spare, pixels, 4 * count);
		vitr_pixels_premultiply(texture->spare, count);
	}
	vitr_sheet_write(texture->gpu, &texture->sheets[use], rows, pixels);
	return true;
}

static bool upload_import(vitr_texture *texture, vitr_texture_use use, vitr_error *error)
{
	vitr_gpu *gpu = texture->gpu;
	vitr_sheet *sheet = &texture->sheets[use];
	vitr_sheet_desc desc = vitr_texture_sheet(texture, use, texture->source_size);
	bool fits = vitr_sheet_is_live(gpu, sheet) && vitr_sizes_agree(sheet->size, desc.size);
	return (fits || vitr_sheet_create(gpu, sheet, &desc, error)) &&
	       vitr_import_copy(gpu, texture->import, sheet, desc.srgb, error);
}

bool vitr_texture_upload(vitr_texture *texture, vitr_texture_use use, vitr_error *error)
{
	if (texture->feed)
		return vitr_feed_upload(texture, use, sampler_for(texture, use), error);
	const vitr_sheet *sheet = &texture->sheets[use];
	bool live = vitr_sheet_is_live(texture->gpu, sheet);
	if (live && texture->stale[use].height == 0)
		return true;
	bool by_rows = live && vitr_sizes_agree(sheet->size, texture->source_size);
	if (!(texture->import ? upload_import
	      : by_rows	      ? upload_rows
			      : upload_whole)(texture, use, error))
		return texture->place && vitr_fail_in(error, "%s", texture->place);
	texture->stale[use].height = 0;
	return true;
}

bool vitr_texture_update(vitr_texture *texture, const vitr_texture_patch *patch, vitr_error *error)
{
	vitr_size size = texture->source_size;
	vitr_area area = { patch->x, patch->y, patch->width ? patch->width : size.width,
			   patch->height ? patch->height : size.height };
	if (texture->encoded_size || !texture->owned || !patch->pixels)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "an update takes pixels, and a texture that was made from pixels");
	if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
	    area.width > size.width - area.x || area.height > size.height - area.y)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "%dx%d pixels at %d, %d do not fit a texture of %dx%d", area.width,
				 area.height, area.x, area.y, size.width, size.height);
	size_t row_bytes = 4 * (size_t)area.width,
	       stride = patch->stride ? patch->stride : row_bytes;
	if (stride < row_bytes)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "stride: %zu is less than a row's %zu bytes", stride, row_bytes);

	for (size_t row = 0; row < (size_t)area.height; row++) {
		size_t first = ((size_t)area.y + row) * (size_t)size.width + (size_t)area.x;
		memcpy(texture->owned + 4 * first, patch->pixels + row * stride, row_bytes);
	}
	/* Whole rows, since GLES 2 cannot upload from a stride. */
	for (vitr_area *rows = texture->stale; rows < texture->stale + VITR_USES; rows++) {
		int top = rows->height ? VITR_MIN(rows->y, area.y) : area.y;
		int bottom =
			VITR_MAX(rows->height ? rows->y + rows->height : 0, area.y + area.height);
		*rows = (vitr_area){ 0, top, size.width, bottom - top };
	}
	texture->revision = vitr_gpu_touch(texture->gpu);
	return true;
}

bool vitr_texture_import(vitr_texture *texture, const vitr_dmabuf *buffer, vitr_error *error)
{
	if (!texture->import)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the texture was not made from a dma-buf");
	if (!vitr_import_set(texture->gpu, texture->import, buffer, error))
		return false;
	texture->source_size = (vitr_size){ buffer->width, buffer->height };
	for (int use = 0; use < VITR_USES; use++)
		texture->stale[use] = (vitr_area){ 0, 0, buffer->width, buffer->height };
	texture->revision = vitr_gpu_touch(texture->gpu);
	return true;
}
