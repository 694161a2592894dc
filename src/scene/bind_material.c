#include "scene/bind.h"

void vitr_bind_environment(const vitr_pass *pass, const vitr_shader *shader,
			   const vitr_light_texture *map)
{
	vitr_uniform_bind(pass->gpu, shader->u_light_map, map->texture, VITR_USE_DATA);
	vitr_uniform_set_float(shader->u_light_scale,
			       pass->light->exposure * (map->texture ? map->scale : 1));
	if (!shader->u_lamp)
		return;
	const vitr_view *view = pass->view;
	double lamp[3];
	for (int i = 0; i < 3; i++)
		lamp[i] = 0.6 * view->up[i] - 0.4 * view->right[i] - view->ahead[i];
	vitr_normalize(lamp);
	vitr_matrix_direction(lamp, &view->to_light, lamp);
	vitr_uniform_set_vector(shader->u_lamp, lamp);
}

static void set_built_in_material(const vitr_pass *pass, const vitr_shader *shader,
				  const vitr_material *material)
{
	const vitr_material_desc *desc = &material->desc;
	const vitr_uniform *maps[VITR_MAP_COUNT] = { shader->u_base_map, shader->u_metal_map,
						     shader->u_normal_map, shader->u_occlusion_map,
						     shader->u_emissive_map };
	for (vitr_map_slot slot = 0; slot < VITR_MAP_COUNT; slot++)
		vitr_uniform_bind(pass->gpu, maps[slot], desc->maps[slot].texture,
				  vitr_map_use(slot));
	vitr_uniform_set(shader->u_map_uvs, (const float *)material->map_uvs,
			 sizeof(material->map_uvs) / sizeof(float));
	vitr_uniform_set_float(shader->u_alpha_cutoff, desc->alpha_cutoff);
	vitr_bind_environment(pass, shader, &pass->light->lighting);
}

static void set_custom_material(const vitr_pass *pass, const vitr_shader *shader,
				const vitr_material *material)
{
	const vitr_view *view = pass->view;
	vitr_matrix to_eye =
		vitr_matrix_translation((double[]){ -view->eye[0], -view->eye[1], -view->eye[2] });
	vitr_uniform_set_product(shader->vitr_view, &view->rotation, &to_eye);
	vitr_uniform_set_matrix(shader->vitr_projection, &view->projection);
	vitr_uniform_set_vector(shader->vitr_eye, view->eye);
	vitr_uniform_set(shader->vitr_viewport,
			 (float[]){ (float)view->size.width, (float)view->size.height }, 2);
	vitr_settings_apply(&material->settings, pass->gpu, &shader->program);
}

void vitr_bind_material(const vitr_pass *pass, const vitr_item *item)
{
	const vitr_material *material = item->part->material;
	if (vitr_material_is_custom(material))
		set_custom_material(pass, item->shader, material);
	else
		set_built_in_material(pass, item->shader, material);
	vitr_uniform_set_float(item->shader->vitr_point_size, material->desc.point_size);
}

void vitr_bind_finish(const vitr_pass *pass, const vitr_item *item, const vitr_finish *finish)
{
	const float grey = 0.2F;
	const vitr_shader *shader = item->shader;
	const vitr_material_desc *desc = &item->part->material->desc;
	bool covered = finish->replaces || finish->greyed;
	float base[4] = { [3] = desc->base_color[3] }, over[3] = { 0 }, emissive[3];
	for (int i = 0; i < 3; i++) {
		float color = finish->replaces ? finish->color[i] : desc->base_color[i];
		/* A shader with maps multiplies them by zero and adds the paint: no new variant. */
		(covered && shader->u_paint ? over : base)[i] =
			finish->greyed ? grey : color * item->node->tint[i];
		emissive[i] = finish->greyed ? 0 : desc->emissive[i] * pass->light->exposure;
	}
	const float factors[] = { finish->greyed ? 0 : desc->metallic,
				  finish->greyed ? 1 : desc->roughness, desc->normal_scale,
				  desc->occlusion_strength };
	vitr_uniform_set(shader->vitr_base_color, base, 4);
	vitr_uniform_set(shader->u_paint, over, 3);
	vitr_uniform_set(shader->u_factors, factors, 4);
	vitr_uniform_set(shader->u_emissive, emissive, 3);
}
