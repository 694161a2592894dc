/*
 * Copies of what an output shows, for sending elsewhere. Unlike vitr_output_read_pixels(), this
 * never waits for the GPU: the picture is read in slices between frames, and only where it changed.
 */
#ifndef VITRINE_CAPTURE_H
#define VITRINE_CAPTURE_H

#include <vitrine/output.h>

typedef enum vitr_capture_when {
	VITR_CAPTURE_NOW,
	VITR_CAPTURE_ON_CHANGE, /* once it differs from the last that was captured */
} vitr_capture_when;

/* Upright, with no margins and undimmed, but black while the output is switched off. */
typedef struct vitr_captured {
	const uint8_t *rgba; /* top row first, sRGB-encoded, alpha premultiplied */
	int width, height;
} vitr_captured;

/*
 * Either `picture` or `fault` is NULL. The pixels stay as they are, and any thread may read them,
 * until the next call of either function below. This callback may make such a call.
 */
typedef void vitr_capture_fn(void *user, const vitr_captured *picture, const vitr_error *fault);

/*
 * Asks for one call of `done`, from vitr_renderer_dispatch(), once the output shows something. It
 * takes the place of an earlier request. Captures are spaced further apart if frames are missed.
 * An output with no display is animated from now on, as if it had one.
 */
VITR_API bool vitr_output_capture(vitr_output *output, vitr_capture_when when,
				  vitr_capture_fn *done, void *user, vitr_error *error);

/* Drops any request, and frees the pixels and the GPU's copy. */
VITR_API void vitr_output_end_capture(vitr_output *output);

#endif
