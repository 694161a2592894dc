#include <strings.h>
#include <vitrine/loading.h>
#include <vitrine/support.h>

#include "scene/model.h"

struct vitr_load {
	vitr_scene *scene;
	char *path;
	vitr_loaded_fn *loaded;
	void *user;
	vitr_timer step;
};

bool vitr_up_axis_parse(const char *text, vitr_up_axis *up, vitr_error *error)
{
	static const char *const names[] = { "auto", "x", "y", "z", "-x", "-y", "-z" };
	for (size_t i = 0; i < VITR_COUNT(names); i++) {
		if (strcasecmp(text + (text[0] == '+' && strlen(text) == 2), names[i]) == 0) {
			*up = (vitr_up_axis)i;
			return true;
		}
	}
	return vitr_fail(error, VITR_ERROR_INPUT,
			 "\"%.40s\" is not an axis; give x, y, z, -x, -y, -z or auto", text);
}

vitr_model *vitr_model_load_with(vitr_scene *scene, const vitr_load_desc *desc, vitr_error *error)
{
	return vitr_model_load(scene, desc->path, error);
}

static void step(void *user)
{
	vitr_load load = *(vitr_load *)user;
	free(user);
	vitr_error error;
	vitr_model *model = vitr_model_load(load.scene, load.path, &error);
	free(load.path);
	load.loaded(load.user, model, model ? NULL : &error);
}

vitr_load *vitr_load_start(vitr_scene *scene, const vitr_load_desc *desc, vitr_loaded_fn *loaded,
			   vitr_error *error)
{
	vitr_load *load = vitr_alloc(1, sizeof(*load), error);
	char *path = load ? vitr_copy_string(desc->path, error) : NULL;
	if (!path) {
		free(load);
		return NULL;
	}
	*load = (vitr_load){ scene, path, loaded, desc->user, { .fire = step, .user = load } };
	vitr_timer_start(scene->workshop->gpu->host.loop, &load->step, 0);
	return load;
}

void vitr_load_cancel(vitr_load *load)
{
	if (!load)
		return;
	vitr_timer_stop(load->scene->workshop->gpu->host.loop, &load->step);
	free(load->path);
	free(load);
}
