/* What a model plays, as a function of the caller's time. */
#ifndef VITR_SCENE_ANIMATOR_H
#define VITR_SCENE_ANIMATOR_H

#include <vitrine/animation.h>

#include "asset/motion.h"

typedef struct vitr_clip_run {
	vitr_playback playback;
	double since; /* when the clip was at its `from_seconds` */
} vitr_clip_run;

/* Where the clips played so far take the parts that any clip moves, in the model's space. */
typedef struct vitr_reach {
	vitr_bounds bounds;
	double radius; /* about the upright axis through the middle of `bounds` */
	bool *swept;   /* for each clip, then for all at once, then for the rest pose */
} vitr_reach;

typedef struct vitr_animator {
	vitr_clip_run run, fading;
	double fade_start;
	bool frozen; /* a fade was cut short, so this one starts from `still` and not `fading` */
	/* Poses. This block also holds the next three. */
	double *applied;
	double *wanted, *other, *still;
	vitr_reach sweep;
} vitr_animator;

/* Release it even on failure. */
bool vitr_animator_init(vitr_animator *animator, const vitr_motion *motion, vitr_error *error);
void vitr_animator_release(vitr_animator *animator);

/* Moves the model's nodes to a place in a clip, whatever is playing. */
void vitr_animator_show(vitr_model *model, size_t clip, double seconds);

/* Widens the model's sweep to take in a clip. That disturbs the pose. */
bool vitr_reach_add(vitr_model *model, size_t clip, vitr_error *error);

#endif
