#include "asset/motion.h"

#include <vitrine/support.h>

static double dot4(const double a[4], const double b[4])
{
	return vitr_dot(a, b) + a[3] * b[3];
}

static void normalize_rotation(double q[4])
{
	double length = sqrt(dot4(q, q));
	for (int i = 0; i < 4; i++)
		q[i] = length > 0 ? q[i] / length : i == 3;
}

/* Both are of unit length. */
static void slerp(double q[4], const double to[4], double share)
{
	double cosine = dot4(q, to), stay = 1 - share, go = share;
	if (fabs(cosine) < 1 - 1e-9) {
		double angle = acos(fabs(cosine));
		stay = sin(stay * angle);
		go = sin(go * angle);
	}
	for (int i = 0; i < 4; i++)
		q[i] = stay * q[i] + (cosine < 0 ? -go : go) * to[i];
	normalize_rotation(q);
}

/* The last key that is not after `seconds`, or else the first. */
static size_t key_before(const vitr_track *track, double seconds)
{
	size_t low = 0, high = track->key_count;
	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;
		*(track->times[middle] <= seconds ? &low : &high) = middle;
	}
	return low;
}

static void read_key(const vitr_track *track, size_t key, double *out)
{
	size_t element = track->interpolation == VITR_CUBIC ? 3 * key + 1 : key;
	for (size_t i = 0; i < track->width; i++)
		out[i] = track->values[element * track->width + i];
	if (track->rotation)
		normalize_rotation(out);
}

/* Hermite's curve. The slopes are per second. */
static void follow_spline(const vitr_track *track, size_t key, double t, double gap, double *out)
{
	size_t width = track->width;
	const float *from = track->values + (3 * key + 1) * width, *leaving = from + width;
	const float *arriving = leaving + width, *to = arriving + width;
	double ease = t * t * (3 - 2 * t), bulge = gap * t * (1 - t);
	for (size_t i = 0; i < width; i++)
		out[i] = from[i] + ease * ((double)to[i] - from[i]) +
			 bulge * ((1 - t) * leaving[i] - t * arriving[i]);
	if (track->rotation)
		normalize_rotation(out);
}

static void sample_track(const vitr_track *track, double seconds, double *out)
{
	size_t key = key_before(track, seconds);
	read_key(track, key, out);
	if (track->interpolation == VITR_STEP || key + 1 == track->key_count ||
	    seconds <= track->times[key])
		return;
	double gap = (double)track->times[key + 1] - track->times[key];
	double share = (seconds - track->times[key]) / gap;
	if (track->interpolation == VITR_CUBIC) {
		follow_spline(track, key, share, gap, out);
	} else if (track->rotation) {
		double next[4] = { 0 };
		read_key(track, key + 1, next);
		if (!vitr_same_bytes(out, next, sizeof(next)))
			slerp(out, next, share);
	} else {
		const float *next = track->values + (key + 1) * track->width;
		for (size_t i = 0; i < track->width; i++)
			out[i] += share * (next[i] - out[i]);
	}
}

void vitr_motion_clip_sample(const vitr_motion_clip *clip, double seconds, double *pose)
{
	for (size_t i = 0; i < clip->track_count; i++)
		sample_track(&clip->tracks[i], seconds, pose + clip->tracks[i].first);
}

void vitr_pose_blend(const vitr_motion *motion, double *pose, const double *other, double share)
{
	for (size_t k = 0; k < motion->actor_count; k++) {
		const vitr_actor *actor = &motion->actors[k];
		double *own = pose + actor->first, *turn = own + VITR_POSE_ROTATION;
		const double *to = other + actor->first;
		for (size_t i = 0; i < VITR_POSE_WEIGHTS + actor->weight_count; i++)
			if (i < VITR_POSE_ROTATION || i >= VITR_POSE_SCALE)
				own[i] += share * (to[i] - own[i]);
		/* What neither pose moves stays at rest to the bit, and so in its shared draw. */
		if (!vitr_same_bytes(turn, to + VITR_POSE_ROTATION, 4 * sizeof(double)))
			slerp(turn, to + VITR_POSE_ROTATION, share);
	}
}

void vitr_motion_destroy(vitr_motion *motion)
{
	if (!motion)
		return;
	vitr_storage_release(&motion->storage);
	free(motion->actors);
	free(motion->rest);
	free(motion);
}
