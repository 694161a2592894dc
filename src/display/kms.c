/*
 * An output on a screen, through atomic KMS. The VT is left alone: the console cannot reach the
 * screen while we are DRM master, and that ends with the process, however it dies.
 */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <xf86drm.h>

#include "base/error.h"
#include "base/memory.h"
#include "display/backend.h"
#include "display/buffers.h"
#include "display/commit.h"
#include "display/flip.h"
#include "display/mode.h"

enum { FLIP_TIMEOUT_MS = 5000, CLOSE_TIMEOUT_MS = 500 };

typedef struct kms {
	vitr_display base;
	char place[300]; /* for messages: "/dev/dri/card0: HDMI-A-1" */
	vitr_card card;
	vitr_route route;
	vitr_pacer pacer;
	struct gbm_device *gbm;
	struct gbm_surface *surface;
	struct gbm_bo *shown, *queued; /* locked, so that the GPU does not draw over them */
} kms;

static bool open_card(kms *self, const vitr_output_desc *desc, vitr_choice *choice,
		      vitr_error *error)
{
	/* The links in /dev/dri/by-path are the only names that last from boot to boot. */
	char resolved[PATH_MAX];
	vitr_output_desc wanted = *desc;
	if (desc->device && realpath(desc->device, resolved))
		wanted.device = resolved;

	vitr_survey survey;
	bool ok = vitr_survey_take(&survey, wanted.device, error) &&
		  vitr_choose_output(&survey.machine, &wanted, choice, error);
	if (ok) {
		const vitr_device_info *device = &survey.machine.devices[choice->device];
		snprintf(self->place, sizeof(self->place), "%s: %s", device->path,
			 device->connectors[choice->connector].name);
		self->card = vitr_survey_keep_card(&survey, choice->device);
	}
	vitr_survey_free(&survey);
	return ok;
}

/* Whoever opens a card that has no master becomes it, with no need to be root. */
static bool take_control(int fd, vitr_error *error)
{
	if (!drmIsMaster(fd) && drmSetMaster(fd) != 0)
		return vitr_fail(
			error, VITR_ERROR_NO_DISPLAY,
			"another program holds the display; end it, or, if it is a desktop, "
			"switch to a console (Ctrl+Alt+F3) or run \"sudo systemctl stop "
			"display-manager\"");
	if (drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) != 0)
		return vitr_fail(error, VITR_ERROR_NO_DISPLAY,
				 "the driver has no atomic modesetting; try a newer kernel");
	return true;
}

static bool start_gpu(kms *self, vitr_error *error)
{
	/* Where the GPU is another device, as on a Pi 4 or 5, Mesa finds it from the display's. */
	self->gbm = gbm_create_device(self->card.fd);
	if (!self->gbm)
		return vitr_fail(error, VITR_ERROR_SYSTEM,
				 "GBM: no driver would start; install libgl1-mesa-dri");
	return vitr_egl_open(&self->base.egl, EGL_PLATFORM_GBM_KHR, self->gbm, error);
}

static bool kms_open(vitr_display *display, const vitr_output_desc *desc, vitr_error *error)
{
	kms *self = (kms *)display;
	vitr_choice choice;
	self->card.fd = -1;
	if (!open_card(self, desc, &choice, error))
		return false;
	if (!take_control(self->card.fd, error) ||
	    !vitr_route_find(&self->route, &self->card, &choice, error) || !start_gpu(self, error))
		return vitr_fail_in(error, "%s", self->place);

	vitr_mode_info mode = vitr_mode_describe(&self->route.mode);
	display->width = mode.width;
	display->height = mode.height;
	self->pacer = vitr_pacer_start(mode.refresh_hz);
	return true;
}

static void release(kms *self, struct gbm_bo *buffer)
{
	if (buffer)
		gbm_surface_release_buffer(self->surface, buffer);
}

static void kms_close(vitr_display *display)
{
	kms *self = (kms *)display;
	/*
	 * The kernel brings the console back by itself, but only if nobody else has the card open.
	 * A card whose flip never ends would block the commit too.
	 */
	if ((self->shown || self->queued) &&
	    vitr_flip_wait(self->card.fd, &self->pacer, CLOSE_TIMEOUT_MS, NULL))
		vitr_commit_restore(&self->route);
	release(self, self->shown);
	release(self, self->queued);

	/* This EGLDisplay belongs to our GBM device, so it has no other user. */
	EGLDisplay egl_display = display->egl.display;
	vitr_egl_close(&display->egl);
	if (egl_display)
		eglTerminate(egl_display);
	if (self->surface)
		gbm_surface_destroy(self->surface);
	if (self->gbm)
		gbm_device_destroy(self->gbm);
	vitr_route_free(&self->route);
	vitr_card_close(&self->card);
}

static bool kms_create_surface(vitr_display *display, int samples, vitr_error *error)
{
	kms *self = (kms *)display;
	vitr_egl *egl = &display->egl;
	const vitr_config_desc desc = { EGL_WINDOW_BIT, .visual = VITR_SCANOUT_FORMAT,
					.samples = samples };
	EGLConfig config = vitr_egl_choose_config(egl, &desc, error);
	if (config)
		self->surface = vitr_buffers_create(self->gbm, &self->route, error);
	if (!self->surface ||
	    !vitr_egl_use_surface(
		    egl, eglCreatePlatformWindowSurface(egl->display, config, self->surface, NULL),
		    error))
		return vitr_fail_in(error, "%s", self->place);
	return true;
}

static bool finish_flip(kms *self, vitr_error *error)
{
	if (!self->queued)
		return true;
	if (!vitr_flip_wait(self->card.fd, &self->pacer, FLIP_TIMEOUT_MS, error))
		return false;
	release(self, self->shown);
	self->shown = self->queued;
	self->queued = NULL;
	return true;
}

static bool queue_buffer(kms *self, struct gbm_bo *buffer, vitr_error *error)
{
	uint32_t framebuffer = vitr_buffer_framebuffer(buffer);
	if (!framebuffer)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot make a framebuffer: %s",
				 strerror(errno));
	return finish_flip(self, error) &&
	       vitr_flip_queue(&self->route, &self->pacer, framebuffer, error);
}

/* Swapping comes before waiting, so that the GPU draws while the last frame waits for its turn. */
static bool present_frame(kms *self, vitr_error *error)
{
	if (!eglSwapBuffers(self->base.egl.display, self->base.egl.surface))
		return vitr_egl_fail("finish the frame", error);
	struct gbm_bo *buffer = gbm_surface_lock_front_buffer(self->surface);
	if (!buffer)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "GBM: the frame has no buffer");
	if (!queue_buffer(self, buffer, error)) {
		release(self, buffer);
		return false;
	}
	self->queued = buffer;
	/* Time counts from the first flip, so the second frame has to know when that was. */
	return self->shown || finish_flip(self, error);
}

static bool kms_present(vitr_display *display, vitr_error *error)
{
	kms *self = (kms *)display;
	return present_frame(self, error) || vitr_fail_in(error, "%s", self->place);
}

static bool kms_wait(vitr_display *display, vitr_error *error)
{
	kms *self = (kms *)display;
	return finish_flip(self, error) || vitr_fail_in(error, "%s", self->place);
}

static double kms_next_frame_time(const vitr_display *display)
{
	return vitr_flip_next_frame_time(&((const kms *)display)->pacer);
}

const vitr_backend vitr_kms_backend = {
	.size = sizeof(kms),
	.open = kms_open,
	.close = kms_close,
	.create_surface = kms_create_surface,
	.present = kms_present,
	.wait = kms_wait,
	.next_frame_time = kms_next_frame_time,
};
