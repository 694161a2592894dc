/*
 * VideoCore IV links a shader that outgrows its registers, and then skips its draws with no GL
 * error. But it warns of 32-bit indices only in a draw that goes ahead, which tells the two apart
 * with no wait for the GPU.
 */
#ifndef VITR_GPU_TRIAL_H
#define VITR_GPU_TRIAL_H

#include "gpu/draw.h"

/* For the call that was drawn last. False if the driver gives no way to tell. Draws nothing. */
bool vitr_gpu_skipped(vitr_gpu *gpu, const vitr_draw_call *call);

#endif
