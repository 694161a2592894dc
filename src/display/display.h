/* An EGL context, and the surface that it draws to: a KMS output's, or one in memory. */
#ifndef VITR_DISPLAY_DISPLAY_H
#define VITR_DISPLAY_DISPLAY_H

#include <vitrine/renderer.h>

typedef struct vitr_display vitr_display;

typedef struct vitr_surface_info {
	int width, height; /* as scanned out */
	int samples;	   /* 1 with no multisampling */
} vitr_surface_info;

/*
 * Finds the output and makes a GLES 3 or 2 context current, with no surface yet: how many samples
 * to ask for depends on the GPU. The screen is untouched until the first present. Turning the
 * picture is the caller's job.
 */
vitr_display *vitr_display_open(const vitr_output_desc *desc, vitr_error *error);

/* Restores the console. Accepts NULL. */
void vitr_display_close(vitr_display *display);

/*
 * Makes framebuffer 0: 8 bits a colour, 24 of depth, and alpha if headless. It has `samples`
 * samples a pixel if the driver can.
 */
bool vitr_display_create_surface(vitr_display *display, int samples, vitr_surface_info *info,
				 vitr_error *error);

/* Cheap if it already is: a thread may own several displays. */
void vitr_display_make_current(vitr_display *display);

/* A GL extension's function, or NULL. */
void (*vitr_display_find_function(const char *name))(void);

/*
 * Sends the drawn frame on its way, and allocates nothing once the first few have gone. On KMS it
 * waits for the flip before, then queues this one. A headless frame stays readable.
 */
bool vitr_display_present(vitr_display *display, vitr_error *error);

/* Waits until the last presented frame is on the screen. */
bool vitr_display_wait(vitr_display *display, vitr_error *error);

/* When the next frame will be seen, in seconds after the first: 0 before it. Never decreases. */
double vitr_display_next_frame_time(const vitr_display *display);

#endif
