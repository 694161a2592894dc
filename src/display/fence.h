/* Tells, without waiting, whether the GPU has done all that it had been given. */
#ifndef VITR_DISPLAY_FENCE_H
#define VITR_DISPLAY_FENCE_H

#include "display/context.h"

/* All zero is none, which counts as passed. */
typedef struct vitr_fence {
	EGLDisplay display;
	EGLSync sync;
} vitr_fence;

/* The context must be current. This also sends its work to the GPU. */
vitr_fence vitr_fence_set(const vitr_context *context);
bool vitr_fence_is_passed(const vitr_fence *fence);
void vitr_fence_release(vitr_fence *fence);

#endif
