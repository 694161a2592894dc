/*
 * Finds the resolution at which an output's moving 3D views keep up with the display. A GPU of
 * GLES 2 has no timer, so it goes by the refreshes that frames miss. Reads no clock.
 */
#ifndef VITR_RENDERER_GOVERNOR_H
#define VITR_RENDERER_GOVERNOR_H

#include "display/pacer.h"
#include "gpu/draft.h"

/* All zeros is full resolution. */
typedef struct vitr_governor {
	int step;	     /* two of them halve the pixels */
	int64_t begun_ns[2]; /* of the latest frames that followed one another, the newest first */

	uint64_t missed;			 /* the output's count at the frame before */
	int watched;				 /* moving frames in a row at this step */
	int frames, late_frames, late_refreshes; /* of the trial in hand */
	int clean_trials, setbacks;
	bool climbing;		       /* the last change was upward */
	double full_load, lowest_load; /* refreshes a frame, at either end */
	int resting;		       /* frames for which it stays at full, as less did not help */
} vitr_governor;

/* For a frame that is begun at `now_ns`. */
vitr_pace vitr_governor_pace(vitr_governor *governor, const vitr_pacer *pacer, int64_t now_ns);

/* After each frame. `missed` counts the refreshes that the output has missed so far. */
void vitr_governor_learn(vitr_governor *governor, bool saw_motion, uint64_t missed);

#endif
