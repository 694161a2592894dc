/* Linked variants, with the uniforms that the scene sets already looked up. */
#ifndef VITR_SCENE_SHADER_H
#define VITR_SCENE_SHADER_H

#include "gpu/program.h"
#include "scene/lamp_inputs.h"
#include "scene/pose_inputs.h"

/* clang-format off */
/* Users' shaders may read those that start with vitr_. */
#define VITR_SCENE_UNIFORMS(X) \
	X(vitr_grid) X(vitr_uv_grid) X(vitr_uv2_grid) \
	X(vitr_to_clip) X(vitr_to_world) X(vitr_normal_to_world) X(vitr_view) X(vitr_projection) \
	X(vitr_eye) X(vitr_viewport) X(vitr_base_color) X(vitr_point_size) \
	X(u_to_eye) X(u_normal_to_light) X(u_tangent_to_light) X(u_handedness) X(u_clip_to_light) \
	X(u_factors) X(u_emissive) X(u_alpha_cutoff) X(u_map_uvs) \
	X(u_specular) X(u_coat) X(u_sheen) X(u_glass) X(u_absorption) X(u_backdrop) X(u_to_backdrop) \
	X(u_light_map) X(u_light_scale) X(u_lamp) X(u_lens) X(u_paint) \
	VITR_LAMP_UNIFORMS(X) VITR_POSE_UNIFORMS(X)
/* clang-format on */

#define VITR_AS_UNIFORM_MEMBER(name) vitr_uniform *name;

typedef struct vitr_shader {
	struct vitr_shader *next;
	vitr_layout layout;
	uint64_t features;
	const char *vertex_source; /* tells shaders in one list apart */
	vitr_program program;
	uint64_t program_features; /* fewer, if the driver could not hold them all */
	bool tried[2];		   /* whether it holds them, on an output and on a layer */
	/* NULL where the program does not read one. */
	VITR_SCENE_UNIFORMS(VITR_AS_UNIFORM_MEMBER)
	vitr_uniform *maps[VITR_MAP_COUNT];
} vitr_shader;

/* Finds the variant in `list`, or links it and puts it first there. */
vitr_shader *vitr_shader_get(vitr_gpu *gpu, vitr_shader **list, const vitr_program_desc *desc,
			     vitr_error *error);

/* Replaces its program. On failure it keeps the old one. */
bool vitr_shader_link(vitr_gpu *gpu, vitr_shader *shader, const vitr_program_desc *desc,
		      vitr_error *error);

/* Destroys the first in `list`. */
void vitr_shader_pop(vitr_gpu *gpu, vitr_shader **list);

#endif
