/* What a control has asked for, until its source agrees or time runs out. */
#ifndef SCREEN_WIDGETS_WISH_H
#define SCREEN_WIDGETS_WISH_H

#include "screen/widgets/class.h"

#define VITR_WISH_SECONDS 5.0

typedef struct vitr_wish {
	bool made;
	double value, until;
} vitr_wish;

#define VITR_ON_CHANGE_KEY \
	{ \
		"on_change", VITR_KEY_ACTION, \
			.help = "What to do when it is moved; value is the wish." \
	}

/* Runs `on_change`, and releases `value`. False if there is none, and the control only shows. */
static inline bool vitr_wish_make(vitr_wish *wish, vitr_widget *widget, double number,
				  json_t *value)
{
	const vitr_host *host = widget->host;
	const vitr_spec *action = vitr_spec_child(widget->spec, "on_change");
	if (action && value) {
		*wish = (vitr_wish){ true, number, host->seconds + VITR_WISH_SECONDS };
		host->run_action(host->user, action, widget->placing.scope, value);
	}
	json_decref(value);
	return action;
}

/* Ends it if the source's `value` has come that near, or time is up. True while it lasts. */
static inline bool vitr_wish_waits(vitr_wish *wish, const vitr_widget *widget, double value,
				   double tolerance)
{
	bool granted = !widget->stale && fabs(value - wish->value) <= tolerance;
	wish->made &= !granted && widget->host->seconds < wish->until;
	return wish->made;
}

#endif
