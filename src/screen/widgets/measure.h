/* One value with its unit, range and colour: the heart of a stat, a gauge, a bar and a slider. */
#ifndef SCREEN_WIDGETS_MEASURE_H
#define SCREEN_WIDGETS_MEASURE_H

#include "screen/widgets/figure.h"
#include "screen/widgets/thresholds.h"

typedef struct vitr_measure {
	vitr_widget widget;
	vitr_live value, unit, tint, low, high;
	vitr_thresholds thresholds;
	vitr_notation notation;
	bool ranged;

	vitr_figure figure;
	double number, min, max; /* NAN if missing */
	vitr_color color;	 /* of its arc, bar or line */
	vitr_color ink;		 /* of its figure */
} vitr_measure;

/* The second adds `min` and `max`. */
extern const vitr_table vitr_measure_table, vitr_range_table;

/* These suit a class as they are. The second is for one whose table has the range. */
bool vitr_measure_create(vitr_widget *widget, vitr_error *error);
bool vitr_measure_create_ranged(vitr_widget *widget, vitr_error *error);
void vitr_measure_destroy(vitr_widget *widget);
bool vitr_measure_update(vitr_widget *widget, bool changed);

/* Where a number lies in the range, held from 0 to 1; NAN if either is missing. */
float vitr_measure_share(const vitr_measure *measure, double number);

/* The part of a track to fill: from zero, if that is in the range, to the value. False if none. */
bool vitr_measure_span(const vitr_measure *measure, float *from, float *to);

/* Draws the figure, over or beside a strip `height` high. Returns a track along that strip. */
vitr_rect vitr_measure_draw_over(vitr_measure *measure, vitr_rect inside, float height,
				 float thickness);

/* A level track, filled to the value, with a notch at each threshold. */
void vitr_measure_draw_track(const vitr_measure *measure, vitr_rect track);

/* A check for a table with `min` and `max`. */
void vitr_check_range(const vitr_spec *spec, vitr_spec_faults *faults);

#endif
