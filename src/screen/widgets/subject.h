/* What a chart's history is of. Equal subjects share one, also from run to run. */
#ifndef SCREEN_WIDGETS_SUBJECT_H
#define SCREEN_WIDGETS_SUBJECT_H

#include "screen/widgets/class.h"

/* Whether a variable may choose what `value` reads, so that its subject can change. */
bool vitr_subject_varies(const vitr_widget *widget, const vitr_live *value);

/* The expression, with what its items and variables stand for. Free it. NULL if memory ran out. */
char *vitr_subject_of(const vitr_widget *widget, const vitr_live *value);

#endif
