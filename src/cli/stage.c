#include "stage.h"

#include <string.h>

#include "exhibit.h"
#include "report.h"

vitr_load_desc vitr_cli_load_desc(const options *o)
{
	return (vitr_load_desc){ .path = o->file, .scene = o->view.scene, .up = o->view.up };
}

bool vitr_cli_check_model(const options *o, vitr_report_fn *warn)
{
	vitr_load_desc desc = vitr_cli_load_desc(o);
	return vitr_model_check_with(&desc, vitr_cli_report_fault, warn);
}

static bool has_own_camera(const view_options *view)
{
	return view->camera || view->has_eye || view->has_target;
}

/* The look comes first, so that loading prepares the shaders that will be drawn with. */
static bool set_up_scene(stage *s, const options *o)
{
	s->options = o;
	s->renderer = vitr_cli_create_renderer(o);
	if (!s->renderer)
		return false;
	vitr_error error;
	s->scene = vitr_scene_create(s->renderer, &error);
	if (!s->scene)
		return vitr_cli_report("vitrine: %s", error.message);
	/* A given camera may be anywhere, and a cut-out picture has no floor. */
	bool on_floor = !has_own_camera(&o->view) && o->look.background == VITR_BACKGROUND_COLOR &&
			o->look.background_color[3] == 1;
	vitr_shadows shadows = { .sun = true, .ground = on_floor };
	return (vitr_scene_set_look(s->scene, &o->look, &error) &&
		vitr_scene_set_shadows(s->scene, &shadows, &error)) ||
	       vitr_cli_report("%s", error.message);
}

/* The turntable aims a little off, to suit its own place. An empty scene leaves `target` alone. */
static void aim_at_middle(vitr_scene *scene, double target[3])
{
	vitr_bounds box = vitr_scene_get_bounds(scene);
	for (int axis = 0; axis < 3 && box.min[axis] <= box.max[axis]; axis++)
		target[axis] = (box.min[axis] + box.max[axis]) / 2;
}

/* Starts from the file's camera or the turntable's, and changes what the options give. */
static bool given_camera(stage *s, vitr_camera *camera, vitr_error *error)
{
	const view_options *view = &s->options->view;
	vitr_renderer_info info = vitr_renderer_get_info(s->renderer);
	*camera = vitr_scene_get_camera(s->scene, (double)info.width / info.height);
	if (view->camera && !vitr_model_find_camera(s->model, view->camera, camera, error))
		return false;
	if (view->has_eye && !view->camera)
		aim_at_middle(s->scene, camera->target);
	if (view->has_eye)
		memcpy(camera->eye, view->eye, sizeof(camera->eye));
	if (view->has_target)
		memcpy(camera->target, view->target, sizeof(camera->target));
	if (view->fov_degrees > 0) {
		camera->fov_degrees = view->fov_degrees;
		camera->orthographic_height = 0;
	}
	return true;
}

static bool aim_camera(stage *s, const options *o)
{
	vitr_error error;
	vitr_turntable turntable = { .fov_degrees = o->view.fov_degrees };
	vitr_camera camera;
	bool given = has_own_camera(&o->view);
	if (!vitr_scene_set_turntable(s->scene, &turntable, &error) ||
	    (given && (!given_camera(s, &camera, &error) ||
		       !vitr_scene_set_camera(s->scene, &camera, &error))))
		return vitr_cli_report("%s: %s", o->file, error.message);
	vitr_camera home = vitr_scene_get_camera(s->scene, 1);
	vitr_orbit_init(&s->orbit, &home, !given);
	return true;
}

static bool start_clip(stage *s, const options *o)
{
	vitr_error error;
	vitr_playback playback = vitr_playback_defaults();
	const char *name = o->view.animation;
	if (!name && (o->view.rest_pose || vitr_model_count_clips(s->model) == 0))
		return true;
	return ((!name || vitr_model_find_clip(s->model, name, &playback.clip, &error)) &&
		vitr_model_play(s->model, &playback, 0, &error)) ||
	       vitr_cli_report("%s: %s", o->file, error.message);
}

static bool take_model(stage *s, vitr_model *model, const vitr_error *error)
{
	vitr_cli_progress_end(&s->progress);
	s->model = model;
	if (!model)
		return vitr_cli_report("%s", error->message);
	return start_clip(s, s->options) && aim_camera(s, s->options);
}

static void on_progress(void *user, double fraction)
{
	stage *s = user;
	vitr_cli_progress_set(&s->progress, fraction);
}

static void on_name(void *user, vitr_outline_kind kind, const char *name, size_t depth)
{
	const stage *s = user;
	s->outline(s->user, kind, name, depth);
}

static vitr_load_desc begin_load(stage *s, vitr_renderer *display)
{
	const float *back = s->options->look.background_color;
	vitr_cli_progress_begin(&s->progress, s->options->file, display,
				(vitr_color){ back[0], back[1], back[2], back[3] });
	vitr_load_desc desc = vitr_cli_load_desc(s->options);
	desc.progress = on_progress;
	desc.outline = s->outline ? on_name : NULL;
	desc.user = s;
	return desc;
}

bool vitr_cli_stage_open(stage *s, const options *o)
{
	if (!set_up_scene(s, o))
		return false;
	vitr_error error;
	vitr_load_desc desc = begin_load(s, NULL);
	return take_model(s, vitr_model_load_with(s->scene, &desc, &error), &error);
}

static void on_loaded(void *user, vitr_model *model, const vitr_error *error)
{
	stage *s = user;
	s->load = NULL;
	s->ready(s->user, take_model(s, model, error));
}

bool vitr_cli_stage_start(stage *s, const options *o)
{
	if (!set_up_scene(s, o))
		return false;
	vitr_error error;
	vitr_load_desc desc = begin_load(s, s->renderer);
	s->load = vitr_load_start(s->scene, &desc, on_loaded, &error);
	return s->load || vitr_cli_report("vitrine: %s", error.message);
}

void vitr_cli_stage_close(stage *s)
{
	vitr_load_cancel(s->load);
	vitr_cli_progress_end(&s->progress);
	vitr_scene_destroy(s->scene);
	vitr_renderer_destroy(s->renderer);
}

bool vitr_cli_stage_pose(stage *s, double seconds)
{
	vitr_error error;
	s->animating = vitr_model_animate(s->model, seconds);
	/* A clip may move the file's camera. */
	if (s->options->view.camera && vitr_model_count_clips(s->model) > 0)
		given_camera(s, &s->orbit.home, NULL);
	vitr_orbit_advance(&s->orbit, seconds);
	vitr_turntable turntable = vitr_orbit_turntable(&s->orbit);
	vitr_camera camera = vitr_orbit_camera(&s->orbit);
	bool ok = s->orbit.turns ? vitr_scene_set_turntable(s->scene, &turntable, &error)
				 : vitr_scene_set_camera(s->scene, &camera, &error);
	return ok || vitr_cli_report("vitrine: %s", error.message);
}

bool vitr_cli_stage_draw(stage *s, double seconds)
{
	vitr_error error;
	return vitr_cli_stage_pose(s, seconds) &&
	       (vitr_renderer_draw(s->renderer, s->scene, &error) ||
		vitr_cli_report("vitrine: %s", error.message));
}
