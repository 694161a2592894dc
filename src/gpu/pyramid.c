#include "gpu/pyramid.h"

#include <GLES3/gl3.h>

#include "gpu/draw.h"
#include "gpu/state.h"

static bool make_target(vitr_gpu *gpu, vitr_pyramid *pyramid, int side, vitr_error *error)
{
	size_t bytes = 4 * (size_t)side * (size_t)side;
	if (!vitr_gpu_claim(gpu, bytes, error))
		return false;
	pyramid->depth_bytes = bytes;
	/* The levels must exist before the first is attached, or the driver moves it later. */
	glGenerateMipmap(GL_TEXTURE_2D);
	glGenRenderbuffers(1, &pyramid->depth_buffer);
	glBindRenderbuffer(GL_RENDERBUFFER, pyramid->depth_buffer);
	glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, side, side);

	pyramid->target = vitr_target_whole(pyramid->sheet.size);
	glGenFramebuffers(1, &pyramid->target.framebuffer);
	vitr_state_framebuffer(gpu, pyramid->target.framebuffer);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
				  pyramid->depth_buffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
			       pyramid->sheet.name, 0);
	return vitr_gpu_check(gpu, "making the picture behind glass", error);
}

bool vitr_pyramid_ensure(vitr_gpu *gpu, vitr_pyramid *pyramid, int side, vitr_error *error)
{
	if (vitr_sheet_is_live(gpu, &pyramid->sheet) && pyramid->sheet.size.width == side)
		return true;
	vitr_pyramid_release(gpu, pyramid);
	vitr_sheet_desc desc = { { side, side }, .sampler = { VITR_WRAP_CLAMP, VITR_WRAP_CLAMP } };
	if (vitr_sheet_create(gpu, &pyramid->sheet, &desc, error) &&
	    make_target(gpu, pyramid, side, error))
		return true;
	vitr_pyramid_release(gpu, pyramid);
	return false;
}

void vitr_pyramid_release(vitr_gpu *gpu, vitr_pyramid *pyramid)
{
	if (vitr_sheet_is_live(gpu, &pyramid->sheet)) {
		vitr_gpu_enter(gpu);
		vitr_state_delete_framebuffer(gpu, pyramid->target.framebuffer);
		glDeleteRenderbuffers(1, &pyramid->depth_buffer);
	}
	vitr_gpu_unclaim(gpu, pyramid->sheet.generation, pyramid->depth_bytes);
	vitr_sheet_release(gpu, &pyramid->sheet);
	*pyramid = (vitr_pyramid){ 0 };
}

bool vitr_pyramid_end_pass(vitr_gpu *gpu, const vitr_pyramid *pyramid, vitr_error *error)
{
	if (!vitr_gpu_end_pass(gpu, error))
		return false;
	vitr_state_edit_texture(gpu, pyramid->sheet.name);
	glGenerateMipmap(GL_TEXTURE_2D);
	return vitr_gpu_check(gpu, "blurring the picture behind glass", error);
}
