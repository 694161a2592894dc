#include "renderer/renderer.h"

#include <vitrine/support.h>

#include "renderer/attach.h"
#include "renderer/watch.h"

/* The timer's only job is to end the wait. */
static void do_nothing(void *user)
{
	(void)user;
}

void vitr_renderer_warn(void *renderer, const char *message)
{
	const vitr_renderer_desc *desc = &((vitr_renderer *)renderer)->desc;
	if (desc->warn)
		desc->warn(desc->warn_user, message);
}

vitr_renderer *vitr_renderer_create(const vitr_renderer_desc *desc, vitr_error *error)
{
	static const vitr_renderer_desc defaults;
	desc = desc ? desc : &defaults;
	if ((unsigned)desc->quality > VITR_QUALITY_HIGH) {
		vitr_error_set(error, VITR_ERROR_INPUT, "quality: is out of range");
		return NULL;
	}
	vitr_renderer *renderer = vitr_alloc(1, sizeof(*renderer), error);
	if (!renderer)
		return NULL;
	renderer->desc = *desc;
	renderer->desc.output = defaults.output;
	renderer->work.fire = do_nothing;
	vitr_workers_init(&renderer->workers, &renderer->loop);
	if (vitr_loop_init(&renderer->loop, error) &&
	    vitr_output_create(renderer, &desc->output, error) &&
	    vitr_workshop_init(&renderer->workshop, &renderer->gpu, desc, error))
		return renderer;
	vitr_renderer_destroy(renderer);
	return NULL;
}

void vitr_renderer_destroy(vitr_renderer *renderer)
{
	if (!renderer)
		return;
	/* What the outputs keep alive may have jobs to cancel. */
	while (renderer->outputs)
		vitr_output_remove(renderer->outputs);
	vitr_workers_release(&renderer->workers);
	vitr_shade_release(&renderer->gpu, &renderer->shade);
	vitr_workshop_release(&renderer->workshop);
	vitr_context_close(&renderer->context);
	renderer->home = NULL;
	vitr_attach_close_idle_cards(renderer);
	vitr_watch_stop(renderer);
	vitr_loop_release(&renderer->loop);
	free(renderer);
}

bool vitr_renderer_read_pixels(vitr_renderer *renderer, uint8_t *rgba, vitr_error *error)
{
	return vitr_output_read_pixels(renderer->outputs, rgba, error);
}

vitr_renderer_info vitr_renderer_get_info(const vitr_renderer *renderer)
{
	vitr_size size = vitr_target_picture_size(&renderer->outputs->target);
	return (vitr_renderer_info){
		.gpu = renderer->gpu.name,
		.gles_version = renderer->gpu.gles3 ? 3 : 2,
		.width = size.width,
		.height = size.height,
		.samples = vitr_gpu_samples(&renderer->gpu),
		.quality = renderer->gpu.quality,
		.gpu_bytes = renderer->gpu.held_bytes,
	};
}

vitr_frame_stats vitr_renderer_get_stats(const vitr_renderer *renderer)
{
	return renderer->stats;
}

vitr_loop *vitr_renderer_get_loop(vitr_renderer *renderer)
{
	return &renderer->loop;
}
