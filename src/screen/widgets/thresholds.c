#include "screen/widgets/thresholds.h"

static const vitr_key keys[] = {
	{ "above", VITR_KEY_NUMBER, VITR_KEY_LIVE, .help = "It applies to values over this." },
	{ "below", VITR_KEY_NUMBER, VITR_KEY_LIVE, .help = "It applies to values under this." },
	{ "color", VITR_KEY_COLOR, 0, "bad", "The colour of such values.",
	  .words = vitr_color_roles },
	{ "label", VITR_KEY_TEXT, .help = "Names its line on a chart." },
	{ 0 },
};

const vitr_table vitr_threshold_table = { "threshold", "A level, and the colour past it.", keys,
					  .shorthand = "above", .one_of = "above below" };

bool vitr_thresholds_create(vitr_thresholds *thresholds, vitr_widget *widget, const vitr_spec *spec,
			    vitr_error *error)
{
	size_t count = vitr_spec_count(spec, "thresholds");
	if (count == 0)
		return true;
	thresholds->items = vitr_alloc(count, sizeof(*thresholds->items), error);
	if (!thresholds->items)
		return false;
	thresholds->count = count;
	for (size_t i = 0; i < count; i++) {
		const vitr_spec *item = vitr_spec_item(spec, "thresholds", i);
		vitr_threshold *threshold = &thresholds->items[i];
		threshold->below = vitr_spec_has(item, "below");
		threshold->label = vitr_spec_text(item, "label");
		vitr_theme_color(widget->theme, vitr_spec_text(item, "color"), &threshold->color);
		vitr_widget_bind(widget, &threshold->bound, item,
				 threshold->below ? "below" : "above");
	}
	return true;
}

const vitr_threshold *vitr_thresholds_find(const vitr_thresholds *thresholds, double value)
{
	const vitr_threshold *found = NULL;
	double nearest = INFINITY;
	for (size_t i = 0; i < thresholds->count; i++) {
		const vitr_threshold *threshold = &thresholds->items[i];
		double past =
			(value - vitr_threshold_level(threshold)) * (threshold->below ? -1 : 1);
		if (past > 0 && past <= nearest) {
			nearest = past;
			found = threshold;
		}
	}
	return found;
}
