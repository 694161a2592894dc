/*
 * Fingers and keys that come from the program, such as a browser's. They give the events and
 * gestures that a real device would, and need no display and no access to devices.
 */
#ifndef VITRINE_VIRTUAL_INPUT_H
#define VITRINE_VIRTUAL_INPUT_H

#include <vitrine/input.h>

typedef struct vitr_virtual_input vitr_virtual_input;

/* A field left at zero takes its default. It is all copied. */
typedef struct vitr_virtual_input_desc {
	vitr_event_fn *handle; /* required; runs within the calls below, and must not make them */
	void *user;
	const char *device; /* its name in events; default: "virtual" */
	double width_mm; /* of the picture under the fingers, which says how far a tap may slip */
} vitr_virtual_input_desc;

/* Returns NULL on failure. Close it before destroying the output. */
VITR_API vitr_virtual_input *vitr_virtual_input_open(vitr_output *output,
						     const vitr_virtual_input_desc *desc,
						     vitr_error *error);

/* Cancels the fingers that are down. Accepts NULL. */
VITR_API void vitr_virtual_input_close(vitr_virtual_input *input);

/*
 * Takes an event of one of these types, and reads its `time_ns` and these fields:
 *   DOWN, MOVE, UP  finger (1 to 32), x, y
 *   CANCEL          none: it is of every finger
 *   WHEEL           x, y, dx, dy
 *   KEY_DOWN        key (an XKB name or one character), modifiers, repeat; TEXT and KEY_UP follow
 * Gestures go by these times alone, so a delay on the way cannot turn a tap into a long press; a
 * finger that rests must send MOVE now and then. No key quits or switches consoles.
 */
VITR_API bool vitr_virtual_input_send(vitr_virtual_input *input, const vitr_event *event,
				      vitr_error *error);

#endif
