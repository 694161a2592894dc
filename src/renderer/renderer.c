#include "renderer/renderer.h"

#include "base/error.h"
#include "base/memory.h"

static void make_current(void *display)
{
	vitr_display_make_current(display);
}

/* Frames are drawn only when asked for, so there is nothing to wake. */
static void wake(void *display)
{
	(void)display;
}

static bool check_desc(const vitr_renderer_desc *desc, vitr_error *error)
{
	int degrees = desc->output.rotation_degrees;
	if (degrees < 0 || degrees > 270 || degrees % 90 != 0)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the rotation is %d degrees, and must be 0, 90, 180 or 270",
				 degrees);
	if ((unsigned)desc->quality > VITR_QUALITY_HIGH)
		return vitr_fail(error, VITR_ERROR_INPUT, "quality: is out of range");
	return true;
}

static bool open_output(vitr_renderer *renderer, const vitr_renderer_desc *desc, vitr_error *error)
{
	const vitr_output_desc *output = &desc->output;
	renderer->display = vitr_display_open(output, error);
	if (!renderer->display)
		return false;
	vitr_gpu *gpu = &renderer->gpu;
	vitr_gpu_host host = { make_current,	vitr_display_find_function, wake, renderer->display,
			       &renderer->loop, &renderer->workers };
	vitr_gpu_init(gpu, &host, desc);
	if (output->width > gpu->max_target_size || output->height > gpu->max_target_size)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "%dx%d is too large: this GPU draws at most %d pixels a side",
				 output->width, output->height, gpu->max_target_size);

	vitr_surface_info surface;

	if (!vitr_display_create_surface(renderer->display, vitr_gpu_samples(gpu), &surface, error))
		return false;
	renderer->target = vitr_target_whole((vitr_size){ surface.width, surface.height });
	renderer->target.quarter_turns = output->rotation_degrees / 90;
	renderer->samples = surface.samples;
	renderer->headless = output->headless;
	return true;
}

vitr_renderer *vitr_renderer_create(const vitr_renderer_desc *desc, vitr_error *error)
{
	static const vitr_renderer_desc defaults;
	desc = desc ? desc : &defaults;
	if (!check_desc(desc, error))
		return NULL;
	vitr_renderer *renderer = vitr_alloc(1, sizeof(*renderer), error);
	if (!renderer)
		return NULL;
	vitr_workers_init(&renderer->workers, &renderer->loop);
	if (vitr_loop_init(&renderer->loop, error) && open_output(renderer, desc, error) &&
	    vitr_workshop_init(&renderer->workshop, &renderer->gpu, desc, error))
		return renderer;
	vitr_renderer_destroy(renderer);
	return NULL;
}

void vitr_renderer_destroy(vitr_renderer *renderer)
{
	if (!renderer)
		return;
	vitr_workers_release(&renderer->workers);
	vitr_workshop_release(&renderer->workshop);
	vitr_display_close(renderer->display);
	vitr_loop_release(&renderer->loop);
	free(renderer);
}

bool vitr_renderer_draw(vitr_renderer *renderer, vitr_scene *scene, vitr_error *error)
{
	return vitr_renderer_draw_content(renderer, &scene->content, error);
}

bool vitr_renderer_draw_content(vitr_renderer *renderer, vitr_content *content, vitr_error *error)
{
	vitr_gpu *gpu = &renderer->gpu;
	if (content->gpu != gpu)
		return vitr_fail(error, VITR_ERROR_INPUT, "scene: is another renderer's");
	vitr_gpu_enter(gpu);
	uint64_t revision = content->ops->three_d ? 0 : content->ops->revision(content);
	renderer->stats = (vitr_frame_stats){ 0 };
	if (revision && revision == renderer->shown)
		return true;
	if (!content->ops->prepare(content, &renderer->target,
				   renderer->headless ? renderer->shown : 0, error))
		return false;
	content->ops->draw(content, &renderer->target);
	renderer->stats = gpu->stats;
	gpu->stats = (vitr_frame_stats){ 0 };
	renderer->shown = revision;
	renderer->has_frame = true;
	if (!vitr_gpu_end_pass(gpu, error) || !vitr_display_present(renderer->display, error))
		return false;
	/* With no swap, v3d would add frame after frame to one job. */
	if (renderer->headless)
		vitr_gpu_flush();
	return true;
}

bool vitr_renderer_finish(vitr_renderer *renderer, vitr_error *error)
{
	vitr_gpu_finish(&renderer->gpu);
	return vitr_display_wait(renderer->display, error);
}

double vitr_renderer_get_time(const vitr_renderer *renderer)
{
	return vitr_display_next_frame_time(renderer->display);
}

bool vitr_renderer_read_pixels(vitr_renderer *renderer, uint8_t *rgba, vitr_error *error)
{
	if (!renderer->headless || !renderer->has_frame)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "only a headless renderer that has drawn has pixels to read");
	return vitr_gpu_read_pixels(&renderer->gpu, renderer->target.size, rgba, error);
}

vitr_renderer_info vitr_renderer_get_info(const vitr_renderer *renderer)
{
	vitr_size size = vitr_target_picture_size(&renderer->target);
	return (vitr_renderer_info){
		.gpu = renderer->gpu.name,
		.gles_version = renderer->gpu.gles3 ? 3 : 2,
		.width = size.width,
		.height = size.height,
		.samples = renderer->samples,
		.quality = renderer->gpu.quality,
		.gpu_bytes = renderer->gpu.held_bytes,
	};
}

vitr_frame_stats vitr_renderer_get_stats(const vitr_renderer *renderer)
{
	return renderer->stats;
}
