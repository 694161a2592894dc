/* A screen as a member of a fleet, by the `fleet:` of its file. docs/fleets.md has the topics. */
#ifndef REMOTE_FLEET_H
#define REMOTE_FLEET_H

#include "remote/status.h"

typedef struct vitr_fleet vitr_fleet;

typedef struct vitr_fleet_desc {
	vitr_showing subject;	      /* with a kiosk */
	const char *root, *connector; /* for vitr_screen_id(), if the file gives no id */
	vitr_report_fn *warn;
	void *user;
} vitr_fleet_desc;

/* It does nothing while the file has no such key. Close it before the kiosk. NULL on failure. */
vitr_fleet *vitr_fleet_open(const vitr_fleet_desc *desc, vitr_error *error);
void vitr_fleet_close(vitr_fleet *fleet); /* accepts NULL */

/* Call it after each dispatch: it follows edits, and reports what has changed. Accepts NULL. */
void vitr_fleet_update(vitr_fleet *fleet);

#endif
