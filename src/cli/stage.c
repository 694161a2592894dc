#include "stage.h"

#include <string.h>

#include "report.h"

bool vitr_cli_check_file(const char *path, vitr_report_fn *warn)
{
	return vitr_picture_recognize(path)
		       ? vitr_cli_check_image(path, NULL)
		       : vitr_model_check(path, vitr_cli_report_fault, warn, NULL);
}

static bool open_renderer(stage *s, const options *o)
{
	vitr_error error;
	vitr_renderer_desc desc = {
		.output = o->output,
		.quality = o->quality,
		.warn = vitr_cli_report_warning,
	};
	s->renderer = vitr_renderer_create(&desc, &error);
	if (s->renderer)
		return true;
	/* A bad file is the user's first problem, and moving to a display would not solve it. */
	if (vitr_cli_check_file(o->file, NULL))
		vitr_cli_report("vitrine: %s", error.message);
	return false;
}

static bool load_scene(stage *s, const options *o)
{
	vitr_error error;
	s->scene = vitr_scene_create(s->renderer, &error);
	if (!s->scene)
		return vitr_cli_report("vitrine: %s", error.message);
	/* The look comes first, so that loading prepares the shaders that will be drawn with. */
	if (vitr_scene_set_look(s->scene, &o->look, &error))
		s->model = vitr_model_load(s->scene, o->file, &error);
	return s->model || vitr_cli_report("%s", error.message);
}

/* The turntable aims a little off, to suit its own place. An empty scene leaves `target` alone. */
static void aim_at_middle(vitr_scene *scene, double target[3])
{
	vitr_bounds box = vitr_scene_get_bounds(scene);
	for (int axis = 0; axis < 3 && box.min[axis] <= box.max[axis]; axis++)
		target[axis] = (box.min[axis] + box.max[axis]) / 2;
}

/* Starts from the file's camera or the turntable's, and changes what the options give. */
static bool hold_camera(stage *s, const view_options *view, vitr_error *error)
{
	vitr_renderer_info info = vitr_renderer_get_info(s->renderer);
	vitr_camera camera = vitr_scene_get_camera(s->scene, (double)info.width / info.height);
	if (view->camera && !vitr_model_find_camera(s->model, view->camera, &camera, error))
		return false;
	if (view->has_eye && !view->camera)
		aim_at_middle(s->scene, camera.target);
	if (view->has_eye)
		memcpy(camera.eye, view->eye, sizeof(camera.eye));
	if (view->has_target)
		memcpy(camera.target, view->target, sizeof(camera.target));
	if (view->fov_degrees > 0) {
		camera.fov_degrees = view->fov_degrees;
		camera.orthographic_height = 0;
	}
	return vitr_scene_set_camera(s->scene, &camera, error);
}

static bool aim_camera(stage *s, const options *o)
{
	vitr_error error;
	vitr_turntable turntable = { .fov_degrees = o->view.fov_degrees };
	bool given = o->view.camera || o->view.has_eye || o->view.has_target;
	if (!vitr_scene_set_turntable(s->scene, &turntable, &error) ||
	    (given && !hold_camera(s, &o->view, &error)))
		return vitr_cli_report("%s: %s", o->file, error.message);
	vitr_camera home = vitr_scene_get_camera(s->scene, 1);
	vitr_orbit_init(&s->orbit, &home, !given);
	return true;
}

bool vitr_cli_stage_open(stage *s, const options *o)
{
	*s = (stage){ 0 };
	if (vitr_picture_recognize(o->file))
		return open_renderer(s, o) && vitr_cli_slide_open(&s->slide, s->renderer, o);
	if (o->view.animation)
		return vitr_cli_report("%s: animation '%s': this version shows the rest pose only",
				       o->file, o->view.animation);
	return open_renderer(s, o) && load_scene(s, o) && aim_camera(s, o);
}

void vitr_cli_stage_close(stage *s)
{
	vitr_cli_slide_close(&s->slide);
	vitr_scene_destroy(s->scene);
	vitr_renderer_destroy(s->renderer);
}

bool vitr_cli_stage_pose(stage *s, double seconds)
{
	vitr_error error;
	vitr_orbit_advance(&s->orbit, seconds);
	vitr_turntable turntable = vitr_orbit_turntable(&s->orbit);
	vitr_camera camera = vitr_orbit_camera(&s->orbit);
	bool ok = s->orbit.turns ? vitr_scene_set_turntable(s->scene, &turntable, &error)
				 : vitr_scene_set_camera(s->scene, &camera, &error);
	return ok || vitr_cli_report("vitrine: %s", error.message);
}

bool vitr_cli_stage_draw(stage *s, double seconds)
{
	if (s->slide.canvas)
		return vitr_cli_slide_draw(&s->slide, seconds);
	vitr_error error;
	return vitr_cli_stage_pose(s, seconds) &&
	       (vitr_renderer_draw(s->renderer, s->scene, &error) ||
		vitr_cli_report("vitrine: %s", error.message));
}

bool vitr_cli_stage_finish(stage *s)
{
	vitr_error error;
	return vitr_renderer_finish(s->renderer, &error) ||
	       vitr_cli_report("vitrine: %s", error.message);
}
