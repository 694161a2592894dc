/*
 * Linked in place of the headless output: a GBM surface that is swapped as on a display, since
 * the drivers resolve samples and drop depth at the swap. Prints "swap" after each frame's jobs.
 */
#include <fcntl.h>
#include <gbm.h>
#include <stdio.h>
#include <stdlib.h>
#include <vitrine/support.h>

#include "display/surface.h"
#include "videocore/window.h"

bool window_is_busy;

static vitr_surface *window;
static struct gbm_bo *shown, *queued;

/* The linker sends the library's own calls here. */
bool __real_vitr_context_open(vitr_context *context, int card_fd, vitr_error *error);
bool __wrap_vitr_context_open(vitr_context *context, int card_fd, vitr_error *error);
vitr_surface *__wrap_vitr_surface_create_in_memory(vitr_context *context,
						   const vitr_surface_desc *desc,
						   vitr_error *error);
void __wrap_vitr_gpu_flush(vitr_gpu *gpu);

bool __wrap_vitr_context_open(vitr_context *context, int card_fd, vitr_error *error)
{
	/* The shim answers for this node. Without on-videocore, a real GPU might. */
	card_fd = getenv("VIDEOCORE") ? open("/dev/dri/renderD128", O_RDWR | O_CLOEXEC) : -1;
	if (card_fd < 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "run this under on-videocore");
	return __real_vitr_context_open(context, card_fd, error);
}

vitr_surface *__wrap_vitr_surface_create_in_memory(vitr_context *context,
						   const vitr_surface_desc *desc, vitr_error *error)
{
	struct gbm_surface *buffers = gbm_surface_create(context->gbm, (uint32_t)desc->size.width,
							 (uint32_t)desc->size.height,
							 GBM_FORMAT_XRGB8888, GBM_BO_USE_RENDERING);
	shown = queued = NULL;
	window = vitr_surface_create_window(context, desc, buffers, error);
	return window;
}

/* It ends each headless frame. */
void __wrap_vitr_gpu_flush(vitr_gpu *gpu)
{
	(void)gpu;
	struct gbm_bo *buffer = vitr_surface_swap(window, &(vitr_damage){ .count = 0 }, NULL);
	if (!buffer)
		abort();
	struct gbm_bo *done = window_is_busy ? shown : buffer;
	if (done)
		gbm_surface_release_buffer(window->gbm, done);
	shown = queued;
	queued = buffer;
	fflush(stdout);
	fputs("swap\n", stderr);
}
