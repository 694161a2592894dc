/* A square picture, drawn with depth, whose mipmaps serve as ever wider blurs. */
#ifndef VITR_GPU_PYRAMID_H
#define VITR_GPU_PYRAMID_H

#include "gpu/sheet.h"

/* All zeros is none. */
typedef struct vitr_pyramid {
	vitr_sheet sheet;
	vitr_target target;
	unsigned depth_buffer;
	size_t depth_bytes;
} vitr_pyramid;

/* Makes or remakes it, unless it is already so. `side` is a power of two. */
bool vitr_pyramid_ensure(vitr_gpu *gpu, vitr_pyramid *pyramid, int side, vitr_error *error);
void vitr_pyramid_release(vitr_gpu *gpu, vitr_pyramid *pyramid);

/* Ends a pass on `pyramid->target`, and makes the smaller levels. */
bool vitr_pyramid_end_pass(vitr_gpu *gpu, const vitr_pyramid *pyramid, vitr_error *error);

#endif
