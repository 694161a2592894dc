/* Icons: the ligatures of the Material font, and emoji. */
#ifndef SCREEN_WIDGETS_GLYPH_H
#define SCREEN_WIDGETS_GLYPH_H

#include "screen/widgets/widget.h"

/* Centred. An unknown name shows as a ring, and gives false; so does NULL. */
bool vitr_glyph_draw(const vitr_host *host, float x, float y, float size, const char *name,
		     vitr_color color);

/* Each `icon` that is written out, in the pages and alerts of a screen. */
void vitr_glyphs_check(const vitr_spec *root, vitr_spec_faults *faults);

#endif
