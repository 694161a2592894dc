/* Times of the week, such as "Mon-Fri 08:00-18:00", by the local clock on the wall. */
#ifndef SCREEN_SCHEDULE_H
#define SCREEN_SCHEDULE_H

#include "screen/spec/spec.h"

typedef struct vitr_period {
	unsigned days; /* on which it starts: bit 0 is Sunday */
	int from, to;  /* seconds after midnight; it ends on the next day unless `to` is later */
} vitr_period;

bool vitr_period_parse(const char *text, vitr_period *period, vitr_error *error);

/* `wall` is in seconds since 1970. Lowers `*change` to when the answer may next differ. */
bool vitr_period_holds(const vitr_period *period, double wall, double *change);

/* The same for any of the periods that a spec lists under `key`. */
bool vitr_schedule_holds(const vitr_spec *spec, const char *key, double wall, double *change);

#endif
