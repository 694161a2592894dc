/* Rehearses a model that is not in its scene yet, one shader at a time, on targets of its own. */
#include <vitrine/support.h>

#include "scene/load.h"
#include "scene/rehearsal.h"

typedef enum role { SEEN, BEHIND_GLASS, CASTING, ROLES } role;

/* The scene's, once the model's own lights have joined it. */
static vitr_features features_to_come(const vitr_scene *scene, const vitr_model *model)
{
	vitr_scene joined = *scene;
	joined.lamps.count += model->light_count;
	for (size_t i = 0; i < model->light_count; i++)
		joined.lamps.directional_count +=
			model->lights[i].light.kind == VITR_LIGHT_DIRECTIONAL;
	return joined.light.features | vitr_lamps_features(&joined.lamps, scene->content.gpu) |
	       vitr_sun_shadow_features(&joined);
}

static bool has_glass(const vitr_draw_list *list)
{
	for (size_t i = 0; i < list->item_count; i++)
		if (list->items[i].material->features & VITR_FEATURE_TRANSMISSION)
			return true;
	return false;
}

/* A texture's format is compiled in, so each that the scene has yet to make needs a stand-in. */
static bool make_stand_ins(vitr_rehearsal *rehearsal, vitr_gpu *gpu, vitr_error *error)
{
	const vitr_size size = { VITR_REHEARSAL_SIDE, VITR_REHEARSAL_SIDE };
	vitr_sheet *lists = &rehearsal->lamps.lists;
	rehearsal->lamps.shadow = &rehearsal->shadow;
	rehearsal->lamps.grid.cell_size = 1;
	return vitr_layer_ensure(gpu, &rehearsal->layer, size, true, error) &&
	       (!gpu->videocore ||
		(vitr_depth_map_ensure(gpu, &rehearsal->shadow.map, size, error) &&
		 (!rehearsal->has_glass ||
		  vitr_pyramid_ensure(gpu, &rehearsal->backdrop, size.width, error)) &&
		 (vitr_sheet_is_live(gpu, lists) ||
		  vitr_sheet_create(gpu, lists, &(vitr_sheet_desc){ size, .sampler = VITR_CLAMPED },
				    error))));
}

static bool rehearse_item(vitr_rehearsal *rehearsal, vitr_scene *scene, role part,
			  vitr_error *error)
{
	vitr_gpu *gpu = scene->content.gpu;
	bool casts = scene->shadows.ground || (rehearsal->features & VITR_FEATURE_SHADOW);
	if (part != SEEN && !(gpu->videocore && (part == CASTING ? casts : rehearsal->has_glass)))
		return true;
	if (!vitr_draw_list_equip(&rehearsal->one, gpu,
				  part == CASTING ? VITR_FEATURE_CASTER : rehearsal->features,
				  error))
		return false;
	const vitr_target *targets[ROLES] = { &rehearsal->layer.target, &rehearsal->backdrop.target,
					      &rehearsal->shadow.map.target };
	vitr_stagelight light = scene->light;
	light.backdrop = rehearsal->backdrop;
	vitr_pass pass = { gpu,
			   &rehearsal->one,
			   &scene->view,
			   &light,
			   &rehearsal->lamps,
			   .behind_glass = part == BEHIND_GLASS,
			   .casting = part == CASTING };
	vitr_gpu_begin_pass(gpu, targets[part], NULL);
	vitr_rehearse_items(&pass);
	return true;
}

static bool rehearse_setting(vitr_rehearsal *rehearsal, vitr_scene *scene, vitr_error *error)
{
	vitr_gpu *gpu = scene->content.gpu;
	if (!gpu->videocore)
		return true;
	if (scene->shadows.ground && !vitr_ground_warm_up(&scene->ground, gpu, error))
		return false;
	vitr_pass pass = { gpu, &rehearsal->one, &scene->view, .light = &scene->light };
	vitr_gpu_begin_pass(gpu, &rehearsal->layer.target, NULL);
	vitr_rehearse_sky(&pass);
	vitr_ground_rehearse(&scene->ground, &pass);
	return true;
}

bool vitr_rehearse(vitr_rehearsal *rehearsal, vitr_model *model, vitr_scene *scene,
		   vitr_error *error)
{
	vitr_gpu *gpu = scene->content.gpu;
	vitr_draw_list *list = &rehearsal->list;
	if (!rehearsal->started) {
		rehearsal->started = true;
		rehearsal->features = features_to_come(scene, model);
		bool gathered = vitr_draw_list_gather(list, model->nodes, gpu->gles3, error);
		rehearsal->has_glass = has_glass(list);
		return gathered;
	}
	vitr_gpu_enter(gpu);
	if (!vitr_stagelight_prepare(&scene->light, scene->workshop, error) ||
	    !make_stand_ins(rehearsal, gpu, error))
		return false;
	size_t step = rehearsal->next++;
	rehearsal->done = step == ROLES * list->item_count;
	rehearsal->one.items = rehearsal->done ? NULL : &list->items[step / ROLES];
	rehearsal->one.item_count = !rehearsal->done;
	vitr_frame_stats stats = gpu->stats;
	bool ok = rehearsal->done ? rehearse_setting(rehearsal, scene, error)
				  : rehearse_item(rehearsal, scene, (role)(step % ROLES), error);
	gpu->stats = stats;
	return ok && vitr_gpu_check(gpu, "compiling shaders", error);
}

double vitr_rehearsal_progress(const vitr_rehearsal *rehearsal)
{
	return (double)rehearsal->next / (double)(ROLES * rehearsal->list.item_count + 2);
}

void vitr_rehearsal_release(vitr_rehearsal *rehearsal, vitr_gpu *gpu)
{
	if (!rehearsal->started)
		return;
	rehearsal->one.items = NULL;
	vitr_draw_list_release(&rehearsal->one, gpu);
	vitr_draw_list_release(&rehearsal->list, gpu);
	vitr_layer_release(gpu, &rehearsal->layer);
	vitr_pyramid_release(gpu, &rehearsal->backdrop);
	vitr_sun_shadow_release(&rehearsal->shadow, gpu);
	vitr_lamps_release(&rehearsal->lamps, gpu);
}
