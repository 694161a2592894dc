/* vitrine show */
#include <signal.h>
#include <time.h>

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

static bool hold_until_stopped(stage *s, const sigset_t *stop)
{
	if (!vitr_cli_stage_draw(s, 0) || !vitr_cli_stage_finish(s))
		return false;
	int received;
	sigwait(stop, &received);
	return true;
}

/* A `limit` of 0 means none. */
static bool draw_frames(stage *s, int limit, const sigset_t *stop)
{
	const struct timespec no_wait = { 0 };
	while (sigtimedwait(stop, NULL, &no_wait) < 0) {
		if (!vitr_cli_stage_draw(s, vitr_renderer_get_time(s->renderer)))
			return false;
		if (limit > 0 && --limit == 0)
			return vitr_cli_stage_finish(s);
	}
	return true;
}

static bool show(const options *o)
{
	sigset_t stop = block_stop_signals();
	stage s;
	bool ok = vitr_cli_stage_open(&s, o);
	if (ok && s.still && o->frames == 0)
		ok = hold_until_stopped(&s, &stop);
	else if (ok)
		ok = draw_frames(&s, o->frames, &stop);
	vitr_cli_stage_close(&s);
	return ok;
}

const subcommand vitr_cli_show = {
	.name = "show",
	.arguments = "FILE ",
	.summary = "Show FILE on a display until stopped",
	.groups = TAKES_FILE | TAKES_DISPLAY | TAKES_FRAMES | TAKES_VIEW | TAKES_QUALITY,
	.run = show,
};
