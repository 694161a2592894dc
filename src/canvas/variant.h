/* The canvas's one program. No GL here: the build validates it too. */
#ifndef VITR_CANVAS_VARIANT_H
#define VITR_CANVAS_VARIANT_H

#include "gpu/preamble.h"

extern const vitr_program_desc vitr_canvas_variant;

#endif
