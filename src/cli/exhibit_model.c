/* A model on its stage, which touch and keys orbit. */
#include <math.h>

#include "exhibit.h"

static void close_model(exhibit *e)
{
	vitr_cli_stage_close(&e->stage);
}

static void on_frame(void *user, vitr_output *output, double seconds)
{
	exhibit *e = user;
	e->failed |= !vitr_cli_stage_pose(&e->stage, seconds);
	double next = e->stage.animating ? seconds : vitr_orbit_next_change(&e->stage.orbit);
	if (isfinite(next))
		vitr_output_request_frame_at(output, next);
}

static void play_model(exhibit *e, vitr_output *output)
{
	if (e->stage.load)
		return;
	vitr_output_show_scene(output, e->stage.scene, NULL);
	vitr_output_on_frame(output, on_frame, e);
	vitr_output_request_frame(output);
}

static void on_ready(void *user, bool ok)
{
	exhibit *e = user;
	e->failed |= !ok;
	if (ok)
		play_model(e, vitr_renderer_get_output(e->renderer));
}

/* With a count of frames, each is one of the model. */
static bool open_model(exhibit *e, const options *o)
{
	e->stage = (stage){ .ready = on_ready, .user = e };
	bool ok = e->live && o->frames == 0 ? vitr_cli_stage_start(&e->stage, o)
					    : vitr_cli_stage_open(&e->stage, o);
	e->renderer = e->stage.renderer;
	return ok;
}

static void handle_model(exhibit *e, const vitr_event *event)
{
	if (!e->stage.model)
		return;
	vitr_output *output = vitr_renderer_get_output(e->renderer);
	vitr_output_info info = vitr_output_get_info(output);
	int side = info.width < info.height ? info.width : info.height;
	if (vitr_orbit_handle(&e->stage.orbit, event, side, vitr_output_get_time(output)))
		vitr_output_request_frame(output);
}

static bool draw_model(exhibit *e, double seconds)
{
	return vitr_cli_stage_draw(&e->stage, seconds);
}

const exhibit_kind vitr_cli_model_kind = {
	vitr_cli_check_model, open_model, close_model, play_model, handle_model, draw_model,
};
