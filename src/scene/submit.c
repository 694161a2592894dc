#include "scene/submit.h"

#include <vitrine/support.h>

#include "gpu/cover.h"
#include "scene/bind.h"
#include "scene/fallback.h"

/* Notes a draw of the item. True if the driver has yet to compile its shader for such a one. */
static bool is_debut(const vitr_pass *pass, const vitr_item *item)
{
	uint64_t state = 4 * vitr_pass_venue(pass) + item->batch->primitive;
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++) {
		const vitr_texture *map = item->material->desc.maps[slot].texture;
		if (map && item->shader->maps[slot])
			state = 16 * state + 4 * map->sampler.wrap_u + map->sampler.wrap_v;
	}
	return vitr_program_debut(&item->shader->program, pass->gpu->videocore ? state : 0);
}

/* Returns false if it must be done again, as its shader has changed. */
static bool try_draw(vitr_pass *pass, const vitr_draw *draw, bool only_to_compile)
{
	const vitr_item *item = draw->item, *last = pass->last;
	const vitr_material *material = item->material;
	const vitr_material_desc *desc = &material->desc;
	const vitr_batch *batch = item->batch;
	vitr_shader *shader = item->shader;
	/* Both sides cast: a one-sided ceiling must, and the ground looks from below. */
	bool caster = shader->features & VITR_FEATURE_CASTER;
	bool blend = desc->alpha == VITR_ALPHA_BLEND && !caster;

	if (!last || last->shader != shader || last->material != material) {
		vitr_program_use(pass->gpu, &shader->program);
		vitr_bind_material(pass, item);
	}
	bool alike = last && last->shader == shader && vitr_items_look_alike(last, item);
	if (!alike || last->matrix != item->matrix || last->batch != batch)
		vitr_bind_placement(pass->view, item);
	if (!alike)
		vitr_bind_node(pass, item);
	if (shader->features & (VITR_FEATURE_LAMPS | VITR_FEATURE_CASTER))
		vitr_bind_lamps(pass, item);

	vitr_depth depth = blend ? VITR_DEPTH_TEST : VITR_DEPTH_WRITE;
	vitr_vertex_source source = vitr_draw_source(pass->list, draw);
	vitr_draw_call call = {
		.program = &shader->program,
		.source = &source,
		.pipeline = { caster		  ? VITR_CULL_NONE
			      : draw->fronts_only ? VITR_CULL_BACK
						  : desc->cull,
			      batch->clockwise != item->mirrored, blend,
			      only_to_compile ? VITR_DEPTH_FAIL : depth },
		.primitive = batch->primitive,
		.first = draw->first,
		.count = draw->count,
		.instances = &pass->list->instances.buffer,
		.first_instance = draw->first_instance,
		.instance_count = draw->instance_count,
	};
	if (!caster && vitr_item_draws_twice(item)) {
		call.pipeline.cull = VITR_CULL_FRONT;
		vitr_gpu_draw(pass->gpu, &call);
		call.pipeline.cull = VITR_CULL_BACK;
	}
	vitr_gpu_draw(pass->gpu, &call);
	if (vitr_pass_is_cold(pass))
		is_debut(pass, item);
	pass->last = vitr_fall_back(material, shader, &call) ? NULL : item;
	return pass->last != NULL;
}

static void submit_draw(vitr_pass *pass, const vitr_draw *draw, bool only_to_compile)
{
	while (!try_draw(pass, draw, only_to_compile))
		continue;
}

static void submit_sky(vitr_pass *pass, vitr_depth depth)
{
	const vitr_stagelight *light = pass->light;
	const vitr_shader *shader = light->sky_shader;
	vitr_program_use(pass->gpu, &shader->program);
	vitr_bind_environment(pass, shader, &light->sky);
	vitr_uniform_set_matrix(shader->u_clip_to_light, &pass->view->clip_to_light);
	vitr_cover_draw(pass->gpu, &light->sky_triangle, &shader->program,
			(vitr_pipeline){ .depth = depth });
	pass->last = NULL;
}

void vitr_rehearse_sky(vitr_pass *pass)
{
	const vitr_stagelight *light = pass->light;
	if (light->sky.texture &&
	    vitr_program_debut(&light->sky_shader->program, vitr_pass_venue(pass)))
		submit_sky(pass, VITR_DEPTH_FAIL);
}

void vitr_rehearse_items(vitr_pass *pass)
{
	for (size_t i = 0; i < pass->list->item_count; i++) {
		const vitr_item *item = &pass->list->items[i];
		vitr_draw draw = vitr_item_sample(item);
		if (draw.count > 0 && !(pass->behind_glass && vitr_item_is_glass(item)) &&
		    is_debut(pass, item))
			submit_draw(pass, &draw, true);
	}
	pass->list->rehearsed |= vitr_pass_venue(pass);
}

void vitr_submit_draw(vitr_pass *pass, const vitr_draw *draw)
{
	if (!pass->behind_glass || !vitr_item_is_glass(draw->item))
		submit_draw(pass, draw, false);
}

static bool share_a_run(const vitr_item *a, const vitr_item *b)
{
	return a->material == b->material && a->batch == b->batch;
}

/*
 * Parts that have moved cut their model's draw into pieces. Those go first, with no uniform set
 * between them. Returns the first draw of another material or batch.
 */
static size_t submit_run(vitr_pass *pass, size_t first)
{
	const vitr_draw *draws = pass->list->draws;
	size_t end = first;
	for (;
	     end < pass->list->opaque_draw_count && share_a_run(draws[first].item, draws[end].item);
	     end++) {
		const vitr_item *item = draws[end].item;
		if (item->placed_apart) {
			__builtin_prefetch(&item->matrix->m[0]);
			__builtin_prefetch(&item->matrix->m[8]);
			__builtin_prefetch(&item->matrix->m[15]);
		} else {
			vitr_submit_draw(pass, &draws[end]);
		}
	}
	for (size_t i = first; i < end; i++)
		if (draws[i].item->placed_apart)
			vitr_submit_draw(pass, &draws[i]);
	return end;
}

void vitr_submit_opaque(vitr_pass *pass)
{
	for (size_t i = 0; i < pass->list->opaque_draw_count;)
		i = submit_run(pass, i);
	if (pass->light->sky.texture)
		submit_sky(pass, VITR_DEPTH_TEST);
}

void vitr_submit_blended(vitr_pass *pass)
{
	vitr_draw_list *list = pass->list;
	for (size_t i = list->opaque_draw_count; i < list->draw_count; i++)
		vitr_submit_draw(pass, &list->draws[i]);
}
