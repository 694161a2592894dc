#include "screen/widgets/measure.h"
#include "screen/widgets/wish.h"

struct slider_widget {
	vitr_measure measure;
	double step; /* the user's, or 0 */
	vitr_wish wish;
	vitr_rect track;
	bool held;
	int finger;
	double aim; /* under the finger */
};

static const vitr_key keys[] = {
	{ "step", VITR_KEY_NUMBER, .min = 1e-9, .max = INFINITY,
	  .help = "What it moves by; by default about a hundredth of its range." },
	VITR_ON_CHANGE_KEY,
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	((struct slider_widget *)widget)->step = vitr_spec_number(widget->spec, "step");
	return vitr_measure_create_ranged(widget, error);
}

static double step_of(const struct slider_widget *s)
{
	double range = s->measure.max - s->measure.min;
	return s->step > 0 ? s->step : pow(10, ceil(log10(range / 300)));
}

static double value_at(const struct slider_widget *s, double x)
{
	const vitr_measure *m = &s->measure;
	double share = fmin(fmax((x - s->track.x) / s->track.width, 0), 1), step = step_of(s);
	double value = m->min + rint(share * (m->max - m->min) / step) * step;
	/* Three steps of 0.1 are sent as 0.3. */
	return share == 1 ? m->max : fmin(rint(value * 1e9) / 1e9, m->max);
}

static void draw_wish(const struct slider_widget *s, double value, float x, float bottom)
{
	const vitr_measure *m = &s->measure;
	const vitr_widget *widget = &m->widget;
	char text[VITR_FIGURE_SIZE];
	vitr_notation notation = m->notation;
	vitr_notation_print(&notation, text, value, widget->host->locale);
	vitr_pen pen = { 16 * widget->unit, VITR_SEMIBOLD, vitr_color_on(widget->theme->text),
			 VITR_TEXT_ALIGN_CENTER, .tabular = true };
	float height = rintf(26 * widget->unit);
	float width = ceilf(vitr_pen_width(widget->host, text, &pen) + 0.7F * height);
	vitr_rect rect = widget->rect;
	vitr_rect pill = { rintf(vitr_clamp(x - width / 2, rect.x, rect.x + rect.width - width)),
			   rintf(fmaxf(bottom - height, rect.y)), width, height };
	vitr_draw_rounded(widget->host, pill, height / 3, widget->theme->text);
	vitr_pen_write_middle(widget->host, vitr_middle_x(pill), vitr_middle_y(pill), text, &pen);
}

/* The figure and the fill are the source's word alone. Only the knob goes ahead of it. */
static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct slider_widget *s = (struct slider_widget *)widget;
	vitr_measure *m = &s->measure;
	const vitr_host *host = widget->host;
	float least = fminf(18 * widget->unit, inside.height);
	float radius =
		rintf(vitr_clamp(vitr_figure_size(widget) / 2, least, 44 * widget->unit) / 2);
	vitr_rect track = vitr_measure_draw_over(m, inside, 2 * radius, 2 * rintf(0.36F * radius));
	s->track = vitr_rect_inset(track, fminf(radius, track.width / 4), 0);
	vitr_measure_draw_track(m, track);

	bool waits = vitr_wish_waits(&s->wish, widget, m->number, step_of(s) / 2);
	double value = s->held ? s->aim : waits ? s->wish.value : m->number;
	float share = vitr_measure_share(m, value);
	if (!isnan(share)) {
		float x = s->track.x + share * s->track.width, y = vitr_middle_y(track);
		vitr_canvas_circle(host->canvas, x, y, radius,
				   vitr_solid(waits || s->held ? host->theme->muted : m->color));
		vitr_canvas_circle(
			host->canvas, x, y, 0.72F * radius,
			vitr_solid(widget->stale ? host->theme->track : vitr_rgb(0xffffff)));
		if (waits || s->held)
			draw_wish(s, value, x, y - 1.4F * radius);
	}
	return waits ? s->wish.until : INFINITY;
}

static bool can_grab(const struct slider_widget *s, const vitr_event *event)
{
	const vitr_widget *widget = &s->measure.widget;
	float reach = 26 * widget->host->scale;
	return vitr_spec_has(widget->spec, "on_change") && s->track.width > 0 &&
	       isfinite(s->measure.max - s->measure.min) && s->measure.min < s->measure.max &&
	       vitr_rect_holds(vitr_rect_inset(s->track, -reach, -reach), event->x, event->y);
}

/* It asks once, when the finger lifts, and so never floods a device. */
static vitr_response handle(vitr_widget *widget, const vitr_event *event)
{
	struct slider_widget *s = (struct slider_widget *)widget;
	if (event->type == VITR_EVENT_DOWN && !s->held && can_grab(s, event)) {
		s->held = true;
		s->finger = event->finger;
	}
	if (event->type == VITR_EVENT_TAP && can_grab(s, event))
		return VITR_TAKEN;
	if (!s->held)
		return VITR_IGNORED;
	if (event->finger != s->finger || event->type > VITR_EVENT_CANCEL)
		return VITR_CAPTURED;
	s->aim = value_at(s, event->x);
	s->held = event->type == VITR_EVENT_DOWN || event->type == VITR_EVENT_MOVE;
	if (event->type == VITR_EVENT_UP) {
		bool whole = s->aim == rint(s->aim) && fabs(s->aim) < 1e15;
		vitr_wish_make(&s->wish, widget, s->aim,
			       whole ? json_integer((json_int_t)s->aim) : json_real(s->aim));
	}
	return VITR_CAPTURED;
}

static void let_go(vitr_widget *widget)
{
	((struct slider_widget *)widget)->held = false;
}

const vitr_widget_class vitr_slider_class = {
	.table = { "slider", "Sets a number, and shows what it is.", keys, &vitr_range_table,
		   .check = vitr_check_range },
	.bytes = sizeof(struct slider_widget),
	.size = { 1, 1, .weight = 0.6F },
	.traits = VITR_TRAIT_ROW,
	.create = create,
	.destroy = vitr_measure_destroy,
	.update = vitr_measure_update,
	.draw = draw,
	.handle = handle,
	.reset = let_go,
	.hide = let_go,
};
