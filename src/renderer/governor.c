#include "renderer/governor.h"

#include <math.h>
#include <vitrine/support.h>

enum {
	LOWEST_STEP = 6,      /* an eighth of the pixels */
	FRAMES_IN_FLIGHT = 2, /* whose lateness says nothing of the step in use */
	TRIAL_FRAMES = 60,
	LATE_FRAMES = 3, /* in one trial; fewer may be a hiccup */
	MOST_SETBACKS = 6,
	RESTING_FRAMES = 1800,
};

#define WORTH 1.25 /* the least gain in speed that is worth a blurred picture */
#define SHORTEST_REST_NS (80 * VITR_NS_PER_MS)

vitr_pace vitr_governor_pace(vitr_governor *governor, const vitr_pacer *pacer, int64_t now_ns)
{
	int64_t *begun_ns = governor->begun_ns;
	bool follows = begun_ns[0] &&
		       (pacer->pending || now_ns - pacer->shown_ns < 5 * pacer->period_ns / 2);
	vitr_pace pace = { exp2(-governor->step / 4.0), now_ns, INT64_MAX,
			   .rest_ns = SHORTEST_REST_NS };
	if (follows) {
		pace.recent_ns = begun_ns[1];
		/* A GPU that is slow even with drafts must not be taken for a pause. */
		pace.rest_ns = VITR_MAX(pace.rest_ns, 2 * (now_ns - begun_ns[1]));
	}
	begun_ns[1] = follows ? begun_ns[0] : now_ns;
	begun_ns[0] = now_ns;
	return pace;
}

static void begin_trial(vitr_governor *governor)
{
	governor->frames = governor->late_frames = governor->late_refreshes = 0;
}

static void take_step(vitr_governor *governor, int step)
{
	governor->climbing = step == governor->step - 1;
	governor->step = step;
	governor->watched = governor->clean_trials = 0;
	begin_trial(governor);
}

/*
 * Where the time goes to something other than pixels, the picture may as well be sharp. The scene
 * may have changed since full resolution was timed, so that is timed again before it is kept.
 */
static void fall(vitr_governor *governor)
{
	double load = 1 + (double)governor->late_refreshes / governor->frames;
	int steps = governor->climbing ? 1 : (int)ceil(2 * log2(load) - 0.01);
	int step = VITR_MIN(governor->step + steps, LOWEST_STEP);
	if (governor->step == LOWEST_STEP && load > 1.25 && load * WORTH > governor->full_load) {
		governor->lowest_load = load;
		step = 0;
	} else if (governor->step == 0) {
		governor->full_load = load;
		governor->resting = governor->lowest_load * WORTH > load ? RESTING_FRAMES : 0;
		governor->lowest_load = 0;
		step = governor->resting ? 0 : step;
	}
	governor->setbacks = VITR_MIN(governor->setbacks + governor->climbing, MOST_SETBACKS);
	take_step(governor, step);
}

/* Nothing tells how much time is to spare, so it tries; each setback doubles the wait. */
static void end_trial(vitr_governor *governor)
{
	governor->clean_trials += governor->late_frames == 0;
	if (governor->climbing)
		governor->setbacks = 0;
	governor->climbing = false;
	governor->lowest_load = 0;
	begin_trial(governor);
	if (governor->step > 0 && governor->clean_trials >= 1 << governor->setbacks)
		take_step(governor, governor->step - 1);
}

void vitr_governor_learn(vitr_governor *governor, bool saw_motion, uint64_t missed)
{
	uint64_t late = missed - governor->missed;
	governor->missed = missed;
	if (!saw_motion) {
		governor->watched = 0;
	} else if (governor->resting > 0) {
		governor->resting--;
	} else if (governor->watched <= FRAMES_IN_FLIGHT) {
		governor->watched++;
	} else {
		governor->frames++;
		governor->late_frames += late > 0;
		governor->late_refreshes += (int)VITR_MIN(late, TRIAL_FRAMES);
		if (governor->late_frames == LATE_FRAMES)
			fall(governor);
		else if (governor->frames == TRIAL_FRAMES)
			end_trial(governor);
	}
}
