#include "screen/widgets/figure.h"
#include "screen/widgets/wish.h"

#define SLIDE_SECONDS 0.16

struct switch_widget {
	vitr_widget widget;
	vitr_live value, words, tint;
	vitr_color color;
	double state; /* 0, 1 or NAN */
	vitr_wish wish;
	vitr_figure figure;

	bool shown;
	float from, to; /* the knob's place */
	double start;
};

static const vitr_key keys[] = {
	{ "value", VITR_KEY_ANY, VITR_KEY_LIVE | VITR_KEY_REQUIRED,
	  .help = "Whether it is on, as its source says." },
	VITR_ON_CHANGE_KEY,
	{ "text", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "What it says; by default On or Off." },
	VITR_COLOR_KEY("Its colour when on."),
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	(void)error;
	struct switch_widget *s = (struct switch_widget *)widget;
	vitr_widget_bind(widget, &s->value, widget->spec, "value");
	vitr_widget_bind(widget, &s->words, widget->spec, "text");
	vitr_widget_bind(widget, &s->tint, widget->spec, "color");
	return true;
}

static bool update(vitr_widget *widget, bool changed)
{
	struct switch_widget *s = (struct switch_widget *)widget;
	vitr_truth truth = vitr_reading_truth(s->value.reading);
	s->state = truth == VITR_UNDECIDED ? NAN : (double)(truth == VITR_TRUE);
	s->color =
		vitr_widget_ink(widget, vitr_live_color(widget, &s->tint, widget->theme->accent));
	const char *words = truth == VITR_TRUE ? "On" : "Off";
	if (s->words.binding)
		words = vitr_live_text(&s->words);
	vitr_figure_set(&s->figure, truth == VITR_UNDECIDED ? VITR_MISSING_TEXT : words);
	vitr_wish_waits(&s->wish, widget, s->state, 0);
	return changed;
}

static float knob_place(const struct switch_widget *s, double now)
{
	return s->from + (s->to - s->from) * vitr_ease((now - s->start) / SLIDE_SECONDS);
}

/* The track's colour is the source's word alone. The knob waits half way for it. */
static void draw_toggle(const struct switch_widget *s, vitr_rect track, float place)
{
	const vitr_host *host = s->widget.host;
	const vitr_theme *theme = host->theme;
	float radius = track.height / 2,
	      x = track.x + radius + place * (track.width - track.height);
	vitr_color off = vitr_color_mix(theme->track, theme->faint, 0.3F);
	vitr_draw_rounded(host, track, radius, s->state == 1 ? s->color : off);
	if (isnan(s->state) && !s->wish.made)
		vitr_draw_ring(host, x, track.y + radius, 0.7F * radius, 0.14F * radius,
			       theme->faint);
	else
		vitr_canvas_circle(host->canvas, x, track.y + radius, 0.78F * radius,
				   vitr_solid(vitr_rgba(0xffffff, s->widget.stale ? 0.5F : 1)));
	for (int dot = -1; s->wish.made && dot <= 1; dot++)
		vitr_canvas_circle(host->canvas, x + 0.36F * radius * (float)dot, track.y + radius,
				   0.11F * radius, vitr_solid(theme->faint));
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct switch_widget *s = (struct switch_widget *)widget;
	double now = widget->host->seconds;
	bool waits = vitr_wish_waits(&s->wish, widget, s->state, 0);
	float place = waits || isnan(s->state) ? 0.5F : (float)s->state;
	if (place != s->to || !s->shown) {
		s->from = s->shown && !widget->host->still ? knob_place(s, now) : place;
		s->to = place;
		s->start = now;
		s->shown = true;
	}
	float size = vitr_figure_size(widget);
	if (!widget->in_row)
		size = fminf(size, 0.15F * inside.width);
	float height = fminf(fmaxf(1.15F * size, 30 * widget->unit), inside.height);
	height = 2 * floorf(fminf(height, inside.width / 1.8F) / 2);
	vitr_rect track = vitr_cut_right(&inside, rintf(1.75F * height));
	track = vitr_rect_inset(track, 0, floorf((track.height - height) / 2));
	draw_toggle(s, track, knob_place(s, now));

	if (!widget->in_row) {
		vitr_figure_fit(&s->figure, widget, size, inside.width - 8 * widget->unit);
		vitr_color ink = s->state == 1 ? widget->theme->text : widget->theme->muted;
		vitr_figure_draw(&s->figure, widget, inside.x,
				 vitr_middle_y(inside) + s->figure.size * VITR_CAP_HEIGHT / 2,
				 isnan(s->state) ? widget->theme->faint
						 : vitr_widget_ink(widget, ink));
	}
	if (s->from != s->to && now < s->start + SLIDE_SECONDS)
		return now;
	return waits ? s->wish.until : INFINITY;
}

static vitr_response handle(vitr_widget *widget, const vitr_event *event)
{
	struct switch_widget *s = (struct switch_widget *)widget;
	bool on = s->state != 1;
	if (event->type != VITR_EVENT_TAP ||
	    !vitr_wish_make(&s->wish, widget, on, json_boolean(on)))
		return VITR_IGNORED;
	return VITR_TAKEN;
}

static void hide(vitr_widget *widget)
{
	((struct switch_widget *)widget)->shown = false;
}

const vitr_widget_class vitr_switch_class = {
	.table = { "switch", "Turns something on and off, and shows which it is.", keys,
		   &vitr_heading_table },
	.bytes = sizeof(struct switch_widget),
	.size = { 1, 1, .weight = 0.5F },
	.traits = VITR_TRAIT_ROW | VITR_TRAIT_KNOB,
	.create = create,
	.update = update,
	.draw = draw,
	.handle = handle,
	.hide = hide,
};
