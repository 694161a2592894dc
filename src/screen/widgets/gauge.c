#include "screen/widgets/measure.h"

#define START ((float)M_PI * 0.8F)
#define SWEEP ((float)M_PI * 1.4F)
#define DROP 0.588F /* how far the ends lie below the centre, in radii */

struct dial {
	float x, y, radius, width; /* the radius is to the middle of the stroke */
};

static void draw_arc(const vitr_widget *widget, struct dial dial, float from, float to,
		     vitr_cap cap, vitr_color color)
{
	vitr_canvas_arc(widget->host->canvas, dial.x, dial.y, dial.radius, START + from * SWEEP,
			fmaxf((to - from) * SWEEP, 1e-3F), &(vitr_stroke){ dial.width, .cap = cap },
			vitr_solid(color));
}

/* A thin band outside the track, from each threshold to the next one or to the end. */
static void draw_zones(const vitr_measure *m, struct dial band)
{
	for (size_t i = 0; i < m->thresholds.count; i++) {
		const vitr_threshold *threshold = &m->thresholds.items[i];
		float from = vitr_measure_share(m, vitr_threshold_level(threshold));
		float to = threshold->below ? 0 : 1;
		for (size_t k = 0; k < m->thresholds.count; k++) {
			float other = vitr_measure_share(
				m, vitr_threshold_level(&m->thresholds.items[k]));
			if ((other - from) * (to - other) > 0)
				to = other;
		}
		float gap = 0.9F * band.width / band.radius / SWEEP;
		if (fabsf(to - from) > 2 * gap)
			draw_arc(&m->widget, band, fminf(from, to) + gap, fmaxf(from, to) - gap,
				 VITR_CAP_ROUND, vitr_widget_ink(&m->widget, threshold->color));
	}
}

static void draw_ends(const vitr_measure *m, struct dial dial, float y, float size)
{
	const vitr_host *host = m->widget.host;
	vitr_pen pen = { size, VITR_MEDIUM, host->theme->faint, .align = VITR_TEXT_ALIGN_CENTER };
	char ends[2][VITR_FIGURE_SIZE];
	for (size_t i = 0; i < 2; i++) {
		vitr_notation_print(&(vitr_notation){ .decimals = -1 }, ends[i],
				    i ? m->max : m->min, host->locale);
		vitr_pen_fit(host, ends[i], &pen, 0.6F * dial.radius, 3);
	}
	for (size_t i = 0; i < 2; i++)
		vitr_pen_write(host, dial.x + (i ? 0.79F : -0.79F) * dial.radius, y, ends[i], &pen);
}

static void draw_reading(vitr_measure *m, struct dial dial)
{
	const vitr_widget *widget = &m->widget;
	const char *unit = m->value.reading.value ? vitr_live_text(&m->unit) : "";
	float hole = dial.radius - dial.width / 2;
	m->figure.unit = NULL;
	vitr_figure_fit(&m->figure, widget, 0.58F * hole, 1.6F * hole);
	float baseline = dial.y + m->figure.size * VITR_CAP_HEIGHT / 2 - (*unit ? 0.06F * hole : 0);
	vitr_figure_draw(&m->figure, widget, dial.x - m->figure.width / 2, baseline, m->ink);

	vitr_pen pen = { fmaxf(0.22F * hole, fminf(13 * widget->unit, 0.36F * hole)), VITR_MEDIUM,
			 vitr_widget_ink(widget, widget->theme->muted),
			 .align = VITR_TEXT_ALIGN_CENTER };
	vitr_pen_fit(widget->host, unit, &pen, 1.25F * hole, 0.7F * pen.size);
	vitr_pen_write(widget->host, dial.x, baseline + 0.14F * hole + pen.size, unit, &pen);
}

/* A dial too small to hold its figure stands to the right of it. */
static bool draw_reading_beside(vitr_measure *m, vitr_rect *inside)
{
	const vitr_widget *widget = &m->widget;
	if (inside->height > 90 * widget->unit || inside->width < 3 * inside->height)
		return false;
	vitr_rect rest = *inside;
	*inside = vitr_cut_right(&rest, rintf(1.25F * rest.height));
	m->figure.unit = m->value.reading.value ? vitr_live_text(&m->unit) : "";
	vitr_figure_fit(&m->figure, widget, vitr_figure_size(widget),
			rest.width - 8 * widget->unit);
	vitr_figure_draw(&m->figure, widget, rest.x, vitr_figure_baseline(widget, 0), m->ink);
	return true;
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	vitr_measure *m = (vitr_measure *)widget;
	bool beside = draw_reading_beside(m, &inside);
	if (widget->title.binding)
		vitr_cut_top(&inside, 0.02F * inside.height);
	const float thickness = 0.15F, band = m->thresholds.count ? 0.075F : 0;
	float outer = fminf(inside.width / 2, inside.height / (1 + DROP + thickness / 2));
	/* A small dial needs all of its room. */
	float ends = outer > 62 * widget->unit ? fmaxf(12 * widget->unit, 0.1F * outer) : 0;
	outer = fminf(outer, (inside.height - 1.35F * ends) / (1 + DROP));

	struct dial dial = { .x = vitr_middle_x(inside), .width = thickness * outer };
	dial.radius = (1 - band) * outer - dial.width / 2;
	float below = DROP * dial.radius + dial.width / 2 + 1.35F * ends;
	dial.y = rintf(vitr_middle_y(inside) + (outer - below) / 2);

	float from, to;
	draw_arc(widget, dial, 0, 1, VITR_CAP_ROUND, widget->theme->track);
	if (vitr_measure_span(m, &from, &to))
		draw_arc(widget, dial, from, to, VITR_CAP_ROUND, m->color);
	draw_zones(m, (struct dial){ dial.x, dial.y, 0.984F * outer, 0.032F * outer });
	if (ends > 0)
		draw_ends(m, dial, dial.y + below, ends);
	if (!beside)
		draw_reading(m, dial);
	return INFINITY;
}

const vitr_widget_class vitr_gauge_class = {
	.table = { "gauge", "A value on a dial.", (const vitr_key[]){ { 0 } }, &vitr_range_table,
		   .check = vitr_check_range },
	.bytes = sizeof(vitr_measure),
	.size = { 1, 1, .weight = 1 },
	.create = vitr_measure_create_ranged,
	.destroy = vitr_measure_destroy,
	.update = vitr_measure_update,
	.draw = draw,
};
