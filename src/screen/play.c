/* Running on the renderer's loop: a frame is asked for when something is due, and else never. */
#include <math.h>

#include "screen/view.h"

/* A dark display has a frame a second at most: too few to wake it, or to chart a spike. */
static const double DARK_UPDATE_SECONDS = 0.02;

void vitr_kiosk_catch_up(vitr_kiosk *k)
{
	if (k->playing)
		vitr_kiosk_advance(k, vitr_output_get_time(k->output));
}

void vitr_kiosk_request(vitr_kiosk *k)
{
	if (k->playing)
		vitr_output_request_frame(k->output);
}

void vitr_kiosk_on_data(void *kiosk)
{
	vitr_kiosk *k = kiosk;
	if (!k->playing)
		return;
	vitr_output_info info = vitr_output_get_info(k->output);
	if ((!info.powered || !info.connected) &&
	    vitr_output_get_time(k->output) >= k->seconds + DARK_UPDATE_SECONDS)
		vitr_kiosk_catch_up(k);
	vitr_kiosk_request(k);
}

static void on_frame(void *user, vitr_output *output, double seconds)
{
	vitr_kiosk *k = user;
	vitr_error error;
	k->edition->host.still = false;
	vitr_hub_begin_frame(k->hub);
	vitr_kiosk_advance(k, seconds);
	vitr_hub_end_frame(k->hub);
	if (k->dirty && k->power.state != VITR_ASLEEP &&
	    !(vitr_view_describe(k, &error) &&
	      vitr_output_show_canvas(output, k->edition->host.canvas, &error)) &&
	    !vitr_recovery_holds(k))
		vitr_kiosk_complain(k, error.message);
	if (isfinite(vitr_kiosk_get_due(k)))
		vitr_output_request_frame_at(output, vitr_kiosk_get_due(k));
}

static void on_change(void *user, vitr_output *output, vitr_output_change change)
{
	(void)output, (void)change;
	vitr_kiosk_mark(user, NULL);
	vitr_kiosk_request(user);
}

void vitr_kiosk_play(vitr_kiosk *k)
{
	k->playing = k->dirty = true;
	vitr_output_on_frame(k->output, on_frame, k);
	vitr_output_on_change(k->output, on_change, k);
	vitr_kiosk_request(k);
}

void vitr_kiosk_stop(vitr_kiosk *k)
{
	if (!k->playing)
		return;
	k->playing = false;
	vitr_output_on_frame(k->output, NULL, NULL);
	vitr_output_on_change(k->output, NULL, NULL);
}
