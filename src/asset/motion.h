/*
 * The part of an asset that its model keeps: clips, and all that skins, morph names and variants
 * point to. A pose is one array, with a run of numbers for each node that some clip drives.
 */
#ifndef VITR_ASSET_MOTION_H
#define VITR_ASSET_MOTION_H

#include "asset/storage.h"

/* Where each property starts in an actor's run. */
enum {
	VITR_POSE_TRANSLATION = 0,
	VITR_POSE_ROTATION = 3,
	VITR_POSE_SCALE = 7,
	VITR_POSE_WEIGHTS = 10,
};

typedef struct vitr_actor {
	size_t node;
	size_t first, weight_count;
	bool moves;  /* a clip drives more than its weights */
	bool swells; /* a clip takes it past twice its size at rest */
} vitr_actor;

typedef enum vitr_interpolation { VITR_LINEAR, VITR_STEP, VITR_CUBIC } vitr_interpolation;

typedef struct vitr_track {
	size_t first, width; /* in the pose */
	bool rotation;
	vitr_interpolation interpolation;
	size_t key_count;    /* at least 1 */
	const float *times;  /* never falling */
	const float *values; /* a cubic key is a slope in, a value and a slope out */
} vitr_track;

typedef struct vitr_motion_clip {
	const char *name; /* or NULL */
	double seconds;
	vitr_track *tracks;
	size_t track_count;
} vitr_motion_clip;

typedef struct vitr_motion {
	vitr_motion_clip *clips;
	vitr_actor *actors;
	double *rest; /* the pose that the file gives */
	const char **variant_names;
	size_t clip_count, actor_count, pose_size, variant_count;
	vitr_storage storage;
} vitr_motion;

/* Overwrites the numbers of `pose` that the clip drives. Past its keys, a track holds still. */
void vitr_motion_clip_sample(const vitr_motion_clip *clip, double seconds, double *pose);

/* Takes `pose` a `share` of the way to `other`, rotations by the shorter arc. */
void vitr_pose_blend(const vitr_motion *motion, double *pose, const double *other, double share);

void vitr_motion_destroy(vitr_motion *motion); /* accepts NULL */

#endif
