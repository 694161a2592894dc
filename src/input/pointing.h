/* The fingers or buttons of one device: places on the glass in, events and gestures out. */
#ifndef VITR_INPUT_POINTING_H
#define VITR_INPUT_POINTING_H

#include "input/gesture.h"
#include "input/glass.h"
#include "input/raw.h"

enum { VITR_MAX_FINGERS = 32 };

/* All mice move one cursor. */
typedef struct vitr_mouse_place {
	vitr_glass glass; /* not present until a mouse is used */
	vitr_spot at;	  /* in the picture */
	bool visible;
} vitr_mouse_place;

/* Start with zeros, and set the first five. It must not move. */
typedef struct vitr_pointing {
	vitr_sink sink;
	const vitr_glasses *glasses;
	vitr_mouse_place *cursor;
	const char *connector; /* that it is mapped to, or "" */
	double width_mm;

	vitr_glass glass;	   /* where it was last used */
	uint32_t fingers, buttons; /* a bit for each that is down */
	vitr_spot finger_at[VITR_MAX_FINGERS];
	vitr_gestures gestures;
	bool has_moved_cursor;
} vitr_pointing;

/* Takes the raw events from BUTTON to TOUCH_UP. */
void vitr_pointing_feed(vitr_pointing *pointer, const vitr_raw *raw);
void vitr_pointing_cancel(vitr_pointing *pointer, int64_t time_ns);

/* After the screens changed: cancels what was begun on one that has gone or turned. */
void vitr_pointing_review(vitr_pointing *pointer, int64_t time_ns);

#endif
