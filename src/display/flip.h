/*
 * Getting a screen's frames shown: one flip in flight, at most one for each refresh, and ever
 * stronger measures, ever further apart, while the driver refuses or does not answer.
 */
#ifndef VITR_DISPLAY_FLIP_H
#define VITR_DISPLAY_FLIP_H

#include "display/screen.h"

void vitr_flip_init(vitr_screen *screen);

/* Takes the next step towards what should be so, unless one is under way. */
void vitr_flip_advance(vitr_screen *screen);

/* Sets all of the route again, with the last frame if there is no new one. */
void vitr_flip_refresh(vitr_screen *screen);

/* For the kernel's event. */
void vitr_flip_ended(vitr_screen *screen, int64_t time_ns, uint32_t sequence);

/* Drops the ready frame, and asks for one that is delivered in the next surer way. */
void vitr_flip_fall_back(vitr_screen *screen);

/* Forgets whatever is under way. */
void vitr_flip_cancel(vitr_screen *screen);

#endif
