#include "display/fence.h"

vitr_fence vitr_fence_set(const vitr_context *context)
{
	vitr_fence fence = { context->display,
			     eglCreateSync(context->display, EGL_SYNC_FENCE, NULL) };
	if (fence.sync)
		eglClientWaitSync(fence.display, fence.sync, EGL_SYNC_FLUSH_COMMANDS_BIT, 0);
	return fence;
}

bool vitr_fence_is_passed(const vitr_fence *fence)
{
	return !fence->sync ||
	       eglClientWaitSync(fence->display, fence->sync, 0, 0) != EGL_TIMEOUT_EXPIRED;
}

void vitr_fence_release(vitr_fence *fence)
{
	if (fence->sync)
		eglDestroySync(fence->display, fence->sync);
	*fence = (vitr_fence){ 0 };
}
