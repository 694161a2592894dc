/* Which alert has the screen. */
#include <math.h>

#include "screen/state.h"

bool vitr_alert_is_undecided(const vitr_part *alert)
{
	return alert->list->kind == VITR_ALERT_PART &&
	       (alert->truth == VITR_UNDECIDED || alert->stale);
}

/* Only a fresh "no" ends an alert: a sensor that dies in the fire has not put it out. */
static void follow_condition(vitr_kiosk *k, vitr_part *alert)
{
	if (alert->truth == VITR_TRUE && isnan(alert->true_since))
		alert->true_since = k->seconds;
	if (alert->truth == VITR_TRUE)
		alert->raised = alert->raised ||
				vitr_kiosk_reached(k, alert->true_since +
							      vitr_spec_number(alert->spec, "for"));
	else
		alert->true_since = NAN;
	if (alert->truth == VITR_FALSE && !alert->stale)
		alert->raised = alert->dismissed = false;
}

void vitr_alerts_advance(vitr_kiosk *k)
{
	const vitr_part_array *alerts = &k->edition->alerts.present;
	vitr_part *front = NULL;
	for (size_t i = 0; i < alerts->count; i++) {
		vitr_part *alert = alerts->at[i];
		follow_condition(k, alert);
		unsigned look = (unsigned)(alert->raised | alert->dismissed << 1 |
					   vitr_alert_is_undecided(alert) << 2);
		k->dirty |= look != alert->look;
		alert->look = look;
		if (alert->raised && !alert->dismissed &&
		    (!front ||
		     vitr_spec_word(alert->spec, "level") > vitr_spec_word(front->spec, "level")))
			front = alert;
	}
	if (front == k->alert)
		return;
	if (k->alert)
		vitr_parts_visit(&k->alert->children, vitr_widget_hide);
	else
		vitr_parts_visit(&k->edition->pages, vitr_widget_hide);
	vitr_dialog_cancel(k);
	vitr_pager_drop(k, 0, true);
	k->touch.surface = VITR_ON_NOTHING;
	k->dismiss_button = (vitr_rect){ 0 };
	k->pager.since = k->seconds;
	k->alert = front;
	k->dirty = true;
}

void vitr_alerts_dismiss(vitr_kiosk *k)
{
	if (k->alert && vitr_spec_bool(k->alert->spec, "dismiss"))
		k->alert->dismissed = true;
}

static bool is_same(const vitr_part *a, const vitr_part *b)
{
	return vitr_spec_equal(vitr_spec_child(a->spec, "if"), vitr_spec_child(b->spec, "if")) &&
	       vitr_spec_word(a->spec, "level") == vitr_spec_word(b->spec, "level") &&
	       strcmp(a->identity ? a->identity : "", b->identity ? b->identity : "") == 0;
}

void vitr_alerts_carry(const vitr_edition *from, vitr_edition *to)
{
	for (size_t i = 0; i < to->alerts.present.count; i++)
		for (size_t j = 0; j < from->alerts.present.count; j++) {
			vitr_part *alert = to->alerts.present.at[i];
			const vitr_part *old = from->alerts.present.at[j];
			if (!is_same(alert, old))
				continue;
			alert->raised = old->raised;
			alert->dismissed = old->dismissed;
			alert->true_since = old->true_since;
			break;
		}
}
