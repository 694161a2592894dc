/*
 * Reads the devices through libinput, on a thread of its own. The kernel queues only about twenty
 * key reports, which a scanner sends within one slow frame; and a keyboard that is plugged in
 * during a long load must be grabbed at once. All calls are for the loop's thread.
 */
#ifndef VITR_INPUT_READER_H
#define VITR_INPUT_READER_H

#include "base/loop.h"
#include "input/raw.h"

typedef struct vitr_reader vitr_reader;

/* Calls `ready` from the loop when there is something to take. Returns NULL on failure. */
vitr_reader *vitr_reader_open(vitr_loop *loop, vitr_callback *ready, void *user, vitr_error *error);
void vitr_reader_close(vitr_reader *reader); /* accepts NULL */

/* False once all that happened before the call has been taken. */
bool vitr_reader_take(vitr_reader *reader, vitr_raw *raw);

/* What went wrong since the last call, if anything. The same message never comes twice running. */
bool vitr_reader_take_trouble(vitr_reader *reader, vitr_error *trouble);

/* While paused, every device is closed and counts as removed. */
void vitr_reader_pause(vitr_reader *reader, bool paused);

/* `source` is that of the last raw event. A NULL calibration keeps udev's. */
void vitr_reader_configure(vitr_reader *reader, void *source, const double *calibration);
void vitr_reader_set_leds(vitr_reader *reader, void *source, unsigned leds);

/* For a process with no access to a VT. False if no keyboard has the keys. */
bool vitr_reader_switch_console(vitr_reader *reader, int number);

#endif
