#include "display/flip.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <time.h>
#include <xf86drm.h>

#include "base/error.h"
#include "base/memory.h"
#include "display/commit.h"

#define NS_PER_S INT64_C(1000000000)
#define NS_PER_MS INT64_C(1000000)

static int64_t now_ns(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_S + now.tv_nsec;
}

static void sleep_until(int64_t time_ns)
{
	const struct timespec time = { (time_t)(time_ns / NS_PER_S), (long)(time_ns % NS_PER_S) };
	while (now_ns() < time_ns)
		clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
}

bool vitr_flip_queue(const vitr_route *route, vitr_pacer *pacer, uint32_t framebuffer,
		     vitr_error *error)
{
	sleep_until(vitr_pacer_earliest_flip_ns(pacer));
	int refusal = pacer->started ? vitr_commit_flip(route, framebuffer, pacer)
				     : vitr_commit_modeset(route, framebuffer, pacer);
	if (refusal == EACCES)
		return vitr_fail(error, VITR_ERROR_NO_DISPLAY, "another program took the display");
	if (refusal == ENODEV)
		return vitr_fail(error, VITR_ERROR_NO_DISPLAY, "the device has gone");
	if (refusal)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "the driver refused a frame: %s",
				 strerror(refusal));
	vitr_pacer_queued(pacer, now_ns());
	return true;
}

static void on_flip(int fd, unsigned sequence, unsigned seconds, unsigned microseconds, void *pacer)
{
	(void)fd;
	int64_t now = now_ns(), flip_ns = seconds * NS_PER_S + microseconds * INT64_C(1000);
	/* Some drivers give no time, or, with the flip that sets the mode, an old one. */
	const vitr_pacer *before = pacer;
	bool plausible =
		flip_ns > before->queued_ns - before->period_ns && flip_ns < now + NS_PER_S;
	vitr_pacer_shown(pacer, plausible ? flip_ns : now, sequence, now);
}

bool vitr_flip_wait(int fd, vitr_pacer *pacer, int timeout_ms, vitr_error *error)
{
	drmEventContext events = { .version = 2, .page_flip_handler = on_flip };
	int64_t deadline_ns = now_ns() + timeout_ms * NS_PER_MS;
	while (pacer->pending) {
		int left_ms = (int)((deadline_ns - now_ns()) / NS_PER_MS);
		int ready = poll(&(struct pollfd){ fd, POLLIN, 0 }, 1, VITR_MAX(left_ms, 0));
		if (ready == 0)
			return vitr_fail(error, VITR_ERROR_SYSTEM,
					 "a frame was not shown within %g s; is the display on?",
					 timeout_ms / 1000.0);
		if ((ready < 0 || drmHandleEvent(fd, &events) < 0) && errno != EINTR)
			return vitr_fail(error, VITR_ERROR_SYSTEM,
					 "cannot wait for the display: %s", strerror(errno));
	}
	return true;
}

double vitr_flip_next_frame_time(const vitr_pacer *pacer)
{
	return vitr_pacer_next_frame_time(pacer, now_ns());
}
