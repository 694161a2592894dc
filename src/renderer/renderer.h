/* The renderer joins the output, its one GL context, and what scenes share. */
#ifndef VITR_RENDERER_RENDERER_H
#define VITR_RENDERER_RENDERER_H

#include "display/display.h"
#include "scene/scene.h"

struct vitr_renderer {
	vitr_loop loop;
	vitr_workers workers;
	vitr_display *display;
	vitr_gpu gpu;
	vitr_workshop workshop;
	vitr_target target;
	int samples;
	bool headless, has_frame;
	vitr_frame_stats stats;
	uint64_t shown; /* the revision of the canvas that the surface holds */
};

bool vitr_renderer_draw_content(vitr_renderer *renderer, vitr_content *content, vitr_error *error);

#endif
