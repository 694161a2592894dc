#include <vitrine/support.h>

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

static void set_backdrop(const vitr_pass *pass, const vitr_shader *shader,
			 const vitr_material_desc *desc)
{
	const vitr_view *view = pass->view;
	/* The light's space is only turned, so the transpose undoes it. */
	vitr_matrix from_light = VITR_IDENTITY;
	for (int i = 0; i < 9; i++)
		from_light.m[4 * (i / 3) + i % 3] = view->to_light.m[4 * (i % 3) + i / 3];
	vitr_uniform_set_product(shader->u_to_backdrop, &view->eye_to_clip, &from_light);
	vitr_uniform_bind_sheet(pass->gpu, shader->u_backdrop, &pass->light->backdrop.sheet);

	/* The shader's blur is a bias, so it leaves out the level that the picture's size gives. */
	float absorption[4] = { [3] = log2f((float)VITR_MIN(view->size.width, view->size.height)) -
				      10 };
	for (int i = 0; i < 3 && desc->attenuation_distance > 0; i++)
		absorption[i] = fminf(-log2f(fmaxf(desc->attenuation_color[i], 1e-9F)) /
					      desc->attenuation_distance,
				      1e12F);
	vitr_uniform_set(shader->u_absorption, absorption, 4);
}

static void set_built_in_material(const vitr_pass *pass, const vitr_shader *shader,
				  const vitr_material *material)
{
	const vitr_material_desc *desc = &material->desc;
	for (vitr_map_slot slot = 0; slot < VITR_MAP_COUNT; slot++)
		vitr_uniform_bind(pass->gpu, shader->maps[slot], desc->maps[slot].texture,
				  vitr_map_use(slot));
	if (shader->u_backdrop)
		set_backdrop(pass, shader, desc);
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
	const vitr_material *material = item->material;
	if (vitr_material_is_custom(material))
		set_custom_material(pass, item->shader, material);
	else
		set_built_in_material(pass, item->shader, material);
	vitr_uniform_set_float(item->shader->vitr_point_size, material->desc.point_size);
}

static void set_specular(const vitr_shader *shader, const vitr_material_desc *desc)
{
	float ratio = (desc->ior - 1) / (desc->ior + 1);
	float specular[4] = { [3] = desc->specular_glossiness ? 1 : desc->specular };
	for (int i = 0; i < 3; i++)
		specular[i] =
			desc->specular_color[i] * (desc->specular_glossiness ? 1 : ratio * ratio);
	vitr_uniform_set(shader->u_specular, specular, 4);
}

static void set_glass(const vitr_item *item, const vitr_material_desc *desc)
{
	float scale = (float)cbrt(fabs(vitr_matrix_determinant(&item->node->world)));
	float inverse_ior = desc->ior > 0 ? 1 / desc->ior : 0;
	/* A body that bends light no more than air does cannot blur it. */
	float blur = desc->ior > 0 ? fminf(2 * desc->ior - 2, 1) : 1;
	vitr_uniform_set(
		item->shader->u_glass,
		(float[]){ desc->transmission, desc->thickness * scale, inverse_ior, blur }, 4);
}

static void set_factors(const vitr_pass *pass, const vitr_item *item,
			const vitr_material_desc *desc)
{
	const vitr_shader *shader = item->shader;
	const float *sheen = desc->sheen_color;
	float emissive[3];
	for (int i = 0; i < 3; i++)
		emissive[i] = desc->emissive[i] * pass->light->exposure;
	vitr_uniform_set(shader->u_emissive, emissive, 3);
	vitr_uniform_set(shader->u_factors,
			 (float[]){ desc->metallic, desc->roughness, desc->normal_scale,
				    desc->occlusion_strength },
			 4);
	vitr_uniform_set(shader->u_coat,
			 (float[]){ desc->clearcoat, desc->clearcoat_roughness,
				    desc->clearcoat_normal_scale },
			 3);
	vitr_uniform_set(shader->u_sheen,
			 (float[]){ sheen[0], sheen[1], sheen[2], desc->sheen_roughness }, 4);
	set_specular(shader, desc);
	if (shader->u_glass)
		set_glass(item, desc);
}

void vitr_bind_finish(const vitr_pass *pass, const vitr_item *item)
{
	/* Like primer: no metal, gloss, glow or glass. The shape's own maps stay. */
	static const vitr_material_desc greyed = {
		.base_color = { 0.2F, 0.2F, 0.2F, 1 },
		.roughness = 1,
		.normal_scale = 1,
		.occlusion_strength = 1,
		.ior = 1,
	};
	const vitr_shader *shader = item->shader;
	const vitr_material_desc *desc = &item->material->desc;
	const vitr_node *node = item->node;
	const float *paint = node->greyed ? greyed.base_color : node->paint;
	float base[4] = { [3] = desc->base_color[3] }, over[3];
	for (int i = 0; i < 3; i++) {
		float tint = node->greyed ? 1 : node->tint[i];
		/* A shader adds the paint after it multiplies by its maps: no new variant. */
		over[i] = paint[i] * paint[3] * tint;
		base[i] = desc->base_color[i] * (1 - paint[3]) * tint +
			  (shader->u_paint ? 0 : over[i]);
	}
	vitr_uniform_set(shader->vitr_base_color, base, 4);
	vitr_uniform_set(shader->u_paint, over, 3);
	if (shader->u_specular)
		set_factors(pass, item, node->greyed ? &greyed : desc);
}
