#include "input/pointing.h"

#include <linux/input-event-codes.h>
#include <math.h>

enum { MOUSE = 0 }; /* its `finger`, and its contact among the gestures */

static void use_glass(vitr_pointing *p, const vitr_glass *glass)
{
	p->glass = *glass;
	p->sink.output = glass->output;
	p->gestures.sink = &p->sink;
	p->gestures.pixels_per_mm =
		vitr_mapping_pixels_per_mm(&glass->mapping, p->width_mm, glass->width_mm);
}

static void send_finger(vitr_pointing *p, vitr_event_type type, unsigned slot, vitr_sighting now)
{
	vitr_spot before = type == VITR_EVENT_DOWN ? now.at : p->finger_at[slot];
	p->finger_at[slot] = now.at;
	vitr_sink_send(&p->sink, now.time_ns,
		       (vitr_event){ .type = type,
				     .finger = (int)slot + 1,
				     .x = now.at.x,
				     .y = now.at.y,
				     .dx = now.at.x - before.x,
				     .dy = now.at.y - before.y });
}

static void touch(vitr_pointing *p, const vitr_raw *raw)
{
	unsigned slot = raw->code;
	if (slot >= VITR_MAX_FINGERS)
		return;
	uint32_t bit = UINT32_C(1) << slot;
	bool lands = raw->type == VITR_RAW_TOUCH_DOWN, held = p->fingers & bit;
	const vitr_glass *glass = lands ? vitr_glasses_find(p->glasses, p->connector) : &p->glass;
	if (lands == held || !glass)
		return;
	vitr_sighting now = { vitr_mapping_to_picture(&glass->mapping, raw->at), raw->time_ns };
	if (lands) {
		use_glass(p, glass);
		p->cursor->visible = false;
		p->fingers |= bit;
		send_finger(p, VITR_EVENT_DOWN, slot, now);
		vitr_gestures_down(&p->gestures, (int)slot + 1, now);
	} else if (raw->type == VITR_RAW_TOUCH_MOVE) {
		send_finger(p, VITR_EVENT_MOVE, slot, now);
		vitr_gestures_move(&p->gestures, (int)slot + 1, now);
	} else {
		p->fingers &= ~bit;
		send_finger(p, VITR_EVENT_UP, slot,
			    (vitr_sighting){ p->finger_at[slot], now.time_ns });
		vitr_gestures_up(&p->gestures, (int)slot + 1, now.time_ns);
	}
}

static void send_mouse(const vitr_pointing *p, vitr_event_type type, vitr_button button,
		       vitr_spot change, int64_t time_ns)
{
	vitr_sink_send(&p->sink, time_ns,
		       (vitr_event){ .type = type,
				     .button = button,
				     .x = p->cursor->at.x,
				     .y = p->cursor->at.y,
				     .dx = change.x,
				     .dy = change.y });
}

/* Brings the cursor to the middle of this device's screen, unless it is there already. */
static const vitr_glass *find_cursor(vitr_pointing *p, bool absolute)
{
	const vitr_glass *current = vitr_glasses_again(p->glasses, &p->cursor->glass);
	const vitr_glass *glass = current;
	if (absolute || *p->connector)
		glass = vitr_glasses_find(p->glasses, p->connector);
	else if (!current)
		glass = vitr_glasses_beside(p->glasses, NULL, 1);
	if (glass && glass != current) {
		vitr_size size = glass->mapping.picture;
		p->cursor->glass = *glass;
		p->cursor->at = (vitr_spot){ size.width / 2.0, size.height / 2.0 };
	}
	return glass;
}

/* Past a side, the cursor goes on to the next screen; but a drag stays where it began. */
static const vitr_glass *cross_edge(const vitr_pointing *p, const vitr_glass *glass, vitr_spot *at)
{
	vitr_size size = glass->mapping.picture;
	int step = at->x < 0 ? -1 : at->x >= size.width;
	bool free_to_go = step != 0 && !p->buttons && !*p->connector;
	const vitr_glass *next = free_to_go ? vitr_glasses_beside(p->glasses, glass, step) : NULL;
	if (!next)
		return glass;
	at->x += step < 0 ? next->mapping.picture.width : -size.width;
	at->y *= (double)next->mapping.picture.height / size.height;
	return next;
}

static void move_mouse(vitr_pointing *p, const vitr_glass *glass, const vitr_raw *raw)
{
	vitr_mouse_place *cursor = p->cursor;
	vitr_spot before = cursor->at, at = vitr_mapping_to_picture(&glass->mapping, raw->at);
	const vitr_glass *next = glass;
	if (raw->type == VITR_RAW_MOTION) {
		double scale = vitr_mapping_scale(&glass->mapping);
		at = (vitr_spot){ before.x + raw->at.x * scale, before.y + raw->at.y * scale };
		next = cross_edge(p, glass, &at);
	}
	at.x = fmax(0, fmin(at.x, next->mapping.picture.width - 1));
	at.y = fmax(0, fmin(at.y, next->mapping.picture.height - 1));
	if (next != glass)
		before = at;
	*cursor = (vitr_mouse_place){ *next, at, true };
	p->has_moved_cursor = true;
	use_glass(p, next);
	send_mouse(p, VITR_EVENT_MOVE, VITR_BUTTON_NONE,
		   (vitr_spot){ at.x - before.x, at.y - before.y }, raw->time_ns);
	vitr_gestures_move(&p->gestures, MOUSE, (vitr_sighting){ at, raw->time_ns });
}

static void click(vitr_pointing *p, const vitr_raw *raw)
{
	if (raw->code < BTN_LEFT || raw->code > BTN_MIDDLE)
		return;
	vitr_button button = (vitr_button)(VITR_BUTTON_LEFT + raw->code - BTN_LEFT);
	uint32_t bit = UINT32_C(1) << button;
	if (raw->down == ((p->buttons & bit) != 0))
		return;
	p->buttons ^= bit;
	send_mouse(p, raw->down ? VITR_EVENT_DOWN : VITR_EVENT_UP, button, (vitr_spot){ 0 },
		   raw->time_ns);
	if (button == VITR_BUTTON_LEFT && raw->down)
		vitr_gestures_down(&p->gestures, MOUSE,
				   (vitr_sighting){ p->cursor->at, raw->time_ns });
	else if (button == VITR_BUTTON_LEFT)
		vitr_gestures_up(&p->gestures, MOUSE, raw->time_ns);
}

void vitr_pointing_feed(vitr_pointing *p, const vitr_raw *raw)
{
	vitr_gestures_advance(&p->gestures, raw->time_ns);
	if (raw->type >= VITR_RAW_TOUCH_DOWN) {
		touch(p, raw);
		return;
	}
	const vitr_glass *glass = find_cursor(p, raw->type == VITR_RAW_POSITION);
	if (!glass)
		return;
	/* Another mouse took the cursor away. */
	if (glass != vitr_glasses_again(p->glasses, &p->glass))
		vitr_pointing_cancel(p, raw->time_ns);
	use_glass(p, glass);
	if (raw->type == VITR_RAW_BUTTON)
		click(p, raw);
	else if (raw->type != VITR_RAW_WHEEL)
		move_mouse(p, glass, raw);
	else if (raw->at.x != 0 || raw->at.y != 0)
		send_mouse(p, VITR_EVENT_WHEEL, VITR_BUTTON_NONE, raw->at, raw->time_ns);
}

void vitr_pointing_cancel(vitr_pointing *p, int64_t time_ns)
{
	for (unsigned slot = 0; slot < VITR_MAX_FINGERS; slot++)
		if (p->fingers >> slot & 1)
			send_finger(p, VITR_EVENT_CANCEL, slot,
				    (vitr_sighting){ p->finger_at[slot], time_ns });
	for (vitr_button button = VITR_BUTTON_LEFT; button <= VITR_BUTTON_MIDDLE; button++)
		if (p->buttons >> button & 1)
			send_mouse(p, VITR_EVENT_CANCEL, button, (vitr_spot){ 0 }, time_ns);
	p->fingers = p->buttons = 0;
	vitr_gestures_cancel(&p->gestures, time_ns);
}

void vitr_pointing_review(vitr_pointing *p, int64_t time_ns)
{
	if (!vitr_glasses_have_output(p->glasses, p->sink.output))
		p->sink.output = NULL;
	if (!vitr_glasses_again(p->glasses, &p->glass))
		vitr_pointing_cancel(p, time_ns);
}
