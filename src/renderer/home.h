/* Keeping the one context alive, and on the card where it does most good. */
#ifndef VITR_RENDERER_HOME_H
#define VITR_RENDERER_HOME_H

#include "renderer/renderer.h"

/* Replaces the context with one on `card`, or with NULL on none. On failure the old one stays. */
bool vitr_home_move(vitr_renderer *renderer, vitr_card *card, vitr_error *error);

/* Replaces a software context when a GPU comes: at boot, that may be after the display. */
void vitr_home_note_gpu(vitr_renderer *renderer, bool has_gpu_apart);

/* Moves it if its card has gone, or shows nothing while another does. */
bool vitr_home_settle(vitr_renderer *renderer, vitr_error *error);

static inline bool vitr_home_is_lost(const vitr_renderer *renderer)
{
	return renderer->gpu.lost || renderer->context.lost;
}

/* Replaces a lost context. After a failure it waits for `renderer->renew_ns`. */
bool vitr_home_recover(vitr_renderer *renderer, vitr_error *error);

#endif
