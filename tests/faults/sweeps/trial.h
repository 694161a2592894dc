/*
 * Plays a story again and again, with one fault each time. Whatever is logged must name the cause,
 * and the screen must reach the picture that it would have had, with no help.
 */
#ifndef TESTS_FAULTS_SWEEPS_TRIAL_H
#define TESTS_FAULTS_SWEEPS_TRIAL_H

#include "faults/sweeps/sites.h"
#include "support/player.h"

enum { WIDTH = 256, HEIGHT = 144 };

enum {
	AT_ONCE = 1, /* no picture may come between the old one and the new */
	MOVING = 2,  /* its picture is never the same twice, so only a likeness is asked for */
	ORDER = 4,   /* may be lost, if that is logged; it is then given again */
	START = 8,   /* the program starts, which it may refuse to do if it says why */
	GLES2 = 16,
	LISTENS = 32,
	QUICK = 64, /* is part of `make check` */
};

typedef struct story {
	const char *name;
	int traits;
	const char *yaml;
	/* Makes the change, or undoes it. With none, the file is saved over a blank screen's. */
	void (*change)(bool forwards);
} story;

typedef struct trial {
	const story *story;
	fault_kind kind;
	int depth;
} trial;

void run_trials(const void *user); /* for sites_sweep(), with a trial */

#endif
