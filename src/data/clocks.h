/* Ages are measured on the steady clock. The wall clock may be years out, and may step. */
#ifndef VITR_DATA_CLOCKS_H
#define VITR_DATA_CLOCKS_H

#include <math.h>
#include <time.h>
#include <vitrine/loop.h>

#define VITR_CLOCK_SKEW_S 300.0 /* how far ahead of ours a sender's clock may be */

static inline double vitr_steady_s(void)
{
	return (double)vitr_now_ns() * 1e-9;
}

double vitr_wall_s(void);

/* The CPU time of the calling thread. */
static inline double vitr_busy_s(void)
{
	struct timespec busy;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &busy);
	return (double)busy.tv_sec + (double)busy.tv_nsec * 1e-9;
}

/* For poll(): the time left until a steady time, at most a day. */
static inline int vitr_ms_until(double due_s)
{
	return (int)ceil(fmin(fmax(due_s - vitr_steady_s(), 0), 86400) * 1e3);
}

/* Stops the timer if `due_s` is INFINITY, or as good as. */
static inline void vitr_timer_set(vitr_loop *loop, vitr_timer *timer, double due_s)
{
	if (due_s < 9e9)
		vitr_timer_start(loop, timer, (int64_t)ceil(due_s * 1e9));
	else
		vitr_timer_stop(loop, timer);
}

#endif
