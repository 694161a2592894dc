/* GBM buffers that a plane can scan out. */
#ifndef VITR_DISPLAY_BUFFERS_H
#define VITR_DISPLAY_BUFFERS_H

#include <gbm.h>

#include "asset/image.h"
#include "display/route.h"

#define VITR_SCANOUT_FORMAT GBM_FORMAT_XRGB8888

/* How a frame gets to the plane, from the fastest way to the surest. */
typedef enum vitr_delivery {
	VITR_DELIVERY_MODIFIERS, /* in the best layout that the GPU and the plane agree on */
	VITR_DELIVERY_IMPLICIT,	 /* in the driver's own */
	VITR_DELIVERY_LINEAR,
	VITR_DELIVERY_COPY, /* read back, and written to a dumb buffer */
} vitr_delivery;

/* Tries each way from `*delivery` on, and leaves it at the one that works. NULL means a copy. */
struct gbm_surface *vitr_buffers_create(struct gbm_device *gbm, const vitr_route *route,
					vitr_size size, vitr_delivery *delivery);

/* Made on first use, and removed with the buffer. On failure returns 0, and errno says why. */
uint32_t vitr_buffer_framebuffer(struct gbm_bo *buffer, vitr_delivery delivery);

#endif
