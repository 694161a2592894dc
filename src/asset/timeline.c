#include "asset/timeline.h"

#include <math.h>
#include <vitrine/support.h>

/* A frame may take few bytes, yet cost a pass over the whole picture. */
enum { MAX_FRAMES = 100000, MAX_GIGAPIXELS = 16 };

/* Many files ask for no delay, and count on what browsers make of that. */
enum { LONGEST_IGNORED_DELAY_MS = 10, DEFAULT_DELAY_MS = 100 };

bool vitr_timeline_add(vitr_timeline *timeline, vitr_size size, int delay_ms, vitr_error *error)
{
	if (timeline->count == MAX_FRAMES ||
	    (double)timeline->count * size.width * size.height > MAX_GIGAPIXELS * 1e9)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "the animation is past the limit of %d frames and %d gigapixels",
				 MAX_FRAMES, MAX_GIGAPIXELS);
	if (!vitr_reserve(&timeline->ends, &timeline->capacity, timeline->count + 1,
			  sizeof(*timeline->ends), error))
		return false;
	timeline->total_ms += delay_ms <= LONGEST_IGNORED_DELAY_MS ? DEFAULT_DELAY_MS : delay_ms;
	timeline->ends[timeline->count++] = (double)timeline->total_ms / 1000;
	return true;
}

void vitr_timeline_release(vitr_timeline *timeline)
{
	free(timeline->ends);
	*timeline = (vitr_timeline){ 0 };
}

static size_t frame_within_pass(const vitr_timeline *timeline, double seconds)
{
	size_t low = 0, high = timeline->count - 1;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (seconds < timeline->ends[middle])
			high = middle;
		else
			low = middle + 1;
	}
	return low;
}

vitr_moment vitr_timeline_at(const vitr_timeline *timeline, double seconds)
{
	if (timeline->count < 2)
		return (vitr_moment){ 0, INFINITY };
	/* A little late, so that asking at `next_seconds` gives the next frame despite rounding. */
	seconds = fmin(fmax(seconds, 0), 1e10) + 1e-5;
	size_t last = timeline->count - 1;
	double duration = timeline->ends[last], pass = floor(seconds / duration);
	if (timeline->passes &&
	    seconds >= (timeline->passes - 1) * duration + timeline->ends[last - 1])
		return (vitr_moment){ (int)last, INFINITY };
	size_t frame = frame_within_pass(timeline, seconds - pass * duration);
	return (vitr_moment){ (int)frame, pass * duration + timeline->ends[frame] };
}
