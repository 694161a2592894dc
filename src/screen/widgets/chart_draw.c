#include "screen/widgets/chart.h"

enum { MOST_BARS = 36 /* of history */ };

static void draw_axes(const vitr_chart *chart)
{
	const vitr_host *host = chart->widget.host;
	const vitr_plot_area *frame = &chart->frame;
	vitr_rect plot = frame->rect, room = chart->room;
	float size = chart->label_size, rule = fmaxf(floorf(host->scale), 1);
	vitr_pen pen = { size, VITR_REGULAR, host->theme->muted, VITR_TEXT_ALIGN_RIGHT,
			 .tabular = true };

	for (size_t i = 0; i < chart->up.count; i++) {
		float y = rintf(vitr_plot_area_y(frame, chart->up.ticks[i].at));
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
		float x = vitr_plot_area_x(frame, tick->at);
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
		float y = rintf(vitr_plot_area_y(&chart->frame, level)), dash = rintf(6 * unit) + 1;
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
	const vitr_plot_area *frame = &chart->frame;
	float base = rintf(vitr_plot_area_y(frame, fmin(fmax(0, frame->low), frame->high)));
	float end = vitr_plot_area_y(frame, value), height = fmaxf(fabsf(end - base), 1);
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
	const vitr_plot_area *frame = &chart->frame;
	float slot = (float)(chart->slot / (frame->to - frame->from)) * frame->rect.width;
	float pitch = fminf(0.74F * slot / (float)chart->bar_count, 90 * chart->widget.unit);
	float width = fmaxf(floorf(chart->bar_count > 1 ? 0.9F * pitch : pitch), 1);
	for (size_t i = 0; i < series->curve.count;) {
		vitr_datum s;
		i += vitr_plot_merge(&series->curve, frame, i, &s);
		float x = rintf(vitr_plot_area_x(frame, s.at) + (pitch - width) / 2 +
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

double vitr_chart_draw(vitr_widget *widget, vitr_rect inside)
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
