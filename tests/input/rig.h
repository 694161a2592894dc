/* A seat with no hardware, which writes down what it sends. */
#ifndef TESTS_INPUT_RIG_H
#define TESTS_INPUT_RIG_H

#include "input/seat.h"
#include "support/suite.h"

enum { MAX_EVENTS = 4096, PIXELS_PER_MM = 4 };

typedef struct rig {
	vitr_seat seat;
	int64_t now_ns;
	vitr_event events[MAX_EVENTS]; /* without their strings */
	size_t count;
	char words[8192]; /* a word for each event but MOVE, the keys and the devices */
	char keys[8192], text[32768], scan[32768], warnings[1024];
	int console;
	unsigned leds;
	const double *calibration;
} rig;

/* Stand-ins for outputs. */
vitr_output *output_number(int number);

/* An upright screen of 800 by 480 pixels, 200 mm wide. */
vitr_glass plain_glass(const char *name, int number);

/* With one plain screen. `desc` may be NULL. */
rig *rig_open(const vitr_input_desc *desc);
void rig_close(rig *r);
void rig_clear(rig *r);

/* Devices are numbered from 0 to 7. Number 1 has the port "usb-1" and the id "1234:0001". */
void plug(rig *r, int device, const char *name);
void feed(rig *r, int device, vitr_raw raw);

/* In a plain screen's pixels. */
void finger(rig *r, int device, vitr_raw_type type, unsigned slot, double x, double y);

/* Runs each deadline on the way, as the loop would. */
void pass_ms(rig *r, int ms);

size_t count_of(const rig *r, vitr_event_type type);
const vitr_event *last_of(const rig *r, vitr_event_type type);

#endif
