#include <stdio.h>

#include "screen/widgets/chart.h"

static vitr_pen label_pen(const vitr_chart *chart)
{
	return (vitr_pen){ chart->label_size, VITR_REGULAR, .tabular = true };
}

static float widest(const vitr_chart *chart, const vitr_axis *axis)
{
	vitr_pen pen = label_pen(chart);
	float width = 0;
	for (size_t i = 0; i < axis->count; i++)
		width = fmaxf(width, vitr_pen_width(chart->widget.host, axis->ticks[i].text, &pen));
	return width;
}

/* What the values span, with the thresholds, and with zero under bars. */
static void find_range(vitr_chart *chart, double min, double max, double *low, double *high)
{
	*low = INFINITY;
	*high = -INFINITY;
	for (size_t i = 0; i < chart->count; i++)
		vitr_curve_extend(&chart->series[i].curve, low, high);
	chart->overflows = *low < min || *high > max;
	for (size_t i = 0; i < chart->thresholds.count; i++) {
		double level = vitr_threshold_level(&chart->thresholds.items[i]);
		*low = fmin(*low, level);
		*high = fmax(*high, level);
	}
	if (chart->bar_count > 0 || *low > *high) {
		*low = fmin(*low, 0);
		*high = fmax(*high, 0);
	}
	*low = isnan(min) ? fmin(*low, max) : min;
	*high = isnan(max) ? fmax(*high, *low) : max;
	if (*high - *low > 1e-9 * fabs(*low) + 1e-30)
		return;
	double spread = *low == 0 ? 1 : fmax(fabs(*low) / 20, 1e-30);
	*high = *low + (isnan(max) || !isnan(min) ? spread : 0);
	*low -= isnan(min) && (*low != 0 || !isnan(max)) ? spread : 0;
}

static double fixed_end(const vitr_live *live)
{
	double end = vitr_live_number(live, NAN);
	return fabs(end) < 1e100 ? end : NAN;
}

/* With few ticks, the next round one may be so far off that the data is flattened. */
static void round_ends(double *low, double *high, double step, bool low_is_free, bool high_is_free)
{
	double span = *high - *low, fine = step / 5;
	double outer[] = { low_is_free ? floor(*low / step + 1e-6) * step : *low,
			   high_is_free ? ceil(*high / step - 1e-6) * step : *high };
	*low = *low - outer[0] > 0.3 * span ? floor(*low / fine) * fine : outer[0];
	*high = outer[1] - *high > 0.3 * span ? ceil(*high / fine) * fine : outer[1];
	/* One tick alone gives no scale. */
	if (floor(*high / step + 1e-6) <= ceil(*low / step - 1e-6)) {
		*low = outer[0];
		*high = outer[1];
	}
}

static void set_values(vitr_chart *chart)
{
	vitr_plot_area *frame = &chart->frame;
	double min = fixed_end(&chart->min), max = fixed_end(&chart->max), low, high;
	find_range(chart, min, max, &low, &high);
	double most = vitr_clamp(floorf(frame->rect.height / (2.1F * chart->label_size)), 2, 6);
	double step = vitr_round_step(high - low, most);
	round_ends(&low, &high, step, isnan(min), isnan(max));
	if (low == frame->low && high == frame->high && step == chart->value_step)
		return;
	frame->low = low;
	frame->high = high;
	chart->value_step = step;
	vitr_axis_of_numbers(&chart->up, low, high, step, chart->widget.host->locale);
}

/* The series that names the places. */
static const vitr_curve *set_span(vitr_chart *chart)
{
	const vitr_curve *longest = &chart->series[0].curve;
	vitr_plot_area *frame = &chart->frame;
	frame->from = chart->slot = INFINITY;
	frame->to = -INFINITY;
	for (size_t i = 0; i < chart->count; i++) {
		const vitr_chart_series *series = &chart->series[i];
		const vitr_curve *curve = &series->curve;
		if (!curve->series && curve->count == 0)
			continue;
		bool slotted = series->style == VITR_CHART_BAR || curve->domain == VITR_DOMAIN_NAME;
		double margin = slotted && !curve->series ? curve->step / 2 : 0;
		frame->from = fmin(frame->from, curve->from - margin);
		frame->to = fmax(frame->to, curve->to + margin);
		if (series->style == VITR_CHART_BAR)
			chart->slot = fmin(chart->slot, curve->step);
		if (curve->count > longest->count)
			longest = curve;
	}
	if (!(frame->from < frame->to)) {
		double middle = isfinite(frame->from) ? frame->from : 0;
		double half = fmax(0.5, 1e-9 * fabs(middle));
		frame->from = middle - half;
		frame->to = middle + half;
	}
	return longest;
}

/* Every name, or every second or third one if they would run together. */
static void set_names(vitr_chart *chart)
{
	vitr_axis *axis = &chart->across;
	size_t names = json_array_size(chart->names.list);
	float slot = chart->frame.rect.width / (float)names;
	for (size_t stride = (names - 1) / VITR_MAX_TICKS + 1;; stride += (stride + 1) / 2) {
		axis->count = 0;
		for (size_t i = 0; i < names; i += stride) {
			vitr_tick *tick = &axis->ticks[axis->count++];
			const char *name = json_string_value(json_array_get(chart->names.list, i));
			tick->at = (double)i;
			snprintf(tick->text, sizeof(tick->text), "%.*s",
				 (int)vitr_utf8_prefix(name, sizeof(tick->text) - 1), name);
		}
		chart->name_room = slot * (float)stride - chart->label_size / 4;
		if (axis->count == 1 ||
		    chart->name_room >= fminf(widest(chart, axis), 4 * chart->label_size))
			return;
	}
}

/* A word that is broken in two reads worse than one that is cut short. */
bool vitr_chart_name_wraps(const vitr_chart *chart, const char *name)
{
	vitr_pen pen = { chart->label_size, .weight = VITR_REGULAR };
	if (chart->name_room == 0 ||
	    vitr_pen_width(chart->widget.host, name, &pen) <= chart->name_room)
		return false;
	char word[VITR_TICK_SIZE];
	for (int length; *name; name += length + (name[length] == ' ')) {
		length = (int)strcspn(name, " -");
		length += name[length] == '-';
		snprintf(word, sizeof(word), "%.*s", length, name);
		if ((uint8_t)*word < 0xe3 && /* Chinese and Japanese break anywhere */
		    vitr_pen_width(chart->widget.host, word, &pen) > chart->name_room)
			return false;
	}
	return true;
}

/* Long names take further lines, and a third of the plot's height at most. */
static void make_room_for_names(vitr_chart *chart)
{
	vitr_pen pen = { chart->label_size, VITR_REGULAR, .room = chart->name_room };
	float line = rintf(VITR_LINE_HEIGHT * floorf(pen.size));
	int most = 1 + (int)vitr_clamp(chart->frame.rect.height / (3 * line), 0, 2);
	chart->name_lines = 1;
	for (size_t i = 0; chart->labelled && i < chart->across.count; i++) {
		const char *name = chart->across.ticks[i].text;
		if (!vitr_chart_name_wraps(chart, name))
			continue;
		int lines = vitr_paragraph_measure(chart->widget.host, name, &pen, most).lines;
		chart->name_lines = VITR_MAX(chart->name_lines, lines);
	}
	chart->frame.rect.height -= line * (float)(chart->name_lines - 1);
}

static void set_places(vitr_chart *chart, const vitr_curve *curve)
{
	const vitr_plot_area *frame = &chart->frame;
	locale_t locale = chart->widget.host->locale;
	double span = frame->to - frame->from;
	double most = vitr_clamp(frame->rect.width / (5.5F * chart->label_size), 1, 16);
	chart->across.count = 0;
	chart->name_room = 0;
	if (!curve->series && curve->count == 0)
		return;
	double least_step = fmax(span / most, curve->series ? 0 : curve->step);
	if (curve->domain == VITR_DOMAIN_TIME)
		vitr_axis_of_time(&chart->across, frame->from, frame->to,
				  least_step < 60 ? 1.3 * least_step : least_step, locale);
	else if (curve->domain == VITR_DOMAIN_NAME)
		set_names(chart);
	else if (curve->domain == VITR_DOMAIN_NUMBER)
		vitr_axis_of_numbers(&chart->across, frame->from, frame->to,
				     vitr_round_step(least_step, 1), locale);
}

/* Whether a line or a bar may pass through the box. */
static bool is_crossed(const vitr_chart *chart, const vitr_chart_series *series, vitr_rect box)
{
	const vitr_plot_area *frame = &chart->frame;
	const vitr_datum *s = series->curve.samples;
	bool bars = series->style == VITR_CHART_BAR;
	double reach = bars ? chart->slot / 2 : 0;
	for (size_t i = 0; i < series->curve.count; i++) {
		const vitr_datum *before = bars || s[i].gap || i == 0 ? &s[i] : &s[i - 1];
		if (vitr_plot_area_x(frame, before->at - reach) > box.x + box.width)
			break;
		if (vitr_plot_area_x(frame, s[i].at + reach) >= box.x &&
		    vitr_plot_area_y(frame, fmax(s[i].high, bars ? 0 : before->high)) <
			    box.y + box.height &&
		    vitr_plot_area_y(frame, fmin(s[i].low, bars ? 0 : before->low)) > box.y)
			return true;
	}
	return false;
}

/* Over its line or else under it, at the first place from the left that is clear of the data. */
static void place_label(const vitr_chart *chart, vitr_threshold *threshold)
{
	enum { PLACES = 8 };
	vitr_rect plot = chart->frame.rect;
	vitr_pen pen = { chart->label_size, VITR_MEDIUM, .room = plot.width };
	float width = vitr_pen_width(chart->widget.host, threshold->label, &pen);
	float line = rintf(vitr_plot_area_y(&chart->frame, vitr_threshold_level(threshold)));
	threshold->label_box = (vitr_rect){ 0 };
	for (int i = 0; i < 2 * PLACES && plot.height > 3 * pen.size; i++) {
		vitr_rect box = { plot.x +
					  (plot.width - width) * (float)(i % PLACES) / (PLACES - 1),
				  line + (i < PLACES ? -1.3F : 0.25F) * pen.size, width,
				  1.1F * pen.size };
		if (box.y < (chart->overflows ? plot.y : chart->room.y - pen.size / 2) ||
		    box.y + box.height > plot.y + plot.height)
			continue;
		bool crossed = false;
		for (size_t k = 0; k < chart->count && !crossed; k++)
			crossed = is_crossed(chart, &chart->series[k], box);
		if (!crossed || threshold->label_box.width == 0)
			threshold->label_box = box;
		if (!crossed)
			return;
	}
}

void vitr_chart_lay_out(vitr_chart *chart)
{
	vitr_plot_area *frame = &chart->frame;
	const vitr_curve *curve = set_span(chart);
	vitr_rect rect = chart->room;
	float size = chart->label_size;
	/* Too small for labels, it is a sparkline. */
	chart->labelled = rect.height > 4 * size && rect.width > 8 * size;
	if (chart->labelled) {
		vitr_cut_top(&rect, rintf(0.6F * size));
		vitr_cut_bottom(&rect,
				rintf((curve->domain == VITR_DOMAIN_INDEX ? 0.4F : 1.6F) * size));
	}
	frame->rect = rect;
	set_values(chart);
	chart->scaled = chart->min.binding || chart->max.binding || chart->thresholds.count > 0 ||
			curve->count > 0;
	if (chart->labelled && chart->scaled)
		vitr_cut_left(&frame->rect, ceilf(fminf(widest(chart, &chart->up) + 0.7F * size,
							rect.width / 2)));
	set_places(chart, curve);
	make_room_for_names(chart);
	for (size_t i = 0; i < chart->count; i++) {
		vitr_chart_series *series = &chart->series[i];
		if (series->style != VITR_CHART_BAR)
			vitr_plot_build(&series->plot, &series->curve, frame,
					series->style == VITR_CHART_STEP);
	}
	for (size_t i = 0; i < chart->thresholds.count; i++)
		if (chart->thresholds.items[i].label)
			place_label(chart, &chart->thresholds.items[i]);
}
