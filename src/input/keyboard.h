/*
 * One keyboard or scanner: key codes in, keys and text out. Each has its own state, so that Caps
 * Lock on one cannot change a barcode from another. It reads no clock.
 */
#ifndef VITR_INPUT_KEYBOARD_H
#define VITR_INPUT_KEYBOARD_H

#include <linux/input-event-codes.h>

#include "input/keymap.h"
#include "input/scan.h"

/* What all keyboards share. */
typedef struct vitr_typing {
	vitr_keymaps keymaps;
	bool locked, escape_quits;
	int64_t scan_gap_ns;
	void (*switch_console)(void *user, int number);
	void *user;
} vitr_typing;

enum { VITR_LED_NUM = 1, VITR_LED_CAPS = 2, VITR_LED_SCROLL = 4 };

/* Start with zeros, and set the first three. */
typedef struct vitr_keyboard {
	vitr_typing *typing;
	const vitr_sink *sink;
	const char *layout;

	struct xkb_state *state;
	struct xkb_compose_state *compose;
	bool held[KEY_CNT];
	unsigned repeat_code, quit_code; /* zero for none */
	int64_t repeat_ns, burst_end_ns;
	vitr_scan scan;
} vitr_keyboard;

/* Compiles the keymap now, which the first key would otherwise wait for. */
bool vitr_keyboard_prepare(vitr_keyboard *keyboard);
void vitr_keyboard_release(vitr_keyboard *keyboard);

/* `code` is the kernel's. */
void vitr_keyboard_key(vitr_keyboard *keyboard, unsigned code, bool down, int64_t time_ns);

/* Lifts every key, and drops a barcode that may be incomplete. */
void vitr_keyboard_cancel(vitr_keyboard *keyboard, int64_t time_ns);

unsigned vitr_keyboard_leds(const vitr_keyboard *keyboard);

/* Call `advance` at the deadline, once every key before then has been given. */
int64_t vitr_keyboard_deadline(const vitr_keyboard *keyboard);
void vitr_keyboard_advance(vitr_keyboard *keyboard, int64_t time_ns);

#endif
