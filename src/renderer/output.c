#include "renderer/output.h"

#include <math.h>
#include <vitrine/support.h>

#include "renderer/attach.h"
#include "renderer/capture.h"
#include "renderer/fit.h"
#include "renderer/home.h"
#include "renderer/paint.h"
#include "renderer/watch.h"

vitr_output *vitr_output_add(vitr_renderer *renderer, vitr_output *leader, vitr_error *error)
{
	vitr_output *output = vitr_alloc(1, sizeof(*output), error);
	if (!output)
		return NULL;
	output->renderer = renderer;
	output->leader = leader;
	output->own = (vitr_wishes){ .powered = true, .brightness = 1 };
	output->wishes = leader ? leader->wishes : &output->own;
	vitr_output **link = &renderer->outputs;
	while (*link)
		link = &(*link)->next;
	return *link = output;
}

vitr_screen *vitr_output_swap_screen(vitr_output *output, vitr_screen *screen)
{
	vitr_screen *old = output->screen;
	if (old) {
		output->frames_shown += old->frames_shown;
		output->frames_missed += old->frames_missed;
		old->frames_shown = old->frames_missed = 0;
	}
	output->screen = screen;
	vitr_paint_drop_windows(output);
	output->presented = (vitr_mark){ 0 };
	return old;
}

static void free_strings(const vitr_output_desc *desc)
{
	free((void *)(uintptr_t)desc->device);
	free((void *)(uintptr_t)desc->name);
}

static void free_output(vitr_output *output)
{
	vitr_output_end_capture(output);
	vitr_screen_close(vitr_output_swap_screen(output, NULL));
	vitr_easel_release(&output->memory);
	vitr_draft_release(&output->renderer->gpu, &output->draft);
	vitr_layer_release(&output->renderer->gpu, &output->stand_in);
	vitr_copier_release(&output->renderer->gpu, &output->copier);
	vitr_content_release(output->own.content);
	free_strings(&output->own.desc);
	free(output->staging);
	free(output);
}

void vitr_output_remove(vitr_output *output)
{
	for (vitr_output **link = &output->renderer->outputs; *link;) {
		vitr_output *each = *link;
		if (each != output && each->leader != output) {
			link = &each->next;
			continue;
		}
		*link = each->next;
		if (each != output)
			free_output(each);
	}
	free_output(output);
}

static bool copy_desc(vitr_output_desc *copy, const vitr_output_desc *desc, vitr_error *error)
{
	*copy = *desc;
	copy->wait |= desc->optional;
	copy->device = desc->device ? vitr_copy_string(desc->device, error) : NULL;
	copy->name = desc->name ? vitr_copy_string(desc->name, error) : NULL;
	if (!copy->device == !desc->device && !copy->name == !desc->name)
		return true;
	free_strings(copy);
	return false;
}

/* Once an output is open, only a mistake in its settings is a failure. */
static bool apply(vitr_output *output, bool may_wait, vitr_error *error)
{
	vitr_renderer *renderer = output->renderer;
	if (output->own.desc.headless) {
		if ((!renderer->context.display && !vitr_home_move(renderer, NULL, error)) ||
		    !vitr_fit_without_display(output, true, error))
			return false;
		vitr_renderer_announce_screens(renderer);
		if (output->own.desc.mirror)
			vitr_watch_start(renderer);
		vitr_watch_survey_soon(renderer);
		return true;
	}
	vitr_watch_start(renderer);
	output->strict = true;
	vitr_attach_outputs(renderer);
	output->strict = false;
	vitr_code code = output->problem.code;
	if (code == VITR_OK || (may_wait ? code != VITR_ERROR_INPUT : output->curable)) {
		vitr_attach_report(output);
		return true;
	}
	return vitr_fail(error, code, "%s", output->problem.message);
}

vitr_output *vitr_output_create(vitr_renderer *renderer, const vitr_output_desc *desc,
				vitr_error *error)
{
	vitr_output_desc copy;
	if (!vitr_fit_check(desc, error) || !copy_desc(&copy, desc, error))
		return NULL;
	vitr_output *output = vitr_output_add(renderer, NULL, error);
	if (!output) {
		free_strings(&copy);
		return NULL;
	}
	output->own.desc = copy;
	if (!apply(output, false, error)) {
		vitr_output_remove(output);
		vitr_watch_survey_soon(renderer);
		vitr_renderer_announce_screens(renderer);
		return NULL;
	}
	output->told_connected = vitr_output_is_connected(output);
	output->told_size = vitr_target_picture_size(&output->target);
	return output;
}

void vitr_output_destroy(vitr_output *output)
{
	if (!output || output == output->renderer->outputs)
		return;
	vitr_renderer *renderer = output->renderer;
	/* Another output may be waiting for its display. */
	if (output->screen)
		vitr_watch_survey_soon(renderer);
	vitr_output_remove(output);
	vitr_renderer_announce_screens(renderer);
}

bool vitr_output_configure(vitr_output *output, const vitr_output_desc *desc, vitr_error *error)
{
	vitr_output_desc old = output->own.desc, copy;
	if (!vitr_fit_check(desc, error) || !copy_desc(&copy, desc, error))
		return false;
	copy.headless = old.headless;
	output->own.desc = copy;
	vitr_renderer_wake(output->renderer);
	bool ok = apply(output, true, error);
	if (!ok) {
		output->own.desc = old;
		if (!old.headless)
			vitr_attach_outputs(output->renderer);
	}
	free_strings(ok ? &old : &copy);
	return ok;
}

vitr_output *vitr_renderer_get_output(vitr_renderer *renderer)
{
	return renderer->outputs;
}

bool vitr_output_accepts(const vitr_output *output, const vitr_content *content, vitr_error *error)
{
	return content->gpu == &output->renderer->gpu ||
	       vitr_fail(error, VITR_ERROR_INPUT, "%s: is another renderer's",
			 content->ops->three_d ? "scene" : "canvas");
}

bool vitr_output_show_content(vitr_output *output, vitr_content *content, vitr_error *error)
{
	if (content && !vitr_output_accepts(output, content, error))
		return false;
	vitr_content *old = output->own.content;
	output->own.content = vitr_content_retain(content);
	vitr_content_release(old);
	output->retry_ns = 0;
	vitr_renderer_wake(output->renderer);
	return true;
}

bool vitr_output_show_scene(vitr_output *output, vitr_scene *scene, vitr_error *error)
{
	return vitr_output_show_content(output, scene ? &scene->content : NULL, error);
}

static void pass_on_wishes(vitr_output *output)
{
	for (vitr_output *each = output; each; each = each->next)
		if (each->wishes == output->wishes && each->screen)
			vitr_fit_controls(each);
	vitr_renderer_wake(output->renderer);
}

void vitr_output_set_power(vitr_output *output, bool on)
{
	output->own.powered = on;
	pass_on_wishes(output);
}

void vitr_output_set_brightness(vitr_output *output, double brightness)
{
	/* Not a number counts as 1. */
	output->own.brightness = fmax(fmin(brightness, 1), 0);
	output->own.has_brightness = true;
	pass_on_wishes(output);
}

void vitr_output_on_change(vitr_output *output, vitr_output_change_fn *change, void *user)
{
	output->on_change = change;
	output->change_user = user;
	vitr_renderer_wake(output->renderer);
}

vitr_output_info vitr_output_get_info(const vitr_output *output)
{
	const vitr_screen *screen = output->screen;
	vitr_size size = vitr_target_picture_size(&output->target);
	vitr_output_info info = {
		.connected = vitr_output_is_connected(output),
		.width = size.width,
		.height = size.height,
		.buffer_width = output->target.size.width,
		.buffer_height = output->target.size.height,
		.mode_width = output->mode_size.width,
		.mode_height = output->mode_size.height,
		.refresh_hz = output->refresh_hz,
		.powered = output->own.powered,
		.brightness = output->own.brightness,
		.frames_shown = output->frames_shown + (screen ? screen->frames_shown : 0),
		.frames_missed = vitr_output_frames_missed(output),
		.resolution = output->draft_resolution > 0 ? output->draft_resolution : 1,
	};
	if (screen || output->own.desc.headless)
		snprintf(info.name, sizeof(info.name), "%s", screen ? screen->name : "headless");
	return info;
}
