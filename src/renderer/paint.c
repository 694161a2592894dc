#include "renderer/paint.h"

#include <vitrine/support.h>

#include "display/flip.h"
#include "renderer/home.h"
#include "renderer/warm_up.h"

void vitr_easel_release(vitr_easel *easel)
{
	vitr_surface_release(easel->surface);
	*easel = (vitr_easel){ 0 };
}

void vitr_paint_drop_windows(vitr_output *output)
{
	vitr_easel_release(&output->window);
	vitr_easel_release(&output->spare);
}

static void forget_buffers(vitr_easel *easel)
{
	memset(easel->marks, 0, sizeof(easel->marks));
}

void vitr_paint_forget(vitr_output *output)
{
	forget_buffers(&output->window);
	forget_buffers(&output->spare);
	forget_buffers(&output->memory);
	output->presented = (vitr_mark){ 0 };
	output->draft.layer.revision = 0;
}

static vitr_mark mark_of(const vitr_output *output, vitr_content *content)
{
	double shade = output->screen ? output->screen->shade : output->wishes->brightness;
	return (vitr_mark){ content, content->ops->revision(content), .shade = shade };
}

static bool marks_agree(const vitr_mark *a, const vitr_mark *b)
{
	return a->content == b->content && a->revision == b->revision && a->shade == b->shade;
}

bool vitr_paint_is_possible(const vitr_output *output)
{
	return vitr_output_is_seen(output) &&
	       !(output->screen && output->screen->ready.framebuffer);
}

bool vitr_paint_is_needed(vitr_output *output, vitr_content *content)
{
	vitr_mark now = mark_of(output, content);
	return !marks_agree(&now, &output->presented) ||
	       (output->screen && output->screen->wants_frame);
}

static vitr_surface_desc surface_for(const vitr_output *output, bool three_d)
{
	return (vitr_surface_desc){ output->target.size, three_d,
				    three_d ? output->renderer->surface_samples : 1 };
}

static bool easel_fits(const vitr_easel *easel, const vitr_surface_desc *desc)
{
	const vitr_surface_desc *its = easel->surface ? &easel->surface->desc : NULL;
	return its && its->depth == desc->depth && its->samples == desc->samples &&
	       vitr_same_bytes(&its->size, &desc->size, sizeof(desc->size));
}

/* Mesa 25.0's llvmpipe offers multisampled surfaces, and then gives them no buffers. */
static bool use_surface(vitr_renderer *renderer, const vitr_easel *easel, vitr_error *error)
{
	if (!vitr_surface_use(easel->surface, error))
		return false;
	if (easel->painted || easel->surface->desc.samples == 1 ||
	    vitr_gpu_has_surface(&renderer->gpu))
		return true;
	renderer->surface_samples = 1;
	return vitr_fail(error, VITR_ERROR_SYSTEM, "EGL: a multisampled surface has no buffers");
}

static bool use_memory(vitr_output *output, bool three_d, vitr_error *error)
{
	vitr_easel *easel = &output->memory;
	vitr_surface_desc desc = surface_for(output, three_d);
	if (!easel_fits(easel, &desc)) {
		vitr_easel_release(easel);
		easel->surface =
			vitr_surface_create_in_memory(&output->renderer->context, &desc, error);
	}
	return easel->surface && use_surface(output->renderer, easel, error);
}

bool vitr_paint_use_memory(vitr_output *output, bool three_d, vitr_error *error)
{
	int samples = output->renderer->surface_samples;
	return use_memory(output, three_d, error) ||
	       (output->renderer->surface_samples < samples && use_memory(output, three_d, error));
}

static bool goes_by_window(const vitr_output *output)
{
	const vitr_screen *screen = output->screen;
	return screen && screen->card == output->renderer->home && !output->stretched &&
	       screen->delivery != VITR_DELIVERY_COPY;
}

/*
 * v3d stores every sample of a multisampled window, which would cost a draft much of what it saves.
 * Both windows are kept, so that a view which starts and stops makes no buffers.
 */
static vitr_surface_desc pick_window(vitr_output *output, bool three_d, bool drafted)
{
	vitr_surface_desc full = surface_for(output, three_d), flat = surface_for(output, false);
	bool by_draft = drafted && full.samples > 1;
	const vitr_surface_desc *wanted = by_draft ? &flat : &full,
				*other = by_draft ? &full : &flat;
	if (easel_fits(&output->spare, wanted) ||
	    (by_draft && easel_fits(&output->window, other))) {
		vitr_easel was = output->window;
		output->window = output->spare;
		output->spare = was;
	}
	if (!three_d || !easel_fits(&output->spare, other))
		vitr_easel_release(&output->spare);
	return *wanted;
}

/* The screen keeps the old window's last frame until the new one's first, so nothing flashes. */
static bool renew_window(vitr_output *output, vitr_surface_desc desc, vitr_error *error)
{
	vitr_screen *screen = output->screen;
	vitr_context *context = &output->renderer->context;
	vitr_easel *easel = &output->window;
	if (easel_fits(easel, &desc) && easel->delivery == screen->delivery)
		return true;
	vitr_easel_release(easel);
	struct gbm_surface *buffers =
		vitr_buffers_create(context->gbm, &screen->route, desc.size, &screen->delivery);
	easel->delivery = screen->delivery;
	if (buffers)
		easel->surface = vitr_surface_create_window(context, &desc, buffers, error);
	return !buffers || easel->surface;
}

/* With no room for the layer, a picture with jagged edges is better than none. */
static bool needs_stand_in(vitr_output *output, const vitr_content *content)
{
	vitr_gpu *gpu = &output->renderer->gpu;
	vitr_layer *layer = &output->stand_in;
	if (content->ops->three_d && output->renderer->surface_samples < vitr_gpu_samples(gpu))
		return vitr_layer_ensure_surface(gpu, layer, output->target.size, NULL) &&
		       vitr_layer_imitate(layer, &output->target);
	vitr_layer_release(gpu, layer);
	return false;
}

static bool draw_stand_in(vitr_output *output, vitr_content *content, vitr_error *error)
{
	output->stand_in.revision = 0;
	return vitr_layer_draw(&output->stand_in, content, error);
}

/* `age` counts frames back to the one that the buffer holds; 0 if that is not known. */
static bool draw(vitr_output *output, vitr_easel *easel, int age, vitr_content *content,
		 const vitr_mark *mark, vitr_error *error)
{
	vitr_renderer *renderer = output->renderer;
	vitr_gpu *gpu = &renderer->gpu;
	const vitr_mark *old = age >= 1 && age <= VITR_EASEL_MARKS ? &easel->marks[age - 1] : NULL;
	/* Content may repaint more than it must, so a shade could fall twice on what is kept. */
	bool kept = old && old->content == content && old->shade == 1 && mark->shade == 1;
	const vitr_layer *layer = mark->drafted ? &output->draft.layer : NULL;
	if (!layer && needs_stand_in(output, content)) {
		if (!draw_stand_in(output, content, error))
			return false;
		layer = &output->stand_in;
	}
	if (!(layer ? vitr_copier_prepare(gpu, &output->copier, 0, error)
		    : content->ops->prepare(content, &output->target, kept ? old->revision : 0,
					    error)) ||
	    (mark->shade < 1 && !vitr_shade_prepare(gpu, &renderer->shade, error)))
		return false;
	vitr_frame_stats before_copy = gpu->stats;
	if (layer)
		vitr_copier_draw(gpu, &output->copier, &layer->sheet, &output->target);
	else
		content->ops->draw(content, &output->target);
	/* This copy takes the place of the driver's own resolve, which is not counted either. */
	if (layer == &output->stand_in)
		gpu->stats = before_copy;
	if (mark->shade < 1)
		vitr_shade_draw(gpu, &renderer->shade, mark->shade);
	if (!easel->painted)
		vitr_output_warm_up(output, &easel->surface->desc);
	renderer->stats = gpu->stats;
	gpu->stats = (vitr_frame_stats){ 0 };
	if (!vitr_gpu_end_pass(gpu, error)) {
		forget_buffers(easel);
		return false;
	}
	memmove(easel->marks + 1, easel->marks, sizeof(easel->marks) - sizeof(*mark));
	easel->marks[0] = *mark;
	easel->painted = true;
	return true;
}

/* No areas mean everywhere. */
static vitr_damage damage_since_presented(vitr_output *output, vitr_content *content,
					  const vitr_mark *mark)
{
	const vitr_mark *last = &output->presented;
	vitr_damage damage = { .count = 0 };
	if (content->ops->damage && last->content == content && last->shade == mark->shade &&
	    !output->screen->wants_frame)
		content->ops->damage(content, &output->target, last->revision, &damage);
	return damage;
}

static bool present_copy(vitr_output *output, const vitr_damage *damage, int64_t due_ns,
			 vitr_error *error)
{
	vitr_size size = output->target.size;
	return vitr_reserve(&output->staging, &output->staging_capacity,
			    (size_t)size.width * (size_t)size.height, 4, error) &&
	       vitr_gpu_read_pixels(&output->renderer->gpu, size, output->staging, error) &&
	       vitr_screen_present_copy(output->screen, output->staging, size, damage, due_ns,
					error);
}

/* The first failure may be chance; the second is blamed on the way of delivery. */
static vitr_painted start_over(vitr_output *output, vitr_error *error)
{
	vitr_screen *screen = output->screen;
	vitr_paint_drop_windows(output);
	output->presented = (vitr_mark){ 0 };
	if (++output->failures % 2 == 0 && !vitr_home_is_lost(output->renderer))
		vitr_flip_fall_back(screen);
	vitr_error_prefix(error, "%s: %s", screen->card->path, screen->name);
	return VITR_PAINT_AGAIN;
}

static vitr_painted paint_screen(vitr_output *output, vitr_content *content, const vitr_mark *mark,
				 int64_t due_ns, vitr_error *error)
{
	bool three_d = content->ops->three_d;
	if (goes_by_window(output) &&
	    !renew_window(output, pick_window(output, three_d, mark->drafted), error))
		return start_over(output, error);
	bool direct = goes_by_window(output) && output->window.surface;
	vitr_easel *easel = direct ? &output->window : &output->memory;
	if (!(direct ? use_surface(output->renderer, easel, error)
		     : vitr_paint_use_memory(output, three_d, error)))
		return start_over(output, error);

	int age = !direct ? 1 : three_d ? 0 : vitr_surface_age(easel->surface);
	if (!draw(output, easel, age, content, mark, error))
		return VITR_PAINT_FAILED;
	vitr_damage damage = damage_since_presented(output, content, mark);
	output->screen->wants_frame = false;
	if (!(direct ? vitr_screen_present(output->screen, easel->surface, &damage, due_ns, error)
		     : present_copy(output, &damage, due_ns, error)))
		return start_over(output, error);
	output->failures = 0;
	return VITR_PAINTED;
}

static vitr_painted paint_headless(vitr_output *output, vitr_content *content,
				   const vitr_mark *mark, vitr_error *error)
{
	if (!vitr_paint_use_memory(output, content->ops->three_d, error) ||
	    !draw(output, &output->memory, 1, content, mark, error))
		return VITR_PAINT_FAILED;
	/* With no swap, v3d would add frame after frame to one job. */
	vitr_gpu_flush(&output->renderer->gpu);
	int64_t now_ns = vitr_now_ns();
	vitr_pacer_shown(&output->pacer, now_ns, 0, now_ns);
	output->frames_shown++;
	return VITR_PAINTED;
}

vitr_painted vitr_paint_frame(vitr_output *output, vitr_content *content, int64_t due_ns,
			      vitr_error *error)
{
	if (!vitr_home_recover(output->renderer, error))
		return VITR_PAINT_AGAIN;
	vitr_mark mark = mark_of(output, content);
	vitr_painted result = VITR_PAINT_FAILED;
	if (vitr_draft_update(&output->draft, content, &output->target, &mark.drafted, error))
		result = output->screen ? paint_screen(output, content, &mark, due_ns, error)
					: paint_headless(output, content, &mark, error);
	if (result == VITR_PAINTED) {
		output->presented = mark;
		output->draft_resolution = 0;
	}
	return result != VITR_PAINTED && vitr_home_is_lost(output->renderer) ? VITR_PAINT_AGAIN
									     : result;
}

vitr_painted vitr_paint_paced_frame(vitr_output *output, int64_t due_ns, vitr_error *error)
{
	vitr_governor *governor = &output->governor;
	vitr_pace pace = vitr_governor_pace(governor, vitr_output_pacer(output), vitr_now_ns());
	if (output->wishes->desc.moving_resolution > 0)
		pace.resolution = output->wishes->desc.moving_resolution;
	output->renderer->gpu.pace = &pace;
	vitr_painted result = vitr_paint_frame(output, output->wishes->content, due_ns, error);
	output->renderer->gpu.pace = NULL;
	vitr_governor_learn(governor, pace.saw_motion, vitr_output_frames_missed(output));
	if (pace.saw_draft)
		output->draft_resolution = pace.resolution;
	return result;
}

/* A display's own buffers are slow or impossible to read, so its picture is drawn again. */
static bool paint_for_reading(vitr_output *output, vitr_content *content, vitr_error *error)
{
	vitr_mark mark = mark_of(output, content);
	if (!output->own.desc.headless)
		mark.shade = 1;
	return vitr_paint_use_memory(output, content->ops->three_d, error) &&
	       (marks_agree(&mark, &output->memory.marks[0]) ||
		draw(output, &output->memory, 1, content, &mark, error));
}

bool vitr_output_read_pixels(vitr_output *output, uint8_t *rgba, vitr_error *error)
{
	vitr_content *content = output->own.content;
	const vitr_easel *easel = &output->memory;
	if (!vitr_home_recover(output->renderer, error) ||
	    (content && !paint_for_reading(output, content, error)))
		return false;
	vitr_size size = output->target.size;
	if (!easel->painted || !(content || output->own.desc.headless) ||
	    !vitr_same_bytes(&easel->surface->desc.size, &size, sizeof(size)))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "only an output that shows something, or a headless renderer that "
				 "has drawn, has pixels to read");
	return vitr_surface_use(easel->surface, error) &&
	       vitr_gpu_read_pixels(&output->renderer->gpu, size, rgba, error);
}
