/* Finds gestures in the contacts of one device. It reads no clock: the caller gives the time. */
#ifndef VITR_INPUT_GESTURE_H
#define VITR_INPUT_GESTURE_H

#include "input/mapping.h"
#include "input/sink.h"

enum { VITR_GESTURE_TRAIL = 16 };

typedef enum vitr_gesture_state {
	VITR_GESTURE_IDLE,
	VITR_GESTURE_PRESSED, /* may yet be anything */
	VITR_GESTURE_RESTING, /* after a long press or a pinch: no longer a tap */
	VITR_GESTURE_DRAGGING,
	VITR_GESTURE_PINCHING,
} vitr_gesture_state;

typedef struct vitr_sighting {
	vitr_spot at;
	int64_t time_ns;
} vitr_sighting;

/* Start with zeros, and set the first two. It follows two contacts, and ignores any more. */
typedef struct vitr_gestures {
	const vitr_sink *sink;
	double pixels_per_mm;

	vitr_gesture_state state;
	struct {
		int id;
		vitr_spot at;
	} contacts[2];
	vitr_sighting start;
	vitr_spot reported; /* by the last event of this drag or pinch */
	double start_span;
	bool may_swipe, has_tapped;
	vitr_sighting last_tap;
	vitr_sighting trail[VITR_GESTURE_TRAIL]; /* newest first */
	size_t trail_length;
} vitr_gestures;

void vitr_gestures_down(vitr_gestures *gestures, int id, vitr_sighting now);
void vitr_gestures_move(vitr_gestures *gestures, int id, vitr_sighting now);
void vitr_gestures_up(vitr_gestures *gestures, int id, int64_t time_ns);
void vitr_gestures_cancel(vitr_gestures *gestures, int64_t time_ns);

/* Call `advance` at the deadline, and before any contact that comes after it. */
int64_t vitr_gestures_deadline(const vitr_gestures *gestures);
void vitr_gestures_advance(vitr_gestures *gestures, int64_t time_ns);

#endif
