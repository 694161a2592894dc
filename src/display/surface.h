/* What GL draws to as framebuffer 0: buffers for a plane, or one picture in memory. */
#ifndef VITR_DISPLAY_SURFACE_H
#define VITR_DISPLAY_SURFACE_H

#include "display/context.h"
#include "gpu/content.h"

/* It has 8 bits a colour. */
typedef struct vitr_surface_desc {
	vitr_size size;
	bool depth;  /* 24 bits */
	int samples; /* the most that is wanted */
} vitr_surface_desc;

typedef struct vitr_surface {
	vitr_context *context;
	vitr_surface_desc desc;
	struct gbm_surface *gbm; /* NULL for a pbuffer */
	EGLSurface egl;
	unsigned references; /* whoever draws to it, and each of its frames that a screen has */
} vitr_surface;

/* Has alpha, and is never swapped, so it keeps its picture. Returns NULL on failure. */
vitr_surface *vitr_surface_create_in_memory(vitr_context *context, const vitr_surface_desc *desc,
					    vitr_error *error);

/* Takes over `buffers`, which are XRGB8888, even on failure. */
vitr_surface *vitr_surface_create_window(vitr_context *context, const vitr_surface_desc *desc,
					 struct gbm_surface *buffers, vitr_error *error);

void vitr_surface_release(vitr_surface *surface); /* accepts NULL */

/* How many samples a pixel a surface with depth gets, if `wanted` are asked for. */
int vitr_surface_samples(const vitr_context *context, int wanted);

bool vitr_surface_use(vitr_surface *surface, vitr_error *error);

/* These are for a window that is in use. */

/* How many swaps ago the buffer that is about to be drawn held a frame; 0 if that is unknown. */
int vitr_surface_age(const vitr_surface *surface);

/* No areas mean everywhere. Returns the finished buffer, locked, or NULL. */
struct gbm_bo *vitr_surface_swap(vitr_surface *surface, const vitr_damage *damage,
				 vitr_error *error);

#endif
