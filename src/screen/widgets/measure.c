#include "screen/widgets/measure.h"

#include "screen/widgets/slips.h"

static const vitr_key measure_keys[] = {
	{ "value", VITR_KEY_ANY, VITR_KEY_LIVE | VITR_KEY_REQUIRED, .help = "What it shows." },
	VITR_UNIT_KEY,
	VITR_DECIMALS_KEY,
	VITR_COLOR_KEY("Its colour, unless a threshold gives another."),
	VITR_THRESHOLDS_KEY,
	{ 0 },
};

static const vitr_key range_keys[] = {
	{ "min", VITR_KEY_NUMBER, VITR_KEY_LIVE, "0", .help = "The value at the start." },
	{ "max", VITR_KEY_NUMBER, VITR_KEY_LIVE, "100", .help = "The value at the end." },
	{ 0 },
};

const vitr_table vitr_measure_table = { "value", .keys = measure_keys,
					.base = &vitr_heading_table };
const vitr_table vitr_range_table = { "range", .keys = range_keys, .base = &vitr_measure_table };

void vitr_check_range(const vitr_spec *spec, vitr_spec_faults *faults)
{
	const vitr_binding *low = vitr_spec_binding(spec, "min");
	const vitr_binding *high = vitr_spec_binding(spec, "max");
	if (!low || !high || !vitr_binding_is_constant(low) || !vitr_binding_is_constant(high))
		return;
	double min = vitr_spec_number(spec, "min"), max = vitr_spec_number(spec, "max");
	if (min >= max)
		vitr_spec_fault(faults,
				vitr_spec_child(spec, vitr_spec_has(spec, "max") ? "max" : "min"),
				"min (%g) must be less than max (%g)", min, max);
}

bool vitr_measure_create(vitr_widget *widget, vitr_error *error)
{
	vitr_measure *m = (vitr_measure *)widget;
	vitr_widget_bind(widget, &m->value, widget->spec, "value");
	vitr_widget_bind(widget, &m->unit, widget->spec, "unit");
	vitr_widget_bind(widget, &m->tint, widget->spec, "color");
	m->notation = vitr_notation_read(widget->spec);
	return vitr_thresholds_create(&m->thresholds, widget, widget->spec, error);
}

bool vitr_measure_create_ranged(vitr_widget *widget, vitr_error *error)
{
	vitr_measure *m = (vitr_measure *)widget;
	m->ranged = true;
	vitr_widget_bind(widget, &m->low, widget->spec, "min");
	vitr_widget_bind(widget, &m->high, widget->spec, "max");
	return vitr_measure_create(widget, error);
}

void vitr_measure_destroy(vitr_widget *widget)
{
	free(((vitr_measure *)widget)->thresholds.items);
}

static void choose_colors(vitr_measure *m)
{
	vitr_widget *widget = &m->widget;
	const vitr_theme *theme = widget->theme;
	const vitr_threshold *passed = vitr_thresholds_find(&m->thresholds, m->number);
	m->color = passed ? passed->color : vitr_live_color(widget, &m->tint, theme->accent);
	/* With no arc or bar to carry the user's colour, the figure does. */
	m->ink = passed || (m->tint.binding && !m->ranged) ? m->color : theme->text;
	if (widget->stale || !m->value.reading.value)
		m->color = m->ink = theme->faint;
}

static void check_value(vitr_measure *m)
{
	vitr_warn_of_object(&m->widget, &m->value);
	if (m->ranged && m->number > 2 * m->max && !vitr_spec_has(m->widget.spec, "max"))
		vitr_widget_warn(&m->widget, m->value.spec,
				 "this is far past %g, where the range ends; set \"max\"", m->max);
}

bool vitr_measure_update(vitr_widget *widget, bool changed)
{
	vitr_measure *m = (vitr_measure *)widget;
	if (changed) {
		m->number = vitr_notation_show(&m->notation, m->figure.text, m->value.reading,
					       widget->host->locale);
		vitr_print_brief(m->figure.brief, m->number, widget->host->locale);
		m->min = vitr_live_number(&m->low, NAN);
		m->max = vitr_live_number(&m->high, NAN);
		m->figure.unit = m->value.reading.value ? vitr_live_text(&m->unit) : "";
		choose_colors(m);
		check_value(m);
	}
	widget->missing |=
		m->ranged ? isnan(vitr_measure_share(m, m->number)) : !m->value.reading.value;
	return changed;
}

float vitr_measure_share(const vitr_measure *m, double number)
{
	double share = (number - m->min) / (m->max - m->min);
	return m->min < m->max && !isnan(share) ? (float)fmin(fmax(share, 0), 1) : NAN;
}

bool vitr_measure_span(const vitr_measure *m, float *from, float *to)
{
	float share = vitr_measure_share(m, m->number);
	/* Zero is the origin of a flow that goes both ways, but not of -10 to 40 degrees. */
	float origin = m->min == -m->max ? 0.5F : 0;
	*from = fminf(origin, share);
	*to = fmaxf(origin, share);
	return !isnan(share);
}

vitr_rect vitr_measure_draw_over(vitr_measure *m, vitr_rect inside, float height, float thickness)
{
	const vitr_widget *widget = &m->widget;
	vitr_figure *figure = &m->figure;
	vitr_rect strip = inside;
	if (widget->under.width > 0) {
		vitr_figure_fit(figure, widget, 17 * widget->unit, inside.width - 5 * widget->unit);
		vitr_figure_draw(figure, widget, inside.x + inside.width - figure->width,
				 vitr_middle_y(inside) + figure->size * VITR_CAP_HEIGHT / 2,
				 m->ink);
		return widget->under;
	}
	if (widget->in_row) {
		/* By the whole cell, so that the tracks of a list line up whatever their titles. */
		float whole = widget->rect.width;
		vitr_rect box =
			vitr_cut_right(&strip, rintf(fminf(0.26F * whole, inside.width / 2)));
		vitr_cut_left(&strip, fmaxf(strip.width - rintf(0.36F * whole), 0));
		vitr_figure_fit(figure, widget, vitr_figure_size(widget), 0.88F * box.width);
		vitr_figure_draw(figure, widget, box.x + box.width - figure->width,
				 vitr_middle_y(box) + figure->size * VITR_CAP_HEIGHT / 2, m->ink);
	} else if (inside.height < 0.9F * vitr_figure_size(widget) + height &&
		   inside.width > 3 * inside.height) {
		vitr_rect box = vitr_cut_left(&strip, rintf(0.44F * inside.width));
		vitr_figure_fit(figure, widget, vitr_figure_size(widget), 0.92F * box.width);
		vitr_figure_draw(figure, widget, box.x,
				 vitr_middle_y(box) + figure->size * VITR_CAP_HEIGHT / 2, m->ink);
	} else {
		float size = vitr_figure_size(widget),
		      baseline = vitr_figure_baseline(widget, height);
		strip.y = fminf(baseline + fmaxf(0.56F * size - height / 2, 0.3F * size),
				inside.y + inside.height - height);
		strip.height = height;
		vitr_figure_fit(figure, widget, size, inside.width);
		vitr_figure_draw(figure, widget, inside.x, baseline, m->ink);
	}
	return (vitr_rect){ strip.x, rintf(vitr_middle_y(strip) - thickness / 2), strip.width,
			    thickness };
}

void vitr_measure_draw_track(const vitr_measure *m, vitr_rect track)
{
	const vitr_host *host = m->widget.host;
	float radius = track.height / 2, from, to;
	vitr_draw_rounded(host, track, radius, host->theme->track);
	if (vitr_measure_span(m, &from, &to)) {
		float width = fminf(fmaxf((to - from) * track.width, track.height), track.width);
		float x = fminf(from * track.width, track.width - width);
		vitr_draw_rounded(host, (vitr_rect){ track.x + x, track.y, width, track.height },
				  radius, m->color);
	}
	float notch = fmaxf(rintf(2 * m->widget.unit), 1);
	for (size_t i = 0; i < m->thresholds.count; i++) {
		const vitr_threshold *threshold = &m->thresholds.items[i];
		float share = vitr_measure_share(m, vitr_threshold_level(threshold));
		vitr_rect tick = { rintf(track.x + share * track.width - notch / 2),
				   track.y - notch, notch, track.height + 2 * notch };
		if (share > 0 && share < 1)
			vitr_draw_rounded(host, tick, notch / 2,
					  vitr_widget_ink(&m->widget, threshold->color));
	}
}
