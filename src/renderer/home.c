#include "renderer/home.h"

#include <vitrine/support.h>

#include "display/dmabuf.h"
#include "renderer/paint.h"

#define RENEW_GAP_NS (500 * VITR_NS_PER_MS)

static void make_current(void *renderer)
{
	vitr_context_make_current(&((vitr_renderer *)renderer)->context);
}

static void start_gpu(vitr_renderer *renderer)
{
	vitr_gpu *gpu = &renderer->gpu;
	const vitr_gpu_host host = { make_current,	 vitr_context_find_function,
				     vitr_renderer_wake, renderer,
				     &renderer->loop,	 &renderer->workers,
				     vitr_dmabuf_import, vitr_dmabuf_release };
	make_current(renderer);
	if (gpu->generation == 0)
		vitr_gpu_init(gpu, &host, &renderer->desc);
	else
		vitr_gpu_restart(gpu);
	renderer->surface_samples = vitr_surface_samples(&renderer->context, vitr_gpu_samples(gpu));
	for (vitr_output *output = renderer->outputs; output; output = output->next) {
		vitr_paint_forget(output);
		output->memory.painted = false;
	}
	vitr_renderer_wake(renderer);
}

static void take_context(vitr_renderer *renderer, const vitr_context *fresh, vitr_card *card)
{
	for (vitr_output *output = renderer->outputs; output; output = output->next) {
		vitr_paint_drop_windows(output);
		vitr_easel_release(&output->memory);
		if (output->screen && output->screen->card == renderer->home)
			vitr_screen_drop_frames(output->screen);
	}
	vitr_context_close(&renderer->context);
	renderer->context = *fresh;
	renderer->home = card;
	start_gpu(renderer);
}

bool vitr_home_move(vitr_renderer *renderer, vitr_card *card, vitr_error *error)
{
	vitr_context fresh;
	if (!vitr_context_open(&fresh, card ? card->fd : -1, error))
		return false;
	take_context(renderer, &fresh, card);
	return true;
}

/* Mesa knows no GPU for some panels' drivers. Drawing on the GPU and copying is then far faster. */
static void look_for_a_gpu(vitr_renderer *renderer)
{
	vitr_context other;
	if (!vitr_context_is_software(&renderer->context) || !vitr_context_open(&other, -1, NULL))
		return;
	if (vitr_context_is_software(&other)) {
		vitr_context_close(&other);
		return;
	}
	renderer->home->unfit_for_context = true;
	take_context(renderer, &other, NULL);
}

void vitr_home_note_gpu(vitr_renderer *renderer, bool has_gpu_apart)
{
	bool has_come = has_gpu_apart && !renderer->has_gpu_apart;
	renderer->has_gpu_apart = has_gpu_apart;
	vitr_card *home = renderer->home;
	if (has_come && home && !home->gone && vitr_context_is_software(&renderer->context) &&
	    vitr_home_move(renderer, home, NULL))
		look_for_a_gpu(renderer);
}

static vitr_card *best_card(const vitr_renderer *renderer)
{
	vitr_card *best = NULL, *home = renderer->home;
	for (const vitr_output *output = renderer->outputs; output; output = output->next) {
		vitr_card *card = vitr_screen_is_ours(output->screen) ? output->screen->card : NULL;
		if (card && !card->unfit_for_context && (!best || card == home))
			best = card;
	}
	return best || !home || home->gone ? best : home;
}

bool vitr_home_settle(vitr_renderer *renderer, vitr_error *error)
{
	for (;;) {
		vitr_card *card = best_card(renderer);
		if (card == renderer->home && renderer->context.display)
			return true;
		if (!card)
			return vitr_home_move(renderer, NULL, error);
		if (!vitr_home_move(renderer, card, NULL))
			card->unfit_for_context = true;
		else if (renderer->has_gpu_apart)
			look_for_a_gpu(renderer);
	}
}

bool vitr_home_recover(vitr_renderer *renderer, vitr_error *error)
{
	if (!vitr_home_is_lost(renderer))
		return true;
	if (vitr_now_ns() < renderer->renew_ns)
		return vitr_fail(error, VITR_ERROR_SYSTEM,
				 "the GPU has not come back from a reset");
	bool renewed = vitr_context_renew(&renderer->context, NULL);
	if (renewed)
		start_gpu(renderer);
	if (renewed || vitr_home_move(renderer, renderer->home, error))
		return true;
	renderer->renew_ns = vitr_now_ns() + RENEW_GAP_NS;
	return false;
}
