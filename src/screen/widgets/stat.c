#include "screen/widgets/measure.h"
#include "screen/widgets/plot.h"

enum { BETTER_NEITHER, BETTER_HIGHER, BETTER_LOWER };
enum { SPARK_BUCKETS = 90 };

struct stat_widget {
	vitr_measure measure;
	vitr_live caption, trend, values;
	int better;
	vitr_text_align align;
	vitr_curve curve;
	vitr_plot plot;
};

static const vitr_key keys[] = {
	{ "window", VITR_KEY_DURATION, .min = 1, .max = 366 * 86400,
	  .help = "Adds a sparkline of this much history, and the change over it." },
	{ "values", VITR_KEY_ANY, VITR_KEY_LIVE, .help = "A list for the sparkline instead." },
	{ "trend", VITR_KEY_NUMBER, VITR_KEY_LIVE, .help = "The change to show, if it is known." },
	{ "better", VITR_KEY_WORD, 0, "neither", "Which way the trend is good.",
	  .words = VITR_WORDS("neither", "higher", "lower") },
	{ "caption", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "A line under the value." },
	VITR_ALIGN_KEY("left"),
	{ 0 },
};

static bool has_sparkline(const struct stat_widget *s)
{
	return s->curve.series || s->values.binding;
}

static bool create(vitr_widget *widget, vitr_error *error)
{
	struct stat_widget *s = (struct stat_widget *)widget;
	const vitr_spec *spec = widget->spec;
	vitr_widget_bind(widget, &s->caption, spec, "caption");
	vitr_widget_bind(widget, &s->trend, spec, "trend");
	vitr_widget_bind(widget, &s->values, spec, "values");
	s->better = vitr_spec_word(spec, "better");
	s->align = vitr_read_align(spec, VITR_TEXT_ALIGN_LEFT);
	if (!vitr_measure_create(widget, error))
		return false;
	if (vitr_spec_has(spec, "window") && !s->values.binding &&
	    !vitr_curve_remember(&s->curve, widget, &s->measure.value,
				 vitr_spec_number(spec, "window"), error))
		return false;
	if (has_sparkline(s) || s->caption.binding || s->trend.binding)
		widget->size.weight = 0.75F;
	return true;
}

static void destroy(vitr_widget *widget)
{
	struct stat_widget *s = (struct stat_widget *)widget;
	vitr_curve_release(&s->curve);
	vitr_plot_release(&s->plot);
	vitr_measure_destroy(widget);
}

static bool update(vitr_widget *widget, bool changed)
{
	struct stat_widget *s = (struct stat_widget *)widget;
	vitr_measure *m = &s->measure;
	vitr_figure before = m->figure;
	vitr_color ink = m->ink;
	vitr_measure_update(widget, changed);
	if (s->curve.series)
		changed |= vitr_curve_feed(&s->curve, widget, &m->value);
	if (s->values.changed)
		vitr_curve_read(&s->curve, widget, &s->values, NULL);
	if (has_sparkline(s) || s->caption.changed || s->trend.changed || m->unit.changed)
		return changed;
	return strcmp(before.text, m->figure.text) != 0 ||
	       !vitr_same_bytes(&ink, &m->ink, sizeof(ink));
}

/* NAN if there is none to show. */
static double change_of(const struct stat_widget *s)
{
	if (s->measure.widget.stale || !s->measure.value.reading.value)
		return NAN;
	if (s->trend.binding)
		return vitr_live_number(&s->trend, NAN);
	return s->curve.count > 1 ? s->measure.number - s->curve.samples[0].value : NAN;
}

/* An arrow and the change, on a pill that keeps to the right of `room`. Returns its width. */
static float draw_trend(struct stat_widget *s, vitr_rect room, vitr_text_align align)
{
	const vitr_widget *widget = &s->measure.widget;
	const vitr_theme *theme = widget->theme;
	double change = change_of(s);
	if (isnan(change))
		return 0;
	char text[VITR_FIGURE_SIZE];
	vitr_notation notation = s->measure.notation;
	if (!s->trend.binding && notation.decimals < 0)
		notation.decimals = vitr_notation_decimals(&notation, s->measure.number);
	vitr_notation_print(&notation, text, fabs(change), widget->host->locale);
	float sign = !strpbrk(text, "123456789") ? 0 : change > 0 ? 1 : -1;

	vitr_pen pen = { 14 * widget->unit, VITR_SEMIBOLD, theme->muted, .tabular = true };
	if (sign != 0 && s->better != BETTER_NEITHER)
		pen.color = (sign > 0) == (s->better == BETTER_HIGHER) ? theme->good : theme->bad;
	float height = rintf(22 * widget->unit), arm = 0.19F * height;
	float width = ceilf(vitr_pen_width(widget->host, text, &pen) + 1.35F * height);
	if (width > room.width)
		return 0;
	vitr_rect pill = { rintf(vitr_align_in(room, width, align)),
			   rintf(vitr_middle_y(room) - height / 2), width, height };
	float x = pill.x + 0.55F * height, y = vitr_middle_y(pill), line = 0.08F * height;
	vitr_draw_rounded(widget->host, pill, height / 2, vitr_color_fade(pen.color, 0.14F));
	vitr_draw_line(widget->host, (float[]){ x - arm, y + sign * arm, x + arm, y - sign * arm },
		       2, line, pen.color);
	if (sign != 0)
		vitr_draw_line(widget->host,
			       (float[]){ x - arm / 2, y - sign * arm, x + arm, y - sign * arm,
					  x + arm, y + sign * arm / 2 },
			       3, line, pen.color);
	vitr_pen_write_middle(widget->host, pill.x + 0.98F * height, y, text, &pen);
	return width;
}

static void draw_sparkline(struct stat_widget *s, vitr_rect rect)
{
	const vitr_widget *widget = &s->measure.widget;
	float width = 2 * widget->unit;
	vitr_plot_area frame = { vitr_rect_inset(rect, 0, width), s->curve.from, s->curve.to,
				 INFINITY, -INFINITY };
	vitr_curve_extend(&s->curve, &frame.low, &frame.high);
	if (s->curve.count == 0 || frame.from >= frame.to || frame.rect.height < 4)
		return;
	double spread = fmax(frame.high - frame.low, 1e-9 * (fabs(frame.low) + 1));
	frame.high += frame.low == frame.high ? spread / 4 : 0;
	frame.low -= spread / 4;
	vitr_plot_build(&s->plot, &s->curve, &frame, false);
	vitr_color color = s->measure.color;
	vitr_plot_draw_area(&s->plot, widget->host, rect, vitr_color_fade(color, 0.26F));
	vitr_plot_draw_line(&s->plot, widget->host, width, color);
}

/* The sparkline goes under the figure in a tall cell, and to its right in a wide one. */
static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct stat_widget *s = (struct stat_widget *)widget;
	vitr_figure *figure = &s->measure.figure;
	float unit = widget->unit, size = vitr_figure_size(widget);
	if (s->curve.series)
		vitr_curve_recall(&s->curve, widget->host->wall, s->curve.window / SPARK_BUCKETS,
				  true);
	bool captioned = s->caption.binding && !widget->in_row && inside.height > 36 * unit;
	float caption = captioned ? vitr_clamp(0.3F * size, 14 * unit, 30 * unit) : 0;
	float below = captioned ? fminf(0.3F * size, 0.15F * inside.height) + 0.8F * caption : 0;
	float spare = inside.height - size * VITR_CAP_HEIGHT - below - 0.2F * size;
	bool sparks = has_sparkline(s) && !widget->in_row, under = sparks && spare > 22 * unit;
	float baseline =
		vitr_figure_baseline(widget, under ? below + 0.2F * size + 22 * unit : below);
	if (under) {
		vitr_rect rest = inside;
		vitr_cut_top(&rest, rintf(baseline + below + 0.2F * size - inside.y));
		draw_sparkline(s, rest);
	} else if (sparks && inside.width > fmaxf(190, 24 * (float)strlen(figure->text)) * unit) {
		draw_sparkline(s, vitr_cut_right(&inside, rintf(0.36F * inside.width)));
		vitr_cut_right(&inside, 8 * unit);
	}

	vitr_text_align align = widget->in_row ? VITR_TEXT_ALIGN_RIGHT : s->align;
	vitr_figure_fit(figure, widget, size, inside.width);
	float x = vitr_align_in(inside, figure->width, align);
	vitr_figure_draw(figure, widget, x, baseline, s->measure.ink);
	vitr_pen pen = { caption, VITR_REGULAR, vitr_widget_ink(widget, widget->theme->muted),
			 align, .room = inside.width };
	if (captioned)
		vitr_pen_write(widget->host, vitr_align_in(inside, 0, align), baseline + below,
			       vitr_live_text(&s->caption), &pen);

	vitr_rect beside = { x + figure->width + 10 * unit, baseline - 18 * unit, 0, 22 * unit };
	beside.width = inside.x + inside.width - beside.x;
	if (draw_trend(s, widget->aside, VITR_TEXT_ALIGN_RIGHT) == 0)
		draw_trend(s, beside, VITR_TEXT_ALIGN_LEFT);
	return vitr_curve_due(&s->curve, widget->host);
}

const vitr_widget_class vitr_stat_class = {
	.table = { "stat", "One large value, with its trend.", keys, &vitr_measure_table },
	.bytes = sizeof(struct stat_widget),
	.size = { 1, 1, .weight = 0.55F },
	.traits = VITR_TRAIT_ROW,
	.create = create,
	.destroy = destroy,
	.update = update,
	.draw = draw,
};
