/* One reading of the file, made ready to run. */
#include <math.h>

#include "screen/region.h"
#include "screen/state.h"

static bool look_up(void *user, const char *name, vitr_reading *reading)
{
	const vitr_kiosk *k = user;
	json_t *variable = json_object_get(k->variables, name);
	if (variable)
		*reading = vitr_reading_of(variable, false);
	else if (strcmp(name, "page") == 0)
		*reading = vitr_reading_take(json_string(k->pager.name), false);
	else if (strcmp(name, "now") != 0)
		*reading = vitr_hub_read(k->hub, name);
	else
		return false;
	return true;
}

static void request_frame(void *user, vitr_widget *widget)
{
	(void)widget;
	vitr_kiosk_mark(user, NULL);
	vitr_kiosk_request(user);
}

vitr_edition *vitr_edition_create(vitr_kiosk *k, vitr_document *document, vitr_error *error)
{
	vitr_edition *e = vitr_alloc(1, sizeof(*e), error);
	if (!e) {
		vitr_document_destroy(document);
		return NULL;
	}
	const vitr_spec *root = vitr_document_root(document);
	*e = (vitr_edition){
		.kiosk = k,
		.document = document,
		.root = root,
		.display = vitr_spec_child(root, "display"),
		.scope = { look_up, k, .world = &e->world },
		.pages = { VITR_PAGE_PART },
		.alerts = { VITR_ALERT_PART },
		.revisions = vitr_alloc(vitr_spec_count(root, "data"), sizeof(uint64_t), error),
		.period = vitr_ticks_always(root),
		.words = json_object(),
		.schedule_change = INFINITY,
	};
	e->words_read = vitr_edition_names_read(e, vitr_spec_child(root, "words")) |
			vitr_edition_names_read(e, vitr_spec_child(root, "theme"));
	e->host = (vitr_host){
		.renderer = k->renderer,
		/* Its own, as fonts cannot be taken out of a canvas. */
		.canvas = e->revisions ? vitr_canvas_create(k->renderer, NULL, error) : NULL,
		.scale = 1,
		.hub = k->hub,
		.history = vitr_hub_get_history(k->hub),
		.variables = &k->variables,
		.language = vitr_spec_text(root, "locale"),
		.seconds = k->seconds,
		.wall = k->seconds + k->wall_offset,
		.still = k->desc.mode != VITR_KIOSK_LIVE,
		.user = k,
		.run_action = vitr_action_run,
		.request_frame = request_frame,
		.warn = vitr_kiosk_complain,
	};
	if (e->host.canvas && vitr_locale_open(e->host.language, &e->world.locale, error) &&
	    vitr_theme_open(&e->theme, vitr_spec_child(root, "theme"), k->renderer, e->host.canvas,
			    error)) {
		e->host.theme = &e->theme;
		e->host.locale = e->world.locale;
		if (vitr_parts_open(e, &e->pages, root, "pages", error) &&
		    vitr_parts_open(e, &e->alerts, root, "alerts", error))
			return e;
	}
	vitr_edition_destroy(e);
	return NULL;
}

void vitr_edition_destroy(vitr_edition *e)
{
	if (!e)
		return;
	vitr_parts_close(e, &e->pages);
	vitr_parts_close(e, &e->alerts);
	if (e->host.theme)
		vitr_theme_close(&e->theme);
	vitr_canvas_destroy(e->host.canvas);
	vitr_locale_close(e->world.locale);
	vitr_document_destroy(e->document);
	json_decref(e->words);
	free(e->revisions);
	free(e);
}

vitr_names vitr_edition_names_read(const vitr_edition *e, const vitr_spec *spec)
{
	static const char *const maps[] = { "data", "variables" };
	int period = vitr_spec_period(spec);
	vitr_names names = vitr_spec_reads(spec, "page") ? VITR_PAGE : 0;
	if (period > 0)
		names |= period == 1 ? VITR_SECOND : VITR_MINUTE;
	size_t index = 0;
	for (size_t m = 0; m < VITR_COUNT(maps); m++)
		for (size_t i = 0; i < vitr_spec_count(e->root, maps[m]); i++, index++)
			if (vitr_spec_reads(spec,
					    vitr_spec_name(vitr_spec_item(e->root, maps[m], i))))
				names |= vitr_name_bit(index);
	return names;
}

vitr_names vitr_edition_poll_sources(vitr_edition *e)
{
	const vitr_spec *data = vitr_spec_child(e->root, "data");
	vitr_names changed = 0;
	for (size_t i = 0; i < vitr_spec_count(data, NULL); i++) {
		const char *name = vitr_spec_name(vitr_spec_item(data, NULL, i));
		uint64_t revision = vitr_hub_revision(e->host.hub, name);
		changed |= revision != e->revisions[i] ? vitr_name_bit(i) : 0;
		e->revisions[i] = revision;
	}
	return changed;
}
