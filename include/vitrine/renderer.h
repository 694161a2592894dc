/*
 * A renderer owns one GL context, one event loop, and its outputs.
 * A renderer and everything made from it belong to the thread that created it.
 */
#ifndef VITRINE_RENDERER_H
#define VITRINE_RENDERER_H

#include <vitrine/output.h>

typedef enum vitr_quality {
	VITR_QUALITY_AUTO,   /* low on VideoCore IV, medium on VI and VII, high elsewhere */
	VITR_QUALITY_LOW,    /* no multisampling; textures up to 1024 */
	VITR_QUALITY_MEDIUM, /* 4x multisampling; textures up to 2048 */
	VITR_QUALITY_HIGH,   /* 4x multisampling; textures up to 4096, filtered anisotropically */
} vitr_quality;

/* A field left at zero takes its default. */
typedef struct vitr_renderer_desc {
	vitr_output_desc output; /* the first */
	vitr_quality quality;
	bool gles2_only;	 /* keep to what VideoCore IV can do, whatever the GPU */
	size_t gpu_budget_bytes; /* refuse what would take more; default: no limit */
	vitr_report_fn *warn;	 /* hears of what is passed over, and why a screen is dark */
	void *warn_user;
} vitr_renderer_desc;

typedef struct vitr_renderer_info {
	const char *gpu;   /* the driver's name for it; lasts as long as the renderer */
	int gles_version;  /* in use: 2 or 3 */
	int width, height; /* of the picture: a quarter turn swaps the output's */
	int samples;	   /* for each pixel */
	vitr_quality quality;
	size_t gpu_bytes; /* held in buffers and textures */
} vitr_renderer_info;

/* What the last frame cost. */
typedef struct vitr_frame_stats {
	size_t draws;
	size_t triangles;
	size_t uploaded_bytes; /* buffers and textures, since the frame before */
	size_t shadow_maps;    /* drawn anew: one for each cascade, and one for the ground */
} vitr_frame_stats;

/* `desc` may be NULL. Returns NULL on failure. */
VITR_API vitr_renderer *vitr_renderer_create(const vitr_renderer_desc *desc, vitr_error *error);

/* Gives the display back to the console. Destroy all that was made from it first. Accepts NULL. */
VITR_API void vitr_renderer_destroy(vitr_renderer *renderer);

/* Readable whenever vitr_renderer_dispatch() has work: flips, hotplug, input, loads or changes. */
VITR_API int vitr_renderer_get_fd(const vitr_renderer *renderer);

/*
 * Waits up to `timeout_ms` for work (-1: for ever, or until a signal), runs the callbacks that are
 * due, and draws each output whose picture has changed. It fails if a picture cannot be drawn, and
 * may be called again; trouble with a display goes to `warn`, and is retried.
 */
VITR_API bool vitr_renderer_dispatch(vitr_renderer *renderer, int timeout_ms, vitr_error *error);

/*
 * The simple way, with no dispatching: draws `scene` on the first output, in place of what that
 * shows. On a display this waits for the frame before to be shown, so a loop around it runs at the
 * refresh rate, also while the display is away. If it fails, the last picture stays.
 */
VITR_API bool vitr_renderer_draw(vitr_renderer *renderer, vitr_scene *scene, vitr_error *error);

/* Waits until the last frame is drawn and, on a display, shown. */
VITR_API bool vitr_renderer_finish(vitr_renderer *renderer, vitr_error *error);

/* When the next frame will be seen, in seconds after the first. Animate by this clock. */
VITR_API double vitr_renderer_get_time(const vitr_renderer *renderer);

/*
 * Copies a headless renderer's last frame to `rgba`, which holds 4 bytes for each of the output's
 * pixels: top row first, sRGB-encoded, alpha premultiplied.
 */
VITR_API bool vitr_renderer_read_pixels(vitr_renderer *renderer, uint8_t *rgba, vitr_error *error);

VITR_API vitr_renderer_info vitr_renderer_get_info(const vitr_renderer *renderer);
VITR_API vitr_frame_stats vitr_renderer_get_stats(const vitr_renderer *renderer);

#endif
