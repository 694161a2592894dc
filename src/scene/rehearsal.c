#include "scene/rehearsal.h"

#include "scene/scene.h"

void vitr_rehearse_rest(vitr_scene *scene, vitr_pass *pass)
{
	if (!vitr_pass_is_cold(pass))
		return;
	vitr_frame_stats stats = pass->gpu->stats;
	if (pass->gpu->videocore) {
		vitr_rehearse_sky(pass);
		vitr_emitters_rehearse(&scene->emitters, pass);
		vitr_ground_rehearse(&scene->ground, pass);
	}
	vitr_rehearse_items(pass);
	pass->gpu->stats = stats;
}

static void rehearse_draft(vitr_scene *scene, vitr_pass pass, vitr_size size)
{
	vitr_layer layer = { 0 };
	if (vitr_layer_ensure_draft(pass.gpu, &layer, size, NULL)) {
		vitr_gpu_begin_pass(pass.gpu, &layer.target, NULL);
		vitr_rehearse_rest(scene, &pass);
	}
	vitr_layer_release(pass.gpu, &layer);
}

static void rehearse_casters(vitr_scene *scene, vitr_pass pass, vitr_size size)
{
	vitr_depth_map map = { 0 };
	pass.list = &scene->casters.list;
	pass.casting = true;
	if (vitr_depth_map_ensure(pass.gpu, &map, size, NULL)) {
		vitr_gpu_begin_pass(pass.gpu, &map.target, NULL);
		vitr_rehearse_items(&pass);
	}
	vitr_depth_map_release(pass.gpu, &map);
}

void vitr_rehearse_elsewhere(vitr_scene *scene, vitr_pass pass, const vitr_target *target)
{
	const vitr_size size = { VITR_REHEARSAL_SIDE, VITR_REHEARSAL_SIDE };
	vitr_gpu *gpu = pass.gpu;
	if (!gpu->videocore)
		return;
	vitr_frame_stats stats = gpu->stats;
	if (gpu->pace && target->framebuffer == 0 && !(scene->list.rehearsed & VITR_ON_LAYER))
		rehearse_draft(scene, pass, size);
	if (scene->casters.list.item_count > 0 && !scene->casters.list.rehearsed)
		rehearse_casters(scene, pass, size);
	gpu->stats = stats;
}
