#include "renderer/shade.h"

#include "gpu/cover.h"

bool vitr_shade_prepare(vitr_gpu *gpu, vitr_shade *shade, vitr_error *error)
{
	vitr_program_desc variant = vitr_variant_shade();
	return vitr_program_ensure(gpu, &shade->program, &variant, error) &&
	       vitr_cover_prepare(gpu, &shade->triangle, error);
}

void vitr_shade_release(vitr_gpu *gpu, vitr_shade *shade)
{
	vitr_program_release(gpu, &shade->program);
	vitr_buffer_release(gpu, &shade->triangle);
}

void vitr_shade_draw(vitr_gpu *gpu, const vitr_shade *shade, double gain)
{
	/* The margins too. */
	vitr_target whole = vitr_target_whole(gpu->target.size);
	vitr_gpu_begin_pass(gpu, &whole, NULL);
	vitr_program_use(gpu, &shade->program);
	vitr_uniform_set(vitr_program_find(&shade->program, "u_cover"),
			 &(float){ (float)(1 - gain) }, 1);
	vitr_cover_draw(gpu, &shade->triangle, &shade->program,
			(vitr_pipeline){ .blend = true, .depth = VITR_DEPTH_OFF });
}
