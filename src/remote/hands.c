#include "remote/hands.h"

#include <math.h>

/* The page repeats a finger that rests, so silence means that the page has gone. */
#define SILENCE_NS (3 * VITR_NS_PER_S)
#define LATEST_MS 4e12 /* of a sender's clock, which may count from 1970 */
#define MOST_CLICKS 100

static bool parse_event(json_t *json, vitr_event *event, vitr_error *error)
{
	static const char *const types[] = {
		[VITR_EVENT_DOWN] = "down",   [VITR_EVENT_MOVE] = "move",
		[VITR_EVENT_UP] = "up",	      [VITR_EVENT_CANCEL] = "cancel",
		[VITR_EVENT_WHEEL] = "wheel", [VITR_EVENT_KEY_DOWN] = "key",
	};
	const char *type;
	double ms = 0;
	int modifiers = 0, repeat = 0;
	json_error_t fault;
	*event = (vitr_event){ .finger = 1 };
	if (json_unpack_ex(json, &fault, JSON_STRICT, "{ss s?F s?i s?F s?F s?F s?F s?s s?i s?b}",
			   "type", &type, "ms", &ms, "finger", &event->finger, "x", &event->x, "y",
			   &event->y, "dx", &event->dx, "dy", &event->dy, "key", &event->key,
			   "modifiers", &modifiers, "repeat", &repeat) != 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "%s", fault.text);
	while (event->type < VITR_COUNT(types) && strcmp(types[event->type] ?: "?", type) != 0)
		event->type++;
	if (event->type == VITR_COUNT(types) || !types[event->type])
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "type: is not down, move, up, cancel, wheel or key");
	if (fmin(event->x, event->y) < 0 || fmax(event->x, event->y) > 1)
		return vitr_fail(error, VITR_ERROR_INPUT, "x and y must be from 0 to 1");
	if (ms < 0 || ms > LATEST_MS || fmax(fabs(event->dx), fabs(event->dy)) > MOST_CLICKS)
		return vitr_fail(error, VITR_ERROR_INPUT, "ms, dx or dy is out of range");
	event->time_ns = (int64_t)(ms * 1e6);
	event->modifiers = (unsigned)modifiers;
	event->repeat = repeat;
	return true;
}

bool vitr_event_batch_parse(vitr_event_batch *batch, vitr_bytes text, vitr_error *error)
{
	json_error_t fault;
	json_t *events;
	*batch = (vitr_event_batch){ .json = json_loadb((const char *)text.data, text.size, 0,
							&fault) };
	if (!batch->json ||
	    json_unpack_ex(batch->json, &fault, JSON_STRICT, "{so s?F s?F}", "events", &events,
			   "sender", &batch->sender, "width_mm", &batch->width_mm) != 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "%s", fault.text);
	batch->count = json_array_size(events);
	if (batch->count < 1 || batch->count > VITR_MAX_BATCH)
		return vitr_fail(error, VITR_ERROR_INPUT, "events: must be a list of 1 to %d",
				 VITR_MAX_BATCH);
	for (size_t i = 0; i < batch->count; i++)
		if (!parse_event(json_array_get(events, i), &batch->events[i], error))
			return vitr_fail_in(error, "events[%zu]", i);
	return true;
}

static void pass_on(void *user, const vitr_event *event)
{
	vitr_hands *hands = user;
	hands->fingers += (event->type == VITR_EVENT_DOWN) -
			  (event->type == VITR_EVENT_UP || event->type == VITR_EVENT_CANCEL);
	hands->handle(hands->user, event);
}

void vitr_hands_let_go(vitr_hands *hands)
{
	vitr_timer_stop(hands->loop, &hands->silence);
	vitr_virtual_input_close(hands->input);
	hands->input = NULL;
}

static void on_silence(void *hands)
{
	vitr_hands_let_go(hands);
}

bool vitr_hands_are_taken(const vitr_hands *hands, const vitr_event_batch *batch)
{
	return hands->fingers > 0 && hands->sender != batch->sender;
}

static bool hand_over(vitr_hands *hands, const vitr_event_batch *batch, vitr_error *error)
{
	vitr_hands_let_go(hands);
	vitr_virtual_input_desc desc = { pass_on, hands, "browser", batch->width_mm };
	hands->silence = (vitr_timer){ .fire = on_silence, .user = hands };
	hands->sender = batch->sender;
	hands->width_mm = batch->width_mm;
	hands->lead_ns = INT64_MAX;
	hands->input = vitr_virtual_input_open(hands->output, &desc, error);
	return hands->input;
}

bool vitr_hands_play(vitr_hands *hands, const vitr_event_batch *batch, vitr_error *error)
{
	bool same = hands->input && hands->sender == batch->sender &&
		    (hands->fingers > 0 || hands->width_mm == batch->width_mm);
	if (!same && !hand_over(hands, batch, error))
		return false;
	int64_t now_ns = vitr_now_ns();
	vitr_timer_start(hands->loop, &hands->silence, now_ns + SILENCE_NS);
	/* The quickest delivery so far says best how the clocks stand. */
	for (size_t i = 0; i < batch->count; i++)
		hands->lead_ns = VITR_MIN(hands->lead_ns, now_ns - batch->events[i].time_ns);
	vitr_output_info info = vitr_output_get_info(hands->output);
	for (size_t i = 0; i < batch->count; i++) {
		vitr_event event = batch->events[i];
		event.time_ns += hands->lead_ns;
		event.x *= info.width;
		event.y *= info.height;
		if (!vitr_virtual_input_send(hands->input, &event, error))
			return vitr_fail_in(error, "events[%zu]", i);
	}
	return true;
}
