#include "scene/submit.h"

#include <string.h>
#include <vitrine/support.h>

#include "gpu/cover.h"

struct frame {
	vitr_gpu *gpu;
	const vitr_draw_list *list;
	const vitr_view *view;
	const vitr_stagelight *light;
	const vitr_item *last; /* drawn just before, or NULL */
};

static void set_float(vitr_uniform *uniform, float value)
{
	vitr_uniform_set(uniform, &value, 1);
}

static void set_vector(vitr_uniform *uniform, const double v[3])
{
	vitr_uniform_set(uniform, (float[]){ (float)v[0], (float)v[1], (float)v[2] }, 3);
}

/* A mat3 takes the upper left of the matrix. */
static void set_matrix(vitr_uniform *uniform, const vitr_matrix *matrix)
{
	if (!uniform)
		return;
	size_t side = uniform->width == 9 ? 3 : 4;
	float values[16];
	for (size_t column = 0; column < side; column++)
		for (size_t row = 0; row < side; row++)
			values[side * column + row] = (float)matrix->m[4 * column + row];
	vitr_uniform_set(uniform, values, side * side);
}

static void set_product(vitr_uniform *uniform, const vitr_matrix *a, const vitr_matrix *b)
{
	if (!uniform)
		return;
	vitr_matrix product = vitr_matrix_multiply(a, b);
	set_matrix(uniform, &product);
}

static void set_light(const struct frame *frame, const vitr_shader *shader,
		      const vitr_light_texture *map)
{
	vitr_uniform_bind(frame->gpu, shader->u_light_map, map->texture, VITR_USE_DATA);
	set_float(shader->u_light_scale, frame->light->exposure * (map->texture ? map->scale : 1));
	if (!shader->u_lamp)
		return;
	const vitr_view *view = frame->view;
	double lamp[3];
	for (int i = 0; i < 3; i++)
		lamp[i] = 0.6 * view->up[i] - 0.4 * view->right[i] - view->ahead[i];
	vitr_normalize(lamp);
	vitr_matrix_direction(lamp, &view->to_light, lamp);
	set_vector(shader->u_lamp, lamp);
}

static void set_built_in_material(const struct frame *frame, const vitr_shader *shader,
				  const vitr_material *material)
{
	const vitr_material_desc *desc = &material->desc;
	const vitr_uniform *maps[VITR_MAP_COUNT] = { shader->u_base_map, shader->u_metal_map,
						     shader->u_normal_map, shader->u_occlusion_map,
						     shader->u_emissive_map };
	for (vitr_map_slot slot = 0; slot < VITR_MAP_COUNT; slot++)
		vitr_uniform_bind(frame->gpu, maps[slot], desc->maps[slot].texture,
				  vitr_map_use(slot));
	const float factors[] = { desc->metallic, desc->roughness, desc->normal_scale,
				  desc->occlusion_strength };
	float emissive[3];
	for (int i = 0; i < 3; i++)
		emissive[i] = desc->emissive[i] * frame->light->exposure;
	vitr_uniform_set(shader->u_factors, factors, 4);
	vitr_uniform_set(shader->u_emissive, emissive, 3);
	vitr_uniform_set(shader->u_map_uvs, (const float *)material->map_uvs,
			 sizeof(material->map_uvs) / sizeof(float));
	set_float(shader->u_alpha_cutoff, desc->alpha_cutoff);
	set_light(frame, shader, &frame->light->lighting);
}

static void set_custom_material(const struct frame *frame, const vitr_shader *shader,
				const vitr_material *material)
{
	const vitr_view *view = frame->view;
	vitr_matrix to_eye =
		vitr_matrix_translation((double[]){ -view->eye[0], -view->eye[1], -view->eye[2] });
	set_product(shader->vitr_view, &view->rotation, &to_eye);
	set_matrix(shader->vitr_projection, &view->projection);
	set_vector(shader->vitr_eye, view->eye);
	vitr_uniform_set(shader->vitr_viewport,
			 (float[]){ (float)view->size.width, (float)view->size.height }, 2);
	vitr_settings_apply(&material->settings, frame->gpu, &shader->program);
}

/* Takes decoded positions to the world, or for instances, those that their rows have placed. */
static vitr_matrix world_matrix(const vitr_item *item)
{
	const vitr_matrix *placed = vitr_part_matrix(item->node, item->part);
	vitr_matrix world = item->instanced ? VITR_IDENTITY : *placed;
	vitr_matrix_point(&world.m[12], placed, item->part->span->batch->decoding->anchor);
	return world;
}

static void set_lit_placement(const vitr_view *view, const vitr_item *item,
			      const vitr_matrix *from_eye)
{
	const vitr_shader *shader = item->shader;
	vitr_matrix to_eye = { { 0 } }, normals = vitr_matrix_for_normals(from_eye);
	if (view->orthographic)
		memcpy(&to_eye.m[12], view->ahead, sizeof(view->ahead));
	for (int i = 0; i < 15; i++) {
		to_eye.m[i] = view->orthographic ? -to_eye.m[i] : -from_eye->m[i];
		/* The shader's cofactors turn a mirrored instance's normals inward. */
		if (item->instanced && item->mirrored)
			normals.m[i] = -normals.m[i];
	}
	set_product(shader->u_to_eye, &view->to_light, &to_eye);
	set_product(shader->u_normal_to_light, &view->to_light, &normals);
	set_product(shader->u_tangent_to_light, &view->to_light, from_eye);
	set_float(shader->u_handedness, item->mirrored ? -1 : 1);
}

static void set_placement(const vitr_view *view, const vitr_item *item)
{
	const vitr_shader *shader = item->shader;
	const vitr_chunk *decoding = item->part->span->batch->decoding;
	vitr_uniform_set(shader->vitr_grid, decoding->grid, 4);
	vitr_uniform_set(shader->vitr_uv_grid, decoding->uv_grid[0], 4);
	vitr_uniform_set(shader->vitr_uv2_grid, decoding->uv_grid[1], 4);
	const vitr_skin *skin = item->node->skin;
	if (skin)
		vitr_uniform_set(shader->vitr_joint_rows, skin->rows,
				 12 * (size_t)skin->joint_count);

	vitr_matrix matrix = world_matrix(item);
	set_matrix(shader->vitr_to_world, &matrix);
	if (shader->vitr_normal_to_world) {
		vitr_matrix normals = vitr_matrix_for_normals(&matrix);
		set_matrix(shader->vitr_normal_to_world, &normals);
	}
	/* In doubles, so that floats only ever hold distances from the eye. */
	for (int axis = 0; axis < 3; axis++)
		matrix.m[12 + axis] -= view->eye[axis];
	set_product(shader->vitr_to_clip, &view->eye_to_clip, &matrix);
	if (!vitr_material_is_custom(item->part->material) && (shader->features & VITR_FEATURE_LIT))
		set_lit_placement(view, item, &matrix);
}

static void submit_draw(struct frame *frame, const vitr_draw *draw, bool only_to_compile)
{
	const vitr_item *item = draw->item, *last = frame->last;
	const vitr_material *material = item->part->material;
	const vitr_material_desc *desc = &material->desc;
	const vitr_batch *batch = item->part->span->batch;
	vitr_shader *shader = item->shader;
	bool custom = vitr_material_is_custom(material), blend = desc->alpha == VITR_ALPHA_BLEND;

	if (!last || last->shader != shader || last->part->material != material) {
		vitr_program_use(frame->gpu, &shader->program);
		(custom ? set_custom_material : set_built_in_material)(frame, shader, material);
		set_float(shader->vitr_point_size, desc->point_size);
	}
	float color[4];
	for (int i = 0; i < 4; i++)
		color[i] = desc->base_color[i] * (i < 3 ? item->node->tint[i] : 1);
	vitr_uniform_set(shader->vitr_base_color, color, 4);
	set_placement(frame->view, item);

	vitr_depth depth = blend ? VITR_DEPTH_TEST : VITR_DEPTH_WRITE;
	vitr_draw_call call = {
		.program = &shader->program,
		.source = &batch->source,
		.pipeline = { desc->cull, batch->clockwise != item->mirrored, blend,
			      only_to_compile ? VITR_DEPTH_FAIL : depth },
		.primitive = batch->primitive,
		.first = draw->first,
		.count = draw->count,
		.instances = &frame->list->instances.buffer,
		.first_instance = draw->first_instance,
		.instance_count = draw->instance_count,
	};
	if (vitr_item_draws_twice(item)) {
		call.pipeline.cull = VITR_CULL_FRONT;
		vitr_gpu_draw(frame->gpu, &call);
		call.pipeline.cull = VITR_CULL_BACK;
	}
	vitr_gpu_draw(frame->gpu, &call);
	shader->drawn = true;
	frame->last = item;
}

static void submit_sky(struct frame *frame)
{
	const vitr_stagelight *light = frame->light;
	const vitr_shader *shader = light->sky_shader;
	vitr_program_use(frame->gpu, &shader->program);
	set_light(frame, shader, &light->sky);
	set_matrix(shader->u_clip_to_light, &frame->view->clip_to_light);
	vitr_cover_draw(frame->gpu, &light->sky_triangle, &shader->program,
			(vitr_pipeline){ .depth = VITR_DEPTH_TEST });
	frame->last = NULL;
}

/* So that nothing stalls to compile when it first comes into view. */
static void compile_unseen(struct frame *frame)
{
	for (size_t i = 0; i < frame->list->item_count; i++) {
		const vitr_item *item = &frame->list->items[i];
		vitr_draw draw = { item, item->part->span->first,
				   VITR_MIN(item->part->span->count, 3), 0, item->instanced };
		if (!item->shader->drawn && draw.count > 0)
			submit_draw(frame, &draw, true);
	}
}

void vitr_submit(vitr_gpu *gpu, vitr_draw_list *list, const vitr_view *view,
		 const vitr_stagelight *light)
{
	struct frame frame = { gpu, list, view, light, NULL };
	size_t next = 0;
	while (next < list->opaque_draw_count)
		submit_draw(&frame, &list->draws[next++], false);
	if (light->sky.texture)
		submit_sky(&frame);
	while (next < list->draw_count)
		submit_draw(&frame, &list->draws[next++], false);
	if (list->cold)
		compile_unseen(&frame);
	list->cold = false;
}
