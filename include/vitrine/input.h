/*
 * Touch, mice, keyboards and barcode scanners. Devices may come and go at any time. Events arrive
 * on the renderer's thread: from vitr_renderer_dispatch(), and from vitr_renderer_draw() and
 * vitr_renderer_finish() while they wait.
 */
#ifndef VITRINE_INPUT_H
#define VITRINE_INPUT_H

#include <vitrine/renderer.h>

typedef struct vitr_input vitr_input;

typedef enum vitr_event_type {
	/* A finger or a mouse. Each DOWN ends in one UP or one CANCEL. */
	VITR_EVENT_DOWN,
	VITR_EVENT_MOVE, /* a mouse sends these with no button down too */
	VITR_EVENT_UP,
	VITR_EVENT_CANCEL,
	VITR_EVENT_WHEEL, /* dx, dy: clicks, positive to the right and towards the user */

	/* Gestures, of fingers or the left button. Each follows the event that caused it. */
	VITR_EVENT_TAP,
	VITR_EVENT_DOUBLE_TAP, /* after the second TAP */
	VITR_EVENT_LONG_PRESS,
	VITR_EVENT_DRAG,  /* phase, dx, dy; the velocity when it ends */
	VITR_EVENT_SWIPE, /* direction and velocity, after a DRAG that ended fast */
	VITR_EVENT_PINCH, /* phase, scale; x, y and dx, dy are those of its centre */

	VITR_EVENT_KEY_DOWN, /* key, modifiers, repeat */
	VITR_EVENT_KEY_UP,
	VITR_EVENT_TEXT, /* text, repeat: what a key typed, with no control characters */
	VITR_EVENT_SCAN, /* text: a whole barcode, after its keys, less any closing Enter or Tab */
	VITR_EVENT_QUIT, /* the user pressed a quit key; the application should end */

	VITR_EVENT_DEVICE_ADDED, /* text: its port, which a vitr_input_rule may match */
	VITR_EVENT_DEVICE_REMOVED,
} vitr_event_type;

/* Each BEGIN is followed by one END or one CANCEL. */
typedef enum vitr_phase {
	VITR_PHASE_BEGIN,
	VITR_PHASE_UPDATE,
	VITR_PHASE_END,
	VITR_PHASE_CANCEL, /* the device or the display went away */
} vitr_phase;

typedef enum vitr_button {
	VITR_BUTTON_NONE, /* a finger, or a mouse that only moves */
	VITR_BUTTON_LEFT,
	VITR_BUTTON_RIGHT,
	VITR_BUTTON_MIDDLE,
} vitr_button;

typedef enum vitr_direction {
	VITR_DIRECTION_LEFT,
	VITR_DIRECTION_RIGHT,
	VITR_DIRECTION_UP,
	VITR_DIRECTION_DOWN,
} vitr_direction;

typedef enum vitr_modifier {
	VITR_MODIFIER_SHIFT = 1 << 0,
	VITR_MODIFIER_CTRL = 1 << 1,
	VITR_MODIFIER_ALT = 1 << 2,
	VITR_MODIFIER_SUPER = 1 << 3,
} vitr_modifier;

/* Fields that a type does not use are zero. Strings are UTF-8, and valid during the callback. */
typedef struct vitr_event {
	vitr_event_type type;
	int64_t time_ns;    /* when it happened, by CLOCK_MONOTONIC */
	const char *device; /* its name */

	vitr_output *output;
	double x, y;   /* in the picture's pixels, from its top left; outside it in a margin */
	double dx, dy; /* since the last event of this finger, mouse or gesture */
	double velocity_x, velocity_y; /* pixels a second */
	double scale;		       /* the fingers' distance, over what it was at BEGIN */
	int finger; /* from 1, and its own on this device until it lifts; 0 for a mouse */
	vitr_button button;
	vitr_phase phase;
	vitr_direction direction;

	const char *key; /* the XKB name, such as "a", "A", "Return", "Left" or "F1" */
	const char *text;
	unsigned modifiers; /* of vitr_modifier */
	bool repeat;
} vitr_event;

typedef void vitr_event_fn(void *user, const vitr_event *event);

/* Settings for some devices. Each setting comes from the first matching rule that gives it. */
typedef struct vitr_input_rule {
	/* A shell pattern for the name, the port or "vendor:product" in hex; default: all. */
	const char *device;
	/* The connector that it points at. Default: udev's WL_OUTPUT, a built-in panel, the first.
	 */
	const char *output;
	/* x' = ax + by + c, y' = dx + ey + f, from 0 to 1. Default: LIBINPUT_CALIBRATION_MATRIX. */
	double calibration[6];
	/* An XKB layout, such as "de" or "us(intl)". Default: the system's. */
	const char *layout;
} vitr_input_rule;

/* A field left at zero takes its default. It is all copied. */
typedef struct vitr_input_desc {
	vitr_event_fn *handle; /* required; may call all but those three and the destroy calls */
	void *user;
	const vitr_input_rule *rules;
	size_t rule_count;
	bool locked;	   /* no quit key, and no Ctrl+Alt+Fn to another console */
	bool escape_quits; /* Esc and q are quit keys, beside Ctrl+C */
	bool hide_cursor;
	int scan_gap_ms; /* the longest pause within a barcode; default: 50 */
} vitr_input_desc;

/*
 * Takes the keyboards from the console until closed, except while another console has the display.
 * A renderer has at most one input, and a headless one has none. On failure it returns NULL and
 * leaves every device alone. Later trouble goes to the renderer's `warn`.
 */
VITR_API vitr_input *vitr_input_open(vitr_renderer *renderer, const vitr_input_desc *desc,
				     vitr_error *error);

/* Close it before destroying its renderer. It sends no more events. Accepts NULL. */
VITR_API void vitr_input_close(vitr_input *input);

#endif
