/* What the files of the chart share. */
#ifndef SCREEN_WIDGETS_CHART_H
#define SCREEN_WIDGETS_CHART_H

#include "screen/widgets/axis.h"
#include "screen/widgets/figure.h"
#include "screen/widgets/plot.h"
#include "screen/widgets/thresholds.h"

enum { VITR_MAX_SERIES = 16 };

typedef enum vitr_chart_style {
	VITR_CHART_LINE,
	VITR_CHART_AREA,
	VITR_CHART_BAR,
	VITR_CHART_STEP,
} vitr_chart_style;

typedef struct vitr_chart_series {
	vitr_live value, name, tint;
	vitr_chart_style style;
	vitr_color color;
	vitr_notation notation;
	char latest[VITR_FIGURE_SIZE]; /* empty if the last of its values means nothing special */
	vitr_curve curve;
	vitr_plot plot;
} vitr_chart_series;

typedef struct vitr_chart {
	vitr_widget widget;
	vitr_live unit, min, max;
	vitr_thresholds thresholds;
	vitr_chart_series *series;
	size_t count, bar_count;
	vitr_categories names;
	bool has_legend, legend_below, legend_brief;
	float legend_room;

	/* Worked out again when the data or the room has changed. */
	bool laid_out;
	vitr_rect room;
	float label_size;
	vitr_plot_area frame;
	vitr_axis across, up;
	double value_step;
	float name_room; /* for each label along the foot; 0: all that it needs */
	int name_lines;	 /* that those may take */
	bool labelled;
	bool scaled;	/* there is something for the axis of values to go by */
	double slot;	/* what the bars at one place span, along the axis */
	bool overflows; /* some values lie outside the range that the user has set */
} vitr_chart;

/* The class's `draw`. */
double vitr_chart_draw(vitr_widget *widget, vitr_rect inside);

/* Sets the frame and the axes for `chart->room`, and builds the plots. */
void vitr_chart_lay_out(vitr_chart *chart);

/* Whether a label along the foot is too long for one line, and can be broken between words. */
bool vitr_chart_name_wraps(const vitr_chart *chart, const char *name);

/* Draws it in the heading if it fits, and otherwise cuts its room from the top of `inside`. */
void vitr_chart_draw_legend(vitr_chart *chart, vitr_rect *inside);

#endif
