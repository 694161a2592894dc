#include "screen/widgets/chart.h"

enum { MOST_ROWS = 3 };

struct entry {
	vitr_pen name_pen, value_pen;
	const char *value;
	float dot, name, width; /* widths, each with the space after it but the last */
};

static struct entry measure(vitr_chart *chart, vitr_chart_series *series, float room, bool brief)
{
	const vitr_widget *widget = &chart->widget;
	const vitr_theme *theme = widget->theme;
	bool alone = chart->count == 1 && !series->name.binding;
	bool trusted = series->value.reading.value && !series->value.reading.stale;
	float size = (alone ? 20 : 14) * widget->unit;
	struct entry entry = {
		{ size, VITR_REGULAR, .color = theme->muted },
		{ size, VITR_SEMIBOLD, trusted ? theme->text : theme->faint, .tabular = true },
		.dot = alone ? 0 : size,
	};
	entry.value = brief ? "" : series->latest;
	float value = vitr_pen_width(widget->host, entry.value, &entry.value_pen);
	entry.name = vitr_pen_fit(widget->host, vitr_live_text(&series->name), &entry.name_pen,
				  room - entry.dot - value - 0.4F * size, size);
	entry.name += entry.name > 0 && value > 0 ? 0.4F * size : 0;
	entry.width = entry.dot + entry.name + value;
	return entry;
}

static void draw_entry(vitr_chart *chart, vitr_chart_series *series, const struct entry *entry,
		       float x, float y)
{
	const vitr_host *host = chart->widget.host;
	if (entry->dot > 0)
		vitr_canvas_circle(host->canvas, x + 0.32F * entry->dot, y, 0.32F * entry->dot,
				   vitr_solid(series->color));
	vitr_pen_write_middle(host, x + entry->dot, y, vitr_live_text(&series->name),
			      &entry->name_pen);
	vitr_pen_write_middle(host, x + entry->dot + entry->name, y, entry->value,
			      &entry->value_pen);
}

static float measure_all(vitr_chart *chart, struct entry *entries, float room, float gap)
{
	float total = -gap;
	for (size_t i = 0; i < chart->count; i++) {
		entries[i] = measure(chart, &chart->series[i], room, chart->legend_brief);
		total += entries[i].width + gap;
	}
	return total;
}

/* With no latest value to carry it, the unit follows the title. */
static void draw_unit(vitr_chart *chart, vitr_rect *row)
{
	const vitr_widget *widget = &chart->widget;
	for (size_t i = 0; i < chart->count; i++)
		if (*chart->series[i].latest || chart->series[i].curve.series)
			return;
	const char *unit = chart->unit.reading.value ? vitr_live_text(&chart->unit) : "";
	vitr_pen pen = { 15 * widget->unit, VITR_REGULAR, .color = widget->theme->muted };
	float width = vitr_pen_width(widget->host, unit, &pen);
	if (width == 0 || width > row->width)
		return;
	vitr_pen_write_middle(widget->host, row->x - 4 * widget->unit,
			      vitr_middle_y(*row) + widget->unit, unit, &pen);
	vitr_cut_left(row, width + 8 * widget->unit);
}

void vitr_chart_draw_legend(vitr_chart *chart, vitr_rect *inside)
{
	float unit = chart->widget.unit, gap = 16 * unit;
	vitr_rect row = chart->widget.aside;
	struct entry entries[VITR_MAX_SERIES];
	draw_unit(chart, &row);
	/* Once it has shrunk or moved down it stays, or the plot would jump as the values change.
	 */
	if (inside->width != chart->legend_room)
		chart->legend_below = chart->legend_brief = false;
	chart->legend_room = inside->width;
	float total = measure_all(chart, entries, inside->width, gap);
	/* A low chart needs its height more than the latest values. */
	if (total > row.width && !chart->legend_brief && chart->count > 1 &&
	    inside->height < 100 * unit) {
		chart->legend_brief = true;
		total = measure_all(chart, entries, inside->width, gap);
	}
	if (total <= 0)
		return;
	chart->legend_below |= total > row.width;
	int rows = 0;
	float x = row.x + row.width - total, height = rintf(22 * unit);
	for (size_t i = 0; i < chart->count; i++) {
		if (chart->legend_below && (i == 0 || x + entries[i].width > row.x + row.width)) {
			if (rows++ == MOST_ROWS || inside->height < 3 * height)
				return;
			row = vitr_cut_top(inside, height);
			row.y -= 3 * unit;
			x = row.x;
		}
		draw_entry(chart, &chart->series[i], &entries[i], x, vitr_middle_y(row));
		x += entries[i].width + gap;
	}
}
