/*
 * When memory has run out, anything on the screen may be half made. Reading the file again remakes
 * all of it, and keeps the page, the values and the history as an edit does.
 */
#include <errno.h>

#include "data/clocks.h"
#include "data/shortage.h"
#include "data/task.h"
#include "screen/state.h"

/* Time to reload and to read the sources. Any longer would pass old values off as fresh. */
static const double HOLD_SECONDS = 2;
static const double LONGEST_PAUSE_SECONDS = 600;

static void try_again(void *kiosk)
{
	vitr_kiosk *k = kiosk;
	vitr_error error;
	k->recovery.tried_s = vitr_steady_s();
	if (k->desc.warn)
		k->desc.warn(k->desc.user, "memory ran out; loading the screen again");
	if (!k->editor)
		k->editor = vitr_editor_create(k, &error);
	if (k->editor)
		vitr_editor_read_all(k->editor);
	else
		vitr_kiosk_reload(k);
}

static void plan(void *kiosk)
{
	vitr_kiosk *k = kiosk;
	vitr_recovery *r = &k->recovery;
	if (k->desc.mode != VITR_KIOSK_LIVE)
		r->hold_until_s = INFINITY;
	if (k->desc.mode != VITR_KIOSK_LIVE || r->timer.running)
		return;
	double now_s = vitr_steady_s();
	if (now_s - r->tried_s > LONGEST_PAUSE_SECONDS)
		r->failures = 0;
	if (r->failures++ == 0)
		r->hold_until_s = now_s + HOLD_SECONDS;
	vitr_timer_set(vitr_renderer_get_loop(k->renderer), &r->timer,
		       now_s + vitr_back_off_s(r->failures, LONGEST_PAUSE_SECONDS));
}

void vitr_recovery_start(vitr_kiosk *k)
{
	k->recovery = (vitr_recovery){ .timer = { .fire = try_again, .user = k } };
	vitr_shortage_set_alarm(plan, k);
}

void vitr_recovery_stop(vitr_kiosk *k)
{
	vitr_shortage_clear_alarm(k);
	vitr_timer_stop(vitr_renderer_get_loop(k->renderer), &k->recovery.timer);
}

/* Faults reach the kiosk as text, from many hands. A false match costs only a reload. */
void vitr_recovery_hear(vitr_kiosk *k, const char *message)
{
	const char *const signs[] = { "out of memory", "out of GPU memory", "cannot start a",
				      strerror(ENOMEM) };
	for (size_t i = 0; i < VITR_COUNT(signs); i++)
		if (strstr(message, signs[i]))
			plan(k);
}

void vitr_recovery_note_edit(vitr_kiosk *k)
{
	k->recovery.failures = 0;
}

bool vitr_recovery_holds(vitr_kiosk *k)
{
	double left_s = k->recovery.hold_until_s - vitr_steady_s();
	if (left_s > 0)
		k->draw_due = k->seconds + left_s;
	return left_s > 0;
}
