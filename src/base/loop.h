/* The one event loop: descriptors and timers behind one descriptor. It allocates nothing. */
#ifndef VITR_BASE_LOOP_H
#define VITR_BASE_LOOP_H

#include <vitrine/error.h>

#include "base/clock.h"

typedef void vitr_callback(void *user);

/* Watches and timers live in their owners, and must not move while the loop has them. */
typedef struct vitr_watch {
	int fd;
	bool urgent;	      /* waits for POLLPRI, as sysfs files need, and not for input */
	vitr_callback *ready; /* also on an error or a hang-up */
	void *user;
} vitr_watch;

typedef struct vitr_timer {
	vitr_callback *fire;
	void *user;
	/* The loop's own. */
	struct vitr_timer *next;
	int64_t due_ns;
	bool running;
} vitr_timer;

typedef struct vitr_loop {
	int fd; /* readable when there is something to dispatch */
	vitr_watch alarm;
	int64_t alarm_ns;   /* what the alarm is set to; zero if it is off */
	vitr_timer *timers; /* soonest first */
} vitr_loop;

/* Release it even on failure. */
bool vitr_loop_init(vitr_loop *loop, vitr_error *error);
void vitr_loop_release(vitr_loop *loop);

/* A callback may add and remove any watch or timer. Remove a watch before closing its file. */
bool vitr_loop_add(vitr_loop *loop, vitr_watch *watch, vitr_error *error);
void vitr_loop_remove(vitr_loop *loop, vitr_watch *watch);

/* Fires once, at vitr_now_ns() time `due_ns`; a past time means soon. Restarts a running timer. */
void vitr_timer_start(vitr_loop *loop, vitr_timer *timer, int64_t due_ns);
void vitr_timer_stop(vitr_loop *loop, vitr_timer *timer);

/* Waits up to `timeout_ms` (-1: for ever, or until a signal), then runs what is ready. */
bool vitr_loop_dispatch(vitr_loop *loop, int timeout_ms, vitr_error *error);

#endif
