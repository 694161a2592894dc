/* Dimming, sleeping and waking. */
#include <math.h>

#include "screen/schedule.h"
#include "screen/state.h"

static double own_brightness(const vitr_edition *e)
{
	vitr_reading reading =
		vitr_binding_evaluate(vitr_spec_binding(e->display, "brightness"), &e->scope);
	double percent;
	/* A dead light sensor must not leave the screen dark. */
	bool known = !reading.stale && vitr_reading_number(reading, &percent);
	vitr_reading_release(&reading);
	return known ? fmin(fmax(percent / 100, 0), 1) : 1;
}

static void apply(vitr_kiosk *k)
{
	vitr_power *p = &k->power;
	double dimming = vitr_spec_number(k->edition->display, "dim_to") / 100;
	double brightness = p->brightness * own_brightness(k->edition) *
			    (p->state == VITR_BRIGHT ? 1 : dimming);
	bool on = p->state != VITR_ASLEEP;
	p->shown_brightness = brightness;
	/* A picture that is taken is the screen as it is when awake. */
	if (k->desc.mode != VITR_KIOSK_LIVE)
		return;
	vitr_output_info output = vitr_output_get_info(k->output);
	if (brightness != output.brightness)
		vitr_output_set_brightness(k->output, brightness);
	if (on != output.powered)
		vitr_output_set_power(k->output, on);
}

static void enter(vitr_kiosk *k, vitr_rest state)
{
	vitr_power *p = &k->power;
	if (state == VITR_ASLEEP && p->state != VITR_ASLEEP) {
		vitr_dialog_cancel(k);
		vitr_parts_visit(&k->edition->pages, vitr_widget_hide);
	}
	if (state != VITR_ASLEEP && p->state == VITR_ASLEEP) {
		k->pager.since = k->due = k->seconds;
		k->dirty = true;
	}
	p->state = state;
	apply(k);
}

static bool is_time_to(vitr_kiosk *k, const char *after_key, bool scheduled)
{
	const vitr_spec *display = k->edition->display;
	double after = vitr_spec_number(display, after_key);
	double wait = fmin(after > 0 ? after : INFINITY,
			   scheduled ? vitr_spec_number(display, "wake_for") : INFINITY);
	return !k->power.held && vitr_kiosk_reached(k, k->power.stirred_at + wait);
}

void vitr_power_advance(vitr_kiosk *k)
{
	vitr_edition *e = k->edition;
	vitr_power *p = &k->power;
	double wall = e->world.now, *change = &e->schedule_change;
	bool dusk = vitr_schedule_holds(e->display, "dim_during", wall, change);
	bool night = vitr_schedule_holds(e->display, "sleep_during", wall, change) ||
		     vitr_holds(e->display, "sleep_if", &e->scope);
	bool held =
		k->alert || k->touch.contacts > 0 || vitr_holds(e->display, "wake_if", &e->scope);
	bool roused = (held && !p->held) || (p->resting_hours && !night);
	if (held || p->held || roused)
		p->stirred_at = k->seconds;
	p->held = held;
	p->resting_hours = night;

	vitr_rest wanted = VITR_BRIGHT;
	if (is_time_to(k, "sleep_after", night))
		wanted = VITR_ASLEEP;
	else if (is_time_to(k, "dim_after", dusk))
		wanted = VITR_DIMMED;
	p->ordered &= !roused && (wanted == VITR_ASLEEP) == (p->wanted == VITR_ASLEEP);
	p->wanted = wanted;
	enter(k, p->ordered ? p->state : wanted);
}

bool vitr_power_stir(vitr_kiosk *k)
{
	bool was_resting = k->power.state != VITR_BRIGHT;
	k->power.stirred_at = k->seconds;
	k->power.ordered = false;
	k->power.wanted = VITR_BRIGHT;
	enter(k, VITR_BRIGHT);
	return was_resting;
}

void vitr_kiosk_set_power(vitr_kiosk *k, bool on)
{
	vitr_kiosk_catch_up(k);
	vitr_kiosk_request(k);
	/* At night, "on" is an order; by day it is as good as a touch. */
	if (on && !k->power.resting_hours) {
		vitr_power_stir(k);
		return;
	}
	k->power.ordered = true;
	enter(k, on ? VITR_BRIGHT : VITR_ASLEEP);
}

void vitr_kiosk_set_brightness(vitr_kiosk *k, double brightness)
{
	k->power.brightness = fmax(fmin(brightness, 1), 0);
	apply(k);
}
