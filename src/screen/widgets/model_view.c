/* The model widget's camera. */
#include <vitrine/pick.h>

#include "screen/widgets/model.h"

static void read_point(const vitr_spec *spec, const char *key, double point[3])
{
	for (size_t axis = 0; axis < vitr_spec_count(spec, key); axis++)
		point[axis] = vitr_spec_number(vitr_spec_item(spec, key, axis), NULL);
}

/* A file's camera has a direction but no target, and orbiting needs one within the model. */
static void look_into(const vitr_bounds *bounds, vitr_camera *camera)
{
	double ahead[3], along = 0, length = 0;
	for (int i = 0; i < 3; i++) {
		ahead[i] = camera->target[i] - camera->eye[i];
		along += ahead[i] * ((bounds->min[i] + bounds->max[i]) / 2 - camera->eye[i]);
		length += ahead[i] * ahead[i];
	}
	for (int i = 0; along > 1e-3 * length && i < 3; i++)
		camera->target[i] = camera->eye[i] + ahead[i] * along / length;
}

/* Changes what the keys give. False if they give nothing, and the turntable's camera is to stay. */
static bool choose_camera(vitr_model_widget *m, vitr_camera *camera)
{
	const vitr_spec *spec = m->widget.spec;
	const char *name = m->camera.reading.value ? vitr_live_text(&m->camera) : NULL;
	vitr_error error;
	if (name && !vitr_model_find_camera(m->model, name, camera, &error)) {
		vitr_widget_warn(&m->widget, m->camera.spec, "%s", error.message);
		name = NULL;
	}
	if (name)
		look_into(&m->bounds, camera);
	read_point(spec, "eye", camera->eye);
	read_point(spec, "target", camera->target);
	if (m->home.fov_degrees > 0)
		camera->fov_degrees = m->home.fov_degrees;
	return name || vitr_spec_has(spec, "eye") || vitr_spec_has(spec, "target");
}

void vitr_model_view_set_home(vitr_model_widget *m)
{
	const vitr_spec *spec = m->widget.spec;
	m->home = (vitr_turntable){ vitr_spec_number(spec, "turn"), vitr_spec_number(spec, "tilt"),
				    vitr_spec_number(spec, "zoom"), vitr_spec_number(spec, "fov") };
	vitr_scene_set_turntable(m->scene, &m->home, NULL);
	vitr_camera camera = vitr_scene_get_camera(m->scene, 1);
	m->plan = (vitr_label_plan){ 0 };
	m->on_turntable = !choose_camera(m, &camera);
	vitr_orbit_init(&m->orbit, &camera, vitr_spec_bool(spec, "spin"));
	m->orbit.seconds = m->widget.host->still ? 0 : m->widget.host->seconds;
}

vitr_rect vitr_model_view_extent(vitr_model_widget *m, vitr_rect view)
{
	float left = view.width, top = view.height, right = 0, bottom = 0;
	for (int corner = 0; corner < 8; corner++) {
		double point[3];
		vitr_projection at;
		for (int axis = 0; axis < 3; axis++)
			point[axis] = (corner >> axis & 1 ? m->bounds.max : m->bounds.min)[axis];
		if (!vitr_scene_project(m->scene, (int)view.width, (int)view.height, point, &at))
			return view;
		float x = vitr_clamp((float)at.x, 0, view.width);
		float y = vitr_clamp((float)at.y, 0, view.height);
		left = fminf(left, x);
		right = fmaxf(right, x);
		top = fminf(top, y);
		bottom = fmaxf(bottom, y);
	}
	return (vitr_rect){ view.x + left, view.y + top, right - left, bottom - top };
}

vitr_rect vitr_model_view_home_extent(vitr_model_widget *m, vitr_rect view)
{
	if (m->on_turntable)
		vitr_scene_set_turntable(m->scene, &m->home, NULL);
	else
		vitr_scene_set_camera(m->scene, &m->orbit.home, NULL);
	return vitr_model_view_extent(m, view);
}

double vitr_model_view_aim(vitr_model_widget *m)
{
	vitr_error error;
	bool ok;
	vitr_orbit_advance(&m->orbit, m->widget.host->seconds);
	if (m->on_turntable) {
		vitr_turntable table = vitr_orbit_turntable(&m->orbit);
		table.turn_degrees += m->home.turn_degrees;
		table.tilt_degrees += m->home.tilt_degrees;
		table.zoom *= m->home.zoom * (1 - m->plan.yield);
		ok = vitr_scene_set_turntable(m->scene, &table, &error);
	} else {
		if (m->animating) /* a clip may carry the camera */
			choose_camera(m, &m->orbit.home);
		vitr_camera camera = vitr_orbit_camera(&m->orbit);
		ok = vitr_scene_set_camera(m->scene, &camera, &error);
	}
	if (!ok)
		vitr_widget_warn(&m->widget, NULL, "%s", error.message);
	return vitr_orbit_next_change(&m->orbit);
}
