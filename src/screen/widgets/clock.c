#include "data/notation.h"
#include "screen/widgets/axis.h"
#include "screen/widgets/figure.h"

struct clock_widget {
	vitr_widget widget;
	vitr_live tint;
	vitr_color color;
	const char *format, *date_format; /* the second may be NULL */
	bool analog, has_seconds, has_noon;
	vitr_text_align align;

	double tick; /* the second or the minute that the texts are of */
	vitr_figure figure;
	char noon[32], date[VITR_FIGURE_SIZE];
};

static const vitr_key keys[] = {
	{ "style", VITR_KEY_WORD, 0, "digital", "Digits or hands.",
	  .words = VITR_WORDS("digital", "analog") },
	{ "seconds", VITR_KEY_BOOL, .help = "Whether it shows them." },
	{ "format", VITR_KEY_TEXT, .help = "A strftime format; by default the locale's habit." },
	{ "date", VITR_KEY_BOOL, 0, "true",
	  .help = "Whether it shows the date, if there is room." },
	{ "date_format", VITR_KEY_TEXT, .help = "A strftime format for the date." },
	VITR_ALIGN_KEY("center"),
	VITR_COLOR_KEY("The colour of the time."),
	{ 0 },
};

/* Other dashboards write HH:mm, which strftime would show as it is. */
static const char *read_format(vitr_widget *widget, const char *key, const char *example)
{
	const char *format = vitr_spec_text(widget->spec, key);
	if (format && *format && !strchr(format, '%'))
		vitr_widget_warn(widget, vitr_spec_child(widget->spec, key),
				 "this never changes; write a strftime format, such as \"%s\"",
				 example);
	return format;
}

static bool create(vitr_widget *widget, vitr_error *error)
{
	(void)error;
	struct clock_widget *c = (struct clock_widget *)widget;
	const vitr_spec *spec = widget->spec;
	locale_t locale = widget->host->locale;
	vitr_widget_bind(widget, &c->tint, spec, "color");
	c->analog = vitr_spec_word(spec, "style") == 1;
	c->align = vitr_read_align(spec, VITR_TEXT_ALIGN_CENTER);
	c->format = read_format(widget, "format", "%H:%M");
	c->has_noon = !c->format && vitr_uses_12_hours(locale);
	if (!c->format)
		c->format = vitr_time_format(locale, vitr_spec_bool(spec, "seconds"));
	c->has_seconds = vitr_format_shows_seconds(c->format);
	c->date_format = read_format(widget, "date_format", "%d.%m.%Y");
	if (!c->date_format && vitr_spec_bool(spec, "date"))
		c->date_format = vitr_puts_month_first(locale) ? "%A, %B %-d" : "%A %-d %B";
	c->tick = NAN;
	if (c->analog)
		widget->size.weight = 1;
	return true;
}

static bool update(vitr_widget *widget, bool changed)
{
	struct clock_widget *c = (struct clock_widget *)widget;
	c->color = vitr_live_color(widget, &c->tint, widget->theme->text);
	return changed;
}

/* From `from` to `to` radii out, at `turns` of a circle from the top. */
static void draw_spoke(const vitr_host *host, vitr_rect face, double turns, float from, float to,
		       float width, vitr_color color)
{
	float radius = face.width / 2, x = vitr_middle_x(face), y = vitr_middle_y(face);
	float dx = radius * (float)sin(2 * M_PI * turns),
	      dy = -radius * (float)cos(2 * M_PI * turns);
	vitr_draw_line(host, (float[]){ x + from * dx, y + from * dy, x + to * dx, y + to * dy }, 2,
		       width * radius, color);
}

static void draw_analog(const struct clock_widget *c, vitr_rect inside)
{
	const vitr_host *host = c->widget.host;
	const vitr_theme *theme = host->theme;
	float side = fminf(inside.width, inside.height);
	vitr_rect face =
		vitr_rect_inset(inside, (inside.width - side) / 2, (inside.height - side) / 2);
	float x = vitr_middle_x(face), y = vitr_middle_y(face);
	vitr_canvas_circle(host->canvas, x, y, side / 2,
			   vitr_solid(vitr_color_fade(theme->track, 0.5F)));
	for (int hour = 0; hour < 12; hour++)
		draw_spoke(host, face, hour / 12.0, hour % 3 ? 0.85F : 0.8F, 0.9F, 0.03F,
			   hour % 3 ? theme->faint : theme->muted);
	double local = c->tick + vitr_zone_offset(c->tick), minutes = floor(local / 60);
	draw_spoke(host, face, fmod(minutes, 720) / 720, 0, 0.48F, 0.075F, c->color);
	draw_spoke(host, face, fmod(minutes, 60) / 60, 0, 0.74F, 0.05F, c->color);
	if (c->has_seconds)
		draw_spoke(host, face, fmod(local, 60) / 60, -0.16F, 0.82F, 0.02F, theme->accent);
	vitr_canvas_circle(host->canvas, x, y, 0.03F * side, vitr_solid(theme->accent));
}

static void draw_digital(struct clock_widget *c, vitr_rect inside)
{
	const vitr_widget *widget = &c->widget;
	bool dated = c->date_format && !widget->in_row && inside.height > 48 * widget->unit;
	float size = fminf((dated ? 0.68F : 1.05F) * inside.height, 0.28F * inside.width);
	vitr_text_align align = widget->in_row ? VITR_TEXT_ALIGN_RIGHT : c->align;
	vitr_figure_fit(&c->figure, widget, widget->in_row ? vitr_figure_size(widget) : size,
			inside.width);
	vitr_pen pen = { fmaxf(0.26F * c->figure.size, 14 * widget->unit), VITR_MEDIUM,
			 widget->theme->muted, .align = align };
	float below = dated ? 0.2F * c->figure.size + pen.size : 0;
	float baseline = vitr_middle_y(inside) + (c->figure.size * VITR_CAP_HEIGHT - below) / 2;
	vitr_figure_draw(&c->figure, widget, vitr_align_in(inside, c->figure.width, align),
			 baseline, c->color);
	if (!dated)
		return;
	vitr_pen_fit(widget->host, c->date, &pen, inside.width, 0.6F * pen.size);
	vitr_pen_write(widget->host, vitr_align_in(inside, 0, align), baseline + below, c->date,
		       &pen);
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct clock_widget *c = (struct clock_widget *)widget;
	const vitr_host *host = widget->host;
	double period = c->has_seconds ? 1 : 60, tick = floor(host->wall / period) * period;
	if (tick != c->tick) {
		c->tick = tick;
		vitr_format_time(c->figure.text, sizeof(c->figure.text), c->format, tick,
				 host->locale);
		if (c->has_noon)
			vitr_format_time(c->noon, sizeof(c->noon), "%p", tick, host->locale);
		if (c->date_format)
			vitr_format_time(c->date, sizeof(c->date), c->date_format, tick,
					 host->locale);
		c->figure.unit = c->noon;
	}
	if (c->analog)
		draw_analog(c, inside);
	else
		draw_digital(c, inside);
	return host->seconds + (tick + period - host->wall);
}

const vitr_widget_class vitr_clock_class = {
	.table = { "clock", "The time and the date.", keys, &vitr_heading_table },
	.bytes = sizeof(struct clock_widget),
	.size = { 1, 1, .weight = 0.55F },
	.traits = VITR_TRAIT_ROW,
	.create = create,
	.update = update,
	.draw = draw,
};
