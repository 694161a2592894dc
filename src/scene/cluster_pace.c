#include "scene/cluster_pace.h"

#include "scene/scene.h"

enum { MOVING = 2, REST_MS = 200, SLOWEST_FRAME_MS = 600 };

vitr_detail vitr_detail_defaults(void)
{
	return (vitr_detail){ .moving_pixels = 1.4, .still_pixels = 0.7 };
}

bool vitr_scene_set_detail(vitr_scene *scene, const vitr_detail *detail, vitr_error *error)
{
	if (!(detail->moving_pixels >= 0 && detail->still_pixels >= 0 &&
	      isfinite(detail->moving_pixels + detail->still_pixels)))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the detail needs finite numbers of pixels, from zero up");
	scene->pace.detail = *detail;
	scene->pace.has_detail = true;
	vitr_scene_touch(scene);
	return true;
}

static void come_to_rest(void *user)
{
	vitr_scene *scene = user;
	if (scene->pace.moves == MOVING)
		vitr_scene_touch(scene);
	scene->pace.moves = 0;
}

/* It goes by frames, so that the same calls give the same pictures. Only the timer has a clock. */
static bool is_moving(vitr_scene *scene, const vitr_target *target)
{
	vitr_cluster_pace *pace = &scene->pace;
	vitr_loop *loop = scene->content.gpu->host.loop;
	bool changed = pace->target && !vitr_viewers_agree(&pace->viewer, &scene->viewer);
	if (changed) {
		/* A GPU that is slow must not be taken for a pause, nor steps for motion. */
		int64_t now_ns = vitr_now_ns(), wait_ns = REST_MS * VITR_NS_PER_MS;
		if (now_ns - pace->moved_ns < SLOWEST_FRAME_MS * VITR_NS_PER_MS)
			wait_ns = VITR_MAX(wait_ns, 2 * (now_ns - pace->moved_ns));
		pace->moved_ns = now_ns;
		pace->moves = VITR_MIN(pace->moves + 1, MOVING);
		pace->rest.fire = come_to_rest;
		pace->rest.user = scene;
		vitr_timer_start(loop, &pace->rest, now_ns + wait_ns);
	} else if (target == pace->target) {
		pace->moves = 0;
		vitr_timer_stop(loop, &pace->rest);
	}
	if (changed || !pace->target)
		pace->target = target;
	pace->viewer = scene->viewer;
	return pace->moves == MOVING;
}

bool vitr_scene_choose_draws(vitr_scene *scene, const vitr_target *target, vitr_error *error)
{
	vitr_detail detail = scene->pace.has_detail ? scene->pace.detail : vitr_detail_defaults();
	bool moving = scene->list.levelled_count > 0 && is_moving(scene, target);
	double shown_height = scene->view.size.height * (target->doubled ? 0.5 : 1);
	vitr_cut_view view = { &scene->view, shown_height,
			       .error_pixels =
				       moving ? detail.moving_pixels : detail.still_pixels };
	return vitr_draw_list_cut(&scene->list, scene->workshop, &view, error);
}

void vitr_cluster_pace_release(vitr_cluster_pace *pace, vitr_loop *loop)
{
	vitr_timer_stop(loop, &pace->rest);
}
