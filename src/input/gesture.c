#include "input/gesture.h"

#include <math.h>
#include <vitrine/support.h>

#define SLOP_MM 2.0 /* how far a finger rolls while it means to stay */
#define MIN_SLOP_PIXELS 3.0
#define DOUBLE_TAP_MM 8.0
#define DOUBLE_TAP_NS (350 * VITR_NS_PER_MS) /* from lifting to touching again */
#define LONG_PRESS_NS (600 * VITR_NS_PER_MS)
#define SWIPE_MM 10.0
#define SWIPE_MM_PER_S 100.0
#define VELOCITY_NS (100 * VITR_NS_PER_MS)
#define TRAIL_STEP_NS (8 * VITR_NS_PER_MS) /* so that a 1 kHz mouse leaves a long enough trail */

static double distance(vitr_spot a, vitr_spot b)
{
	return hypot(a.x - b.x, a.y - b.y);
}

static void send_at(const vitr_gestures *g, vitr_event_type type, vitr_spot at, int64_t time_ns)
{
	vitr_sink_send(g->sink, time_ns, (vitr_event){ .type = type, .x = at.x, .y = at.y });
}

static double span(const vitr_gestures *g)
{
	return fmax(distance(g->contacts[0].at, g->contacts[1].at), 1);
}

static vitr_spot centre(const vitr_gestures *g)
{
	vitr_spot a = g->contacts[0].at, b = g->contacts[g->state == VITR_GESTURE_PINCHING].at;
	return (vitr_spot){ (a.x + b.x) / 2, (a.y + b.y) / 2 };
}

/* Of the drag or the pinch in progress. */
static void send_step(vitr_gestures *g, vitr_phase phase, vitr_spot velocity, int64_t time_ns)
{
	bool pinching = g->state == VITR_GESTURE_PINCHING;
	vitr_spot at = centre(g), before = g->reported;
	g->reported = at;
	vitr_sink_send(g->sink, time_ns,
		       (vitr_event){ .type = pinching ? VITR_EVENT_PINCH : VITR_EVENT_DRAG,
				     .phase = phase,
				     .x = at.x,
				     .y = at.y,
				     .dx = at.x - before.x,
				     .dy = at.y - before.y,
				     .velocity_x = velocity.x,
				     .velocity_y = velocity.y,
				     .scale = pinching ? span(g) / g->start_span : 0 });
}

static void extend_trail(vitr_gestures *g, vitr_sighting now)
{
	if (g->trail_length > 0 && now.time_ns - g->trail[0].time_ns < TRAIL_STEP_NS)
		return;
	g->trail_length = VITR_MIN(g->trail_length + 1, (size_t)VITR_GESTURE_TRAIL);
	memmove(g->trail + 1, g->trail, (g->trail_length - 1) * sizeof(*g->trail));
	g->trail[0] = now;
}

/* Over the last moments only: a finger that stopped before it lifted has none. */
static vitr_spot velocity_at(const vitr_gestures *g, int64_t time_ns)
{
	vitr_spot at = g->contacts[0].at, velocity = { 0 };
	for (size_t i = 0; i < g->trail_length; i++) {
		const vitr_sighting *then = &g->trail[i];
		int64_t age_ns = time_ns - then->time_ns;
		if (age_ns > VELOCITY_NS)
			break;
		double seconds = (double)VITR_MAX(age_ns, TRAIL_STEP_NS) / VITR_NS_PER_S;
		velocity =
			(vitr_spot){ (at.x - then->at.x) / seconds, (at.y - then->at.y) / seconds };
	}
	return velocity;
}

static void begin(vitr_gestures *g, vitr_gesture_state state, vitr_sighting now)
{
	g->state = state;
	g->start = now;
	g->reported = now.at;
	g->may_swipe = state == VITR_GESTURE_PRESSED;
	g->trail_length = 0;
	extend_trail(g, now);
}

/* -1 if the contact is not followed. */
static int index_of(const vitr_gestures *g, int id)
{
	if (g->state != VITR_GESTURE_IDLE && g->contacts[0].id == id)
		return 0;
	return g->state == VITR_GESTURE_PINCHING && g->contacts[1].id == id ? 1 : -1;
}

void vitr_gestures_down(vitr_gestures *g, int id, vitr_sighting now)
{
	if (g->state == VITR_GESTURE_PINCHING)
		return;
	bool second = g->state != VITR_GESTURE_IDLE;
	g->contacts[second].id = id;
	g->contacts[second].at = now.at;
	if (!second) {
		begin(g, VITR_GESTURE_PRESSED, now);
		return;
	}
	if (g->state == VITR_GESTURE_DRAGGING)
		send_step(g, VITR_PHASE_END, (vitr_spot){ 0 }, now.time_ns);
	g->state = VITR_GESTURE_PINCHING;
	g->has_tapped = false;
	g->start_span = span(g);
	g->reported = centre(g);
	send_step(g, VITR_PHASE_BEGIN, (vitr_spot){ 0 }, now.time_ns);
}

void vitr_gestures_move(vitr_gestures *g, int id, vitr_sighting now)
{
	int index = index_of(g, id);
	if (index < 0)
		return;
	g->contacts[index].at = now.at;
	extend_trail(g, now);
	if (g->state == VITR_GESTURE_DRAGGING || g->state == VITR_GESTURE_PINCHING) {
		send_step(g, VITR_PHASE_UPDATE, (vitr_spot){ 0 }, now.time_ns);
	} else if (distance(now.at, g->start.at) >
		   fmax(SLOP_MM * g->pixels_per_mm, MIN_SLOP_PIXELS)) {
		g->state = VITR_GESTURE_DRAGGING;
		g->has_tapped = false;
		send_step(g, VITR_PHASE_BEGIN, (vitr_spot){ 0 }, now.time_ns);
	}
}

static void tap(vitr_gestures *g, int64_t time_ns)
{
	bool twice = g->has_tapped && g->start.time_ns - g->last_tap.time_ns <= DOUBLE_TAP_NS &&
		     distance(g->start.at, g->last_tap.at) <= DOUBLE_TAP_MM * g->pixels_per_mm;
	g->has_tapped = !twice;
	g->last_tap = (vitr_sighting){ g->start.at, time_ns };
	send_at(g, VITR_EVENT_TAP, g->start.at, time_ns);
	if (twice)
		send_at(g, VITR_EVENT_DOUBLE_TAP, g->start.at, time_ns);
}

static void end_drag(vitr_gestures *g, int64_t time_ns)
{
	vitr_spot at = g->contacts[0].at, velocity = velocity_at(g, time_ns);
	send_step(g, VITR_PHASE_END, velocity, time_ns);

	double dx = at.x - g->start.at.x, dy = at.y - g->start.at.y;
	bool across = fabs(dx) >= fabs(dy);
	double way = across ? dx : dy;
	/* Negative if the finger was on its way back. */
	double speed = (across ? velocity.x : velocity.y) * copysign(1, way);
	if (!g->may_swipe || fabs(way) < SWIPE_MM * g->pixels_per_mm ||
	    speed < SWIPE_MM_PER_S * g->pixels_per_mm)
		return;
	vitr_direction sideways = way < 0 ? VITR_DIRECTION_LEFT : VITR_DIRECTION_RIGHT;
	vitr_direction upright = way < 0 ? VITR_DIRECTION_UP : VITR_DIRECTION_DOWN;
	vitr_sink_send(g->sink, time_ns,
		       (vitr_event){ .type = VITR_EVENT_SWIPE,
				     .direction = across ? sideways : upright,
				     .x = at.x,
				     .y = at.y,
				     .dx = dx,
				     .dy = dy,
				     .velocity_x = velocity.x,
				     .velocity_y = velocity.y });
}

void vitr_gestures_up(vitr_gestures *g, int id, int64_t time_ns)
{
	int index = index_of(g, id);
	if (index < 0)
		return;
	if (g->state == VITR_GESTURE_PINCHING) {
		send_step(g, VITR_PHASE_END, (vitr_spot){ 0 }, time_ns);
		g->contacts[0] = g->contacts[!index];
		begin(g, VITR_GESTURE_RESTING, (vitr_sighting){ g->contacts[0].at, time_ns });
		return;
	}
	if (g->state == VITR_GESTURE_PRESSED)
		tap(g, time_ns);
	else if (g->state == VITR_GESTURE_DRAGGING)
		end_drag(g, time_ns);
	g->state = VITR_GESTURE_IDLE;
}

void vitr_gestures_cancel(vitr_gestures *g, int64_t time_ns)
{
	if (g->state == VITR_GESTURE_DRAGGING || g->state == VITR_GESTURE_PINCHING)
		send_step(g, VITR_PHASE_CANCEL, (vitr_spot){ 0 }, time_ns);
	g->state = VITR_GESTURE_IDLE;
	g->has_tapped = false;
}

int64_t vitr_gestures_deadline(const vitr_gestures *g)
{
	return g->state == VITR_GESTURE_PRESSED ? g->start.time_ns + LONG_PRESS_NS : VITR_NEVER;
}

void vitr_gestures_advance(vitr_gestures *g, int64_t time_ns)
{
	int64_t due_ns = vitr_gestures_deadline(g);
	if (time_ns < due_ns)
		return;
	g->state = VITR_GESTURE_RESTING;
	g->may_swipe = g->has_tapped = false;
	send_at(g, VITR_EVENT_LONG_PRESS, g->start.at, due_ns);
}
