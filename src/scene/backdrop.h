/* What transmissive materials show: the scene, drawn once more without them. */
#ifndef VITR_SCENE_BACKDROP_H
#define VITR_SCENE_BACKDROP_H

#include "scene/submit.h"

/* Draws a scene, on a target whose pass has begun. */
typedef void vitr_pass_fn(vitr_pass *pass, void *user);

/* The last step before a frame's own pass. It draws nothing unless glass is in view. */
bool vitr_backdrop_draw(vitr_pyramid *backdrop, vitr_pass pass, vitr_pass_fn *draw, void *user,
			vitr_error *error);

#endif
