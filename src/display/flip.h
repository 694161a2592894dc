/* Page flips: one in flight at a time, and at most one for each refresh. */
#ifndef VITR_DISPLAY_FLIP_H
#define VITR_DISPLAY_FLIP_H

#include "display/pacer.h"
#include "display/route.h"

/* `pacer` is this route's, and must stay where it is until the card is closed. */

/* The first one sets the mode. No flip may be pending. */
bool vitr_flip_queue(const vitr_route *route, vitr_pacer *pacer, uint32_t framebuffer,
		     vitr_error *error);

/* Returns at once if none is pending. After a failure it still is. */
bool vitr_flip_wait(int fd, vitr_pacer *pacer, int timeout_ms, vitr_error *error);

double vitr_flip_next_frame_time(const vitr_pacer *pacer);

#endif
