#include "screen/widgets/measure.h"

static double draw(vitr_widget *widget, vitr_rect inside)
{
	vitr_measure *m = (vitr_measure *)widget;
	float thickness = rintf(
		vitr_clamp(vitr_figure_size(widget) / 4.5F, 6 * widget->unit, 24 * widget->unit));
	vitr_measure_draw_track(m, vitr_measure_draw_over(m, inside, thickness, thickness));
	return INFINITY;
}

const vitr_widget_class vitr_bar_class = {
	.table = { "bar", "A value over a level bar.", (const vitr_key[]){ { 0 } },
		   &vitr_range_table, .check = vitr_check_range },
	.bytes = sizeof(vitr_measure),
	.size = { 1, 1, .weight = 0.55F },
	.traits = VITR_TRAIT_ROW | VITR_TRAIT_TRACK,
	.create = vitr_measure_create_ranged,
	.destroy = vitr_measure_destroy,
	.update = vitr_measure_update,
	.draw = draw,
};
