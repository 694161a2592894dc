#include "renderer/warm_up.h"

#include "renderer/renderer.h"

/* Culling is not compiled in, so the driver makes the code of a real draw. */
static void draw_culled(vitr_gpu *gpu, const vitr_program *program, const vitr_buffer *triangle,
			bool blend)
{
	vitr_program_use(gpu, program);
	vitr_cover_draw(
		gpu, triangle, program,
		(vitr_pipeline){ VITR_CULL_FRONT, .blend = blend, .depth = VITR_DEPTH_OFF });
}

static void warm_copier(vitr_gpu *gpu, vitr_copier *copier, uint64_t state)
{
	vitr_sheet draft = { 0 };
	vitr_sheet_desc like_a_draft = { { 1, 1 }, .sampler = VITR_CLAMPED };
	if (!vitr_copier_prepare(gpu, copier, 0, NULL) ||
	    !vitr_program_debut(&copier->program, state) ||
	    !vitr_sheet_create(gpu, &draft, &like_a_draft, NULL))
		return;
	vitr_uniform_bind_sheet(gpu, vitr_program_find(&copier->program, "u_layer"), &draft);
	draw_culled(gpu, &copier->program, &copier->triangle, false);
	vitr_sheet_release(gpu, &draft);
}

void vitr_output_warm_up(vitr_output *output, const vitr_surface_desc *surface)
{
	vitr_gpu *gpu = &output->renderer->gpu;
	vitr_shade *shade = &output->renderer->shade;
	uint64_t state = 2 * (uint64_t)surface->samples + surface->depth;
	if (!gpu->videocore)
		return;
	vitr_frame_stats stats = gpu->stats;
	if (vitr_shade_prepare(gpu, shade, NULL) && vitr_program_debut(&shade->program, state))
		draw_culled(gpu, &shade->program, &shade->triangle, true);
	if (surface->depth)
		warm_copier(gpu, &output->copier, state);
	gpu->stats = stats;
}
