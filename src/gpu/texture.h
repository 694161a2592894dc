/* Textures. Each keeps its source, from which its GL objects are made when they are needed. */
#ifndef VITR_GPU_TEXTURE_H
#define VITR_GPU_TEXTURE_H

#include <vitrine/texture.h>

#include "gpu/sheet.h"

typedef enum vitr_texture_use {
	VITR_USE_DATA,
	VITR_USE_COLOR,		/* on GLES 3 the sampler decodes it; on GLES 2 the shader must */
	VITR_USE_PREMULTIPLIED, /* for the canvas */
	VITR_USES,
} vitr_texture_use;

struct vitr_texture {
	vitr_gpu *gpu;
	unsigned references;
	char *place;	       /* for errors, or NULL */
	const uint8_t *source; /* a file's bytes, or pixels */
	uint8_t *owned;
	struct vitr_import *import; /* or else a dma-buf */
	struct vitr_feed *feed;	    /* or else a scene */
	size_t encoded_size;	    /* zero if the source is pixels */
	vitr_size source_size;
	bool table;		     /* never shrunk */
	uint8_t halvings[VITR_USES]; /* after it fits the GPU, to keep a budget */
	vitr_sampler sampler;
	uint64_t revision; /* of its pixels */
	vitr_sheet sheets[VITR_USES];
	vitr_area stale[VITR_USES]; /* the rows that each sheet lacks */
	uint8_t *spare;		    /* for premultiplying those */
	size_t spare_capacity;
};

/* `place` may be NULL. */
vitr_texture *vitr_texture_new(vitr_gpu *gpu, const vitr_texture_desc *desc, const char *place,
			       vitr_error *error);

/* A look-up table: clamped, and never shrunk. Takes `owned`, which may be NULL, even on failure. */
vitr_texture *vitr_texture_new_table(vitr_gpu *gpu, const uint8_t *pixels, uint8_t *owned,
				     vitr_size size, vitr_error *error);

/* Accepts NULL. vitr_texture_destroy() undoes it. */
vitr_texture *vitr_texture_retain(vitr_texture *texture);

/* Brings `sheets[use]` up to date. Cheap if it is. */
bool vitr_texture_upload(vitr_texture *texture, vitr_texture_use use, vitr_error *error);

/* How its sheet for that use is made, but for the pixels. */
vitr_sheet_desc vitr_texture_sheet(const vitr_texture *texture, vitr_texture_use use,
				   vitr_size size);

/* What its uploads hold on the GPU. */
size_t vitr_texture_bytes(const vitr_texture *texture);

#endif
