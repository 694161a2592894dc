/* A hardware cursor, by the legacy calls: unlike a commit, they neither wait for a flip nor fail
 * one. */
#ifndef VITR_DISPLAY_CURSOR_H
#define VITR_DISPLAY_CURSOR_H

#include "display/dumb.h"
#include "display/route.h"

enum { VITR_CURSOR_SIZE = 64 };

/* All zero is hidden. */
typedef struct vitr_cursor {
	vitr_dumb *image;
	bool visible;
	int x, y;
} vitr_cursor;

/* Keeps VITR_CURSOR_SIZE squared ARGB words; NULL hides it. The screen does not change yet. */
bool vitr_cursor_load(vitr_cursor *cursor, const vitr_route *route, const uint32_t *argb);

/* Tells the CRTC, which must be on. False if it has no cursor. */
bool vitr_cursor_apply(const vitr_cursor *cursor, const vitr_route *route);

#endif
