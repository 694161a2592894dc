/* Atomic commits. Each returns 0, or the errno with which the kernel refused. */
#ifndef VITR_DISPLAY_COMMIT_H
#define VITR_DISPLAY_COMMIT_H

#include "display/route.h"

/* Asks whether the modeset would work, and changes nothing. */
int vitr_commit_test(const vitr_route *route, uint32_t framebuffer);

/* A page flip event follows each of these, with `user` as its data. A flip returns at once. */
int vitr_commit_modeset(const vitr_route *route, uint32_t framebuffer, void *user);
int vitr_commit_flip(const vitr_route *route, uint32_t framebuffer, void *user);

/* Puts back what the modeset changed, and waits for it. */
int vitr_commit_restore(const vitr_route *route);

#endif
