#include "screen/widgets/class.h"

#define FLASH_SECONDS 0.15 /* a quick tap still shows */
#define LONGEST_PRESS 2.0  /* a dialog may swallow the finger's lifting */

struct button_widget {
	vitr_widget widget;
	vitr_live words, tint, active;
	vitr_color color;
	double pressed_at, pressed_until;
};

static const vitr_key keys[] = {
	{ "text", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "What it says; by default its title." },
	{ "active", VITR_KEY_BOOL, VITR_KEY_LIVE,
	  .help = "Fills it with its colour, as the chosen one." },
	VITR_COLOR_KEY("Its colour."),
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	(void)error;
	struct button_widget *b = (struct button_widget *)widget;
	vitr_widget_bind(widget, &b->words, widget->spec, "text");
	vitr_widget_bind(widget, &b->tint, widget->spec, "color");
	vitr_widget_bind(widget, &b->active, widget->spec, "active");
	b->pressed_until = -INFINITY;
	return true;
}

static bool update(vitr_widget *widget, bool changed)
{
	struct button_widget *b = (struct button_widget *)widget;
	b->color = vitr_live_color(widget, &b->tint, widget->theme->accent);
	if (widget->stale || widget->missing)
		b->color = widget->theme->faint;
	return changed;
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct button_widget *b = (struct button_widget *)widget;
	const vitr_theme *theme = widget->theme;
	const vitr_host *host = widget->host;
	bool pressed = host->seconds < b->pressed_until;
	bool active = vitr_reading_truth(b->active.reading) == VITR_TRUE && !widget->stale;
	float strength = active ? (pressed ? 0.75F : 1) : pressed ? 0.36F : 0.14F;
	vitr_color fill = vitr_color_mix(theme->card, b->color, strength);
	vitr_box box = { vitr_solid(fill), theme->radius * host->scale,
			 .border_width = active ? 0 : fmaxf(floorf(host->scale), 1),
			 .border = vitr_solid(vitr_color_mix(theme->card, b->color, 0.34F)) };
	vitr_canvas_box(host->canvas, inside, &box);
	vitr_rect face = vitr_rect_inset(inside, fminf(12 * widget->unit, inside.width / 8),
					 inside.height / 6);
	vitr_draw_emblem(widget, face, b->words.binding ? &b->words : &widget->title, 56,
			 active ? vitr_color_on(b->color) : b->color,
			 active		   ? vitr_color_on(b->color)
			 : widget->missing ? theme->muted
					   : vitr_widget_ink(widget, theme->text));
	return pressed ? b->pressed_until : INFINITY;
}

/* The tap itself is left to the kiosk, which runs `on_tap` for every widget. */
static vitr_response handle(vitr_widget *widget, const vitr_event *event)
{
	struct button_widget *b = (struct button_widget *)widget;
	const vitr_host *host = widget->host;
	if (event->type == VITR_EVENT_DOWN) {
		b->pressed_at = host->seconds;
		b->pressed_until = host->seconds + LONGEST_PRESS;
	} else if (host->seconds < b->pressed_until &&
		   (event->type == VITR_EVENT_UP || event->type == VITR_EVENT_CANCEL ||
		    event->type == VITR_EVENT_DRAG)) {
		b->pressed_until = b->pressed_at + FLASH_SECONDS;
	} else {
		return VITR_IGNORED;
	}
	host->request_frame(host->user, widget);
	return VITR_IGNORED;
}

const vitr_widget_class vitr_button_class = {
	.table = { "button", "Something to tap: give it on_tap.", keys, &vitr_heading_table },
	.bytes = sizeof(struct button_widget),
	.size = { 1, 1, .weight = 0.4F },
	.traits = VITR_TRAIT_OWN_ICON | VITR_TRAIT_OWN_CARD,
	.create = create,
	.update = update,
	.draw = draw,
	.handle = handle,
};
