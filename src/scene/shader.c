#include "scene/shader.h"

#include <string.h>
#include <vitrine/support.h>

#include "scene/material_features.h"

static bool matches(const vitr_shader *shader, const vitr_program_desc *desc)
{
	return shader->features == desc->macro_mask &&
	       shader->vertex_source == desc->sources[VITR_STAGE_VERTEX] &&
	       memcmp(&shader->layout, &desc->layout, sizeof(vitr_layout)) == 0;
}

bool vitr_shader_link(vitr_gpu *gpu, vitr_shader *shader, const vitr_program_desc *desc,
		      vitr_error *error)
{
	vitr_program program;
	if (!vitr_program_link(gpu, &program, desc, error))
		return false;
	vitr_program_release(gpu, &shader->program);
	shader->program = program;
	shader->program_features = desc->macro_mask;
	shader->tried[0] = shader->tried[1] = false;
#define LOOK_UP(name) shader->name = vitr_program_find(&shader->program, #name);
	VITR_SCENE_UNIFORMS(LOOK_UP)
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		shader->maps[slot] =
			vitr_program_find(&shader->program, vitr_map_kinds[slot].sampler);
	return true;
}

vitr_shader *vitr_shader_get(vitr_gpu *gpu, vitr_shader **list, const vitr_program_desc *desc,
			     vitr_error *error)
{
	for (vitr_shader *known = *list; known; known = known->next) {
		if (!matches(known, desc))
			continue;
		bool live = known->program.generation == gpu->generation;
		return live || vitr_shader_link(gpu, known, desc, error) ? known : NULL;
	}

	vitr_shader *shader = vitr_alloc(1, sizeof(*shader), error);
	if (!shader || !vitr_shader_link(gpu, shader, desc, error)) {
		free(shader);
		return NULL;
	}
	shader->layout = desc->layout;
	shader->features = desc->macro_mask;
	shader->vertex_source = desc->sources[VITR_STAGE_VERTEX];
	shader->next = *list;
	*list = shader;
	return shader;
}

void vitr_shader_pop(vitr_gpu *gpu, vitr_shader **list)
{
	vitr_shader *shader = *list;
	*list = shader->next;
	vitr_program_release(gpu, &shader->program);
	free(shader);
}
