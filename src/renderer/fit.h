/* From an output's settings and its display to a mode, a buffer size and a viewport. */
#ifndef VITR_RENDERER_FIT_H
#define VITR_RENDERER_FIT_H

#include "renderer/renderer.h"

/* What is wrong whatever the display. */
bool vitr_fit_check(const vitr_output_desc *desc, vitr_error *error);

/* For a headless output, or one that has never had a display. Only if `strict` can it fail. */
bool vitr_fit_without_display(vitr_output *output, bool strict, vitr_error *error);

/*
 * Sets the mode of the output's screen. A display that lacks the wanted mode gets its best, unless
 * the output is strict; `output->problem` then says so.
 */
bool vitr_fit_to_display(vitr_output *output, const vitr_connector_info *info,
			 const drmModeConnector *connector, vitr_error *error);

/* Passes power, brightness and the RGB range on to the screen. */
void vitr_fit_controls(vitr_output *output);

#endif
