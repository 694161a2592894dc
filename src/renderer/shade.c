#include "renderer/shade.h"

#include "scene/variant.h"

/* The sky's: one triangle over the whole picture. */
static const vitr_layout layout = { { &vitr_sky_vertex_format } };
static const vitr_sky_vertex corners[3] = { { { -1, -1 } }, { { 3, -1 } }, { { -1, 3 } } };

bool vitr_shade_prepare(vitr_gpu *gpu, vitr_shade *shade, vitr_error *error)
{
	if (shade->triangle.name && shade->triangle.generation == gpu->generation)
		return true;
	const vitr_program_desc desc = {
		.name = "shade",
		.layout = layout,
		.sources = { "void main() { gl_Position = vitr_position(); }\n",
			     "uniform float u_cover;\n"
			     "void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, u_cover); }\n" },
	};
	vitr_shade_release(gpu, shade);
	return vitr_program_link(gpu, &shade->program, &desc, error) &&
	       vitr_buffer_create(gpu, &shade->triangle, VITR_BUFFER_VERTICES, sizeof(corners),
				  corners, error);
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
	const vitr_draw_call call = {
		.program = &shade->program,
		.source = &(vitr_vertex_source){ layout, { &shade->triangle }, NULL },
		.pipeline = { .cull = VITR_CULL_NONE, .blend = true, .depth = VITR_DEPTH_OFF },
		.count = 3,
	};
	vitr_gpu_draw(gpu, &call);
}
