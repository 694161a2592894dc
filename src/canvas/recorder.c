#include "canvas/recorder.h"

#include <vitrine/support.h>

#include "canvas/clip.h"

static float unit(float value)
{
	return value > 0 ? VITR_MIN(value, 1) : 0;
}

static void premultiply(float out[4], vitr_color color)
{
	float alpha = 255 * unit(color.alpha);
	out[0] = unit(color.red) * alpha;
	out[1] = unit(color.green) * alpha;
	out[2] = unit(color.blue) * alpha;
	out[3] = alpha;
}

vitr_rgba8 vitr_color_pack(vitr_color color)
{
	float values[4];
	vitr_rgba8 packed;
	premultiply(values, color);
	for (int i = 0; i < 4; i++)
		packed.bytes[i] = vitr_byte(values[i]);
	return packed;
}

void vitr_recorder_begin(vitr_recorder *recorder, vitr_color background)
{
	vitr_frame_clear(&recorder->frame);
	recorder->open = true;
	recorder->failure.code = VITR_OK;
	recorder->saves = 0;
	recorder->groups = 0;
	recorder->pens[0] =
		(vitr_canvas_state){ VITR_UNMOVED, .clip = VITR_NO_DATA, .group = VITR_NO_DATA };
	if (vitr_recorder_admits(recorder, "vitr_canvas_begin", vitr_color_sum(background)))
		recorder->frame.background = vitr_color_pack(background);
}

bool vitr_recorder_end(vitr_recorder *recorder, vitr_error *error)
{
	if (!recorder->open)
		return vitr_fail(error, VITR_ERROR_INPUT, "vitr_canvas_end: no frame was begun");
	recorder->open = false;
	if (recorder->failure.code != VITR_OK)
		return vitr_fail(error, recorder->failure.code, "%s", recorder->failure.message);
	return recorder->saves == 0 ||
	       vitr_fail(error, VITR_ERROR_INPUT,
			 "vitr_canvas_end: a save or a group was not restored");
}

void vitr_recorder_blame(vitr_recorder *recorder, const char *call)
{
	vitr_error_prefix(&recorder->failure, "%s", call);
}

bool vitr_recorder_admits(vitr_recorder *recorder, const char *call, float sum)
{
	if (!recorder->open || recorder->failure.code != VITR_OK)
		return false;
	return isfinite(sum) || vitr_fail(&recorder->failure, VITR_ERROR_INPUT,
					  "%s: a number is NaN or infinite", call);
}

vitr_area vitr_recorder_limit(vitr_recorder *recorder)
{
	const vitr_canvas_state *pen = vitr_recorder_pen(recorder);
	const vitr_clip *clip = vitr_frame_clip(&recorder->frame, pen->clip);
	if (pen->hidden)
		return (vitr_area){ 0 };
	return clip ? clip->bounds : VITR_EVERYWHERE;
}

vitr_command vitr_recorder_command(vitr_recorder *recorder, vitr_command_kind kind,
				   vitr_path_box box, int margin)
{
	const vitr_canvas_state *pen = vitr_recorder_pen(recorder);
	const vitr_clip *clip = vitr_frame_clip(&recorder->frame, pen->clip);
	vitr_command command;
	/* An initializer need not zero all of a union, and these bytes are hashed. */
	memset(&command, 0, sizeof(command));
	command.figure.kind = kind;
	command.figure.depth = pen->depth;
	command.figure.transform = pen->transform;
	command.figure.box = box;
	command.clip = pen->clip;
	command.ramp = command.data = VITR_NO_DATA;
	command.hash = clip ? clip->hash : 0;
	if (!(box.left < box.right && box.top < box.bottom))
		return command;

	/* In perspective, a margin is made where the box is flat, and may then be magnified. */
	if (!vitr_transform_is_affine(&pen->transform)) {
		float scales[2];
		vitr_transform_scales(&pen->transform, box, scales);
		box = vitr_box_grow(box,
				    2 * (float)margin / fmaxf(fminf(scales[0], scales[1]), 1e-3F));
	}
	vitr_area area = vitr_transform_bounds(&pen->transform, box);
	area = (vitr_area){ area.x - margin, area.y - margin, area.width + 2 * margin,
			    area.height + 2 * margin };
	command.bounds = vitr_area_meet(area, vitr_recorder_limit(recorder));
	return command;
}

static bool check_gradient(const vitr_gradient *gradient, vitr_error *error)
{
	if (gradient->stop_count < 1 || gradient->stop_count > VITR_MAX_STOPS)
		return vitr_fail(error, VITR_ERROR_INPUT, "a gradient takes 1 to %d stops, not %zu",
				 VITR_MAX_STOPS, gradient->stop_count);
	if (!isfinite(gradient->x + gradient->y + gradient->end_x + gradient->end_y +
		      gradient->radius))
		return vitr_fail(error, VITR_ERROR_INPUT, "the gradient has a NaN or an infinity");
	float last = 0;
	for (size_t i = 0; i < gradient->stop_count; i++) {
		const vitr_stop *stop = &gradient->stops[i];
		if (!(stop->offset >= last && stop->offset <= 1 &&
		      isfinite(vitr_color_sum(stop->color))))
			return vitr_fail(
				error, VITR_ERROR_INPUT,
				"stops[%zu]: needs a finite colour, and an offset from %g to 1", i,
				last);
		last = stop->offset;
	}
	return true;
}

bool vitr_recorder_paint(vitr_recorder *recorder, vitr_command *command, const vitr_paint *paint)
{
	const vitr_gradient *gradient = paint->gradient;
	command->figure.color = vitr_color_pack(gradient ? vitr_rgb(0xffffff) : paint->color);
	if (!gradient)
		return true;
	if (!check_gradient(gradient, &recorder->failure))
		return false;
	vitr_ramp *ramp;
	size_t size = sizeof(*ramp) + gradient->stop_count * sizeof(ramp->stops[0]);
	ramp = vitr_frame_extend(&recorder->frame, size, &command->ramp, &recorder->failure);
	if (!ramp)
		return false;
	*ramp = (vitr_ramp){ gradient->x,     gradient->y,	gradient->end_x,
			     gradient->end_y, gradient->radius, (uint32_t)gradient->stop_count };
	for (size_t i = 0; i < gradient->stop_count; i++) {
		ramp->stops[i].offset = gradient->stops[i].offset;
		premultiply(ramp->stops[i].color, gradient->stops[i].color);
	}
	command->hash = vitr_hash(command->hash, ramp, size);
	return true;
}

bool vitr_recorder_attach(vitr_recorder *recorder, vitr_command *command,
			  const vitr_slice slices[3])
{
	size_t size = slices[0].size + slices[1].size + slices[2].size, used = 0;
	uint8_t *data =
		vitr_frame_extend(&recorder->frame, size, &command->data, &recorder->failure);
	if (!data)
		return false;
	for (int i = 0; i < 3; used += slices[i++].size)
		if (slices[i].size > 0)
			memcpy(data + used, slices[i].data, slices[i].size);
	command->hash = vitr_hash(command->hash, data, size);
	return true;
}

bool vitr_command_is_invisible(const vitr_command *command)
{
	return vitr_area_empty(command->bounds) || command->figure.color.bytes[3] == 0;
}

bool vitr_recorder_add(vitr_recorder *recorder, vitr_command *command)
{
	if (vitr_command_is_invisible(command))
		return true;
	command->hash = vitr_hash(command->hash, &command->figure, sizeof(command->figure));
	command->revision = vitr_command_revision(command);
	return vitr_frame_add(&recorder->frame, command, &recorder->failure);
}
