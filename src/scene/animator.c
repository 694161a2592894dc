#include "scene/animator.h"

#include <vitrine/support.h>

#include "scene/model.h"

vitr_playback vitr_playback_defaults(void)
{
	return (vitr_playback){ .speed = 1, .loop = true };
}

static void copy_pose(double *to, const double *from, const vitr_motion *motion)
{
	if (motion->pose_size > 0)
		memcpy(to, from, motion->pose_size * sizeof(double));
}

bool vitr_animator_init(vitr_animator *animator, const vitr_motion *motion, vitr_error *error)
{
	size_t size = motion->pose_size;
	*animator = (vitr_animator){
		.run.playback = { .clip = VITR_REST_POSE },
		.applied = vitr_alloc(size, 4 * sizeof(double), error),
		.sweep = { VITR_NO_BOUNDS, 0, vitr_alloc(motion->clip_count + 2, 1, error) },
	};
	if (!animator->applied || !animator->sweep.swept)
		return false;
	animator->wanted = animator->applied + size;
	animator->other = animator->wanted + size;
	animator->still = animator->other + size;
	copy_pose(animator->applied, motion->rest, motion);
	return true;
}

void vitr_animator_release(vitr_animator *animator)
{
	free(animator->applied);
	free(animator->sweep.swept);
}

size_t vitr_model_count_clips(const vitr_model *model)
{
	return model->motion->clip_count;
}

vitr_clip_info vitr_model_get_clip(const vitr_model *model, size_t clip)
{
	const vitr_motion *motion = model->motion;
	if (clip < motion->clip_count)
		return (vitr_clip_info){ motion->clips[clip].name, motion->clips[clip].seconds };
	vitr_clip_info info = { 0 };
	for (size_t i = 0; clip == VITR_EVERY_CLIP && i < motion->clip_count; i++)
		info.seconds = fmax(info.seconds, motion->clips[i].seconds);
	return info;
}

static const char *clip_name(const void *model, size_t clip)
{
	return vitr_model_get_clip(model, clip).name;
}

bool vitr_model_find_clip(const vitr_model *model, const char *name, size_t *clip,
			  vitr_error *error)
{
	bool none = strcmp(name, "none") == 0, all = strcmp(name, "all") == 0;
	if (none || all)
		*clip = none ? VITR_REST_POSE : VITR_EVERY_CLIP;
	return vitr_find_named(model, clip_name, model->motion->clip_count, "animation", "model",
			       name, clip, none || all ? NULL : error) ||
	       none || all;
}

static void sample(const vitr_motion *motion, size_t clip, double seconds, double *pose)
{
	copy_pose(pose, motion->rest, motion);
	if (clip < motion->clip_count)
		vitr_motion_clip_sample(&motion->clips[clip], seconds, pose);
	for (size_t i = 0; clip == VITR_EVERY_CLIP && i < motion->clip_count; i++)
		vitr_motion_clip_sample(&motion->clips[i], seconds, pose);
}

/* Only what differs is touched, so a node that the clip leaves alone stays as it was set. */
static void apply(vitr_model *model, const double *pose)
{
	const vitr_motion *motion = model->motion;
	for (size_t i = 0; i < motion->actor_count; i++) {
		const vitr_actor *actor = &motion->actors[i];
		const double *own = pose + actor->first;
		const size_t bytes = VITR_POSE_WEIGHTS * sizeof(double);
		vitr_node *node = &model->nodes[actor->node + 1];
		if (node->morphs)
			vitr_morphs_pose(node->morphs, own + VITR_POSE_WEIGHTS);
		if (vitr_same_bytes(own, model->animator.applied + actor->first, bytes))
			continue;
		node->local = vitr_matrix_compose(own + VITR_POSE_TRANSLATION,
						  own + VITR_POSE_ROTATION, own + VITR_POSE_SCALE);
		node->at_rest = vitr_same_bytes(own, motion->rest + actor->first, bytes);
		vitr_node_touch(node);
	}
	copy_pose(model->animator.applied, pose, motion);
}

void vitr_animator_show(vitr_model *model, size_t clip, double seconds)
{
	sample(model->motion, clip, seconds, model->animator.wanted);
	apply(model, model->animator.wanted);
}

/* Its place in the clip. A loop still shows its very end, so that a seek can reach that. */
static double place_at(const vitr_model *model, const vitr_clip_run *run, double now, bool *moving)
{
	const vitr_playback *playback = &run->playback;
	double length = vitr_model_get_clip(model, playback->clip).seconds;
	double place = playback->from_seconds + (now - run->since) * playback->speed;
	bool has_more = playback->loop || (playback->speed > 0 ? place < length : place > 0);
	if (moving)
		*moving = length > 0 && playback->speed != 0 && has_more;
	if (playback->loop && length > 0 && (place < 0 || place > length))
		place -= floor(place / length) * length;
	return fmin(fmax(place, 0), length);
}

static double fade_at(const vitr_animator *animator, double now)
{
	double length = animator->run.playback.fade_seconds;
	return length > 0 ? fmin(fmax((now - animator->fade_start) / length, 0), 1) : 1;
}

/* Fills in `wanted`. Returns whether it will go on changing. */
static bool work_out(vitr_model *model, double now)
{
	vitr_animator *animator = &model->animator;
	const vitr_motion *motion = model->motion;
	bool moving;
	double place = place_at(model, &animator->run, now, &moving), fade = fade_at(animator, now);
	sample(motion, animator->run.playback.clip, place, animator->wanted);
	if (fade == 1)
		return moving;
	if (!animator->frozen)
		sample(motion, animator->fading.playback.clip,
		       place_at(model, &animator->fading, now, NULL), animator->other);
	vitr_pose_blend(motion, animator->wanted,
			animator->frozen ? animator->still : animator->other, 1 - fade);
	return true;
}

bool vitr_model_animate(vitr_model *model, double now)
{
	if (model->motion->actor_count == 0 || !isfinite(now))
		return false;
	bool moving = work_out(model, now);
	apply(model, model->animator.wanted);
	return moving;
}

bool vitr_model_play(vitr_model *model, const vitr_playback *playback, double now,
		     vitr_error *error)
{
	vitr_animator *animator = &model->animator;
	size_t count = model->motion->clip_count;
	if (playback->clip >= count && playback->clip < VITR_EVERY_CLIP)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "clip: there is no %zu; the model has %zu", playback->clip, count);
	if (!isfinite(playback->from_seconds + playback->speed + playback->fade_seconds + now) ||
	    playback->fade_seconds < 0)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "playback needs finite numbers, and a fade that is not negative");
	/* A fade shows the old pose too. */
	bool ok = vitr_reach_add(model, playback->clip, error) &&
		  (playback->fade_seconds == 0 ||
		   vitr_reach_add(model, animator->run.playback.clip, error));
	if (ok) {
		work_out(model, now);
		copy_pose(animator->still, animator->wanted, model->motion);
		animator->frozen = fade_at(animator, now) < 1;
		animator->fading = animator->run;
		animator->run = (vitr_clip_run){ *playback, now };
		animator->fade_start = now;
	}
	vitr_model_animate(model, now);
	return ok;
}

void vitr_model_seek(vitr_model *model, double clip_seconds, double now)
{
	if (!isfinite(clip_seconds + now))
		return;
	model->animator.run.playback.from_seconds = clip_seconds;
	model->animator.run.since = now;
	vitr_model_animate(model, now);
}

void vitr_model_set_speed(vitr_model *model, double speed, double now)
{
	vitr_clip_run *run = &model->animator.run;
	if (!isfinite(speed + now))
		return;
	if (speed != run->playback.speed) {
		run->playback.from_seconds = place_at(model, run, now, NULL);
		run->playback.speed = speed;
		run->since = now;
	}
	vitr_model_animate(model, now);
}
