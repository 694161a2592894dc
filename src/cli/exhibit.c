#include "exhibit.h"

#include <limits.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "report.h"
#include "screen/widgets/album.h"

const exhibit_kind *vitr_cli_kind_of(const char *path)
{
	if (vitr_cli_names_screen(path))
		return &vitr_cli_screen_kind;
	/* What only bears an image's name is best explained by the reader of images. */
	bool is_image = vitr_names_picture(path) || vitr_picture_recognize(path);
	return is_image ? &vitr_cli_image_kind : &vitr_cli_model_kind;
}

/* With no such folder, or too long a one, nothing is kept. */
static void choose_cache(vitr_renderer *renderer)
{
	const char *service = getenv("CACHE_DIRECTORY"), *xdg = getenv("XDG_CACHE_HOME");
	const char *home = getenv("HOME");
	char folder[PATH_MAX] = "";
	if (service && *service)
		snprintf(folder, PATH_MAX, "%.*s/levels", (int)strcspn(service, ":"), service);
	else if (xdg && *xdg == '/')
		snprintf(folder, PATH_MAX, "%s/vitrine/levels", xdg);
	else if (home && *home == '/')
		snprintf(folder, PATH_MAX, "%s/.cache/vitrine/levels", home);
	vitr_renderer_set_detail_storage(renderer, &(vitr_detail_storage){ .cache_folder = folder },
					 NULL);
}

vitr_renderer *vitr_cli_create_renderer(const options *o)
{
	vitr_error error;
	vitr_renderer_desc desc = {
		.output = o->output,
		.quality = o->quality,
		.warn = vitr_cli_report_warning,
	};
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	if (renderer)
		choose_cache(renderer);
	/* A bad file is the user's first problem, and moving to a display would not solve it. */
	if (!renderer && vitr_cli_kind_of(o->file)->check(o, NULL))
		vitr_cli_report("vitrine: %s", error.message);
	return renderer;
}

void vitr_cli_warn_of_model_options(const options *o, const char *kind)
{
	const view_options *view = &o->view;
	vitr_look plain = vitr_look_defaults();
	if (view->has_eye || view->has_target || view->fov_degrees > 0 || view->camera ||
	    view->animation || o->look.environment != plain.environment ||
	    o->look.tonemap != plain.tonemap || o->look.background != plain.background)
		vitr_cli_remark("warning: %s: is %s, so options for a model are passed over",
				o->file, kind);
}

bool vitr_cli_exhibit_open(exhibit *e, const options *o)
{
	*e = (exhibit){ .kind = vitr_cli_kind_of(o->file) };
	return e->kind->open(e, o);
}

void vitr_cli_exhibit_close(exhibit *e)
{
	e->kind->close(e);
}

bool vitr_cli_exhibit_finish(exhibit *e)
{
	vitr_error error;
	return vitr_renderer_finish(e->renderer, &error) ||
	       vitr_cli_report("vitrine: %s", error.message);
}
