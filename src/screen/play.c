/* Running on the renderer's loop: a frame is asked for when something is due, and else never. */
#include <math.h>
#include <sys/timerfd.h>
#include <unistd.h>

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
	vitr_kiosk_advance(k, seconds);
	if (k->dirty && k->power.state != VITR_ASLEEP &&
	    !(vitr_view_describe(k, &error) &&
	      vitr_output_show_canvas(output, k->edition->host.canvas, &error)))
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

/* A timer that never fires, but that the kernel cancels when the date is set. */
static bool await_clock_step(int fd)
{
	struct itimerspec never = {
		.it_value.tv_sec = (time_t)(sizeof(time_t) > 4 ? INT64_C(1) << 33 : INT32_MAX)
	};
	return timerfd_settime(fd, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET, &never, NULL) == 0;
}

static void on_clock_step(void *user)
{
	vitr_kiosk *k = user;
	uint64_t count;
	if (read(k->clock_steps.fd, &count, sizeof(count)) < 0)
		await_clock_step(k->clock_steps.fd);
	vitr_kiosk_request(k);
}

void vitr_kiosk_play(vitr_kiosk *k)
{
	k->playing = k->dirty = true;
	vitr_output_on_frame(k->output, on_frame, k);
	vitr_output_on_change(k->output, on_change, k);
	vitr_kiosk_request(k);
	k->clock_steps = (vitr_watch){ timerfd_create(CLOCK_REALTIME, TFD_CLOEXEC | TFD_NONBLOCK),
				       .ready = on_clock_step, .user = k };
	if (!await_clock_step(k->clock_steps.fd) ||
	    !vitr_loop_add(vitr_renderer_get_loop(k->renderer), &k->clock_steps, NULL))
		vitr_kiosk_complain(k,
				    "cannot watch the clock: schedules may be late once it is set");
}

void vitr_kiosk_stop(vitr_kiosk *k)
{
	if (!k->playing)
		return;
	k->playing = false;
	vitr_output_on_frame(k->output, NULL, NULL);
	vitr_output_on_change(k->output, NULL, NULL);
	if (k->clock_steps.fd >= 0) {
		vitr_loop_remove(vitr_renderer_get_loop(k->renderer), &k->clock_steps);
		close(k->clock_steps.fd);
	}
}
