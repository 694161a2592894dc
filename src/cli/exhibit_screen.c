/* A screen file, as a kiosk. */
#include "exhibit.h"
#include "report.h"

static bool check_screen(const options *o, vitr_report_fn *warn)
{
	(void)warn;
	return vitr_kiosk_check(o->file, vitr_cli_report_fault, NULL);
}

static bool open_screen(exhibit *e, const options *o)
{
	vitr_kiosk_desc desc = {
		.path = o->file,
		.mode = e->live ? VITR_KIOSK_LIVE : VITR_KIOSK_SNAPSHOT,
		.page = o->screen.page,
		.sets = o->screen.sets,
		.set_count = o->screen.set_count,
		.now = o->screen.now,
		.fault = vitr_cli_report_fault,
		.warn = vitr_cli_report_warning,
	};
	vitr_cli_warn_of_model_options(o, "a screen");
	e->renderer = vitr_cli_create_renderer(o);
	e->kiosk = e->renderer ? vitr_kiosk_open(e->renderer, &desc) : NULL;
	if (e->kiosk && o->brightness >= 0)
		vitr_kiosk_set_brightness(e->kiosk, o->brightness);
	return e->kiosk != NULL;
}

static void close_screen(exhibit *e)
{
	vitr_kiosk_close(e->kiosk);
	vitr_renderer_destroy(e->renderer);
}

static void play_screen(exhibit *e, vitr_output *output)
{
	(void)output;
	vitr_kiosk_play(e->kiosk);
}

static void handle_screen(exhibit *e, const vitr_event *event)
{
	vitr_kiosk_handle(e->kiosk, event);
}

static bool draw_screen(exhibit *e, double seconds)
{
	vitr_error error;
	bool first = !e->drawn;
	e->drawn = true;
	/* Between frames, data comes in as it would under `show`. */
	if (first ? !vitr_kiosk_settle(e->kiosk, seconds, &error)
		  : !vitr_loop_dispatch(vitr_renderer_get_loop(e->renderer), 0, &error) ||
			    !vitr_kiosk_pose(e->kiosk, seconds, &error))
		return vitr_cli_report("%s", error.message);
	vitr_canvas *canvas = vitr_kiosk_get_canvas(e->kiosk);
	vitr_canvas_repaint(canvas);
	return vitr_renderer_draw_canvas(e->renderer, canvas, &error) ||
	       vitr_cli_report("vitrine: %s", error.message);
}

const exhibit_kind vitr_cli_screen_kind = {
	check_screen, open_screen, close_screen, play_screen, handle_screen, draw_screen,
};
