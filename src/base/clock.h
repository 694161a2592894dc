/* The monotonic clock, which KMS and libinput also stamp their events with. */
#ifndef VITR_BASE_CLOCK_H
#define VITR_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

#define VITR_NS_PER_MS INT64_C(1000000)
#define VITR_NS_PER_S INT64_C(1000000000)

static inline int64_t vitr_now_ns(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * VITR_NS_PER_S + now.tv_nsec;
}

#endif
