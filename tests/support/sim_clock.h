/*
 * A clock that moves only when it is told to, for every thread and library of the program. Link
 * sim_clock.c with -export-dynamic. The main thread's own waits are still in real time.
 */
#ifndef TESTS_SUPPORT_SIM_CLOCK_H
#define TESTS_SUPPORT_SIM_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* Never goes back. The wall clock moves with it. */
void sim_move_to(int64_t to_ns);
/* For the end of a test: Check times it by this clock, and cannot count over half an hour. */
void sim_rewind(void);
/* When the oldest event loop's next timer is due, or INT64_MAX. */
int64_t sim_alarm_ns(void);
/* Whether every other thread waits, so that a leap would not pass over its work. Allocates. */
bool sim_threads_rest(void);
void sim_step_wall(int64_t by_ns);
double real_seconds(void);

#endif
