/* What input needs to know of the displays, and may do to them. */
#ifndef VITR_RENDERER_SCREENS_H
#define VITR_RENDERER_SCREENS_H

#include <vitrine/renderer.h>

#include "base/loop.h"
#include "display/cursor.h"
#include "gpu/target.h"

/* One output's display, or one of its mirrors. Good until the next change. */
typedef struct vitr_screen_place {
	const char *name;	/* the connector, or "headless" */
	vitr_output *output;	/* whose content it shows */
	vitr_output *screen;	/* for the cursor; differs from `output` on a mirror */
	vitr_size mode_size;	/* as scanned out, which is how a touch panel lies */
	vitr_area viewport;	/* where the picture is, in the mode's pixels */
	int quarter_turns;	/* of the picture, clockwise, the panel's own included */
	vitr_size picture_size; /* as drawn, and upright */
	int width_mm;		/* of the mode; 0 if unknown */
} vitr_screen_place;

/* Those that are connected, the first output's first. Returns how many were written. */
size_t vitr_renderer_list_screens(vitr_renderer *renderer, vitr_screen_place *places, size_t most);

/* False while another console is in front, or another program has the display. */
bool vitr_renderer_holds_display(const vitr_renderer *renderer);

/* `changed` runs at once when either answer above may have changed. NULL stops it. */
void vitr_renderer_on_screens(vitr_renderer *renderer, vitr_callback *changed, void *user);

/* Brings console `number` to the front. Needs access to a VT. */
bool vitr_renderer_switch_console(vitr_renderer *renderer, int number, vitr_error *error);

/*
 * The hardware cursor, which costs no frame and outlasts a replug. `argb` is VITR_CURSOR_SIZE
 * squared premultiplied 0xAARRGGBB words as scanned out, and is copied; NULL hides it. Returns
 * false if this screen has no cursor.
 */
bool vitr_output_set_cursor(vitr_output *screen, const uint32_t *argb);

/* Places the image's top left corner, in the mode's pixels. */
void vitr_output_move_cursor(vitr_output *screen, int x, int y);

#endif
