/* GBM buffers that a plane can scan out. */
#ifndef VITR_DISPLAY_BUFFERS_H
#define VITR_DISPLAY_BUFFERS_H

#include <gbm.h>

#include "display/route.h"

#define VITR_SCANOUT_FORMAT GBM_FORMAT_XRGB8888

/* Has the size of the route's mode, and the best layout that the GPU and the plane agree on. */
struct gbm_surface *vitr_buffers_create(struct gbm_device *gbm, const vitr_route *route,
					vitr_error *error);

/* Made on first use, and removed with the buffer. On failure returns 0, and errno says why. */
uint32_t vitr_buffer_framebuffer(struct gbm_bo *buffer);

#endif
