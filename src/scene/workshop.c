#include "scene/workshop.h"

#include "scene/lighting.h"
#include "scene/material.h"

bool vitr_workshop_init(vitr_workshop *workshop, vitr_gpu *gpu, const vitr_renderer_desc *desc,
			vitr_error *error)
{
	*workshop = (vitr_workshop){ .gpu = gpu, .warn = desc->warn, .warn_user = desc->warn_user };
	vitr_light_map studio = vitr_lighting_studio();
	workshop->studio = vitr_texture_new_table(gpu, studio.pixels, NULL, studio.size, error);
	workshop->default_material = vitr_material_new(workshop, NULL, error);
	return workshop->studio && workshop->default_material;
}

void vitr_workshop_release(vitr_workshop *workshop)
{
	vitr_material_destroy(workshop->default_material);
	vitr_texture_destroy(workshop->studio);
	while (workshop->shaders)
		vitr_shader_pop(workshop->gpu, &workshop->shaders);
}
