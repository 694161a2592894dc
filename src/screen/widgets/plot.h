/* A series on the canvas, as a line, an area or bars. */
#ifndef SCREEN_WIDGETS_PLOT_H
#define SCREEN_WIDGETS_PLOT_H

#include "screen/widgets/curve.h"

/* What a rectangle shows. Both ranges are wider than nothing. */
typedef struct vitr_plot_area {
	vitr_rect rect;
	double from, to, low, high;
} vitr_plot_area;

float vitr_plot_area_x(const vitr_plot_area *frame, double at);
float vitr_plot_area_y(const vitr_plot_area *frame, double value);

typedef struct vitr_plot_point {
	float x, y;
} vitr_plot_point;

/* A curve in pixels, kept between frames. A point whose x is NAN ends a run. */
typedef struct vitr_plot {
	vitr_plot_point *points;
	size_t count, capacity;
	vitr_path *area;
} vitr_plot;

/* Joins the samples from `first` that fall in its column of pixels, and returns how many. */
size_t vitr_plot_merge(const vitr_curve *curve, const vitr_plot_area *frame, size_t first,
		       vitr_datum *merged);

/* Keeps the highest and the lowest value of each column of pixels. */
void vitr_plot_build(vitr_plot *plot, const vitr_curve *curve, const vitr_plot_area *frame,
		     bool stepped);
void vitr_plot_release(vitr_plot *plot);

/* Fades from `color` at the line's top to nothing at the foot of `rect`. */
void vitr_plot_draw_area(vitr_plot *plot, const vitr_host *host, vitr_rect rect, vitr_color color);
void vitr_plot_draw_line(const vitr_plot *plot, const vitr_host *host, float width,
			 vitr_color color);

#endif
