/*
 * Linked into an example with window.c: its display is 1920x1080, and too fast for the GPU, so that
 * the governor goes through its steps. Given $VIDEOCORE_FRAMES, it is one act of so many frames.
 */
#include <stdio.h>
#include <stdlib.h>

#include "renderer/paint.h"
#include "videocore/window.h"

enum { STEPS = 7 };

static long frames;

vitr_renderer *__real_vitr_renderer_create(const vitr_renderer_desc *desc, vitr_error *error);
vitr_renderer *__wrap_vitr_renderer_create(const vitr_renderer_desc *desc, vitr_error *error);
bool __real_vitr_gpu_end_pass(vitr_gpu *gpu, vitr_error *error);
bool __wrap_vitr_gpu_end_pass(vitr_gpu *gpu, vitr_error *error);

static vitr_renderer *renderer;

vitr_renderer *__wrap_vitr_renderer_create(const vitr_renderer_desc *desc, vitr_error *error)
{
	vitr_renderer_desc changed = desc ? *desc : (vitr_renderer_desc){ 0 };
	changed.output = (vitr_output_desc){ .headless = true, .width = 1920, .height = 1080 };
	window_is_busy = true;
	return renderer = __real_vitr_renderer_create(&changed, error);
}

bool __wrap_vitr_gpu_end_pass(vitr_gpu *gpu, vitr_error *error)
{
	const char *most = getenv("VIDEOCORE_FRAMES");
	if (gpu->target.framebuffer == 0) {
		if (most && frames == strtol(most, NULL, 10))
			exit(EXIT_SUCCESS);
		if (most && frames == 0)
			fputs("act: all after the first frame\n", stderr);
		/* Two frames to a step, as a view must move twice to be drafted. */
		renderer->outputs->governor.step = (int)(++frames / 2 % STEPS);
	}
	return __real_vitr_gpu_end_pass(gpu, error);
}
