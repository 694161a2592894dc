/* When to look at the displays again: on hotplug, on a console switch, and while one is missing. */
#ifndef VITR_RENDERER_WATCH_H
#define VITR_RENDERER_WATCH_H

#include "renderer/renderer.h"

/* Does nothing the second time. A renderer with only headless outputs never needs it. */
void vitr_watch_start(vitr_renderer *renderer);
void vitr_watch_stop(vitr_renderer *renderer);

void vitr_watch_survey_soon(vitr_renderer *renderer);

/* After each survey. `held`: another program has a display; `lacking`: it is worth trying again. */
void vitr_watch_surveyed(vitr_renderer *renderer, bool held, bool lacking);

/* The last news of the displays is at most some 13 seconds old, or nothing has lacked since. */
bool vitr_watch_is_fresh(const vitr_renderer *renderer);

/* Another console than ours is in front. */
static inline bool vitr_watch_is_away(const vitr_renderer *renderer)
{
	return renderer->own_console && renderer->console.active != renderer->own_console;
}

#endif
