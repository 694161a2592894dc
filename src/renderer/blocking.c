/* The simple way: each call draws a frame on the first output, and waits for its turn. */
#include <vitrine/support.h>

#include "renderer/home.h"
#include "renderer/paint.h"

enum { UNSEEN_WAIT_MS = 16 };

/* Only the loop runs, for flips and hotplug: nothing is drawn, and no frame callback called. */
static bool run_loop(vitr_renderer *renderer, int timeout_ms, vitr_error *error)
{
	renderer->awake = true;
	return vitr_loop_dispatch(&renderer->loop, timeout_ms, error);
}

static bool is_busy(const vitr_output *output, bool until_shown)
{
	const vitr_screen *screen = output->screen;
	if (!screen || !vitr_output_is_seen(output) || screen->troubled)
		return false;
	return screen->ready.framebuffer || (until_shown && screen->pacer.pending);
}

/* A screen in trouble is not waited for, so this ends within seconds. */
static bool wait_for(const vitr_output *output, bool until_shown, vitr_error *error)
{
	while (is_busy(output, until_shown))
		if (!run_loop(output->renderer, -1, error))
			return false;
	return true;
}

/* So that a loop which has nothing to draw keeps its pace, and sees the display come back. */
static bool pass_one_refresh(vitr_output *output, vitr_error *error)
{
	int64_t now_ns = vitr_now_ns(), end_ns = now_ns + UNSEEN_WAIT_MS * VITR_NS_PER_MS;
	if (vitr_output_is_seen(output))
		end_ns = now_ns + output->screen->pacer.period_ns;
	for (; now_ns < end_ns; now_ns = vitr_now_ns())
		if (!run_loop(output->renderer, (int)((end_ns - now_ns) / VITR_NS_PER_MS) + 1,
			      error))
			return false;
	return true;
}

static bool wants_frame(vitr_output *output, vitr_content *content)
{
	return vitr_paint_is_possible(output) &&
	       (content->ops->three_d || vitr_paint_is_needed(output, content));
}

/* The GPU draws while the frame before waits for its turn; then this one waits to be queued. */
static bool draw_and_wait(vitr_output *output, vitr_content *content, vitr_error *error)
{
	vitr_error cause = { VITR_OK };
	for (int tries = 0; tries < VITR_PAINT_TRIES && wants_frame(output, content); tries++) {
		int64_t due_ns = vitr_output_predict_ns(output, vitr_now_ns());
		cause.code = VITR_OK;
		vitr_painted result = vitr_paint_frame(output, content, due_ns, &cause);
		if (result == VITR_PAINT_FAILED)
			break;
		if (result == VITR_PAINT_AGAIN)
			continue;
		/* Time counts from the first flip, so the second frame has to know when that was.
		 */
		if (!wait_for(output, !output->renderer->epoch_ns, error))
			return false;
		if (!output->screen || !output->screen->wants_frame)
			return true;
	}
	return cause.code == VITR_OK || vitr_fail(error, cause.code, "%s", cause.message);
}

static void draw_mirrors(vitr_output *leader, vitr_content *content)
{
	vitr_renderer *renderer = leader->renderer;
	vitr_frame_stats stats = renderer->stats;
	for (vitr_output *mirror = leader->next; mirror; mirror = mirror->next)
		if (mirror->leader == leader && vitr_paint_is_possible(mirror) &&
		    vitr_paint_is_needed(mirror, content))
			vitr_paint_frame(mirror, content,
					 vitr_output_predict_ns(mirror, vitr_now_ns()), NULL);
	renderer->stats = stats;
}

static bool draw_on_display(vitr_output *output, vitr_content *content, vitr_error *error)
{
	vitr_renderer *renderer = output->renderer;
	if (!run_loop(renderer, 0, error) || !wait_for(output, false, error))
		return false;
	bool drawn = wants_frame(output, content);
	if (!(drawn ? draw_and_wait(output, content, error) : pass_one_refresh(output, error)))
		return false;
	if (drawn && !renderer->epoch_ns && output->screen)
		renderer->epoch_ns = output->screen->pacer.shown_ns;
	return true;
}

/* The loop may have used up the timer that stood for work, which dispatch still has to do. */
static bool leave(vitr_renderer *renderer, bool ok)
{
	renderer->awake = renderer->work.running && renderer->work.due_ns <= vitr_now_ns();
	vitr_renderer_wake(renderer);
	return ok;
}

bool vitr_renderer_draw_content(vitr_renderer *renderer, vitr_content *content, vitr_error *error)
{
	vitr_output *output = renderer->outputs;
	if (!vitr_output_accepts(output, content, error))
		return false;
	vitr_output_show_content(output, NULL, NULL);
	vitr_home_recover(renderer, NULL);
	renderer->stats = (vitr_frame_stats){ 0 };
	bool ok = output->own.desc.headless ? draw_and_wait(output, content, error)
					    : draw_on_display(output, content, error);
	if (ok)
		draw_mirrors(output, content);
	output->drawn_by_call += ok;
	return leave(renderer, ok);
}

bool vitr_renderer_draw(vitr_renderer *renderer, vitr_scene *scene, vitr_error *error)
{
	return vitr_renderer_draw_content(renderer, &scene->content, error);
}

bool vitr_renderer_finish(vitr_renderer *renderer, vitr_error *error)
{
	const vitr_output *output = renderer->outputs;
	vitr_gpu_finish(&renderer->gpu);
	if (!leave(renderer, wait_for(output, true, error)))
		return false;
	return !vitr_output_is_seen(output) || !output->screen || !output->screen->troubled ||
	       vitr_fail(error, VITR_ERROR_SYSTEM, "%s: %s: the frame has not been shown",
			 output->screen->card->path, output->screen->name);
}

double vitr_renderer_get_time(const vitr_renderer *renderer)
{
	vitr_output *output = renderer->outputs;
	/* Frames and not real time, so that the same calls give the same pictures. */
	if (output->own.desc.headless && !renderer->epoch_ns)
		return (double)output->drawn_by_call / output->refresh_hz;
	return vitr_output_get_time(output);
}
