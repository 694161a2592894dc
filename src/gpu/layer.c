#include "gpu/layer.h"

#include <GLES3/gl3.h>
#include <math.h>
#include <vitrine/support.h>

#include "gpu/draw.h"
#include "gpu/state.h"

enum { DEPTH, COLOR };

typedef enum purpose { FLAT, VIEW, DRAFT, SURFACE } purpose;

static void attach_renderbuffer(vitr_layer *layer, int which, int samples)
{
	/* GL_DEPTH_COMPONENT24_OES has the same value, and every Mesa driver has it. */
	GLenum format = which == DEPTH ? GL_DEPTH_COMPONENT24 : GL_RGBA8;
	vitr_size size = layer->sheet.size;
	glGenRenderbuffers(1, &layer->renderbuffers[which]);
	glBindRenderbuffer(GL_RENDERBUFFER, layer->renderbuffers[which]);
	if (samples > 1)
		glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width,
						 size.height);
	else
		glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER,
				  which == DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
				  GL_RENDERBUFFER, layer->renderbuffers[which]);
}

static unsigned bind_new_framebuffer(vitr_gpu *gpu)
{
	GLuint name = 0;
	glGenFramebuffers(1, &name);
	vitr_state_framebuffer(gpu, name);
	return name;
}

static bool make_framebuffers(vitr_gpu *gpu, vitr_layer *layer, int samples, vitr_error *error)
{
	size_t bytes = vitr_sheet_bytes(&layer->sheet) * (samples > 1 ? 2 * (size_t)samples : 1);
	if (layer->three_d && !vitr_gpu_claim(gpu, bytes, error))
		return false;
	layer->renderbuffer_bytes = layer->three_d ? bytes : 0;
	layer->target = vitr_target_whole(layer->sheet.size);
	layer->target.doubled = layer->sheet.size.width > layer->size.width;
	layer->target.framebuffer = layer->framebuffer = bind_new_framebuffer(gpu);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
			       layer->sheet.name, 0);
	if (samples > 1) {
		layer->target.framebuffer = bind_new_framebuffer(gpu);
		attach_renderbuffer(layer, COLOR, samples);
	}
	if (layer->three_d)
		attach_renderbuffer(layer, DEPTH, samples);
	return vitr_gpu_check(gpu, "making a layer", error);
}

static bool ensure(vitr_gpu *gpu, vitr_layer *layer, vitr_size size, purpose use, vitr_error *error)
{
	bool three_d = use != FLAT;
	if (vitr_sheet_is_live(gpu, &layer->sheet) && layer->three_d == three_d &&
	    layer->size.width == size.width && layer->size.height == size.height)
		return true;
	vitr_layer_release(gpu, layer);
	int side = VITR_MAX(size.width, size.height);
	if (size.width < 1 || size.height < 1 || side > gpu->max_target_size)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a layer of %dx%d: this GPU draws 1 to %d pixels a side",
				 size.width, size.height, gpu->max_target_size);

	/* GLES 2 multisamples only surfaces. A linear filter averages the doubled picture. */
	int samples = three_d ? vitr_gpu_samples(gpu) : 1;
	bool multisampled = samples <= gpu->max_samples && (gpu->gles3 || use == SURFACE);
	bool doubled =
		samples > 1 && !multisampled && use != DRAFT && 2 * side <= gpu->max_target_size;
	int scale = doubled ? 2 : 1;
	vitr_sheet_desc desc = { { scale * size.width, scale * size.height },
				 .sampler = VITR_CLAMPED };
	layer->size = size;
	layer->three_d = three_d;
	if (vitr_sheet_create(gpu, &layer->sheet, &desc, error) &&
	    make_framebuffers(gpu, layer, multisampled ? samples : 1, error))
		return true;
	vitr_layer_release(gpu, layer);
	return false;
}

bool vitr_layer_ensure(vitr_gpu *gpu, vitr_layer *layer, vitr_size size, bool three_d,
		       vitr_error *error)
{
	return ensure(gpu, layer, size, three_d ? VIEW : FLAT, error);
}

bool vitr_layer_ensure_draft(vitr_gpu *gpu, vitr_layer *layer, vitr_size size, vitr_error *error)
{
	return ensure(gpu, layer, size, DRAFT, error);
}

bool vitr_layer_ensure_surface(vitr_gpu *gpu, vitr_layer *layer, vitr_size size, vitr_error *error)
{
	return ensure(gpu, layer, size, SURFACE, error);
}

static int scaled(int pixels, double scale)
{
	return (int)lround(pixels * scale);
}

bool vitr_layer_imitate(vitr_layer *layer, const vitr_target *target)
{
	double across = (double)layer->sheet.size.width / target->size.width;
	double down = (double)layer->sheet.size.height / target->size.height;
	const vitr_area *full = &target->viewport;
	int left = scaled(full->x, across), top = scaled(full->y, down);
	vitr_area viewport = { left, top, scaled(full->x + full->width, across) - left,
			       scaled(full->y + full->height, down) - top };
	layer->target.viewport = viewport;
	layer->target.quarter_turns = target->quarter_turns;
	return viewport.width > 0 && viewport.height > 0;
}

void vitr_layer_release(vitr_gpu *gpu, vitr_layer *layer)
{
	if (vitr_sheet_is_live(gpu, &layer->sheet)) {
		vitr_gpu_enter(gpu);
		if (layer->target.framebuffer != layer->framebuffer)
			vitr_state_delete_framebuffer(gpu, layer->target.framebuffer);
		vitr_state_delete_framebuffer(gpu, layer->framebuffer);
		glDeleteRenderbuffers(2, layer->renderbuffers);
	}
	vitr_gpu_unclaim(gpu, layer->sheet.generation, layer->renderbuffer_bytes);
	vitr_sheet_release(gpu, &layer->sheet);
	*layer = (vitr_layer){ 0 };
}

bool vitr_layer_end_pass(vitr_gpu *gpu, const vitr_layer *layer, vitr_error *error)
{
	if (!vitr_gpu_end_pass(gpu, error))
		return false;
	if (layer->target.framebuffer == layer->framebuffer)
		return true;
	GLint width = layer->sheet.size.width, height = layer->sheet.size.height;
	glBindFramebuffer(GL_DRAW_FRAMEBUFFER, layer->framebuffer);
	glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
			  GL_NEAREST);
	glBindFramebuffer(GL_DRAW_FRAMEBUFFER, layer->target.framebuffer);
	return vitr_gpu_check(gpu, "resolving a layer", error);
}

bool vitr_layer_draw(vitr_layer *layer, vitr_content *content, vitr_error *error)
{
	const vitr_content_ops *ops = content->ops;
	uint64_t revision = ops->revision(content);
	if (revision == layer->revision)
		return true;
	if (!ops->prepare(content, &layer->target, layer->revision, error))
		return false;
	ops->draw(content, &layer->target);
	layer->revision = revision;
	return vitr_layer_end_pass(content->gpu, layer, error);
}

bool vitr_layer_show(vitr_layer *layer, vitr_content *content, vitr_size size, vitr_error *error)
{
	return vitr_layer_ensure(content->gpu, layer, size, content->ops->three_d, error) &&
	       vitr_layer_draw(layer, content, error);
}
