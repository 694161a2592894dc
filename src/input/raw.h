/* What devices report, as plain data. */
#ifndef VITR_INPUT_RAW_H
#define VITR_INPUT_RAW_H

#include "input/mapping.h"

/* Strings are never NULL, and last until the next raw event is taken. */
typedef struct vitr_identity {
	const char *name;
	const char *port;   /* stays the same as long as the cable goes to the same socket */
	const char *output; /* udev's WL_OUTPUT */
	char id[10];	    /* "vendor:product" */
	double width_mm;    /* 0 if unknown */
	bool has_letters;
} vitr_identity;

typedef enum vitr_raw_type {
	VITR_RAW_ADDED, /* info */
	VITR_RAW_REMOVED,
	VITR_RAW_KEY,	     /* code, down */
	VITR_RAW_BUTTON,     /* code, down */
	VITR_RAW_MOTION,     /* at: how far, in the mode's pixels */
	VITR_RAW_POSITION,   /* at: from 0 to 1 */
	VITR_RAW_WHEEL,	     /* at: clicks */
	VITR_RAW_TOUCH_DOWN, /* code: the slot; at: from 0 to 1 */
	VITR_RAW_TOUCH_MOVE,
	VITR_RAW_TOUCH_UP,
	VITR_RAW_CANCEL, /* of all that it holds down */
} vitr_raw_type;

typedef struct vitr_raw {
	vitr_raw_type type;
	void *source; /* stands for the device, from ADDED to REMOVED */
	int64_t time_ns;
	unsigned code;
	bool down;
	vitr_spot at;
	vitr_identity info;
} vitr_raw;

#endif
