/* A text that takes another's place often keeps most of its glyphs, as a clock does. */
#ifndef VITR_CANVAS_REWORDING_H
#define VITR_CANVAS_REWORDING_H

#include "canvas/frame.h"

/*
 * Whether both commands are texts that differ only in their glyphs. If so, `*changed` holds those
 * that differ. Each command goes with its own frame.
 */
bool vitr_is_rewording(const vitr_frame *before, const vitr_command *old, const vitr_frame *after,
		       const vitr_command *now, vitr_area *changed);

#endif
