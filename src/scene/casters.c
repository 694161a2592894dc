#include "scene/casters.h"

#include <vitrine/support.h>
#include <xxhash.h>

#include "scene/scene.h"

/* A shadow is looked up from further off its surface than this, so a coarser caster leaves no mark.
 */
#define ERROR_TEXELS 1.0

static bool casts(const vitr_item *item)
{
	return item->node->shown && item->batch->primitive == VITR_TRIANGLES;
}

static uint64_t shape_of(const vitr_item *item)
{
	const vitr_node *node = item->node;
	const vitr_node_part *part = item->part;
	const vitr_material *material = part->material;
	const vitr_batch *batch = part->span->batch;
	bool posed = vitr_node_part_skin(node, part) || isinf(part->span->radius);
	bool cut = material->desc.alpha != VITR_ALPHA_OPAQUE || vitr_material_is_custom(material);
	const uint64_t facts[] = { batch->serial,
				   part->span->first,
				   part->span->count,
				   posed ? node->updated : 0,
				   batch->packed ? 0 : batch->mesh->revision,
				   cut ? vitr_material_revision(material) : 0,
				   material->serial };
	return XXH64(vitr_node_part_matrix(node, part), sizeof(vitr_matrix),
		     XXH64(facts, sizeof(facts), 0));
}

bool vitr_casters_update(vitr_casters *casters, vitr_scene *scene, vitr_error *error)
{
	vitr_gpu *gpu = scene->workshop->gpu;
	vitr_draw_list *list = &casters->list;
	casters->workshop = scene->workshop;
	casters->light = &scene->light;
	if (list->stale) {
		casters->shape = 0;
		if (!vitr_draw_list_gather(list, scene->root, gpu->gles3, error) ||
		    !vitr_draw_list_equip(list, gpu, VITR_FEATURE_CASTER, error))
			return false;
	}
	bool full_detail = scene->pace.has_detail && scene->pace.detail.still_pixels == 0;
	if (full_detail != casters->full_detail)
		casters->shape = 0;
	casters->full_detail = full_detail;
	uint64_t revision = vitr_draw_list_revision(list);
	if (casters->shape && casters->updates == scene->updates && casters->revision == revision)
		return true;
	casters->updates = scene->updates;
	casters->revision = revision;
	vitr_draw_list_refresh(list);
	/* A sum, since culling puts blended items in another order each time. */
	casters->shape = 1 + full_detail;
	for (size_t i = 0; i < list->item_count; i++)
		if (casts(&list->items[i]))
			casters->shape += shape_of(&list->items[i]);
	return true;
}

bool vitr_casters_draw(vitr_casters *casters, vitr_gpu *gpu, const vitr_casting *casting,
		       vitr_error *error)
{
	vitr_draw_list *list = &casters->list;
	vitr_draw_list_cull(list, &casting->view);
	for (vitr_item *item = list->items; item < list->items + list->item_count; item++)
		item->in_view = item->in_view && casts(item) &&
				!(casting->sun && item->material->desc.transmission > 0.5F);
	vitr_cut_view view = { &casting->view, casting->target.viewport.height,
			       casters->full_detail ? 0 : ERROR_TEXELS, .for_shadow = true };
	if (!vitr_draw_list_cut(list, casters->workshop, &view, error) ||
	    !vitr_draw_list_upload(list, gpu, error))
		return false;

	vitr_gpu_begin_pass(gpu, &casting->target, casting->first ? (float[4]){ 0 } : NULL);
	vitr_gpu_scissor(gpu, &casting->target.viewport);
	vitr_pass pass = { .gpu = gpu,
			   .list = list,
			   .view = &casting->view,
			   .light = casters->light,
			   .casting = true };
	for (size_t i = 0; i < list->draw_count; i++)
		vitr_submit_draw(&pass, &list->draws[i]);
	gpu->stats.shadow_maps++;
	return vitr_gpu_check(gpu, "drawing shadows", error);
}

void vitr_casters_release(vitr_casters *casters, vitr_gpu *gpu)
{
	vitr_draw_list_release(&casters->list, gpu);
	*casters = (vitr_casters){ .list.stale = true };
}

vitr_bounds vitr_steady_bounds(const vitr_draw_list *list, const vitr_matrix *turn)
{
	vitr_bounds all = VITR_NO_BOUNDS;
	for (const vitr_item *item = list->items; item < list->items + list->item_count; item++) {
		vitr_bounds box = item->bounds, sweep;
		if (!item->node->shown)
			continue;
		if (vitr_node_part_sweep(item->node, item->part, &sweep))
			vitr_bounds_add(&box, &sweep);
		box = vitr_bounds_transform(&box, turn);
		if (isfinite(vitr_dot(box.min, box.max)))
			vitr_bounds_add(&all, &box);
	}
	return all;
}
