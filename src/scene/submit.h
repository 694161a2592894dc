/* Sets each draw's uniforms and hands it to the GPU. */
#ifndef VITR_SCENE_SUBMIT_H
#define VITR_SCENE_SUBMIT_H

#include "scene/draw_list.h"
#include "scene/look.h"

/* One run through a draw list, on a target whose pass has begun. */
typedef struct vitr_pass {
	vitr_gpu *gpu;
	vitr_draw_list *list;
	const vitr_view *view;
	const vitr_stagelight *light;
	const struct vitr_lamps *lamps; /* or NULL */
	const vitr_item *last;		/* drawn just before; NULL after any other drawing */
	bool behind_glass;		/* transmissive materials are left out */
	bool casting;			/* on a depth map */
} vitr_pass;

/* The kinds of target that a VideoCore compiles a shader anew for. */
typedef enum vitr_venue {
	VITR_ON_OUTPUT = 1,
	VITR_ON_LAYER = 2,
	VITR_ON_BACKDROP = 4,
	VITR_ON_DEPTH_MAP = 8,
} vitr_venue;

static inline vitr_venue vitr_pass_venue(const vitr_pass *pass)
{
	if (pass->casting)
		return VITR_ON_DEPTH_MAP;
	if (pass->behind_glass)
		return VITR_ON_BACKDROP;
	return pass->gpu->target.framebuffer ? VITR_ON_LAYER : VITR_ON_OUTPUT;
}

static inline bool vitr_pass_is_cold(const vitr_pass *pass)
{
	return !(pass->list->rehearsed & vitr_pass_venue(pass));
}

static inline bool vitr_item_is_glass(const vitr_item *item)
{
	return item->shader->features & VITR_FEATURE_TRANSMISSION;
}

/* In this order. The first takes in the sky. */
void vitr_submit_opaque(vitr_pass *pass);
void vitr_submit_blended(vitr_pass *pass);

/* With the shader of the draw's item. */
void vitr_submit_draw(vitr_pass *pass, const vitr_draw *draw);

/* Each gives a draw that shows nothing to what has had none on such a target. See rehearsal.h. */
void vitr_rehearse_items(vitr_pass *pass);
void vitr_rehearse_sky(vitr_pass *pass);

#endif
