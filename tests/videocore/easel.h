/* Draws any program once, with the state that the scene would give it. */
#ifndef TESTS_VIDEOCORE_EASEL_H
#define TESTS_VIDEOCORE_EASEL_H

#include <vitrine/renderer.h>

#include "gpu/gpu.h"

/* Makes a small headless renderer. */
vitr_renderer *easel_open(vitr_quality quality, vitr_error *error);

/*
 * On llvmpipe, fails if the picture stays empty. `linked` is printed between link and draw. With no
 * `pipeline`, it takes a surface's from the macros.
 */
bool easel_draw(vitr_renderer *renderer, const vitr_program_desc *desc,
		const vitr_pipeline *pipeline, const char *linked, vitr_error *error);

/* A fragment shader that VideoCore IV cannot hold. */
extern const char easel_too_big[];

#endif
