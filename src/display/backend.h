/* What a kind of output gives to display.c. */
#ifndef VITR_DISPLAY_BACKEND_H
#define VITR_DISPLAY_BACKEND_H

#include "display/display.h"
#include "display/egl.h"

/* The calls mean what those in display.h do. */
typedef struct vitr_backend {
	size_t size; /* of the backend's own struct, which starts with a vitr_display */
	bool (*open)(vitr_display *display, const vitr_output_desc *desc, vitr_error *error);
	void (*close)(vitr_display *display); /* also after a failed open */
	bool (*create_surface)(vitr_display *display, int samples, vitr_error *error);
	bool (*present)(vitr_display *display, vitr_error *error);
	bool (*wait)(vitr_display *display, vitr_error *error);
	double (*next_frame_time)(const vitr_display *display);
} vitr_backend;

struct vitr_display {
	const vitr_backend *backend;
	vitr_egl egl;
	int width, height;
};

extern const vitr_backend vitr_headless_backend, vitr_kms_backend;

#endif
