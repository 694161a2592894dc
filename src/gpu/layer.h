/* A sheet that can be drawn to: a 3D view inside 2D, or a group that fades as one. */
#ifndef VITR_GPU_LAYER_H
#define VITR_GPU_LAYER_H

#include "gpu/content.h"
#include "gpu/sheet.h"

/* All zeros is no layer. As GL draws it, the picture's top is at v = 1. It is premultiplied. */
typedef struct vitr_layer {
	vitr_sheet sheet; /* twice `size` where that stands in for multisampling */
	vitr_size size;
	vitr_target target;
	bool three_d;
	unsigned framebuffer;	   /* the sheet's; the target's differs if it is multisampled */
	unsigned renderbuffers[2]; /* depth, and multisampled colour */
	size_t renderbuffer_bytes;
	uint64_t revision; /* of the content that it holds */
} vitr_layer;

/* Makes or remakes it, unless it is already so. Its pixels are then undefined. */
bool vitr_layer_ensure(vitr_gpu *gpu, vitr_layer *layer, vitr_size size, bool three_d,
		       vitr_error *error);
/* The same for a 3D view that must be quick, which is never doubled. */
bool vitr_layer_ensure_draft(vitr_gpu *gpu, vitr_layer *layer, vitr_size size, vitr_error *error);
/* The same for one that stands in for a multisampled surface. */
bool vitr_layer_ensure_surface(vitr_gpu *gpu, vitr_layer *layer, vitr_size size, vitr_error *error);
void vitr_layer_release(vitr_gpu *gpu, vitr_layer *layer);

/* Gives it the target's margins and turn. Returns false if they leave no picture. */
bool vitr_layer_imitate(vitr_layer *layer, const vitr_target *target);

/* Ends a pass on `layer->target`, so that the sheet can be sampled. */
bool vitr_layer_end_pass(vitr_gpu *gpu, const vitr_layer *layer, vitr_error *error);

/* Draws `content`, unless the layer holds it already. Zero `revision` to show another. */
bool vitr_layer_draw(vitr_layer *layer, vitr_content *content, vitr_error *error);

/* Ensures the layer, and then draws. */
bool vitr_layer_show(vitr_layer *layer, vitr_content *content, vitr_size size, vitr_error *error);

#endif
