/*
 * usage: dashboard quiet|busy|timed. The reference dashboard in a window: a few frames for their
 * jobs to be judged, or busy ones at 60 a second for their CPU time, which includes making up the
 * values.
 */
int dashboard_main(int argc, char **argv);
#define main dashboard_main
#include "bench/dashboard.c" /* NOLINT(bugprone-suspicious-include): it must stay one file */
#undef main

#include "bench/clock.h"

enum { JUDGED_FRAMES = 12, WARM_UP_FRAMES = 30, TIMED_FRAMES = 240 };

#define TARGET_MS 0.4

static bool draw_steps(vitr_renderer *renderer, long first, long count, bool busy,
		       vitr_error *error)
{
	for (long step = first; step < first + count; step++)
		if (!describe(step, busy ? step : 0, error) ||
		    !vitr_renderer_draw_canvas(renderer, canvas, error))
			return false;
	return true;
}

/* The mean CPU time of a frame, or NAN. After a rest, it finds the CPU's caches cold. */
static double frame_ms(vitr_renderer *renderer, long first, unsigned rest_us, vitr_error *error)
{
	double total = 0;
	for (long step = first; step < first + TIMED_FRAMES; step++) {
		if (rest_us > 0)
			usleep(rest_us);
		double start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
		if (!draw_steps(renderer, step, 1, true, error))
			return NAN;
		total += seconds_on(CLOCK_PROCESS_CPUTIME_ID) - start;
	}
	return 1000 * total / TIMED_FRAMES;
}

static bool time_frames(vitr_renderer *renderer, bool *met, vitr_error *error)
{
	if (!draw_steps(renderer, 0, WARM_UP_FRAMES, true, error))
		return false;
	double paced = frame_ms(renderer, WARM_UP_FRAMES, 1000000 / 60, error);
	double unpaced = frame_ms(renderer, WARM_UP_FRAMES + TIMED_FRAMES, 0, error);
	if (isnan(paced + unpaced))
		return false;
	*met = paced <= TARGET_MS;
	printf("dashboard, busy, on %-5s: %.3f ms of CPU a frame (at most %.1f: %s); "
	       "%.3f back to back\n",
	       getenv("VIDEOCORE"), paced, TARGET_MS, *met ? "met" : "MISSED", unpaced);
	return true;
}

int main(int argc, char **argv)
{
	const char *mode = argc == 2 ? argv[1] : "";
	bool busy = strcmp(mode, "busy") == 0, timed = strcmp(mode, "timed") == 0, met = true;
	if (!busy && !timed && strcmp(mode, "quiet") != 0) {
		fputs("usage: dashboard quiet|busy|timed\n", stderr);
		return 2;
	}
	vitr_error error;
	vitr_renderer_desc desc = { .output = {
					    .headless = true, .width = WIDTH, .height = HEIGHT } };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	canvas = renderer ? vitr_canvas_create(renderer, NULL, &error) : NULL;
	bool ok = canvas && (timed ? time_frames(renderer, &met, &error)
				   : draw_steps(renderer, 0, JUDGED_FRAMES, busy, &error));
	if (!ok)
		puts(error.message);
	vitr_canvas_destroy(canvas);
	vitr_renderer_destroy(renderer);
	return !(ok && met);
}
