/*
 * Linked in place of the headless output: a GBM surface that is swapped as on a display, since
 * the drivers resolve samples and drop depth at the swap. Prints "swap" after each frame's jobs.
 */
#include <fcntl.h>
#include <gbm.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "display/backend.h"

typedef struct window {
	vitr_display base;
	int fd;
	struct gbm_device *device;
	struct gbm_surface *surface;
	unsigned frames;
} window;

static bool window_open(vitr_display *display, const vitr_output_desc *desc, vitr_error *error)
{
	(void)desc;
	window *self = (window *)display;
	display->width = 1280;
	display->height = 720;
	/* The shim answers for this node. Without on-videocore, a real GPU might. */
	self->fd = getenv("VIDEOCORE") ? open("/dev/dri/renderD128", O_RDWR | O_CLOEXEC) : -1;
	self->device = self->fd >= 0 ? gbm_create_device(self->fd) : NULL;
	if (!self->device)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "run this under on-videocore");
	return vitr_egl_open(&display->egl, EGL_PLATFORM_GBM_KHR, self->device, error);
}

static void window_close(vitr_display *display)
{
	window *self = (window *)display;
	EGLDisplay egl_display = display->egl.display;
	vitr_egl_close(&display->egl);
	if (egl_display)
		eglTerminate(egl_display);
	if (self->surface)
		gbm_surface_destroy(self->surface);
	if (self->device)
		gbm_device_destroy(self->device);
	if (self->fd >= 0)
		close(self->fd);
}

static bool window_create_surface(vitr_display *display, int samples, vitr_error *error)
{
	window *self = (window *)display;
	vitr_egl *egl = &display->egl;
	vitr_config_desc desc = { EGL_WINDOW_BIT, .visual = GBM_FORMAT_XRGB8888,
				  .samples = samples };
	EGLConfig config = vitr_egl_choose_config(egl, &desc, error);
	if (!config)
		return false;
	self->surface = gbm_surface_create(self->device, (uint32_t)display->width,
					   (uint32_t)display->height, GBM_FORMAT_XRGB8888,
					   GBM_BO_USE_RENDERING);
	return vitr_egl_use_surface(
		egl, eglCreatePlatformWindowSurface(egl->display, config, self->surface, NULL),
		error);
}

static bool window_present(vitr_display *display, vitr_error *error)
{
	window *self = (window *)display;
	if (!eglSwapBuffers(display->egl.display, display->egl.surface))
		return vitr_egl_fail("swap", error);
	gbm_surface_release_buffer(self->surface, gbm_surface_lock_front_buffer(self->surface));
	self->frames++;
	fflush(stdout);
	fputs("swap\n", stderr);
	return true;
}

static bool window_wait(vitr_display *display, vitr_error *error)
{
	(void)display, (void)error;
	return true;
}

static double window_next_frame_time(const vitr_display *display)
{
	return ((const window *)display)->frames / 60.0;
}

const vitr_backend vitr_headless_backend = {
	.size = sizeof(window),
	.open = window_open,
	.close = window_close,
	.create_surface = window_create_surface,
	.present = window_present,
	.wait = window_wait,
	.next_frame_time = window_next_frame_time,
};
