#include "gpu/texture.h"

#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "gpu/state.h"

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
	if (!!desc->path + !!desc->encoded + !!desc->pixels != 1)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a texture takes exactly one of path, encoded and pixels");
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
	/* Each side by itself: UVs do not depend on the shape, and a long strip keeps its height.
	 */
	texture->size = (vitr_size){ VITR_MIN(texture->source_size.width, gpu->max_texture_size),
				     VITR_MIN(texture->source_size.height, gpu->max_texture_size) };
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
		.size = size,
		.sampler = { VITR_WRAP_CLAMP, VITR_WRAP_CLAMP, .mipmaps = VITR_MIPMAPS_NONE },
	};
	return texture;
}

vitr_texture *vitr_texture_retain(vitr_texture *texture)
{
	if (texture)
		texture->references++;
	return texture;
}

static size_t bytes_of_one_use(const vitr_texture *texture)
{
	size_t width = (size_t)texture->size.width, height = (size_t)texture->size.height;
	size_t bytes = 4 * width * height;
	while (texture->sampler.mipmaps != VITR_MIPMAPS_NONE && width * height > 1) {
		width = VITR_MAX(width / 2, 1);
		height = VITR_MAX(height / 2, 1);
		bytes += 4 * width * height;
	}
	return bytes;
}

size_t vitr_texture_bytes(const vitr_texture *texture)
{
	size_t bytes = 0;
	for (int use = 0; use < VITR_USES; use++)
		bytes += texture->names[use] ? bytes_of_one_use(texture) : 0;
	return bytes;
}

static void drop_upload(vitr_texture *texture, vitr_texture_use use)
{
	vitr_gpu_enter(texture->gpu);
	vitr_state_delete_texture(texture->gpu, texture->names[use]);
	vitr_gpu_unclaim(texture->gpu, bytes_of_one_use(texture));
	texture->names[use] = 0;
}

void vitr_texture_destroy(vitr_texture *texture)
{
	if (!texture || --texture->references > 0)
		return;
	for (vitr_texture_use use = 0; use < VITR_USES; use++)
		if (texture->names[use])
			drop_upload(texture, use);
	free(texture->owned);
	free(texture->place);
	free(texture);
}

static void set_sampler(const vitr_gpu *gpu, const vitr_sampler *sampler)
{
	static const GLint wraps[] = { GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT };
	static const GLint filters[][2] = {
		[VITR_MIPMAPS_LINEAR] = { GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR },
		[VITR_MIPMAPS_NEAREST] = { GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST },
		[VITR_MIPMAPS_NONE] = { GL_LINEAR, GL_NEAREST },
	};
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sampler->wrap_u]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampler->wrap_v]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
			filters[sampler->mipmaps][sampler->minify]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
			filters[VITR_MIPMAPS_NONE][sampler->magnify]);
	if (gpu->anisotropy > 1 && sampler->mipmaps == VITR_MIPMAPS_LINEAR &&
	    sampler->minify == VITR_FILTER_LINEAR && sampler->magnify == VITR_FILTER_LINEAR)
		glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, gpu->anisotropy);
}

static bool upload_pixels(vitr_texture *texture, vitr_texture_use use, const uint8_t *pixels,
			  vitr_error *error)
{
	vitr_gpu *gpu = texture->gpu;
	if (!vitr_gpu_claim(gpu, bytes_of_one_use(texture), error))
		return false;
	vitr_gpu_enter(gpu);
	glGenTextures(1, &texture->names[use]);
	vitr_state_texture(gpu, 0, texture->names[use]);
	set_sampler(gpu, &texture->sampler);
	GLint format = gpu->gles3 && use == VITR_USE_COLOR ? GL_SRGB8_ALPHA8 : GL_RGBA;
	glTexImage2D(GL_TEXTURE_2D, 0, format, texture->size.width, texture->size.height, 0,
		     GL_RGBA, GL_UNSIGNED_BYTE, pixels);
	if (texture->sampler.mipmaps != VITR_MIPMAPS_NONE)
		glGenerateMipmap(GL_TEXTURE_2D);
	gpu->stats.uploaded_bytes += 4 * (size_t)texture->size.width * (size_t)texture->size.height;
	if (vitr_gpu_check("uploading a texture", error))
		return true;
	drop_upload(texture, use);
	return false;
}

bool vitr_texture_upload(vitr_texture *texture, vitr_texture_use use, vitr_error *error)
{
	if (texture->names[use])
		return true;
	vitr_size size = texture->size, full = texture->source_size;
	bool color = use == VITR_USE_COLOR, ok = true;
	vitr_image image = { 0 };
	if (texture->encoded_size)
		ok = vitr_image_decode(texture->source, texture->encoded_size, size, color, &image,
				       error);
	else if (size.width != full.width || size.height != full.height)
		ok = vitr_image_shrink(&(vitr_image){ texture->owned, full }, size, color, &image,
				       error);
	ok = ok &&
	     upload_pixels(texture, use, image.pixels ? image.pixels : texture->source, error);
	free(image.pixels);
	if (!ok && texture->place)
		vitr_error_prefix(error, "%s", texture->place);
	return ok;
}
