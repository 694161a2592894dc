/* Levels past which a value takes another colour. */
#ifndef SCREEN_WIDGETS_THRESHOLDS_H
#define SCREEN_WIDGETS_THRESHOLDS_H

#include "screen/widgets/class.h"

typedef struct vitr_threshold {
	vitr_live bound;
	bool below;
	vitr_color color;
	const char *label;   /* or NULL */
	vitr_rect label_box; /* on a chart; empty if there is no room */
} vitr_threshold;

typedef struct vitr_thresholds {
	vitr_threshold *items; /* free() it */
	size_t count;
} vitr_thresholds;

extern const vitr_table vitr_threshold_table;

#define VITR_THRESHOLDS_KEY \
	{ \
		"thresholds", VITR_KEY_TABLE, VITR_KEY_LIST, \
			.table = &vitr_threshold_table, \
			.help = "Levels past which the value takes another colour." \
	}

/* Reads the key `thresholds` of `spec`, and binds their levels. */
bool vitr_thresholds_create(vitr_thresholds *thresholds, vitr_widget *widget, const vitr_spec *spec,
			    vitr_error *error);

/* NAN if it is missing. */
static inline double vitr_threshold_level(const vitr_threshold *threshold)
{
	return vitr_live_number(&threshold->bound, NAN);
}

/* The nearest that the value has passed, in whatever order they are written; or NULL. */
const vitr_threshold *vitr_thresholds_find(const vitr_thresholds *thresholds, double value);

#endif
