/* A device whose glass is exactly an output's picture. */
#include <math.h>
#include <stdio.h>
#include <vitrine/support.h>
#include <vitrine/virtual_input.h>

#include "input/keymap.h"
#include "input/pointing.h"

struct vitr_virtual_input {
	char name[128];
	vitr_glasses glasses;
	vitr_mouse_place cursor; /* fingers hide it; nobody sees it */
	vitr_pointing pointer;
	int64_t time_ns; /* of the latest event */
};

vitr_virtual_input *vitr_virtual_input_open(vitr_output *output,
					    const vitr_virtual_input_desc *desc, vitr_error *error)
{
	if (!desc || !desc->handle) {
		vitr_error_set(error, VITR_ERROR_INPUT, "input: `handle` is required");
		return NULL;
	}
	vitr_virtual_input *input = vitr_alloc(1, sizeof(*input), error);
	if (!input)
		return NULL;
	snprintf(input->name, sizeof(input->name), "%s", desc->device ? desc->device : "virtual");
	input->glasses = (vitr_glasses){ { { .output = output, .present = true } }, 1 };
	input->pointer = (vitr_pointing){
		.sink = { desc->handle, desc->user, input->name, output },
		.glasses = &input->glasses,
		.cursor = &input->cursor,
		.connector = "",
		.width_mm = desc->width_mm,
	};
	return input;
}

void vitr_virtual_input_close(vitr_virtual_input *input)
{
	if (input)
		vitr_pointing_cancel(&input->pointer, input->time_ns);
	free(input);
}

static bool touch(vitr_virtual_input *input, vitr_raw_type type, const vitr_event *event,
		  vitr_error *error)
{
	if (event->finger < 1 || event->finger > VITR_MAX_FINGERS)
		return vitr_fail(error, VITR_ERROR_INPUT, "finger: %d is not from 1 to %d",
				 event->finger, VITR_MAX_FINGERS);
	vitr_glass *glass = input->glasses.all;
	vitr_output_info info = vitr_output_get_info(glass->output);
	vitr_size size = { info.width, info.height };
	glass->mapping = (vitr_mapping){ size, vitr_target_whole(size).viewport, 0, size };
	vitr_pointing_review(&input->pointer, input->time_ns);
	vitr_pointing_feed(&input->pointer,
			   &(vitr_raw){ .type = type,
					.time_ns = input->time_ns,
					.code = (unsigned)event->finger - 1,
					.at = { event->x / size.width, event->y / size.height } });
	return true;
}

static bool press(const vitr_virtual_input *input, const vitr_event *event, vitr_error *error)
{
	vitr_named_key key;
	if (!vitr_key_find(event->key ? event->key : "", &key, error))
		return vitr_fail_in(error, "key");
	const vitr_sink *sink = &input->pointer.sink;
	vitr_event sent = { .type = VITR_EVENT_KEY_DOWN,
			    .key = key.name,
			    .modifiers = event->modifiers,
			    .repeat = event->repeat };
	vitr_sink_send(sink, input->time_ns, sent);
	if (*key.text && !(event->modifiers & ~(unsigned)VITR_MODIFIER_SHIFT))
		vitr_sink_send(sink, input->time_ns,
			       (vitr_event){ .type = VITR_EVENT_TEXT,
					     .text = key.text,
					     .repeat = event->repeat });
	sent.type = VITR_EVENT_KEY_UP;
	sent.repeat = false;
	vitr_sink_send(sink, input->time_ns, sent);
	return true;
}

bool vitr_virtual_input_send(vitr_virtual_input *input, const vitr_event *event, vitr_error *error)
{
	if (!isfinite(event->x + event->y + event->dx + event->dy))
		return vitr_fail(error, VITR_ERROR_INPUT, "x, y, dx and dy must be finite");
	input->time_ns = VITR_MAX(input->time_ns, event->time_ns);
	switch (event->type) {
	case VITR_EVENT_DOWN:
		return touch(input, VITR_RAW_TOUCH_DOWN, event, error);
	case VITR_EVENT_MOVE:
		return touch(input, VITR_RAW_TOUCH_MOVE, event, error);
	case VITR_EVENT_UP:
		return touch(input, VITR_RAW_TOUCH_UP, event, error);
	case VITR_EVENT_CANCEL:
		vitr_pointing_cancel(&input->pointer, input->time_ns);
		return true;
	case VITR_EVENT_WHEEL:
		vitr_sink_send(&input->pointer.sink, input->time_ns,
			       (vitr_event){ .type = VITR_EVENT_WHEEL,
					     .x = event->x,
					     .y = event->y,
					     .dx = event->dx,
					     .dy = event->dy });
		return true;
	case VITR_EVENT_KEY_DOWN:
		return press(input, event, error);
	default:
		return vitr_fail(error, VITR_ERROR_INPUT, "type: is not one that a device sends");
	}
}
