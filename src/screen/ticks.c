/* How often the passing of time has to wake the screen. Any other wake updates all that reads it.
 */
#include "screen/state.h"

static int sooner(int a, int b)
{
	return a && b ? VITR_MIN(a, b) : a + b;
}

static int period_of(const vitr_spec *spec, const char *const *keys)
{
	int period = 0;
	for (; *keys; keys++)
		period = sooner(period, vitr_spec_period(vitr_spec_child(spec, *keys)));
	return period;
}

/* Actions read the time when they run, and widgets below have entries of their own. */
int vitr_ticks_in_sight(const vitr_spec *spec)
{
	if (vitr_spec_binding(spec, NULL))
		return vitr_spec_period(spec);
	int period = 0;
	for (size_t i = 0; i < vitr_spec_count(spec, NULL); i++) {
		const vitr_spec *child = vitr_spec_item(spec, NULL, i);
		const char *key = vitr_spec_name(child) ? vitr_spec_name(child) : "";
		if (strcmp(key, "widgets") != 0 && strncmp(key, "on_", 3) != 0)
			period = sooner(period, vitr_ticks_in_sight(child));
	}
	return period;
}

static int period_of_history(const vitr_spec *spec)
{
	int period = vitr_spec_child(spec, "window")
			     ? period_of(spec, VITR_WORDS("value", "series"))
			     : 0;
	for (size_t i = 0; i < vitr_spec_count(spec, "widgets"); i++)
		period = sooner(period, period_of_history(vitr_spec_item(spec, "widgets", i)));
	return period;
}

int vitr_ticks_always(const vitr_spec *root)
{
	int period = vitr_spec_period(vitr_spec_child(root, "display"));
	for (const char *const *list = VITR_WORDS("pages", "alerts"); *list; list++)
		for (size_t i = 0; i < vitr_spec_count(root, *list); i++) {
			const vitr_spec *spec = vitr_spec_item(root, *list, i);
			period = sooner(period,
					period_of(spec, VITR_WORDS("if", "repeat", "show_if")));
			period = sooner(period, period_of_history(spec));
		}
	return period;
}

static int period_of_part(const vitr_part *part)
{
	if (!part || !part->present)
		return 0;
	int period = part->period;
	for (size_t e = 0; e < part->children.entry_count; e++) {
		const vitr_entry *entry = &part->children.entries[e];
		if (!(entry->reads & (VITR_SECOND | VITR_MINUTE)))
			continue;
		period = sooner(period, period_of(entry->spec, VITR_WORDS("if", "repeat")));
		for (size_t i = 0; i < entry->copies.count; i++)
			period = sooner(period, period_of_part(entry->copies.at[i]));
	}
	return period;
}

static int period_of_view(const vitr_kiosk *k)
{
	if (k->power.state == VITR_ASLEEP)
		return 0;
	if (k->alert)
		return period_of_part(k->alert);
	int period = sooner(period_of_part(k->pager.page), period_of_part(k->pager.other));
	const vitr_part_array *alerts = &k->edition->alerts.present;
	for (size_t i = 0; i < alerts->count; i++)
		if (alerts->at[i]->raised || vitr_alert_is_undecided(alerts->at[i]))
			period =
				sooner(period, period_of(alerts->at[i]->spec, VITR_WORDS("title")));
	return period;
}

void vitr_ticks_advance(vitr_kiosk *k)
{
	const vitr_edition *e = k->edition;
	int period = sooner(e->period, period_of_view(k));
	if (period > 0)
		vitr_kiosk_reached(k, (floor(e->world.now / period) + 1) * period - k->wall_offset);
}
