#include "screen/widgets/chart.h"

#include "screen/widgets/measure.h"
#include "screen/widgets/slips.h"

enum { MOST_BARS = 36 /* of history */, QUIET_SECONDS = 300 };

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

static void check(const vitr_spec *spec, vitr_faults *faults)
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

static void draw_axes(const vitr_chart *chart)
{
	const vitr_host *host = chart->widget.host;
	const vitr_frame *frame = &chart->frame;
	vitr_rect plot = frame->rect, room = chart->room;
	float size = chart->label_size, rule = fmaxf(floorf(host->scale), 1);
	vitr_pen pen = { size, VITR_REGULAR, host->theme->muted, VITR_TEXT_ALIGN_RIGHT,
			 .tabular = true };

	for (size_t i = 0; i < chart->up.count; i++) {
		float y = rintf(vitr_frame_y(frame, chart->up.ticks[i].at));
		vitr_canvas_rect(host->canvas, (vitr_rect){ plot.x, y, plot.width, rule },
				 vitr_solid(host->theme->border));
		if (chart->scaled)
			vitr_pen_write_middle(host, plot.x - 0.7F * size, y,
					      chart->up.ticks[i].text, &pen);
	}
	pen.align = VITR_TEXT_ALIGN_CENTER;
	pen.room = chart->name_room;
	pen.tabular = false;
	for (size_t i = 0; i < chart->across.count; i++) {
		const vitr_tick *tick = &chart->across.ticks[i];
		float x = vitr_frame_x(frame, tick->at);
		float half = vitr_pen_width(host, tick->text, &pen) / 2;
		float margin = chart->widget.has_card ? 0.9F * size : 0;
		float y = plot.y + plot.height + rintf(1.6F * size);
		if (chart->name_lines > 1 && vitr_chart_name_wraps(chart, tick->text))
			vitr_paragraph_draw(
				host, x,
				y - vitr_paragraph_measure(host, tick->text, &pen, 1).baseline,
				tick->text, &pen, chart->name_lines);
		else if (x - half >= room.x - margin && x + half <= room.x + room.width + margin)
			vitr_pen_write(host, x, y, tick->text, &pen);
	}
}

static void draw_thresholds(const vitr_chart *chart)
{
	const vitr_host *host = chart->widget.host;
	vitr_rect plot = chart->frame.rect;
	float unit = chart->widget.unit, width = fmaxf(rintf(1.4F * unit), 1);
	for (size_t i = 0; i < chart->thresholds.count; i++) {
		const vitr_threshold *threshold = &chart->thresholds.items[i];
		double level = vitr_threshold_level(threshold);
		if (!(level >= chart->frame.low && level <= chart->frame.high))
			continue;
		float y = rintf(vitr_frame_y(&chart->frame, level)), dash = rintf(6 * unit) + 1;
		for (int k = 0; (float)(2 * k + 1) * dash <= plot.width; k++)
			vitr_canvas_rect(
				host->canvas,
				(vitr_rect){ plot.x + (float)(2 * k) * dash, y, dash, width },
				vitr_solid(vitr_color_fade(threshold->color, 0.85F)));
		vitr_pen pen = { chart->label_size, VITR_MEDIUM, threshold->color,
				 .room = plot.width };
		vitr_rect box = threshold->label_box;
		if (box.width > 0)
			vitr_pen_write_middle(host, box.x, vitr_middle_y(box), threshold->label,
					      &pen);
	}
}

static void draw_bar(const vitr_chart *chart, float x, float width, double value, vitr_color color)
{
	const vitr_frame *frame = &chart->frame;
	float base = rintf(vitr_frame_y(frame, fmin(fmax(0, frame->low), frame->high)));
	float end = vitr_frame_y(frame, value), height = fmaxf(fabsf(end - base), 1);
	float radius = width < 4 ? 0 : fminf(fminf(0.22F * width, 6 * chart->widget.unit), height);
	vitr_box box = { .fill = vitr_solid(color) };
	box.radii[end <= base ? 0 : 2] = box.radii[end <= base ? 1 : 3] = radius;
	vitr_canvas_box(chart->widget.host->canvas,
			(vitr_rect){ x, end <= base ? base - height : base, width, height }, &box);
}

static vitr_color bar_color(const vitr_chart *chart, const vitr_chart_series *series, double value)
{
	const vitr_threshold *passed = vitr_thresholds_find(&chart->thresholds, value);
	bool warns = passed && chart->bar_count == 1 && !series->value.reading.stale;
	return warns ? passed->color : series->color;
}

/* A bar that stands for many values shows their mean, and behind it their extremes. */
static void draw_bars(const vitr_chart *chart, const vitr_chart_series *series, size_t place)
{
	const vitr_frame *frame = &chart->frame;
	float slot = (float)(chart->slot / (frame->to - frame->from)) * frame->rect.width;
	float pitch = fminf(0.74F * slot / (float)chart->bar_count, 90 * chart->widget.unit);
	float width = fmaxf(floorf(chart->bar_count > 1 ? 0.9F * pitch : pitch), 1);
	for (size_t i = 0; i < series->curve.count;) {
		vitr_datum s;
		i += vitr_plot_merge(&series->curve, frame, i, &s);
		float x = rintf(vitr_frame_x(frame, s.at) + (pitch - width) / 2 +
				pitch * ((float)place - (float)chart->bar_count / 2));
		if (s.high > fmax(s.value, 0))
			draw_bar(chart, x, width, s.high,
				 vitr_color_fade(bar_color(chart, series, s.high), 0.35F));
		if (s.low < fmin(s.value, 0))
			draw_bar(chart, x, width, s.low,
				 vitr_color_fade(bar_color(chart, series, s.low), 0.35F));
		draw_bar(chart, x, width, s.value, bar_color(chart, series, s.value));
	}
}

static void draw_series(vitr_chart *chart)
{
	const vitr_host *host = chart->widget.host;
	float width = fminf(2 * chart->label_size / 13, 8);
	for (size_t i = 0, bars = 0; i < chart->count; i++) {
		vitr_chart_series *series = &chart->series[i];
		if (series->style == VITR_CHART_BAR)
			draw_bars(chart, series, bars++);
		else if (series->style == VITR_CHART_AREA)
			vitr_plot_draw_area(&series->plot, host, chart->frame.rect,
					    vitr_color_fade(series->color, 0.3F));
	}
	draw_thresholds(chart);
	for (size_t i = chart->count; i-- > 0;) {
		const vitr_chart_series *series = &chart->series[i];
		const vitr_plot *plot = &series->plot;
		vitr_plot_draw_line(plot, host, width, series->color);
		/* The dot says that the line is alive. */
		const vitr_plot_point *end = plot->count ? &plot->points[plot->count - 1] : NULL;
		if (end && series->curve.series && series->value.reading.value &&
		    !series->value.reading.stale)
			vitr_canvas_circle(host->canvas, end->x, end->y, 1.9F * width,
					   vitr_solid(series->color));
	}
}

/* Returns when the history next moves along. */
static double recall(vitr_chart *chart, float width)
{
	const vitr_host *host = chart->widget.host;
	double due = INFINITY;
	for (size_t i = 0; i < chart->count; i++) {
		vitr_chart_style style = chart->series[i].style;
		vitr_curve *curve = &chart->series[i].curve;
		if (!curve->series)
			continue;
		double step = curve->window / ceilf(width / (2.5F * fmaxf(host->scale, 1)));
		if (style == VITR_CHART_BAR)
			step = vitr_round_duration(curve->window * (double)chart->bar_count /
						   MOST_BARS);
		if (vitr_curve_recall(curve, host->wall, step, style <= VITR_CHART_AREA))
			chart->laid_out = false;
		due = fmin(due, vitr_curve_due(curve, host));
	}
	return due;
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	vitr_chart *chart = (vitr_chart *)widget;
	vitr_canvas *canvas = widget->host->canvas;
	if (chart->has_legend)
		vitr_chart_draw_legend(chart, &inside);
	double due = recall(chart, inside.width);
	float size = vitr_clamp(inside.height / 22, 13 * widget->unit, 15.5F * widget->unit);
	if (!chart->laid_out || size != chart->label_size ||
	    !vitr_same_bytes(&inside, &chart->room, sizeof(inside))) {
		chart->room = inside;
		chart->label_size = size;
		chart->laid_out = true;
		vitr_chart_lay_out(chart);
	}
	if (chart->labelled)
		draw_axes(chart);
	if (chart->overflows) {
		vitr_canvas_save(canvas);
		vitr_canvas_clip(canvas, vitr_rect_inset(chart->frame.rect, -rintf(size / 2), -1),
				 0);
	}
	draw_series(chart);
	if (chart->overflows)
		vitr_canvas_restore(canvas);
	return due;
}

const vitr_widget_class vitr_chart_class = {
	.table = { "chart", "Lines, areas or bars, of history or of a list.", keys,
		   &only_series_table, .one_of = "value values series", .check = check },
	.bytes = sizeof(vitr_chart),
	.size = { 1, 1, .weight = 1.25F },
	.create = create,
	.destroy = destroy,
	.update = update,
	.draw = draw,
};
