/* All devices and all screens: raw events in, the application's events out. It reads no clock. */
#ifndef VITR_INPUT_SEAT_H
#define VITR_INPUT_SEAT_H

#include "input/keyboard.h"
#include "input/pointing.h"
#include "input/rules.h"

/* What a seat asks of the devices and the system. */
typedef struct vitr_seat_host {
	void (*configure)(void *user, void *source, const double *calibration);
	void (*set_leds)(void *user, void *source, unsigned leds);
	void (*switch_console)(void *user, int number);
	vitr_report_fn *warn;
	vitr_event_fn *handle;
	void *user;
} vitr_seat_host;

/* It must not move. */
typedef struct vitr_seat {
	vitr_seat_host host;
	vitr_input_rule *rules;
	size_t rule_count;
	vitr_typing typing;
	vitr_glasses glasses;
	vitr_mouse_place cursor;
	struct vitr_seat_device *devices;
} vitr_seat;

/* Release it even on failure. Releasing sends no events. */
bool vitr_seat_init(vitr_seat *seat, const vitr_input_desc *desc, const vitr_seat_host *host,
		    vitr_error *error);
void vitr_seat_release(vitr_seat *seat);

void vitr_seat_feed(vitr_seat *seat, const vitr_raw *raw);
void vitr_seat_set_glasses(vitr_seat *seat, const vitr_glasses *glasses, int64_t time_ns);

/* Call `advance` at the deadline, once every raw event before then has been fed. */
int64_t vitr_seat_deadline(const vitr_seat *seat);
void vitr_seat_advance(vitr_seat *seat, int64_t time_ns);

#endif
