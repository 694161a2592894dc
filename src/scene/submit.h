/* Sets each draw's uniforms and hands it to the GPU. */
#ifndef VITR_SCENE_SUBMIT_H
#define VITR_SCENE_SUBMIT_H

#include "scene/draw_list.h"
#include "scene/look.h"

void vitr_submit(vitr_gpu *gpu, vitr_draw_list *list, const vitr_view *view,
		 const vitr_stagelight *light);

#endif
