#include "renderer/screens.h"

#include "renderer/watch.h"

static vitr_screen_place place_of(vitr_output *output)
{
	const vitr_target *target = &output->target;
	vitr_size mode = output->mode_size, size = target->size;
	vitr_area drawn = target->viewport;
	return (vitr_screen_place){
		.name = output->screen ? output->screen->name : "headless",
		.output = output->leader ? output->leader : output,
		.screen = output,
		.mode_size = mode,
		.viewport = { drawn.x * mode.width / size.width,
			      drawn.y * mode.height / size.height,
			      drawn.width * mode.width / size.width,
			      drawn.height * mode.height / size.height },
		.quarter_turns = target->quarter_turns,
		.picture_size = vitr_target_picture_size(target),
		.width_mm = output->screen ? output->screen->width_mm : 0,
	};
}

size_t vitr_renderer_list_screens(vitr_renderer *renderer, vitr_screen_place *places, size_t most)
{
	size_t count = 0;
	for (vitr_output *output = renderer->outputs; output && count < most; output = output->next)
		if (vitr_output_is_connected(output) && output->target.size.width > 0)
			places[count++] = place_of(output);
	return count;
}

bool vitr_renderer_holds_display(const vitr_renderer *renderer)
{
	return !renderer->held && !vitr_watch_is_away(renderer);
}

void vitr_renderer_on_screens(vitr_renderer *renderer, vitr_callback *changed, void *user)
{
	renderer->screens_changed = changed;
	renderer->screens_user = user;
}

void vitr_renderer_announce_screens(vitr_renderer *renderer)
{
	if (renderer->screens_changed)
		renderer->screens_changed(renderer->screens_user);
}

bool vitr_renderer_switch_console(vitr_renderer *renderer, int number, vitr_error *error)
{
	renderer->settled_ns = 0;
	return vitr_console_switch(number, error);
}

bool vitr_output_set_cursor(vitr_output *screen, const uint32_t *argb)
{
	return screen->screen && vitr_screen_set_cursor(screen->screen, argb);
}

void vitr_output_move_cursor(vitr_output *screen, int x, int y)
{
	if (screen->screen)
		vitr_screen_move_cursor(screen->screen, x, y);
}
