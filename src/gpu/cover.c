#include "gpu/cover.h"

bool vitr_cover_prepare(vitr_gpu *gpu, vitr_buffer *triangle, vitr_error *error)
{
	static const vitr_cover_vertex corners[] = { { { -1, -1 } }, { { 3, -1 } }, { { -1, 3 } } };
	if (triangle->name)
		return vitr_buffer_restore(gpu, triangle, corners, error);
	return vitr_buffer_create(gpu, triangle, VITR_BUFFER_VERTICES, sizeof(corners), corners,
				  error);
}

void vitr_cover_draw(vitr_gpu *gpu, const vitr_buffer *triangle, const vitr_program *program,
		     vitr_pipeline pipeline)
{
	vitr_vertex_source source = { vitr_cover_layout, { triangle }, NULL };
	vitr_gpu_draw(gpu, &(vitr_draw_call){ program, &source, pipeline, .count = 3 });
}
