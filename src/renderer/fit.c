#include "renderer/fit.h"

#include <math.h>
#include <vitrine/support.h>

#include "display/mode.h"
#include "renderer/paint.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_REFRESH_HZ = 60, MAX_SIZE = 16384 };

static bool check_size(int width, int height, vitr_error *error)
{
	if (width < 0 || height < 0 || (width == 0) != (height == 0))
		return vitr_fail(error, VITR_ERROR_INPUT, "output: %dx%d is not a size", width,
				 height);
	/* Mesa accepts a pbuffer of any size, and then draws nothing. */
	if (width > MAX_SIZE || height > MAX_SIZE)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "output: %dx%d is past the limit of %dx%d", width, height,
				 MAX_SIZE, MAX_SIZE);
	return true;
}

bool vitr_fit_check(const vitr_output_desc *desc, vitr_error *error)
{
	int degrees = desc->rotation_degrees;
	const vitr_margins *margins = &desc->margins;
	const int edges[] = { margins->top, margins->right, margins->bottom, margins->left };
	if (degrees < 0 || degrees > 270 || degrees % 90 != 0)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the rotation is %d degrees, and must be 0, 90, 180 or 270",
				 degrees);
	if (!(desc->refresh_hz >= 0))
		return vitr_fail(error, VITR_ERROR_INPUT, "output: %g Hz is not a refresh rate",
				 desc->refresh_hz);
	if (desc->moving_resolution != 0 &&
	    !(desc->moving_resolution >= 0.1 && desc->moving_resolution <= 1))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "moving_resolution: %g is not from 0.1 to 1",
				 desc->moving_resolution);
	if ((unsigned)desc->rgb_range > VITR_RGB_RANGE_LIMITED)
		return vitr_fail(error, VITR_ERROR_INPUT, "rgb_range: is out of range");
	for (size_t i = 0; i < VITR_COUNT(edges); i++)
		if (edges[i] < 0 || edges[i] > MAX_SIZE)
			return vitr_fail(error, VITR_ERROR_INPUT, "margins: %d is not from 0 to %d",
					 edges[i], MAX_SIZE);
	return check_size(desc->width, desc->height, error) &&
	       check_size(desc->render_width, desc->render_height, error);
}

static int scale_side(int side, double scale)
{
	return (int)lround(side * scale);
}

/* False if the margins leave nothing; they are then left out. */
static bool place_viewport(vitr_target *target, const vitr_margins *margins, vitr_size mode,
			   vitr_error *error)
{
	const int seen[4] = { margins->top, margins->right, margins->bottom, margins->left };
	int edges[4];
	for (int i = 0; i < 4; i++)
		edges[(i + target->quarter_turns) % 4] =
			scale_side(seen[i], (double)target->size.width / mode.width);
	vitr_area viewport = { edges[3], edges[0], target->size.width - edges[1] - edges[3],
			       target->size.height - edges[0] - edges[2] };
	if (viewport.width < 1 || viewport.height < 1)
		return vitr_fail(error, VITR_ERROR_INPUT, "margins: they leave nothing of %dx%d",
				 mode.width, mode.height);
	target->viewport = viewport;
	return true;
}

static int turns_of(const vitr_output *output)
{
	int panel_turns = output->screen ? output->screen->quarter_turns : 0;
	return (output->wishes->desc.rotation_degrees / 90 + panel_turns) % 4;
}

static void take_target(vitr_output *output, vitr_size mode, const vitr_target *target)
{
	if (!vitr_same_bytes(target, &output->target, sizeof(*target)))
		vitr_paint_forget(output);
	output->target = *target;
	output->mode_size = mode;
}

static bool lay_out(vitr_output *output, vitr_size mode, vitr_size size, bool strict,
		    vitr_error *error)
{
	const vitr_output_desc *desc = &output->wishes->desc;
	vitr_target target = vitr_target_whole(size);
	target.quarter_turns = turns_of(output);
	if (!place_viewport(&target, &desc->margins, mode, strict ? error : NULL) && strict)
		return false;
	take_target(output, mode, &target);
	return true;
}

static bool gpu_can_draw(const vitr_output *output, vitr_size size)
{
	return VITR_MAX(size.width, size.height) <= output->renderer->gpu.max_target_size;
}

static vitr_size shrink_within(vitr_size size, int width, int height)
{
	double scale = fmin(fmin((double)width / size.width, (double)height / size.height), 1);
	return (vitr_size){ VITR_MAX(scale_side(size.width, scale), 1),
			    VITR_MAX(scale_side(size.height, scale), 1) };
}

static vitr_size within_gpu_limit(const vitr_output *output, vitr_size size)
{
	/* 1920 for a limit of 2048, so that a 4K mode is exactly doubled. */
	int side = output->renderer->gpu.max_target_size / 16 * 15;
	return gpu_can_draw(output, size) ? size : shrink_within(size, side, side);
}

bool vitr_fit_without_display(vitr_output *output, bool strict, vitr_error *error)
{
	const vitr_output_desc *desc = &output->wishes->desc;
	vitr_size size = desc->width ? (vitr_size){ desc->width, desc->height }
				     : (vitr_size){ DEFAULT_WIDTH, DEFAULT_HEIGHT };
	if (strict && !gpu_can_draw(output, size))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "%dx%d is too large: this GPU draws at most %d pixels a side",
				 size.width, size.height, output->renderer->gpu.max_target_size);
	if (!lay_out(output, size, within_gpu_limit(output, size), strict, error))
		return false;
	output->refresh_hz = desc->refresh_hz > 0 ? desc->refresh_hz : DEFAULT_REFRESH_HZ;
	output->pacer = vitr_pacer_start(fmin(output->refresh_hz, 1e6));
	return true;
}

static bool use_mode(vitr_output *output, const drmModeConnector *connector, size_t index,
		     vitr_error *error)
{
	vitr_screen *screen = output->screen;
	const drmModeModeInfo *mode = &connector->modes[index];
	if (output->wishes->desc.refresh_hz == 0)
		mode = vitr_mode_keep_if_alike(connector, index, &screen->route.console.mode);
	output->refresh_hz = vitr_mode_describe(mode).refresh_hz;
	return vitr_screen_set_mode(screen, mode, error);
}

static vitr_size size_of_mode(const vitr_screen *screen)
{
	return (vitr_size){ screen->route.mode.hdisplay, screen->route.mode.vdisplay };
}

static bool plane_can_show(const vitr_output *output, vitr_size size)
{
	vitr_size mode = size_of_mode(output->screen);
	return vitr_sizes_agree(size, mode) || (output->screen->card == output->renderer->home &&
						vitr_screen_can_scale(output->screen, size));
}

/* Notes if the size needs the CPU to stretch it. */
static vitr_size choose_buffer_size(vitr_output *output)
{
	const vitr_output_desc *desc = &output->wishes->desc;
	vitr_size mode = size_of_mode(output->screen), size = mode;
	if (desc->render_width)
		size = shrink_within(mode, desc->render_width, desc->render_height);
	size = within_gpu_limit(output, size);
	output->stretched = false;
	if (plane_can_show(output, size))
		return size;
	output->stretched = !gpu_can_draw(output, mode);
	return output->stretched ? size : mode;
}

/*
 * A canvas is described in pixels, so a mirror has to draw the picture at its leader's size. It
 * does so in the middle of a buffer that has its own mode's shape, and that is scaled.
 */
static void match_leader(vitr_output *mirror)
{
	vitr_size wanted = vitr_target_picture_size(&mirror->leader->target);
	vitr_size own = vitr_target_picture_size(&mirror->target), mode = mirror->mode_size;
	if (wanted.width == 0 || vitr_sizes_agree(own, wanted))
		return;
	if (turns_of(mirror) % 2)
		wanted = (vitr_size){ wanted.height, wanted.width };
	double scale = fmax((double)wanted.width / mode.width, (double)wanted.height / mode.height);
	vitr_size size = { scale_side(mode.width, scale), scale_side(mode.height, scale) };
	if (!gpu_can_draw(mirror, size))
		return;
	const vitr_target target = {
		.size = size,
		.viewport = { (size.width - wanted.width) / 2, (size.height - wanted.height) / 2,
			      wanted.width, wanted.height },
		.quarter_turns = turns_of(mirror),
	};
	mirror->stretched = !plane_can_show(mirror, size);
	take_target(mirror, mode, &target);
}

/* With no slower mode left, it starts again from the best. */
static void avoid_refused_mode(vitr_output *output, const vitr_connector_info *info, size_t *index)
{
	double rate = output->screen->refused_rate;
	if (rate > 0 &&
	    !vitr_mode_choose_slower(info, rate, output->renderer->gpu.max_target_size, index))
		output->screen->refused_rate = 0;
}

bool vitr_fit_to_display(vitr_output *output, const vitr_connector_info *info,
			 const drmModeConnector *connector, vitr_error *error)
{
	vitr_output_desc wanted = output->wishes->desc;
	if (output->leader) {
		wanted.width = output->leader->mode_size.width;
		wanted.height = output->leader->mode_size.height;
	}
	size_t index = 0;
	if (!vitr_mode_choose(info, &wanted, 0, &index, output->leader ? NULL : &output->problem)) {
		if (output->strict)
			return false;
		wanted = (vitr_output_desc){ 0 };
		vitr_mode_choose(info, &wanted, 0, &index, NULL);
	}
	/* Where the plane could not scale, a mode that the GPU can draw took the best one's place.
	 */
	size_t smaller = index;
	bool has_smaller = vitr_mode_choose(info, &wanted, output->renderer->gpu.max_target_size,
					    &smaller, NULL);
	avoid_refused_mode(output, info, &index);
	avoid_refused_mode(output, info, &smaller);
	if (!use_mode(output, connector, output->screen->cannot_scale ? smaller : index, error))
		return false;
	vitr_size size = choose_buffer_size(output);
	if (output->stretched && has_smaller) {
		output->screen->cannot_scale = true;
		if (!use_mode(output, connector, smaller, error))
			return false;
		size = choose_buffer_size(output);
	}
	if (!lay_out(output, size_of_mode(output->screen), size, output->strict, error))
		return false;
	if (output->leader)
		match_leader(output);
	return true;
}

void vitr_fit_controls(vitr_output *output)
{
	const vitr_wishes *wishes = output->wishes;
	vitr_screen *screen = output->screen;
	vitr_screen_set_power(screen, wishes->powered);
	vitr_screen_set_rgb_range(screen, wishes->desc.rgb_range);
	if (wishes->has_brightness &&
	    (!screen->has_brightness || screen->brightness != wishes->brightness))
		vitr_screen_set_brightness(screen, wishes->brightness);
}
