/* One triangle over all of the viewport. */
#ifndef VITR_GPU_COVER_H
#define VITR_GPU_COVER_H

#include "gpu/cover_variant.h"
#include "gpu/draw.h"

/* Makes or remakes the buffer, which starts zeroed. Call it before the pass begins. */
bool vitr_cover_prepare(vitr_gpu *gpu, vitr_buffer *triangle, vitr_error *error);

/* The program is in use, and reads vitr_cover_layout. */
void vitr_cover_draw(vitr_gpu *gpu, const vitr_buffer *triangle, const vitr_program *program,
		     vitr_pipeline pipeline);

#endif
