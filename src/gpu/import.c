#include "gpu/import.h"

#include <GLES3/gl3.h>
#include <fcntl.h>
#include <unistd.h>

#include <GLES2/gl2ext.h>
#include <vitrine/support.h>

#include "gpu/cover.h"
#include "gpu/state.h"

static void close_planes(vitr_dmabuf *buffer)
{
	while (buffer->plane_count > 0)
		close(buffer->planes[--buffer->plane_count].fd);
}

static bool copy_planes(vitr_dmabuf *copy, const vitr_dmabuf *buffer, vitr_error *error)
{
	*copy = *buffer;
	for (copy->plane_count = 0; copy->plane_count < buffer->plane_count; copy->plane_count++) {
		int *fd = &copy->planes[copy->plane_count].fd;
		*fd = fcntl(*fd, F_DUPFD_CLOEXEC, 0);
		if (*fd < 0)
			return vitr_fail(error, VITR_ERROR_INPUT, "planes[%d].fd: %m",
					 copy->plane_count);
	}
	return true;
}

static void drop_name(vitr_gpu *gpu, vitr_import *import)
{
	if (import->name && import->generation == gpu->generation)
		glDeleteTextures(1, &import->name);
	import->name = 0;
}

/* Only this file uses the external binding, so the copy of GL's state need not know of it. */
static bool bind_buffer(vitr_gpu *gpu, vitr_import *import, const vitr_dmabuf *buffer,
			vitr_error *error)
{
	void *image = gpu->host.import_image(buffer, error);
	if (!image)
		return false;
	GLuint name = 0;
	glGenTextures(1, &name);
	glBindTexture(GL_TEXTURE_EXTERNAL_OES, name);
	vitr_function *attach = gpu->host.find_function("glEGLImageTargetTexture2DOES");
	((PFNGLEGLIMAGETARGETTEXTURE2DOESPROC)attach)(GL_TEXTURE_EXTERNAL_OES, image);
	gpu->host.release_image(image);
	if (!vitr_gpu_check(gpu, "importing a dma-buf", error)) {
		glDeleteTextures(1, &name);
		return false;
	}
	drop_name(gpu, import);
	import->name = name;
	import->generation = gpu->generation;
	return true;
}

bool vitr_import_set(vitr_gpu *gpu, vitr_import *import, const vitr_dmabuf *buffer,
		     vitr_error *error)
{
	if (buffer->plane_count < 1 || buffer->plane_count > VITR_MAX_PLANES)
		return vitr_fail(error, VITR_ERROR_INPUT, "plane_count: must be 1 to %d",
				 VITR_MAX_PLANES);
	int most = gpu->max_target_size;
	if (buffer->width < 1 || buffer->height < 1 || buffer->width > most ||
	    buffer->height > most)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a dma-buf of %dx%d: this GPU takes 1 to %d pixels a side",
				 buffer->width, buffer->height, most);
	vitr_dmabuf copy;
	vitr_gpu_enter(gpu);
	bool ok = copy_planes(&copy, buffer, error) && bind_buffer(gpu, import, &copy, error);
	close_planes(ok ? &import->buffer : &copy);
	if (ok)
		import->buffer = copy;
	return ok;
}

void vitr_import_release(vitr_gpu *gpu, vitr_import *import)
{
	vitr_gpu_enter(gpu);
	drop_name(gpu, import);
	close_planes(&import->buffer);
	vitr_program_release(gpu, &import->programs[0]);
	vitr_program_release(gpu, &import->programs[1]);
	vitr_buffer_release(gpu, &import->triangle);
}

bool vitr_import_copy(vitr_gpu *gpu, vitr_import *import, const vitr_sheet *sheet, bool srgb,
		      vitr_error *error)
{
	vitr_program_desc variant = vitr_variant_import(srgb);
	vitr_program *program = &import->programs[srgb];
	vitr_gpu_enter(gpu);
	if ((import->generation != gpu->generation &&
	     !bind_buffer(gpu, import, &import->buffer, error)) ||
	    !vitr_program_ensure(gpu, program, &variant, error) ||
	    !vitr_cover_prepare(gpu, &import->triangle, error))
		return false;

	vitr_target target = vitr_target_whole(sheet->size);
	glGenFramebuffers(1, &target.framebuffer);
	vitr_state_framebuffer(gpu, target.framebuffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet->name, 0);
	vitr_gpu_begin_pass(gpu, &target, (float[4]){ 0 });
	vitr_program_use(gpu, program);
	vitr_state_unit(gpu, 0);
	glBindTexture(GL_TEXTURE_EXTERNAL_OES, import->name);
	vitr_cover_draw(gpu, &import->triangle, program,
			(vitr_pipeline){ .depth = VITR_DEPTH_OFF });
	bool ok = vitr_gpu_end_pass(gpu, error);
	vitr_state_delete_framebuffer(gpu, target.framebuffer);
	return ok;
}
