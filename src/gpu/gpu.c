#include "gpu/gpu.h"

#include <GLES3/gl3.h>
#include <string.h>

#include <GLES2/gl2ext.h>
#include <vitrine/support.h>

#include "gpu/state.h"

enum { VIDEOCORE_IV_SIZE_LIMIT = 2048 };

static const char *gl_string(GLenum name)
{
	const char *text = (const char *)glGetString(name);
	return text ? text : "";
}

static bool has_extension(const char *name)
{
	size_t length = strlen(name);
	for (const char *at = gl_string(GL_EXTENSIONS); (at = strstr(at, name)); at += length)
		if (at[length] == ' ' || at[length] == '\0')
			return true;
	return false;
}

static vitr_driver driver_named(const char *name)
{
	/* VideoCore IV calls itself "VC4 V3D 2.1". */
	if (strstr(name, "VC4"))
		return VITR_DRIVER_VC4;
	if (strstr(name, "V3D"))
		return VITR_DRIVER_V3D;
	if (strstr(name, "llvmpipe"))
		return VITR_DRIVER_LLVMPIPE;
	return strstr(name, "softpipe") ? VITR_DRIVER_SOFTPIPE : VITR_DRIVER_OTHER;
}

static vitr_quality pick_quality(vitr_driver driver)
{
	if (driver == VITR_DRIVER_VC4)
		return VITR_QUALITY_LOW;
	return driver == VITR_DRIVER_V3D ? VITR_QUALITY_MEDIUM : VITR_QUALITY_HIGH;
}

static float pick_anisotropy(const vitr_gpu *gpu)
{
	/* Mesa's software filter costs several times the rest of the frame. */
	bool software = gpu->driver == VITR_DRIVER_LLVMPIPE || gpu->driver == VITR_DRIVER_SOFTPIPE;
	if (gpu->quality != VITR_QUALITY_HIGH || software ||
	    !has_extension("GL_EXT_texture_filter_anisotropic"))
		return 1;
	float most = 1;
	glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most);
	return VITR_MIN(most, 8);
}

void vitr_gpu_init(vitr_gpu *gpu, const vitr_gpu_host *host, const vitr_renderer_desc *desc)
{
	*gpu = (vitr_gpu){
		.host = *host,
		.wanted_quality = desc->quality,
		.gles2_only = desc->gles2_only,
		.budget_bytes = desc->gpu_budget_bytes ? desc->gpu_budget_bytes : SIZE_MAX,
	};
	vitr_gpu_restart(gpu);
}

void vitr_gpu_restart(vitr_gpu *gpu)
{
	static const int texture_limits[] = {
		[VITR_QUALITY_LOW] = 1024,
		[VITR_QUALITY_MEDIUM] = 2048,
		[VITR_QUALITY_HIGH] = 4096,
	};
	gpu->generation++;
	gpu->lost = false;
	gpu->held_bytes = 0;
	snprintf(gpu->name, sizeof(gpu->name), "%s", gl_string(GL_RENDERER));
	gpu->driver = driver_named(gpu->name);
	gpu->videocore = gpu->driver == VITR_DRIVER_VC4 || gpu->driver == VITR_DRIVER_V3D;
	bool has_gles3 = !strstr(gl_string(GL_VERSION), "OpenGL ES 2.");
	gpu->gles3 = has_gles3 && !gpu->gles2_only;
	gpu->max_samples = 1;
	if (has_gles3)
		glGetIntegerv(GL_MAX_SAMPLES, &gpu->max_samples);
	gpu->quality = gpu->wanted_quality == VITR_QUALITY_AUTO ? pick_quality(gpu->driver)
								: gpu->wanted_quality;
	gpu->anisotropy = gpu->gles2_only ? 1 : pick_anisotropy(gpu);

	glGetIntegerv(GL_MAX_FRAGMENT_UNIFORM_VECTORS, &gpu->max_fragment_vectors);
	glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->max_target_size);
	if (gpu->gles2_only)
		gpu->max_target_size = VITR_MIN(gpu->max_target_size, VIDEOCORE_IV_SIZE_LIMIT);
	gpu->max_texture_size = VITR_MIN(gpu->max_target_size, texture_limits[gpu->quality]);

	gpu->half_float_type = 0;
	gpu->discard = NULL;
	if (gpu->gles3)
		gpu->half_float_type = GL_HALF_FLOAT;
	else if (has_extension("GL_OES_vertex_half_float"))
		gpu->half_float_type = GL_HALF_FLOAT_OES;
	if (gpu->gles3)
		gpu->discard = (vitr_function *)glInvalidateFramebuffer;
	else if (has_extension("GL_EXT_discard_framebuffer"))
		gpu->discard = gpu->host.find_function("glDiscardFramebufferEXT");

	vitr_state_init(gpu);
}

uint64_t vitr_gpu_touch(vitr_gpu *gpu)
{
	gpu->host.wake(gpu->host.user);
	return ++gpu->clock;
}

void vitr_gpu_enter(vitr_gpu *gpu)
{
	gpu->host.make_current(gpu->host.user);
}

bool vitr_gpu_claim(vitr_gpu *gpu, size_t bytes, vitr_error *error)
{
	if (bytes > gpu->budget_bytes - gpu->held_bytes)
		return vitr_fail(error, VITR_ERROR_MEMORY,
				 "needs %zu KiB of GPU memory, and the budget has %zu KiB left",
				 bytes >> 10, (gpu->budget_bytes - gpu->held_bytes) >> 10);
	gpu->held_bytes += bytes;
	return true;
}

void vitr_gpu_unclaim(vitr_gpu *gpu, unsigned generation, size_t bytes)
{
	if (generation == gpu->generation)
		gpu->held_bytes -= bytes;
}

bool vitr_gpu_check(vitr_gpu *gpu, const char *action, vitr_error *error)
{
	GLenum code = glGetError();
	gpu->lost |= code == GL_CONTEXT_LOST_KHR;
	if (code == GL_OUT_OF_MEMORY)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of GPU memory while %s", action);
	if (gpu->lost)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "the GPU was reset while %s", action);
	if (code != GL_NO_ERROR)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "GL error 0x%x while %s", code, action);
	return true;
}
