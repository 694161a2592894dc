#include "gpu/texture_levels.h"

#include <GLES3/gl3.h>
#include <vitrine/support.h>

#include "gpu/state.h"

/* Each side by itself: UVs do not depend on the shape, and a long strip keeps its height. */
static vitr_size fitted_size(const vitr_texture *texture, vitr_texture_use use)
{
	const vitr_gpu *gpu = texture->gpu;
	bool whole = texture->table || use == VITR_USE_PREMULTIPLIED;
	int most = whole ? gpu->max_target_size : gpu->max_texture_size;
	vitr_size size = { VITR_MIN(texture->source_size.width, most),
			   VITR_MIN(texture->source_size.height, most) };
	for (int i = 0; i < texture->halvings[use]; i++)
		size = vitr_size_halved(size);
	return size;
}

vitr_levels vitr_levels_plan(vitr_texture *texture, vitr_texture_use use)
{
	/* With no sRGB format, the driver would average encoded values, which darkens detail. */
	bool own_mipmaps = use == VITR_USE_COLOR && !texture->gpu->gles3 &&
			   texture->sampler.mipmaps != VITR_MIPMAPS_NONE;
	return (vitr_levels){ texture, use, fitted_size(texture, use), .own_mipmaps = own_mipmaps };
}

/* Leaves the image with no pixels where the source's own will do. */
static bool make_largest(vitr_levels *levels, const atomic_bool *cancelled, vitr_error *error)
{
	const vitr_texture *texture = levels->texture;
	vitr_image *image = levels->images;
	size_t count = (size_t)levels->size.width * (size_t)levels->size.height;
	bool color = levels->use != VITR_USE_DATA, ok = true;
	image->size = levels->size;
	if (texture->encoded_size)
		ok = vitr_image_decode_until(cancelled, texture->source, texture->encoded_size,
					     levels->size, color, image, error);
	else if (!vitr_sizes_agree(levels->size, texture->source_size))
		ok = vitr_image_shrink(&(vitr_image){ texture->owned, texture->source_size },
				       levels->size, color, image, error);
	else if (levels->use == VITR_USE_PREMULTIPLIED || levels->own_mipmaps)
		ok = (image->pixels = vitr_copy(texture->source, count, 4, error)) != NULL;
	if (ok && levels->use == VITR_USE_PREMULTIPLIED)
		vitr_pixels_premultiply(image->pixels, count);
	return ok;
}

bool vitr_levels_make(vitr_levels *levels, const atomic_bool *cancelled, vitr_error *error)
{
	levels->count = 1;
	if (!make_largest(levels, cancelled, error))
		return false;
	for (vitr_image *last = levels->images;
	     levels->own_mipmaps && (last->size.width > 1 || last->size.height > 1); last++) {
		if (!vitr_image_shrink(last, vitr_size_halved(last->size), true, last + 1, error))
			return false;
		levels->count++;
	}
	return true;
}

static void send_rows(vitr_levels *levels, size_t *bytes)
{
	const vitr_image *image = &levels->images[levels->sent_levels];
	int width = image->size.width, rows = image->size.height - levels->sent_rows;
	size_t stride = 4 * (size_t)width;
	/* A VideoCore writes whole tiles fastest. */
	rows = (int)VITR_MIN((size_t)rows, VITR_MAX(*bytes / stride / 32, 1) * 32);
	const uint8_t *pixels = image->pixels ? image->pixels : levels->texture->source;
	if (levels->sent_levels > 0 && levels->sent_rows == 0)
		glTexImage2D(GL_TEXTURE_2D, levels->sent_levels, GL_RGBA, width, image->size.height,
			     0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
	glTexSubImage2D(GL_TEXTURE_2D, levels->sent_levels, 0, levels->sent_rows, width, rows,
			GL_RGBA, GL_UNSIGNED_BYTE, pixels + stride * (size_t)levels->sent_rows);
	levels->texture->gpu->stats.uploaded_bytes += stride * (size_t)rows;
	*bytes -= VITR_MIN(*bytes, stride * (size_t)rows);
	levels->sent_rows = (levels->sent_rows + rows) % image->size.height;
	levels->sent_levels += levels->sent_rows == 0;
}

bool vitr_levels_send(vitr_levels *levels, size_t bytes, vitr_error *error)
{
	vitr_gpu *gpu = levels->texture->gpu;
	vitr_sheet *sheet = &levels->texture->sheets[levels->use];
	/* After a lost context, it starts again. */
	if (!vitr_sheet_is_live(gpu, sheet) || levels->sent_levels + levels->sent_rows == 0) {
		vitr_sheet_desc desc =
			vitr_texture_sheet(levels->texture, levels->use, levels->size);
		levels->sent_levels = levels->sent_rows = 0;
		if (!vitr_sheet_create(gpu, sheet, &desc, error))
			return false;
	}
	vitr_gpu_enter(gpu);
	vitr_state_edit_texture(gpu, sheet->name);
	while (bytes > 0 && levels->sent_levels < levels->count)
		send_rows(levels, &bytes);
	if (bytes > 0) {
		if (sheet->mipmapped && !levels->own_mipmaps)
			glGenerateMipmap(GL_TEXTURE_2D);
		levels->sent_levels++;
	}
	if (vitr_gpu_check(gpu, "making a texture", error))
		return true;
	vitr_sheet_release(gpu, sheet);
	return false;
}

void vitr_levels_release(vitr_levels *levels)
{
	for (int i = 0; i < levels->count; i++) {
		free(levels->images[i].pixels);
		levels->images[i].pixels = NULL;
	}
}
