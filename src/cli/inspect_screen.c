/* vitrine inspect, given a screen file */
#include <limits.h>
#include <stdio.h>

#include "data/hub.h"
#include "exhibit.h"
#include "report.h"
#include "screen/spec/spec.h"

static bool add(json_t *all, const char *list, json_t *item)
{
	return json_array_append_new(json_object_get(all, list), item) == 0 ||
	       vitr_cli_report_no_memory();
}

/* Paths and names need not be UTF-8, and JSON must. */
static json_t *text_as_json(const char *text)
{
	json_t *json = json_string(text);
	return json ? json : json_string("(not UTF-8)");
}

static bool add_pages(json_t *all, vitr_renderer *renderer, vitr_kiosk *kiosk)
{
	vitr_error error;
	vitr_kiosk_page page;
	/* Data may bring pages. */
	bool ok = vitr_kiosk_settle(kiosk, 0, &error);
	for (size_t i = 0; ok && vitr_kiosk_get_page(kiosk, i, &page); i++) {
		char number[24];
		snprintf(number, sizeof(number), "%zu", i + 1);
		vitr_canvas *canvas = vitr_kiosk_get_canvas(kiosk);
		vitr_canvas_repaint(canvas);
		ok = vitr_kiosk_settle_on(kiosk, number, 0, &error) &&
		     vitr_renderer_draw_canvas(renderer, canvas, &error);
		vitr_frame_stats frame = vitr_renderer_get_stats(renderer);
		if (!add(all, "pages",
			 json_pack("{so sb sI sI sI}", "name", text_as_json(page.name), "hidden",
				   page.hidden, "widgets", (json_int_t)page.widgets, "draws",
				   (json_int_t)frame.draws, "triangles",
				   (json_int_t)frame.triangles)))
			return false;
	}
	return ok || vitr_cli_report("%s", error.message);
}

static bool add_names(json_t *all, vitr_kiosk *kiosk)
{
	bool ok = true;
	vitr_source_status source;
	for (size_t i = 0; ok && vitr_hub_status(vitr_kiosk_get_hub(kiosk), i, &source); i++)
		ok = add(all, "sources", text_as_json(source.name));
	for (size_t i = 0; ok && vitr_kiosk_get_file(kiosk, i); i++) {
		char path[PATH_MAX];
		snprintf(path, sizeof(path), "%s", vitr_kiosk_get_file(kiosk, i));
		vitr_spec_hide(vitr_kiosk_get_spec(kiosk), path);
		ok = add(all, "files", text_as_json(path));
	}
	return ok;
}

static json_int_t count_of(const json_t *object, const char *key)
{
	return json_integer_value(json_object_get(object, key));
}

static void print_all(const json_t *all)
{
	size_t i;
	const json_t *item;
	json_array_foreach(json_object_get(all, "pages"), i, item) vitr_cli_print_row(
		json_is_true(json_object_get(item, "hidden")) ? "Hidden page" : "Page",
		"%s (widgets: %lld, draws: %lld, triangles: %lld)",
		json_string_value(json_object_get(item, "name")), count_of(item, "widgets"),
		count_of(item, "draws"), count_of(item, "triangles"));
	json_array_foreach(json_object_get(all, "sources"), i, item)
		vitr_cli_print_row("Source", "%s", json_string_value(item));
	json_array_foreach(json_object_get(all, "files"), i, item)
		vitr_cli_print_row("File", "%s", json_string_value(item));
	vitr_cli_print_bytes("GPU memory", (double)count_of(all, "gpu_bytes"));
}

static bool report_on(vitr_renderer *renderer, vitr_kiosk *kiosk, bool as_json)
{
	json_t *all = json_pack("{s[] s[] s[] si}", "pages", "sources", "files", "gpu_bytes", 0);
	bool ok = add_pages(all, renderer, kiosk) && add_names(all, kiosk);
	json_integer_set(json_object_get(all, "gpu_bytes"),
			 (json_int_t)vitr_renderer_get_info(renderer).gpu_bytes);
	if (ok && as_json)
		return vitr_cli_print_json(all);
	if (ok)
		print_all(all);
	json_decref(all);
	return ok;
}

bool vitr_cli_inspect_screen(const options *o)
{
	vitr_kiosk_desc desc = {
		.path = o->file,
		.mode = VITR_KIOSK_OFFLINE,
		.fault = vitr_cli_report_fault,
		.warn = vitr_cli_report_warning,
	};
	vitr_renderer *renderer = vitr_cli_create_renderer(o);
	vitr_kiosk *kiosk = renderer ? vitr_kiosk_open(renderer, &desc) : NULL;
	bool ok = kiosk && report_on(renderer, kiosk, o->json);
	vitr_kiosk_close(kiosk);
	vitr_renderer_destroy(renderer);
	return ok;
}
