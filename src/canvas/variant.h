/* The canvas's programs, and their vertices as uploaded. No GL here: the build validates them. */
#ifndef VITR_CANVAS_VARIANT_H
#define VITR_CANVAS_VARIANT_H

#include "gpu/preamble.h"

VITR_DEFINE_ATTRIBUTE(plane_point, 0, vec2);
VITR_DEFINE_ATTRIBUTE(plane_w, 1, float);
VITR_DEFINE_ATTRIBUTE(uv_or_shape, 2, vec4);

/* clang-format off */

/* A canvas vertex in two streams. Shapes and text on a flat canvas need only the first. */
#define VITR_FORMAT_CANVAS_CORE(X, T) \
	X(T, plane_point, float,   2, false) \
	X(T, uv_or_shape, uint8_t, 4, false) \
	X(T, color,       uint8_t, 4, true)

#define VITR_FORMAT_CANVAS_REST(X, T) \
	X(T, plane_w,     float,   1, false) \
	X(T, shape,       uint8_t, 4, false)

/* clang-format on */

VITR_DEFINE_FORMAT(vitr_canvas_core, VITR_FORMAT_CANVAS_CORE, 16);
VITR_DEFINE_FORMAT(vitr_canvas_rest, VITR_FORMAT_CANVAS_REST, 8);

/* In the last byte of `uv_or_shape`, which no UV fills, it says that the others are a shape. */
enum { VITR_IS_SHAPE = 255 };

extern const vitr_program_desc vitr_canvas_variant, vitr_canvas_llvmpipe_variant, vitr_wipe_variant;

#endif
