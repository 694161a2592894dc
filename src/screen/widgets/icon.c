#include "screen/widgets/class.h"

struct icon_widget {
	vitr_widget widget;
	vitr_live words, tint;
	vitr_color color;
};

static const vitr_key keys[] = {
	{ "icon", VITR_KEY_TEXT, VITR_KEY_LIVE | VITR_KEY_REQUIRED,
	  .help = "A Material icon's name, or an emoji." },
	{ "text", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "A line under it." },
	VITR_COLOR_KEY("Its colour."),
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	(void)error;
	struct icon_widget *icon = (struct icon_widget *)widget;
	vitr_widget_bind(widget, &icon->words, widget->spec, "text");
	vitr_widget_bind(widget, &icon->tint, widget->spec, "color");
	return true;
}

static bool update(vitr_widget *widget, bool changed)
{
	struct icon_widget *icon = (struct icon_widget *)widget;
	icon->color = vitr_live_color(widget, &icon->tint, widget->theme->accent);
	return changed;
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct icon_widget *icon = (struct icon_widget *)widget;
	const vitr_theme *theme = widget->theme;
	bool doubtful = widget->stale || widget->missing;
	vitr_draw_emblem(widget, inside, &icon->words, 200, doubtful ? theme->faint : icon->color,
			 doubtful ? theme->faint : theme->text);
	return INFINITY;
}

const vitr_widget_class vitr_icon_class = {
	.table = { "icon", "A symbol, with a line of text.", keys, &vitr_heading_table },
	.bytes = sizeof(struct icon_widget),
	.size = { 1, 1, .weight = 0.55F },
	.traits = VITR_TRAIT_OWN_ICON,
	.create = create,
	.update = update,
	.draw = draw,
};
