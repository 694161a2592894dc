/* A built-in panel's backlight, through sysfs. */
#ifndef VITR_DISPLAY_BACKLIGHT_H
#define VITR_DISPLAY_BACKLIGHT_H

#include <vitrine/api.h>

/* All zero is none. */
typedef struct vitr_backlight {
	char path[300]; /* of its brightness */
	long most, original;
} vitr_backlight;

/* By the kind of connector, as in "DSI-1". */
bool vitr_is_built_in_panel(const char *connector);

/* One that this user may set. `folder` is /sys/class/backlight; `connector` is such as "DSI-1". */
vitr_backlight vitr_backlight_find(const char *folder, const char *connector);

/* From 0 to 1. False if there is none, or it refused. */
bool vitr_backlight_set(const vitr_backlight *backlight, double brightness);

void vitr_backlight_restore(const vitr_backlight *backlight);

#endif
