#include "display/display.h"

#include "base/error.h"
#include "base/memory.h"
#include "display/backend.h"

vitr_display *vitr_display_open(const vitr_output_desc *desc, vitr_error *error)
{
	if (desc->width < 0 || desc->height < 0 || (desc->width == 0) != (desc->height == 0)) {
		vitr_error_set(error, VITR_ERROR_INPUT, "output: %dx%d is not a size", desc->width,
			       desc->height);
		return NULL;
	}
	if (!(desc->refresh_hz >= 0)) {
		vitr_error_set(error, VITR_ERROR_INPUT, "output: %g Hz is not a refresh rate",
			       desc->refresh_hz);
		return NULL;
	}

	const vitr_backend *backend = desc->headless ? &vitr_headless_backend : &vitr_kms_backend;
	vitr_display *display = vitr_alloc(1, backend->size, error);
	if (!display)
		return NULL;
	display->backend = backend;
	if (!backend->open(display, desc, error)) {
		vitr_display_close(display);
		return NULL;
	}
	return display;
}

void vitr_display_close(vitr_display *display)
{
	if (!display)
		return;
	display->backend->close(display);
	free(display);
}

bool vitr_display_create_surface(vitr_display *display, int samples, vitr_surface_info *info,
				 vitr_error *error)
{
	if (!display->backend->create_surface(display, samples, error))
		return false;
	*info = (vitr_surface_info){ display->width, display->height, display->egl.samples };
	return true;
}

void vitr_display_make_current(vitr_display *display)
{
	vitr_egl_make_current(&display->egl);
}

void (*vitr_display_find_function(const char *name))(void)
{
	return eglGetProcAddress(name);
}

bool vitr_display_present(vitr_display *display, vitr_error *error)
{
	return display->backend->present(display, error);
}

bool vitr_display_wait(vitr_display *display, vitr_error *error)
{
	return display->backend->wait(display, error);
}

double vitr_display_next_frame_time(const vitr_display *display)
{
	return display->backend->next_frame_time(display);
}
