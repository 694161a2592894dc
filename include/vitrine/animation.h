/*
 * A model's clips. Nothing here reads a clock: `now` is in seconds on any clock of the caller's,
 * and the same calls with the same times give the same picture.
 */
#ifndef VITRINE_ANIMATION_H
#define VITRINE_ANIMATION_H

#include <vitrine/model.h>

#define VITR_REST_POSE SIZE_MAX	       /* in place of a clip: none */
#define VITR_EVERY_CLIP (SIZE_MAX - 1) /* all at once, for files with a clip for each part */

typedef struct vitr_clip_info {
	const char *name; /* or NULL; it lives as long as the model */
	double seconds;
} vitr_clip_info;

/* Zero is meaningful here, so start from vitr_playback_defaults(). */
typedef struct vitr_playback {
	size_t clip;	     /* default: the first */
	double from_seconds; /* the place in the clip at `now`; default: its start */
	double speed;	     /* default: 1. Zero holds still, and less runs backwards. */
	bool loop;	     /* default: true; otherwise it stays at the end that it reaches */
	double fade_seconds; /* to blend from what the model did before; default: at once */
} vitr_playback;

VITR_API vitr_playback vitr_playback_defaults(void);

VITR_API size_t vitr_model_count_clips(const vitr_model *model);

/* All zeros if there is no such clip. VITR_EVERY_CLIP lasts as long as the longest. */
VITR_API vitr_clip_info vitr_model_get_clip(const vitr_model *model, size_t clip);

/* By name, by index in digits, or else "none" or "all". The error lists the model's clips. */
VITR_API bool vitr_model_find_clip(const vitr_model *model, const char *name, size_t *clip,
				   vitr_error *error);

/*
 * Replaces what is playing, and poses the model for `now`. A turntable frames all that the clip
 * sweeps, and so holds still while it plays. On failure nothing changes.
 */
VITR_API bool vitr_model_play(vitr_model *model, const vitr_playback *playback, double now,
			      vitr_error *error);

/* These change what is playing from `now` on, pose the model, and ignore what is not finite. */
VITR_API void vitr_model_seek(vitr_model *model, double clip_seconds, double now);
VITR_API void vitr_model_set_speed(vitr_model *model, double speed, double now);

/*
 * Poses the model for `now`; call it before each frame. Returns whether a later time would give
 * another pose: once it is false, no more calls are needed. An unchanged pose costs no frame.
 */
VITR_API bool vitr_model_animate(vitr_model *model, double now);

#endif
