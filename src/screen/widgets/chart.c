#include "screen/widgets/chart.h"

#include "screen/widgets/measure.h"
#include "screen/widgets/slips.h"

enum { QUIET_SECONDS = 300 };

static const vitr_key series_keys[] = {
	{ "value", VITR_KEY_ANY, VITR_KEY_LIVE,
	  .help = "A value, whose history is kept and drawn." },
	{ "values", VITR_KEY_ANY, VITR_KEY_LIVE,
	  .help = "A list to draw: of numbers, of pairs of x and y, or of objects." },
	{ "x", VITR_KEY_TEXT, .help = "The field of each object that holds its time or its name." },
	{ "y", VITR_KEY_TEXT, .help = "The field of each object that holds its value." },
	{ "name", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "Its name in the legend." },
	{ "style", VITR_KEY_WORD, .words = VITR_WORDS("line", "area", "bar", "step"),
	  .help = "How it is drawn; by default one series is an area, and several are lines." },
	VITR_COLOR_KEY("Its colour; by default the next of the theme's series."),
	{ 0 },
};

static const vitr_table series_table = { "series", "One line or set of bars.", series_keys,
					 .shorthand = "value", .one_of = "value values" };
static const vitr_table only_series_table = { "series", .keys = series_keys,
					      .base = &vitr_heading_table };

static const vitr_key keys[] = {
	{ "series", VITR_KEY_TABLE, VITR_KEY_LIST, .table = &series_table,
	  .help = "Several series, in place of value or values." },
	{ "window", VITR_KEY_DURATION, 0, "1h", "How much history it shows.", .min = 1,
	  .max = 366 * 86400 },
	{ "min", VITR_KEY_NUMBER, VITR_KEY_LIVE,
	  .help = "The foot; by default it follows the data." },
	{ "max", VITR_KEY_NUMBER, VITR_KEY_LIVE,
	  .help = "The top; by default it follows the data." },
	VITR_UNIT_KEY,
	VITR_DECIMALS_KEY,
	VITR_THRESHOLDS_KEY,
	{ "legend", VITR_KEY_BOOL, 0, "true", .help = "Whether to show names and latest values." },
	{ 0 },
};

static void check(const vitr_spec *spec, vitr_spec_faults *faults)
{
	size_t count = vitr_spec_count(spec, "series");
	if (vitr_spec_has(spec, "series") && (count == 0 || count > VITR_MAX_SERIES))
		vitr_spec_fault(faults, vitr_spec_child(spec, "series"),
				"a chart has from 1 to %d series", VITR_MAX_SERIES);
	vitr_check_range(spec, faults);
}

/* A series takes what it does not say from its chart. */
static const vitr_spec *giver(const vitr_chart *chart, const vitr_spec *spec, const char *key)
{
	return vitr_spec_has(spec, key) ? spec : chart->widget.spec;
}

static bool create_series(vitr_chart *chart, vitr_chart_series *series, const vitr_spec *spec,
			  vitr_error *error)
{
	vitr_widget *widget = &chart->widget;
	bool listed = vitr_spec_has(spec, "values");
	vitr_widget_bind(widget, &series->value, spec, listed ? "values" : "value");
	vitr_widget_bind(widget, &series->name, spec, "name");
	vitr_widget_bind(widget, &series->tint, spec, "color");
	int style = vitr_spec_word(giver(chart, spec, "style"), "style");
	series->style = chart->count == 1 ? VITR_CHART_AREA : VITR_CHART_LINE;
	if (style >= 0)
		series->style = (vitr_chart_style)style;
	chart->bar_count += series->style == VITR_CHART_BAR;
	series->notation = vitr_notation_read(widget->spec);
	series->curve.x_field = vitr_spec_text(giver(chart, spec, "x"), "x");
	series->curve.y_field = vitr_spec_text(giver(chart, spec, "y"), "y");
	return listed || vitr_curve_remember(&series->curve, widget, &series->value,
					     vitr_spec_number(widget->spec, "window"), error);
}

static bool create(vitr_widget *widget, vitr_error *error)
{
	vitr_chart *chart = (vitr_chart *)widget;
	const vitr_spec *spec = widget->spec;
	vitr_widget_bind(widget, &chart->unit, spec, "unit");
	vitr_widget_bind(widget, &chart->min, spec, "min");
	vitr_widget_bind(widget, &chart->max, spec, "max");
	chart->has_legend = vitr_spec_bool(spec, "legend");
	size_t listed = vitr_spec_count(spec, "series");
	chart->names = (vitr_categories){ json_array(), json_object() };
	chart->series = vitr_alloc(VITR_MAX(listed, 1), sizeof(*chart->series), error);
	if (!chart->series)
		return false;
	chart->count = VITR_MAX(listed, 1);
	for (size_t i = 0; i < chart->count; i++)
		if (!create_series(chart, &chart->series[i],
				   listed ? vitr_spec_item(spec, "series", i) : spec, error))
			return false;
	return vitr_thresholds_create(&chart->thresholds, widget, spec, error);
}

static void destroy(vitr_widget *widget)
{
	vitr_chart *chart = (vitr_chart *)widget;
	for (size_t i = 0; i < chart->count; i++) {
		vitr_curve_release(&chart->series[i].curve);
		vitr_plot_release(&chart->series[i].plot);
	}
	json_decref(chart->names.list);
	json_decref(chart->names.places);
	free(chart->series);
	free(chart->thresholds.items);
}

/* Whether a list of times runs up to now: it is no forecast, and its sensor has not gone quiet. */
static bool ends_now(const vitr_curve *curve, double wall)
{
	double pace = (curve->to - curve->from) / fmax((double)curve->count - 1, 1);
	return curve->to < wall + 60 && curve->to > wall - fmax(3 * pace, QUIET_SECONDS);
}

/* A list of names has no latest value. */
static void print_latest(vitr_chart *chart, vitr_chart_series *series)
{
	const vitr_curve *curve = &series->curve;
	const vitr_host *host = chart->widget.host;
	double latest = curve->series ? vitr_live_number(&series->value, NAN) : NAN;
	*series->latest = '\0';
	if (!curve->series && curve->count > 0) {
		const vitr_datum *last = &curve->samples[curve->count - 1];
		bool current = curve->domain == VITR_DOMAIN_TIME && ends_now(curve, host->wall);
		if (!current &&
		    (curve->domain != VITR_DOMAIN_INDEX || series->style == VITR_CHART_BAR))
			return;
		latest = last->at == curve->to ? last->value : NAN;
	}
	/* Alone, the mark says it. */
	if (isnan(latest) && chart->count == 1 && !series->value.reading.value)
		return;
	vitr_notation_print(&series->notation, series->latest, latest, host->locale);
	if (!isnan(latest))
		vitr_append_unit(series->latest, vitr_live_text(&chart->unit));
}

static size_t list_size(const vitr_chart_series *series)
{
	const json_t *list = series->curve.series ? NULL : series->value.reading.value;
	return json_array_size(list) + json_object_size(list);
}

static void check_field(vitr_chart *chart, const vitr_live *list, const char *field)
{
	if (field && json_is_array(json_object_get(list->reading.value, field)))
		vitr_widget_warn(
			&chart->widget, list->spec,
			"x and y name fields of each item; to pair two lists, write zip(a, b)");
	else
		vitr_warn_of_column(&chart->widget, list->spec, list->reading.value, field);
}

static void check_history(vitr_chart *chart, const vitr_live *value)
{
	if (json_is_array(value->reading.value) || json_is_object(value->reading.value))
		vitr_widget_warn(
			&chart->widget, value->spec,
			"this gives several values; pick one, or write \"values\" in place of \"value\"");
}

/* The longest goes first, and so gives the names their order. */
static void read_lists(vitr_chart *chart)
{
	size_t longest = 0;
	bool changed = false;
	for (size_t i = 0; i < chart->count; i++) {
		changed |= !chart->series[i].curve.series && chart->series[i].value.changed;
		if (list_size(&chart->series[i]) > list_size(&chart->series[longest]))
			longest = i;
	}
	if (!changed)
		return;
	json_array_clear(chart->names.list);
	json_object_clear(chart->names.places);
	for (size_t i = 0; i < chart->count; i++) {
		vitr_chart_series *series = &chart->series[(longest + i) % chart->count];
		if (series->curve.series)
			continue;
		check_field(chart, &series->value, series->curve.x_field);
		check_field(chart, &series->value, series->curve.y_field);
		vitr_curve_read(&series->curve, &chart->widget, &series->value, &chart->names);
	}
}

static bool update(vitr_widget *widget, bool changed)
{
	vitr_chart *chart = (vitr_chart *)widget;
	const vitr_theme *theme = widget->theme;
	chart->laid_out &= !changed;
	read_lists(chart);
	for (size_t i = 0; i < chart->count; i++) {
		vitr_chart_series *series = &chart->series[i];
		if (series->curve.series) {
			if (series->value.replaced)
				check_history(chart, &series->value);
			changed |= vitr_curve_feed(&series->curve, widget, &series->value);
			widget->missing |= isnan(vitr_live_number(&series->value, NAN));
		} else {
			widget->missing |= series->curve.count == 0;
		}
		if (!changed)
			continue;
		print_latest(chart, series);
		series->color = vitr_live_color(widget, &series->tint,
						theme->series[i % theme->series_count]);
		/* History shows its own gap, and what came before it is still true. */
		if (series->value.reading.stale && !series->curve.series)
			series->color = theme->faint;
	}
	return changed;
}

const vitr_widget_class vitr_chart_class = {
	.table = { "chart", "Lines, areas or bars, of history or of a list.", keys,
		   &only_series_table, .one_of = "value values series", .check = check },
	.bytes = sizeof(vitr_chart),
	.size = { 1, 1, .weight = 1.25F },
	.create = create,
	.destroy = destroy,
	.update = update,
	.draw = vitr_chart_draw,
};
