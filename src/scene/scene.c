#include "scene/scene.h"

#include <vitrine/loading.h>
#include <vitrine/support.h>

#include "scene/backdrop.h"
#include "scene/rehearsal.h"

static void destroy(vitr_content *content)
{
	vitr_scene *scene = (vitr_scene *)content;
	while (scene->models)
		vitr_model_destroy(scene->models);
	vitr_node_destroy(scene->root);
	vitr_draw_list_release(&scene->list, content->gpu);
	vitr_cluster_pace_release(&scene->pace, content->gpu->host.loop);
	vitr_stagelight_release(&scene->light, content->gpu);
	vitr_lamps_release(&scene->lamps, content->gpu);
	vitr_casters_release(&scene->casters, content->gpu);
	vitr_sun_shadow_release(&scene->sun_shadow, content->gpu);
	vitr_ground_release(&scene->ground, content->gpu);
	vitr_emitters_release(&scene->emitters, content->gpu);
	free(scene);
}

void vitr_scene_destroy(vitr_scene *scene)
{
	while (scene && scene->loads)
		vitr_load_cancel(scene->loads);
	vitr_content_release(scene ? &scene->content : NULL);
}

bool vitr_scene_set_look(vitr_scene *scene, const vitr_look *look, vitr_error *error)
{
	if (!vitr_stagelight_set(&scene->light, scene->workshop, look, error))
		return false;
	vitr_scene_touch(scene);
	return true;
}

/* A camera that is set again where it stands costs no frame. */
static bool take_viewer(vitr_scene *scene, const vitr_viewer *viewer)
{
	if (!vitr_viewers_agree(viewer, &scene->viewer))
		vitr_scene_touch(scene);
	scene->viewer = *viewer;
	return true;
}

bool vitr_scene_set_camera(vitr_scene *scene, const vitr_camera *camera, vitr_error *error)
{
	vitr_viewer viewer = scene->viewer;
	return vitr_viewer_set_camera(&viewer, camera, error) && take_viewer(scene, &viewer);
}

bool vitr_scene_set_turntable(vitr_scene *scene, const vitr_turntable *turntable, vitr_error *error)
{
	vitr_viewer viewer = scene->viewer;
	return vitr_viewer_set_turntable(&viewer, turntable, error) && take_viewer(scene, &viewer);
}

vitr_bounds vitr_scene_get_bounds(vitr_scene *scene)
{
	vitr_nodes_update(scene);
	return vitr_nodes_bounds(scene->root);
}

vitr_camera vitr_scene_get_camera(vitr_scene *scene, double aspect)
{
	vitr_nodes_update(scene);
	return vitr_viewer_camera(&scene->viewer, scene->root, aspect);
}

static uint64_t revision(vitr_content *content)
{
	vitr_scene *scene = (vitr_scene *)content;
	if (!scene->list.stale && scene->checked != content->gpu->clock) {
		uint64_t of_parts = vitr_draw_list_revision(&scene->list);
		uint64_t of_sprites = vitr_emitters_revision(&scene->emitters);
		scene->revision = VITR_MAX(scene->revision, VITR_MAX(of_parts, of_sprites));
		scene->checked = content->gpu->clock;
	}
	return scene->revision;
}

static void touch(vitr_content *content)
{
	vitr_scene_touch((vitr_scene *)content);
}

static vitr_pass pass_of(vitr_scene *scene)
{
	return (vitr_pass){ .gpu = scene->content.gpu,
			    .list = &scene->list,
			    .view = &scene->view,
			    .light = &scene->light,
			    .lamps = &scene->lamps };
}

static void draw_pass(vitr_pass *pass, void *user)
{
	vitr_scene *scene = user;
	vitr_submit_opaque(pass);
	vitr_emitters_draw(&scene->emitters, pass, true);
	vitr_ground_draw(&scene->ground, scene, pass);
	vitr_submit_blended(pass);
	vitr_emitters_draw(&scene->emitters, pass, false);
	vitr_rehearse_rest(scene, pass);
}

static bool renew_list(vitr_scene *scene, vitr_error *error)
{
	vitr_gpu *gpu = scene->content.gpu;
	vitr_draw_list *list = &scene->list;
	vitr_features features = scene->light.features | vitr_lamps_features(&scene->lamps, gpu) |
				 vitr_sun_shadow_features(scene);
	list->stale |= scene->generation != gpu->generation || scene->features != features;
	scene->generation = gpu->generation;
	scene->features = features;
	scene->casters.list.stale |= list->stale;
	return !list->stale || (vitr_draw_list_gather(list, scene->root, gpu->gles3, error) &&
				vitr_draw_list_equip(list, gpu, features, error));
}

/* A shadow that is off holds no memory. */
static bool prepare_shadows(vitr_scene *scene, vitr_error *error)
{
	vitr_gpu *gpu = scene->content.gpu;
	bool sun = scene->features & VITR_FEATURE_SHADOW, ground = scene->shadows.ground;
	if (!sun)
		vitr_sun_shadow_release(&scene->sun_shadow, gpu);
	if (!ground && scene->ground.program.name)
		vitr_ground_release(&scene->ground, gpu);
	if (!sun && !ground) {
		vitr_casters_release(&scene->casters, gpu);
		return true;
	}
	return vitr_casters_update(&scene->casters, scene, error) &&
	       (!sun || vitr_sun_shadow_prepare(&scene->sun_shadow, scene, error)) &&
	       (!ground || vitr_ground_prepare(&scene->ground, scene, error));
}

static bool prepare(vitr_content *content, const vitr_target *target, uint64_t held,
		    vitr_error *error)
{
	(void)held;
	vitr_scene *scene = (vitr_scene *)content;
	vitr_draw_list *list = &scene->list;
	vitr_nodes_update(scene);
	if (!renew_list(scene, error) ||
	    !vitr_stagelight_prepare(&scene->light, scene->workshop, error))
		return false;

	scene->viewer.stale |= vitr_draw_list_refresh(list);
	vitr_view_aim(&scene->view, &scene->viewer, scene->root, vitr_target_picture_size(target));
	vitr_depth_range depths = vitr_draw_list_cull(list, &scene->view);
	vitr_emitters_cull(&scene->emitters, &scene->view, &depths);
	vitr_view_project(&scene->view, depths, target->quarter_turns);
	vitr_pass pass = pass_of(scene);
	/* Emitters first: their textures may draw another scene, which could evict these clusters.
	 */
	if (!(vitr_emitters_prepare(&scene->emitters, &pass, error) &&
	      vitr_scene_choose_draws(scene, target, error) &&
	      vitr_draw_list_upload(list, content->gpu, error) &&
	      vitr_lamps_prepare(&scene->lamps, &pass, error) && prepare_shadows(scene, error) &&
	      vitr_backdrop_draw(&scene->light.backdrop, pass, draw_pass, scene, error)))
		return false;
	vitr_rehearse_elsewhere(scene, pass, target);
	return true;
}

static void draw(vitr_content *content, const vitr_target *target)
{
	vitr_scene *scene = (vitr_scene *)content;
	vitr_pass pass = pass_of(scene);
	vitr_gpu_begin_pass(content->gpu, target, scene->light.clear_color);
	draw_pass(&pass, scene);
}

static const vitr_content_ops ops = {
	.three_d = true,
	.revision = revision,
	.touch = touch,
	.prepare = prepare,
	.draw = draw,
	.destroy = destroy,
};

vitr_scene *vitr_scene_new(vitr_workshop *workshop, vitr_error *error)
{
	vitr_scene *scene = vitr_alloc(1, sizeof(*scene), error);
	if (!scene)
		return NULL;
	scene->content = (vitr_content){ &ops, workshop->gpu, .references = 1 };
	scene->workshop = workshop;
	scene->lamps.shadow = &scene->sun_shadow;
	scene->lamps.workshop = workshop;
	scene->list.stale = scene->viewer.stale = true;
	scene->root = vitr_node_create(scene, &(vitr_node_desc){ 0 }, error);
	vitr_look look = vitr_look_defaults();
	if (scene->root && vitr_scene_set_look(scene, &look, error))
		return scene;
	vitr_scene_destroy(scene);
	return NULL;
}
