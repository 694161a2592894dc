/* Where each event goes, and what happens when none has come for a while. */
#include <math.h>

#include "data/shortage.h"
#include "screen/state.h"

/* Some touch panels pass for a mouse: they move to the place, and only then press. */
static const double MOVE_TO_PRESS_SECONDS = 0.5;

static vitr_part *find_at(const vitr_parts *parts, double x, double y)
{
	for (size_t i = 0; i < parts->present.count; i++) {
		vitr_part *part = parts->present.at[i];
		if (!vitr_rect_holds(part->rect, x, y))
			continue;
		vitr_part *inner = find_at(&part->children, x, y);
		return inner ? inner : part;
	}
	return NULL;
}

/* Nothing on a page that is still far from its place, as it is not where it is drawn. */
static vitr_part *widget_at(const vitr_kiosk *k, const vitr_event *event)
{
	const vitr_part *top = k->alert ? k->alert : k->pager.page;
	if (!top || k->dialog.job || (!k->alert && fabsf(k->pager.offset) > 0.02F))
		return NULL;
	return find_at(&top->children, event->x, event->y);
}

static bool offer(vitr_kiosk *k, vitr_part *part, const vitr_event *event)
{
	vitr_response response = part ? vitr_widget_handle(part->widget, event) : VITR_IGNORED;
	k->dirty |= response != VITR_IGNORED;
	k->touch.captured |= response == VITR_CAPTURED ||
			     (response == VITR_TAKEN && event->type == VITR_EVENT_DRAG);
	return response != VITR_IGNORED;
}

/* The widget will not hear the finger lift, so it is told to let go. */
static void release(vitr_kiosk *k, const vitr_event *event)
{
	vitr_event cancel = *event;
	cancel.type = VITR_EVENT_CANCEL;
	offer(k, k->touch.pressed, &cancel);
	k->touch.pressed = NULL;
	k->touch.captured = false;
}

static void tap(vitr_kiosk *k, const vitr_event *event)
{
	if (k->alert && vitr_rect_holds(k->dismiss_button, event->x, event->y))
		vitr_alerts_dismiss(k);
	else if (!k->alert && vitr_rect_holds(k->back_button, event->x, event->y))
		vitr_pager_go(k, "back", NULL);
	for (vitr_part *part = k->touch.pressed; part && part->widget; part = part->list->owner)
		if (part->present && vitr_spec_has(part->spec, "on_tap")) {
			vitr_action_run(k, vitr_spec_child(part->spec, "on_tap"), &part->scope,
					NULL);
			return;
		}
}

static void drag(vitr_kiosk *k, const vitr_event *event)
{
	vitr_touch *t = &k->touch;
	double across = event->x - t->start_x, width = fmaxf(k->screen.width, 1);
	if (event->phase == VITR_PHASE_BEGIN && fabs(across) > fabs(event->y - t->start_y))
		release(k, event);
	else if (!k->pager.dragged)
		return;
	if (event->phase != VITR_PHASE_CANCEL)
		vitr_pager_drag(k, (float)(across / width));
	if (event->phase == VITR_PHASE_END || event->phase == VITR_PHASE_CANCEL)
		vitr_pager_drop(k, (float)(event->velocity_x / width),
				event->phase == VITR_PHASE_CANCEL);
}

/* All that follows, up to the next first finger, belongs to what this one lands on. */
static void begin(vitr_kiosk *k, const vitr_event *event, bool woke)
{
	vitr_touch *t = &k->touch;
	t->surface = k->dialog.job ? VITR_ON_DIALOG : k->alert ? VITR_ON_ALERT : VITR_ON_PAGE;
	if (woke || event->button > VITR_BUTTON_LEFT)
		t->surface = VITR_ON_NOTHING;
	t->pressed = t->surface == VITR_ON_NOTHING ? NULL : widget_at(k, event);
	t->captured = false;
	t->start_x = event->x;
	t->start_y = event->y;
}

static void point(vitr_kiosk *k, const vitr_event *event, bool woke)
{
	vitr_touch *t = &k->touch;
	if (woke && event->type == VITR_EVENT_MOVE)
		t->waking_until = k->seconds + MOVE_TO_PRESS_SECONDS;
	if (event->type == VITR_EVENT_DOWN && t->contacts++ == 0)
		begin(k, event, woke || k->seconds < t->waking_until);
	else if (event->type == VITR_EVENT_UP || event->type == VITR_EVENT_CANCEL)
		t->contacts -= t->contacts > 0;
	else if (event->type == VITR_EVENT_MOVE && t->contacts == 0)
		return;

	if (t->surface == VITR_ON_NOTHING)
		release(k, event);
	else if (t->surface == VITR_ON_DIALOG)
		vitr_dialog_handle(k, event);
	else if (offer(k, t->pressed, event))
		return;
	else if (event->type == VITR_EVENT_TAP)
		tap(k, event);
	else if (event->type == VITR_EVENT_DRAG && t->surface == VITR_ON_PAGE && !t->captured)
		drag(k, event);
}

static void press(vitr_kiosk *k, const vitr_event *event)
{
	if (k->dialog.job)
		vitr_dialog_handle(k, event);
	else if (event->repeat)
		return;
	else if (!k->alert)
		vitr_pager_press(k, event->key);
	else if (strcmp(event->key, "Escape") == 0 || strcmp(event->key, "space") == 0)
		vitr_alerts_dismiss(k);
}

static void scan(vitr_kiosk *k, const char *text)
{
	const vitr_spec *action = vitr_spec_child(k->edition->root, "on_scan");
	unsigned shortages = vitr_count_shortages();
	json_t *value = json_string(text);
	if (vitr_ran_short(shortages, NULL))
		vitr_kiosk_complain(k, "out of memory; a scan was lost");
	else if (action && !k->dialog.job)
		vitr_action_run(k, action, &k->edition->scope, value);
	json_decref(value);
}

void vitr_kiosk_handle(vitr_kiosk *k, const vitr_event *event)
{
	if (event->type >= VITR_EVENT_QUIT || event->type == VITR_EVENT_KEY_UP ||
	    event->type == VITR_EVENT_TEXT)
		return;
	vitr_kiosk_catch_up(k);
	bool woke = vitr_power_stir(k);
	k->touch.last_at = k->seconds;
	if (event->type == VITR_EVENT_SCAN)
		scan(k, event->text);
	else if (event->type == VITR_EVENT_KEY_DOWN && !woke)
		press(k, event);
	else if (event->type == VITR_EVENT_WHEEL && !woke)
		offer(k, widget_at(k, event), event);
	else if (event->type != VITR_EVENT_KEY_DOWN && event->type != VITR_EVENT_WHEEL)
		point(k, event, woke);
	vitr_jobs_start(k);
	vitr_kiosk_request(k);
}

void vitr_idle_advance(vitr_kiosk *k)
{
	double after = vitr_spec_number(k->edition->root, "reset_after");
	if (after == 0 || isinf(k->touch.last_at) || k->touch.contacts > 0 ||
	    !vitr_kiosk_reached(k, k->touch.last_at + after))
		return;
	k->touch.last_at = -INFINITY;
	vitr_dialog_cancel(k);
	vitr_variables_reset(k, NULL);
	vitr_parts_visit(&k->edition->pages, vitr_widget_reset);
	vitr_parts_visit(&k->edition->alerts, vitr_widget_reset);
	/* Home is found once the conditions have seen the variables as they start. */
	k->pager.homing = k->dirty = true;
}
