/* A canvas: content that an output can show. */
#ifndef VITR_CANVAS_CANVAS_H
#define VITR_CANVAS_CANVAS_H

#include "canvas/build.h"
#include "canvas/damage.h"
#include "canvas/recorder.h"

struct vitr_canvas {
	vitr_content content;
	vitr_fonts *fonts;
	vitr_recorder recorder;
	vitr_frame frame; /* the one on show */
	uint64_t revision;
	uint64_t checked; /* the GPU's clock when the frame's sources were last looked at */
	vitr_damage_log history;
	vitr_build build;
};

vitr_canvas *vitr_canvas_new(vitr_gpu *gpu, const vitr_canvas_desc *desc, vitr_error *error);

/* Draws other content, which is how a scene gets here. `call` is for errors. */
void vitr_canvas_content(vitr_canvas *canvas, const char *call, vitr_rect rect,
			 vitr_content *content, const vitr_image_style *style);

#endif
