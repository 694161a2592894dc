/* Keeps a keyboard from the console. A grab ends with its descriptor, so also with SIGKILL. */
#ifndef VITR_INPUT_GRAB_H
#define VITR_INPUT_GRAB_H

#include <stdbool.h>

/* Whether it has a key that the console would type. A power button has none, and stays logind's. */
bool vitr_evdev_types(int fd);

/* Sets errno on failure. */
bool vitr_evdev_grab(int fd);

/*
 * Types Alt+Fn at the console through a grabbed keyboard, which needs no access to a terminal.
 * False if it lacks those keys.
 */
bool vitr_evdev_switch_console(int fd, int number);

/* Closes any event device, grabbed or not. */
void vitr_evdev_close(int fd);

#endif
