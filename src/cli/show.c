/* vitrine show */
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "report.h"
#include "stage.h"

/*
 * The signals stay blocked and are collected between frames, so that the display is always given
 * back. The driver's threads inherit the mask.
 */
static sigset_t block_stop_signals(void)
{
	sigset_t signals;
	sigemptyset(&signals);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGTERM);
	/* A blocked signal is queued even if it is ignored, which would defeat nohup. */
	struct sigaction hangup;
	if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
		sigaddset(&signals, SIGHUP);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	return signals;
}

typedef struct player {
	stage stage;
	vitr_output *output;
	int signals; /* readable once it is time to stop */
	bool stopped, failed;
	vitr_error told; /* the last failure to draw */
} player;

/* Once there is a picture it stays, and the renderer tries again: memory may come back. */
static void take_failure(player *p, const vitr_error *error)
{
	if (strcmp(error->message, p->told.message) != 0)
		vitr_cli_report("vitrine: %s", error->message);
	p->told = *error;
	p->failed |= vitr_output_get_info(p->output).frames_shown == 0;
}

/* Sleeps until the renderer has work or a signal has come, and does that work. */
static void step(player *p, int timeout_ms)
{
	vitr_renderer *renderer = p->stage.renderer;
	struct pollfd sources[] = { { p->signals, POLLIN, 0 },
				    { vitr_renderer_get_fd(renderer), POLLIN, 0 } };
	vitr_error error;
	if (poll(sources, 2, timeout_ms) < 0 && errno != EINTR)
		p->failed = !vitr_cli_report("vitrine: cannot wait for events: %m");
	else if (sources[0].revents)
		p->stopped = true;
	else if (sources[1].revents && !vitr_renderer_dispatch(renderer, 0, &error))
		take_failure(p, &error);
}

static void on_frame(void *user, vitr_output *output, double seconds)
{
	player *p = user;
	p->failed |= !vitr_cli_stage_pose(&p->stage, seconds);
	double next = vitr_cli_orbit_next_change(&p->stage.orbit);
	if (isfinite(next))
		vitr_output_request_frame_at(output, next);
}

static void on_event(void *user, const vitr_event *event)
{
	player *p = user;
	p->stopped |= event->type == VITR_EVENT_QUIT;
	if (!p->stage.scene)
		return;
	vitr_output_info info = vitr_output_get_info(p->output);
	int side = info.width < info.height ? info.width : info.height;
	if (vitr_cli_orbit_handle(&p->stage.orbit, event, side, vitr_output_get_time(p->output)))
		vitr_output_request_frame(p->output);
}

static bool play_until_stopped(player *p)
{
	if (p->stage.slide.canvas) {
		vitr_cli_slide_play(&p->stage.slide, p->output, &p->failed);
	} else {
		vitr_output_show_scene(p->output, p->stage.scene, NULL);
		vitr_output_on_frame(p->output, on_frame, p);
		vitr_output_request_frame(p->output);
	}
	while (!p->stopped && !p->failed)
		step(p, -1);
	return !p->failed;
}

/* Draws each of them, changed or not. Only those that have a display count. */
static bool play_frames(player *p, int count)
{
	stage *s = &p->stage;
	while (count > 0 && !p->stopped && !p->failed) {
		bool connected = vitr_output_get_info(p->output).connected;
		if (connected && !vitr_cli_stage_draw(s, vitr_renderer_get_time(s->renderer)))
			return false;
		count -= connected;
		step(p, connected ? 0 : -1);
	}
	return !p->failed && vitr_cli_stage_finish(s);
}

static bool show(const options *o)
{
	sigset_t stop = block_stop_signals();
	player p = { .signals = signalfd(-1, &stop, SFD_CLOEXEC) };
	if (p.signals < 0)
		return vitr_cli_report("vitrine: cannot wait for signals: %m");
	bool ok = vitr_cli_stage_open(&p.stage, o);
	if (ok) {
		p.output = vitr_renderer_get_output(p.stage.renderer);
		if (o->brightness >= 0)
			vitr_output_set_brightness(p.output, o->brightness);
		vitr_input *input = vitr_cli_open_input(&o->input, p.stage.renderer, on_event, &p);
		ok = o->frames > 0 ? play_frames(&p, o->frames) : play_until_stopped(&p);
		vitr_input_close(input);
	}
	vitr_cli_stage_close(&p.stage);
	close(p.signals);
	return ok;
}

const subcommand vitr_cli_show = {
	.name = "show",
	.arguments = "FILE ",
	.summary = "Show FILE on a display until stopped",
	.groups = TAKES_FILE | TAKES_DISPLAY | TAKES_FRAMES | TAKES_VIEW | TAKES_IMPORT |
		  TAKES_QUALITY,
	.run = show,
};
