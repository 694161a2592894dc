/* Changing what a route shows, by atomic or legacy KMS. Each returns 0, or the kernel's errno. */
#ifndef VITR_DISPLAY_COMMIT_H
#define VITR_DISPLAY_COMMIT_H

#include "display/route.h"
#include "gpu/content.h"

/* Asks whether the modeset would work, and changes nothing. Legacy KMS can only guess. */
int vitr_commit_test(const vitr_route *route, uint32_t framebuffer, vitr_size size);

/*
 * Sets all of the route; the screen blanks only if its mode changes. On atomic KMS this returns at
 * once, and an event follows with `flip` as its data. On legacy KMS it waits, and there is none.
 */
int vitr_commit_modeset(const vitr_route *route, uint32_t framebuffer, vitr_size size,
			uintptr_t flip);

/* Returns at once, and an event follows. No areas of damage mean everywhere. */
int vitr_commit_flip(const vitr_route *route, uint32_t framebuffer, const vitr_damage *damage,
		     uintptr_t flip);

/* Stops the signal. Only if it may `wait` does this get past a flip that will never end. */
int vitr_commit_off(const vitr_route *route, bool wait);

/* Puts back what the modeset changed, and waits for it. */
int vitr_commit_restore(const vitr_route *route);

#endif
