/* Which frame of an animation shows when. */
#ifndef VITR_ASSET_TIMELINE_H
#define VITR_ASSET_TIMELINE_H

#include "asset/image.h"

/* All zeros is a still. */
typedef struct vitr_timeline {
	double *ends; /* of each frame, in seconds from the start of a pass */
	size_t count, capacity;
	int64_t total_ms;
	int passes; /* 0: it never ends */
} vitr_timeline;

typedef struct vitr_moment {
	int frame;
	double next_seconds; /* when another frame is due; INFINITY if none is */
} vitr_moment;

/* Adds a frame to an animation of that size. */
bool vitr_timeline_add(vitr_timeline *timeline, vitr_size size, int delay_ms, vitr_error *error);
void vitr_timeline_release(vitr_timeline *timeline);

vitr_moment vitr_timeline_at(const vitr_timeline *timeline, double seconds);

static inline int vitr_timeline_frames(const vitr_timeline *timeline)
{
	return timeline->count > 1 ? (int)timeline->count : 1;
}

#endif
