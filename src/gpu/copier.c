#include "gpu/copier.h"

#include <GLES3/gl3.h>

#include "gpu/state.h"

bool vitr_copier_prepare(vitr_gpu *gpu, vitr_copier *copier, unsigned changes, vitr_error *error)
{
	vitr_program_desc variant = vitr_variant_copy(changes);
	return vitr_program_ensure(gpu, &copier->program, &variant, error) &&
	       vitr_cover_prepare(gpu, &copier->triangle, error);
}

void vitr_copier_draw(vitr_gpu *gpu, const vitr_copier *copier, const vitr_sheet *from,
		      const vitr_target *to)
{
	vitr_target whole = vitr_target_whole(to->size);
	whole.framebuffer = to->framebuffer;
	/* The clear spares a tiler from loading the old picture. */
	vitr_gpu_begin_pass(gpu, &whole, (float[4]){ 0 });
	vitr_program_use(gpu, &copier->program);
	vitr_uniform_bind_sheet(gpu, vitr_program_find(&copier->program, "u_layer"), from);
	vitr_cover_draw(gpu, &copier->triangle, &copier->program,
			(vitr_pipeline){ .depth = VITR_DEPTH_OFF });
}

bool vitr_copier_fill(vitr_gpu *gpu, const vitr_copier *copier, const vitr_sheet *from,
		      vitr_sheet *to, vitr_error *error)
{
	vitr_target target = vitr_target_whole(to->size);
	glGenFramebuffers(1, &target.framebuffer);
	vitr_state_framebuffer(gpu, target.framebuffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, to->name, 0);
	vitr_copier_draw(gpu, copier, from, &target);
	vitr_state_delete_framebuffer(gpu, target.framebuffer);
	if (to->mipmapped) {
		vitr_state_edit_texture(gpu, to->name);
		glGenerateMipmap(GL_TEXTURE_2D);
	}
	to->revision = ++gpu->sheet_writes;
	return vitr_gpu_check(gpu, "drawing to a texture", error);
}

void vitr_copier_release(vitr_gpu *gpu, vitr_copier *copier)
{
	vitr_program_release(gpu, &copier->program);
	vitr_buffer_release(gpu, &copier->triangle);
}
