/* Drivers compile at the first draw, so each shader gets one that shows nothing, off the screen. */
#include <vitrine/support.h>

#include "gpu/state.h"
#include "scene/load.h"
#include "scene/submit.h"

enum { LAYER_SIDE = 16 };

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

static bool draw_unseen(vitr_rehearsal *rehearsal, vitr_scene *scene, vitr_error *error)
{
	vitr_gpu *gpu = scene->content.gpu;
	if (!vitr_stagelight_prepare(&scene->light, scene->workshop, error) ||
	    !vitr_layer_ensure(gpu, &rehearsal->layer, (vitr_size){ LAYER_SIDE, LAYER_SIDE }, true,
			       error))
		return false;
	vitr_pass pass = { gpu, &rehearsal->one, &scene->view, &scene->light, .lamps = NULL };
	vitr_gpu_begin_pass(gpu, &rehearsal->layer.target, scene->light.clear_color);
	/* The list has no draws, and is cold. */
	vitr_submit_blended(&pass);
	/* With its shadow map bound, the driver compiles it anew. */
	rehearsal->one.items->shader->tried[1] = false;
	return vitr_layer_end_pass(gpu, &rehearsal->layer, error);
}

bool vitr_rehearse(vitr_rehearsal *rehearsal, vitr_model *model, vitr_scene *scene,
		   vitr_error *error)
{
	vitr_gpu *gpu = scene->content.gpu;
	vitr_draw_list *one = &rehearsal->one;
	if (!rehearsal->started) {
		rehearsal->started = true;
		rehearsal->features = features_to_come(scene, model);
		return vitr_draw_list_gather(&rehearsal->list, model->nodes, gpu->gles3, error);
	}
	rehearsal->done = rehearsal->next == rehearsal->list.item_count;
	if (rehearsal->done)
		return true;
	one->items = &rehearsal->list.items[rehearsal->next++];
	one->item_count = 1;
	vitr_gpu_enter(gpu);
	return vitr_draw_list_equip(one, gpu, rehearsal->features, error) &&
	       (one->items->shader->drawn || draw_unseen(rehearsal, scene, error));
}

void vitr_rehearsal_release(vitr_rehearsal *rehearsal, vitr_gpu *gpu)
{
	if (!rehearsal->started)
		return;
	rehearsal->one.items = NULL;
	vitr_draw_list_release(&rehearsal->one, gpu);
	vitr_draw_list_release(&rehearsal->list, gpu);
	vitr_layer_release(gpu, &rehearsal->layer);
}
