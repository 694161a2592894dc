/*
 * A driver finishes compiling a shader at its first draw, and a VideoCore's does so again for each
 * kind of target and each way that the textures wrap. So what a later frame may show is first given
 * a draw that shows nothing.
 */
#ifndef VITR_SCENE_REHEARSAL_H
#define VITR_SCENE_REHEARSAL_H

#include "scene/submit.h"

/* Ends a pass of the scene, with all that it did not draw. Cheap unless the list is new. */
void vitr_rehearse_rest(vitr_scene *scene, vitr_pass *pass);

/*
 * For targets that the frame in the making does not use: that of a draft, and a shadow map. Short
 * of memory it does nothing, which costs only a stall.
 */
void vitr_rehearse_elsewhere(vitr_scene *scene, vitr_pass pass, const vitr_target *target);

/* The side of a target that is there only to be rehearsed on. */
enum { VITR_REHEARSAL_SIDE = 16 };

#endif
