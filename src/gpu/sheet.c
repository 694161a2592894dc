#include "gpu/sheet.h"

#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#include <vitrine/support.h>

#include "gpu/state.h"

size_t vitr_sheet_bytes(const vitr_sheet *sheet)
{
	size_t width = (size_t)sheet->size.width, height = (size_t)sheet->size.height;
	size_t bytes = 4 * width * height;
	while (sheet->mipmapped && width * height > 1) {
		width = VITR_MAX(width / 2, 1);
		height = VITR_MAX(height / 2, 1);
		bytes += 4 * width * height;
	}
	return bytes;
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

static void count_upload(vitr_gpu *gpu, vitr_sheet *sheet, int width, int height)
{
	if (sheet->mipmapped)
		glGenerateMipmap(GL_TEXTURE_2D);
	sheet->revision = ++gpu->sheet_writes;
	gpu->stats.uploaded_bytes += 4 * (size_t)width * (size_t)height;
}

bool vitr_sheet_create(vitr_gpu *gpu, vitr_sheet *sheet, const vitr_sheet_desc *desc,
		       vitr_error *error)
{
	vitr_sheet_release(gpu, sheet);
	vitr_sheet made = { 0, gpu->generation, desc->size,
			    desc->sampler.mipmaps != VITR_MIPMAPS_NONE, ++gpu->sheet_writes };
	if (!vitr_gpu_claim(gpu, vitr_sheet_bytes(&made), error))
		return false;
	vitr_gpu_enter(gpu);
	glGenTextures(1, &made.name);
	*sheet = made;
	vitr_state_edit_texture(gpu, sheet->name);
	set_sampler(gpu, &desc->sampler);
	glTexImage2D(GL_TEXTURE_2D, 0, desc->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA, desc->size.width,
		     desc->size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, desc->pixels);
	if (desc->pixels)
		count_upload(gpu, sheet, desc->size.width, desc->size.height);
	if (vitr_gpu_check(gpu, "making a texture", error))
		return true;
	vitr_sheet_release(gpu, sheet);
	return false;
}

void vitr_sheet_release(vitr_gpu *gpu, vitr_sheet *sheet)
{
	if (vitr_sheet_is_live(gpu, sheet)) {
		vitr_gpu_enter(gpu);
		vitr_state_delete_texture(gpu, sheet->name);
	}
	vitr_gpu_unclaim(gpu, sheet->generation, vitr_sheet_bytes(sheet));
	*sheet = (vitr_sheet){ 0 };
}

void vitr_sheet_write(vitr_gpu *gpu, vitr_sheet *sheet, vitr_area area, const uint8_t *pixels)
{
	vitr_gpu_enter(gpu);
	vitr_state_edit_texture(gpu, sheet->name);
	glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, GL_RGBA,
			GL_UNSIGNED_BYTE, pixels);
	count_upload(gpu, sheet, area.width, area.height);
}

void vitr_sheet_copy_framed(vitr_gpu *gpu, const vitr_sheet *to, int x, int y,
			    const vitr_sheet *from, vitr_size size)
{
	GLuint framebuffer;
	glGenFramebuffers(1, &framebuffer);
	vitr_state_framebuffer(gpu, framebuffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, from->name, 0);
	vitr_state_edit_texture(gpu, to->name);
	/* For the three columns, then the three rows: where to, where from, and how much. */
	const int columns[3][3] = { { 0, 0, 1 },
				    { 1, 0, size.width },
				    { size.width + 1, size.width - 1, 1 } };
	const int rows[3][3] = { { 0, 0, 1 },
				 { 1, 0, size.height },
				 { size.height + 1, size.height - 1, 1 } };
	for (int i = 0; i < 9; i++) {
		const int *column = columns[i % 3], *row = rows[i / 3];
		glCopyTexSubImage2D(GL_TEXTURE_2D, 0, x + column[0], y + row[0], column[1], row[1],
				    column[2], row[2]);
	}
	vitr_state_delete_framebuffer(gpu, framebuffer);
}
