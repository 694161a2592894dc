/* Turns gestures into a view of a model. It reads no clock: the caller gives the time. */
#ifndef SCREEN_WIDGETS_ORBIT_H
#define SCREEN_WIDGETS_ORBIT_H

#include <vitrine/vitrine.h>

typedef struct vitr_orbit {
	vitr_camera home;
	bool turns; /* slowly, when left alone */
	double min_tilt, max_tilt;

	double turn, tilt; /* in degrees, from home */
	double log_zoom, pinch_start;
	double turn_speed, tilt_speed; /* degrees a second, after a fling */
	int contacts;
	bool homing;
	double seconds, resume_seconds;
} vitr_orbit;

void vitr_orbit_init(vitr_orbit *o, const vitr_camera *home, bool turns);

/* `side` is the picture's shorter one, in pixels. False if the event means nothing here. */
bool vitr_orbit_handle(vitr_orbit *o, const vitr_event *event, int side, double seconds);

void vitr_orbit_advance(vitr_orbit *o, double seconds);

/* When the view next changes by itself: now, later, or INFINITY. */
double vitr_orbit_next_change(const vitr_orbit *o);

/* The view, for a model on a turntable and for a given camera. */
vitr_turntable vitr_orbit_turntable(const vitr_orbit *o);
vitr_camera vitr_orbit_camera(const vitr_orbit *o);

#endif
