/* A model from a file: the ways to ask for one. */
#include <strings.h>
#include <vitrine/support.h>

#include "scene/load.h"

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

vitr_load *vitr_load_start(vitr_scene *scene, const vitr_load_desc *desc, vitr_loaded_fn *loaded,
			   vitr_error *error)
{
	if (!loaded) {
		vitr_error_set(error, VITR_ERROR_INPUT, "loaded: is missing");
		return NULL;
	}
	vitr_load *load = vitr_load_new(scene, desc, scene->workshop->gpu->host.workers, error);
	if (load) {
		load->loaded = loaded;
		load->loaded_user = desc->user;
	}
	return load;
}

typedef struct waiter {
	vitr_load *load; /* NULL once it has ended */
	vitr_model *model;
	vitr_error *error;
} waiter;

static void take_result(void *user, vitr_model *model, const vitr_error *error)
{
	waiter *w = user;
	w->load = NULL;
	w->model = model;
	if (error && w->error)
		*w->error = *error;
}

/* On a loop and workers of its own, so that none of the application's callbacks run meanwhile. */
vitr_model *vitr_model_load_with(vitr_scene *scene, const vitr_load_desc *desc, vitr_error *error)
{
	vitr_loop *loop = vitr_loop_create(error);
	if (!loop)
		return NULL;
	vitr_workers workers;
	vitr_workers_init(&workers, loop);
	waiter w = { vitr_load_new(scene, desc, &workers, error), .error = error };
	if (w.load) {
		w.load->loaded = take_result;
		w.load->loaded_user = &w;
	}
	while (w.load && vitr_loop_dispatch(loop, -1, error))
		continue;
	vitr_load_cancel(w.load);
	vitr_workers_release(&workers);
	vitr_loop_destroy(loop);
	return w.model;
}

vitr_model *vitr_model_load(vitr_scene *scene, const char *path, vitr_error *error)
{
	return vitr_model_load_with(scene, &(vitr_load_desc){ .path = path }, error);
}

bool vitr_model_check(const char *path, vitr_report_fn *fault, vitr_report_fn *warn, void *user)
{
	return vitr_model_check_with(&(vitr_load_desc){ .path = path, .user = user }, fault, warn);
}
