/*
 * An output in memory: a pbuffer, which needs no device. On llvmpipe 22.3, glReadPixels() gives
 * only the first sample of a multisampled one; glCopyTexSubImage2D() resolves it.
 */
#include "base/error.h"
#include "base/memory.h"
#include "display/backend.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_REFRESH_HZ = 60, MAX_SIZE = 16384 };

typedef struct headless {
	vitr_display base;
	double refresh_hz;
	uint64_t frames;
} headless;

/* For drivers with no surfaceless platform, such as NVIDIA's. */
static bool open_any_device(vitr_egl *egl)
{
	PFNEGLQUERYDEVICESEXTPROC query_devices =
		(PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
	EGLDeviceEXT devices[16];
	EGLint count = 0;
	if (!query_devices || !query_devices(VITR_COUNT(devices), devices, &count))
		return false;
	for (EGLint i = 0; i < count; i++) {
		vitr_egl_close(egl);
		if (vitr_egl_open(egl, EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))
			return true;
	}
	return false;
}

static bool headless_open(vitr_display *display, const vitr_output_desc *desc, vitr_error *error)
{
	/* Mesa accepts a pbuffer of any size, and then draws nothing. */
	if (desc->width > MAX_SIZE || desc->height > MAX_SIZE)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "output: %dx%d is past the limit of %dx%d", desc->width,
				 desc->height, MAX_SIZE, MAX_SIZE);
	display->width = desc->width ? desc->width : DEFAULT_WIDTH;
	display->height = desc->height ? desc->height : DEFAULT_HEIGHT;
	((headless *)display)->refresh_hz =
		desc->refresh_hz > 0 ? desc->refresh_hz : DEFAULT_REFRESH_HZ;

	vitr_error cause;
	if (vitr_egl_open(&display->egl, EGL_PLATFORM_SURFACELESS_MESA, NULL, &cause) ||
	    open_any_device(&display->egl))
		return true;
	return vitr_fail(error, cause.code, "%s", cause.message);
}

/* The process has one such EGLDisplay, and eglTerminate() would end it for all of its users. */
static void headless_close(vitr_display *display)
{
	vitr_egl_close(&display->egl);
}

static bool headless_create_surface(vitr_display *display, int samples, vitr_error *error)
{
	vitr_egl *egl = &display->egl;
	const vitr_config_desc desc = { EGL_PBUFFER_BIT, .alpha_bits = 8, .samples = samples };
	EGLConfig config = vitr_egl_choose_config(egl, &desc, error);
	if (!config)
		return false;

	const EGLint size[] = { EGL_WIDTH, display->width, EGL_HEIGHT, display->height, EGL_NONE };
	return vitr_egl_use_surface(egl, eglCreatePbufferSurface(egl->display, config, size),
				    error);
}

static bool headless_present(vitr_display *display, vitr_error *error)
{
	(void)error;
	((headless *)display)->frames++;
	return true;
}

static bool headless_wait(vitr_display *display, vitr_error *error)
{
	(void)display;
	return eglWaitClient() || vitr_egl_fail("finish the frame", error);
}

/* Counts frames and not real time, so that the same calls give the same pictures. */
static double headless_next_frame_time(const vitr_display *display)
{
	const headless *self = (const headless *)display;
	return (double)self->frames / self->refresh_hz;
}

const vitr_backend vitr_headless_backend = {
	.size = sizeof(headless),
	.open = headless_open,
	.close = headless_close,
	.create_surface = headless_create_surface,
	.present = headless_present,
	.wait = headless_wait,
	.next_frame_time = headless_next_frame_time,
};
