/*
 * An output shows a scene or a canvas on a display, or in memory. Once open it lasts: the picture
 * returns by itself after an unplugged cable, a console switch or a GPU reset.
 */
#ifndef VITRINE_OUTPUT_H
#define VITRINE_OUTPUT_H

#include <vitrine/error.h>

typedef struct vitr_output vitr_output;
typedef struct vitr_renderer vitr_renderer;
typedef struct vitr_scene vitr_scene;

typedef enum vitr_rgb_range {
	VITR_RGB_RANGE_AUTO,	/* the driver's choice: limited for a television's modes */
	VITR_RGB_RANGE_FULL,	/* 0 to 255 */
	VITR_RGB_RANGE_LIMITED, /* 16 to 235 */
} vitr_rgb_range;

/* In the mode's pixels, at the edges of the picture as it is seen. */
typedef struct vitr_margins {
	int top, right, bottom, left;
} vitr_margins;

/* A field left at zero takes its default. Strings are read during the call only. */
typedef struct vitr_output_desc {
	bool headless;	      /* draw to memory; needs no device */
	const char *device;   /* such as "/dev/dri/card1"; default: the one with a display */
	const char *name;     /* a connector, such as "HDMI-A-1"; default: the first that is free */
	int width, height;    /* the mode; default: the display's best, or 1280x720 if headless */
	double refresh_hz;    /* default: the best at that size */
	int rotation_degrees; /* clockwise, on top of the panel's own: 0, 90, 180 or 270 */

	/*
	 * The mode's shape is drawn within this size, and the display hardware enlarges it. If that
	 * cannot scale, this has no effect. Default: the mode, or as much as the GPU can draw.
	 */
	int render_width, render_height;
	vitr_margins margins; /* for a television that crops the edges */
	vitr_rgb_range rgb_range;
	bool mirror; /* show the same on every display that has no output of its own */

	/*
	 * Open even with no display yet, or one that another program holds, and tell `warn` why.
	 * What waiting cannot cure, such as a lack of permission, still fails.
	 */
	bool wait;

	/*
	 * The share of each side at which vitr_renderer_dispatch() draws a 3D view while it moves,
	 * from 0.1 to 1. It is drawn in full when it stops. Default: the most that keeps up with
	 * the display, or 1 if headless.
	 */
	double moving_resolution;

	/* As `wait`, but open even where no display is ever likely to come: for capturing. */
	bool optional;
} vitr_output_desc;

typedef struct vitr_output_info {
	char name[32];	   /* the connector, or "headless"; empty until there is one */
	bool connected;	   /* it has a display, and may use it */
	int width, height; /* of the picture: as drawn, within the margins, and upright */
	int buffer_width, buffer_height; /* of what vitr_output_read_pixels() gives */
	int mode_width, mode_height;
	double refresh_hz;
	bool powered;
	double brightness;
	uint64_t frames_shown;
	uint64_t frames_missed; /* refreshes by which frames came later than they were meant for */
	double resolution;	/* of the 3D views in the latest frame: below 1 while they move */
} vitr_output_info;

typedef enum vitr_output_change {
	VITR_OUTPUT_CONNECTED,
	VITR_OUTPUT_DISCONNECTED,
	VITR_OUTPUT_RESIZED,
} vitr_output_change;

/* These run within vitr_renderer_dispatch(), which they must not call, nor destroy an output. */
typedef void vitr_frame_fn(void *user, vitr_output *output, double seconds);
typedef void vitr_output_change_fn(void *user, vitr_output *output, vitr_output_change change);

/* The one that the renderer was made with. It lasts as long as the renderer. */
VITR_API vitr_output *vitr_renderer_get_output(vitr_renderer *renderer);

/* Opens a further output. Returns NULL on failure. */
VITR_API vitr_output *vitr_output_create(vitr_renderer *renderer, const vitr_output_desc *desc,
					 vitr_error *error);

/* Gives its display back to the console. Does nothing for NULL or the renderer's first. */
VITR_API void vitr_output_destroy(vitr_output *output);

/* Changes all the settings but `headless`. On failure the old ones stay. */
VITR_API bool vitr_output_configure(vitr_output *output, const vitr_output_desc *desc,
				    vitr_error *error);

/*
 * From now on vitr_renderer_dispatch() draws `scene` whenever it has changed. The output keeps it
 * alive, and several may show the same one. With NULL the last picture stays.
 */
VITR_API bool vitr_output_show_scene(vitr_output *output, vitr_scene *scene, vitr_error *error);

/* A display that is off goes to standby, and nothing is drawn for it. */
VITR_API void vitr_output_set_power(vitr_output *output, bool on);

/* From 0 to 1: by the backlight, or where there is none by darkening the picture. */
VITR_API void vitr_output_set_brightness(vitr_output *output, double brightness);

/* `frame` is called once for each request, with the time at which what it changes will be seen. */
VITR_API void vitr_output_on_frame(vitr_output *output, vitr_frame_fn *frame, void *user);

/*
 * Asks for one call, before the next frame or the first that is seen at `seconds` or later. Of
 * several requests the earliest holds. While nothing can be seen or captured, calls are a second
 * apart or more.
 */
VITR_API void vitr_output_request_frame(vitr_output *output);
VITR_API void vitr_output_request_frame_at(vitr_output *output, double seconds);

/*
 * When the next frame will be seen, in seconds after the renderer's first. It never decreases, and
 * setting the date does not move it.
 */
VITR_API double vitr_output_get_time(vitr_output *output);

/* `change` hears what has become different since the output was opened, or since it last heard. */
VITR_API void vitr_output_on_change(vitr_output *output, vitr_output_change_fn *change, void *user);

VITR_API vitr_output_info vitr_output_get_info(const vitr_output *output);

/*
 * Copies the picture to `rgba`, which holds 4 bytes for each pixel of the buffer: top row first as
 * it is scanned out, sRGB-encoded, alpha premultiplied. It works with the display off or absent.
 */
VITR_API bool vitr_output_read_pixels(vitr_output *output, uint8_t *rgba, vitr_error *error);

#endif
