/* Compiles an output's own shaders with its first frame, so that no later one stalls for them. */
#ifndef VITR_RENDERER_WARM_UP_H
#define VITR_RENDERER_WARM_UP_H

#include "renderer/output.h"

/* Call it last in a pass on `surface`. It changes no pixel, and a failure costs only the stall. */
void vitr_output_warm_up(vitr_output *output, const vitr_surface_desc *surface);

#endif
