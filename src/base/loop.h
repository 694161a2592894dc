/* The event loop's state, for an owner that holds it by value. */
#ifndef VITR_BASE_LOOP_H
#define VITR_BASE_LOOP_H

#include <vitrine/loop.h>

struct vitr_loop {
	int fd; /* readable when there is something to dispatch */
	vitr_watch alarm;
	int64_t alarm_ns;   /* what the alarm is set to; zero if it is off */
	vitr_timer *timers; /* soonest first */
};

/* Release it even on failure. */
bool vitr_loop_init(vitr_loop *loop, vitr_error *error);
void vitr_loop_release(vitr_loop *loop);

#endif
