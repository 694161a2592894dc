/* A card and a title around other widgets, which the kiosk lays out inside. */
#include "screen/widgets/class.h"

static const vitr_key keys[] = {
	{ "widgets", VITR_KEY_WIDGET, VITR_KEY_LIST | VITR_KEY_REQUIRED, .help = "What it holds." },
	{ "columns", VITR_KEY_INTEGER, .min = 1, .max = 24, .help = "How many go side by side." },
	{ "heights", VITR_KEY_NUMBER, VITR_KEY_LIST, .min = 0.01, .max = 1000,
	  .help = "The share of the height for each of its rows." },
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	(void)error;
	int columns = VITR_MAX(vitr_spec_integer(widget->spec, "columns"), 1);
	float rows = ceilf((float)vitr_spec_count(widget->spec, "widgets") / (float)columns);
	widget->size.weight = vitr_clamp(0.25F + 0.2F * rows, 1, 2);
	return true;
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	(void)widget;
	(void)inside;
	return INFINITY;
}

const vitr_widget_class vitr_group_class = {
	.table = { "group", "Several widgets in one cell.", keys, &vitr_heading_table },
	.bytes = sizeof(vitr_widget),
	.size = { 1, 1, .weight = 1 },
	.create = create,
	.draw = draw,
};
