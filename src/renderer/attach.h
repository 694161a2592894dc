/* Giving each output a display, from a fresh look at the machine. */
#ifndef VITR_RENDERER_ATTACH_H
#define VITR_RENDERER_ATTACH_H

#include "renderer/renderer.h"

/* Leaves in each output's `problem` why it has none. What is as it should be is not disturbed. */
void vitr_attach_outputs(vitr_renderer *renderer);

/* Warns of the output's problem, unless that is the one that was last told. */
void vitr_attach_report(vitr_output *output);

/* Closes those that have no screen, and are not the context's. */
void vitr_attach_close_idle_cards(vitr_renderer *renderer);

#endif
