/* An output, and the screen that it has for now. */
#ifndef VITR_RENDERER_OUTPUT_H
#define VITR_RENDERER_OUTPUT_H

#include "display/screen.h"
#include "gpu/copier.h"
#include "renderer/governor.h"

enum { VITR_EASEL_MARKS = 4 };

/* Stands for a picture. All zero is an unknown one. */
typedef struct vitr_mark {
	const vitr_content *content; /* only compared: it may have gone */
	uint64_t revision;
	double shade;
	bool drafted; /* not compared: a draft's own timer replaces it */
} vitr_mark;

/* A surface, and what its buffers hold. */
typedef struct vitr_easel {
	vitr_surface *surface;
	vitr_delivery delivery;		   /* that a window was made for */
	vitr_mark marks[VITR_EASEL_MARKS]; /* by age, the newest first */
	bool painted;
} vitr_easel;

/* What the user has asked of an output. Its mirrors go by the same. */
typedef struct vitr_wishes {
	vitr_output_desc desc; /* its strings are the output's own */
	vitr_content *content;
	bool powered;
	double brightness;
	bool has_brightness; /* else the backlight is left alone */
} vitr_wishes;

struct vitr_output {
	vitr_renderer *renderer;
	vitr_output *next;
	vitr_output *leader; /* of a mirror, which the user never sees; else NULL */
	vitr_wishes own, *wishes;

	vitr_screen *screen; /* NULL if headless, or with no display yet */
	vitr_choice place;   /* its connector, during a survey */
	bool placed;
	char usual_name[32];	  /* the connector that it returns to; empty until it has had one */
	bool strict;		  /* the user is waiting to hear whether the settings are good */
	vitr_error problem, told; /* VITR_OK if there is none */
	bool curable;

	vitr_size mode_size;
	double refresh_hz;
	vitr_target target;
	bool stretched; /* by the CPU, as neither the GPU nor the plane reaches the mode */

	vitr_easel window, memory;
	vitr_easel spare; /* a scene's other window: drafts go by one with no multisampling */
	uint8_t *staging; /* on its way from `memory` to the screen */
	size_t staging_capacity;
	vitr_mark presented;
	unsigned failures; /* in a row, of surfaces */
	unsigned retries;
	int64_t retry_ns;
	vitr_pacer pacer;		      /* a headless one's */
	uint64_t frames_shown, frames_missed; /* but for those that its screen counts */
	uint64_t drawn_by_call;		      /* frames, which are a headless renderer's clock */

	vitr_governor governor;
	vitr_draft draft;    /* of a lone scene */
	vitr_layer stand_in; /* for a lone scene's surface, where that cannot be multisampled */
	vitr_copier copier;
	double draft_resolution; /* in the latest frame; zero if that had no draft */

	struct vitr_capture *capture; /* NULL unless somebody is copying the picture */

	vitr_frame_fn *on_frame;
	void *frame_user;
	bool requested;
	double requested_seconds, seconds;
	int64_t called_ns; /* the time that the last call was given */

	vitr_output_change_fn *on_change;
	void *change_user;
	bool told_connected;
	vitr_size told_size;
};

/* As vitr_output_show_scene(). */
bool vitr_output_show_content(vitr_output *output, vitr_content *content, vitr_error *error);

bool vitr_output_accepts(const vitr_output *output, const vitr_content *content, vitr_error *error);

/* Adds a blank one to the end of the renderer's list. */
vitr_output *vitr_output_add(vitr_renderer *renderer, vitr_output *leader, vitr_error *error);

/* Also removes its mirrors. */
void vitr_output_remove(vitr_output *output);

/* Returns the screen that it had, which may be NULL. */
vitr_screen *vitr_output_swap_screen(vitr_output *output, vitr_screen *screen);

/* When a frame that is begun at `now_ns` will be seen. */
int64_t vitr_output_predict_ns(const vitr_output *output, int64_t now_ns);

static inline const vitr_pacer *vitr_output_pacer(const vitr_output *output)
{
	return output->screen ? &output->screen->pacer : &output->pacer;
}

static inline uint64_t vitr_output_frames_missed(const vitr_output *output)
{
	return output->frames_missed + (output->screen ? output->screen->frames_missed : 0);
}

static inline bool vitr_output_is_connected(const vitr_output *output)
{
	return output->wishes->desc.headless || vitr_screen_is_ours(output->screen);
}

static inline bool vitr_output_is_seen(const vitr_output *output)
{
	return vitr_output_is_connected(output) && output->wishes->powered;
}

/* A screen that is stuck must not stop the application's own timekeeping. */
static inline bool vitr_output_is_moving(const vitr_output *output)
{
	const vitr_screen *screen = output->screen;
	return vitr_output_is_seen(output) && !(screen && screen->troubled);
}

#endif
