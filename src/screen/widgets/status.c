#include <ctype.h>
#include <strings.h>

#include "screen/widgets/figure.h"
#include "screen/widgets/slips.h"

struct status_widget {
	vitr_widget widget;
	vitr_live value, words, tint;
	vitr_figure figure;
	vitr_color color;
	bool lit;
};

static const vitr_key state_keys[] = {
	{ "color", VITR_KEY_COLOR, .help = "The light's colour.", .words = vitr_color_roles },
	{ "text", VITR_KEY_TEXT, .help = "What it says." },
	{ 0 },
};

static const vitr_table state_table = { "state", "How one value looks.", state_keys,
					.shorthand = "color" };

static const vitr_key keys[] = {
	{ "value", VITR_KEY_ANY, VITR_KEY_LIVE | VITR_KEY_REQUIRED, .help = "The state." },
	{ "states", VITR_KEY_TABLE, VITR_KEY_MAP, .table = &state_table,
	  .help = "For each value, a colour and words." },
	{ "text", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "What it says; by default the value." },
	VITR_COLOR_KEY("The light's colour; by default it follows the value."),
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	(void)error;
	struct status_widget *s = (struct status_widget *)widget;
	vitr_widget_bind(widget, &s->value, widget->spec, "value");
	vitr_widget_bind(widget, &s->words, widget->spec, "text");
	vitr_widget_bind(widget, &s->tint, widget->spec, "color");
	return true;
}

static bool is_among(const char *text, const char *const *words)
{
	for (; *words; words++)
		if (strcasecmp(text, *words) == 0)
			return true;
	return false;
}

#define YES VITR_WORDS("true", "on", "yes", "1")
#define NO VITR_WORDS("false", "off", "no", "0")

/* A word that is not known is neither green nor red. */
static vitr_color usual_color(const vitr_theme *theme, const char *text)
{
	if (is_among(text, YES) ||
	    is_among(text, VITR_WORDS("ok", "up", "online", "running", "active", "ready", "healthy",
				      "connected")))
		return theme->good;
	if (is_among(text, VITR_WORDS("warn", "warning", "degraded", "paused", "maintenance")))
		return theme->warning;
	if (is_among(text, VITR_WORDS("error", "fault", "alarm", "down", "offline", "failed",
				      "critical", "disconnected")))
		return theme->bad;
	return is_among(text, NO) || is_among(text, VITR_WORDS("idle", "stopped", "standby"))
		       ? theme->muted
		       : theme->accent;
}

/* The very word wins; failing that, `on` also stands for true, yes and 1. */
static const vitr_spec *find_state(const vitr_spec *spec, const char *text)
{
	const vitr_spec *alike = NULL;
	for (size_t i = 0; i < vitr_spec_count(spec, "states"); i++) {
		const vitr_spec *state = vitr_spec_item(spec, "states", i);
		const char *name = vitr_spec_name(state);
		if (strcasecmp(name, text) == 0)
			return state;
		if ((is_among(name, YES) && is_among(text, YES)) ||
		    (is_among(name, NO) && is_among(text, NO)))
			alike = state;
	}
	return alike;
}

static bool update(vitr_widget *widget, bool changed)
{
	struct status_widget *s = (struct status_widget *)widget;
	if (!changed)
		return false;
	vitr_warn_of_object(widget, &s->value);
	const json_t *value = s->value.reading.value;
	const char *text = vitr_live_text(&s->value);
	const vitr_spec *state = find_state(widget->spec, text);
	s->color = vitr_live_color(widget, &s->tint, usual_color(widget->theme, text));
	vitr_theme_color(widget->theme, vitr_spec_text(state, "color"), &s->color);
	s->lit = !vitr_same_bytes(&s->color, &widget->theme->muted, sizeof(s->color));

	const char *words = s->words.binding ? vitr_live_text(&s->words) : NULL;
	if (vitr_spec_has(state, "text"))
		words = vitr_spec_text(state, "text");
	if (!value)
		words = VITR_MISSING_TEXT;
	if (!words && strcmp(text, "ok") == 0)
		words = "OK";
	if (!words && json_is_boolean(value))
		words = json_is_true(value) ? "On" : "Off";
	vitr_figure_set(&s->figure, words ? words : text);
	if (!words)
		s->figure.text[0] = (char)toupper((uint8_t)s->figure.text[0]);
	return true;
}

/* Off is a solid grey, so that a hollow light only ever means that nobody knows. */
static void draw_light(const struct status_widget *s, float x, float y, float radius)
{
	const vitr_host *host = s->widget.host;
	if (s->widget.stale || s->widget.missing) {
		vitr_draw_ring(host, x, y, 0.66F * radius, 0.15F * radius, host->theme->faint);
		return;
	}
	vitr_canvas_circle(host->canvas, x, y, radius,
			   vitr_solid(vitr_color_fade(s->color, s->lit ? 0.2F : 0.1F)));
	vitr_canvas_circle(host->canvas, x, y, 0.58F * radius,
			   vitr_solid(s->lit ? s->color : host->theme->faint));
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct status_widget *s = (struct status_widget *)widget;
	float size = vitr_figure_size(widget);
	if (!widget->in_row)
		size = fminf(size, 0.15F * inside.width);
	float radius = fminf(0.58F * size, inside.height / 2), y = vitr_middle_y(inside);
	vitr_rect light = (widget->in_row ? vitr_cut_right : vitr_cut_left)(&inside, 2.6F * radius);
	draw_light(s, widget->in_row ? light.x + light.width - radius : light.x + radius, y,
		   radius);
	vitr_figure_fit(&s->figure, widget, size, inside.width);
	bool trusted = !widget->stale && s->value.reading.value;
	vitr_figure_draw(&s->figure, widget,
			 inside.x + (widget->in_row ? inside.width - s->figure.width : 0),
			 y + s->figure.size * VITR_CAP_HEIGHT / 2,
			 trusted ? widget->theme->text : widget->theme->faint);
	return INFINITY;
}

const vitr_widget_class vitr_status_class = {
	.table = { "status", "A light and a word.", keys, &vitr_heading_table },
	.bytes = sizeof(struct status_widget),
	.size = { 1, 1, .weight = 0.5F },
	.traits = VITR_TRAIT_ROW,
	.create = create,
	.update = update,
	.draw = draw,
};
