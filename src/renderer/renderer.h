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
};

#endif
