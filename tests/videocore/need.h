/* For programs that end at their first failure. */
#ifndef TESTS_VIDEOCORE_NEED_H
#define TESTS_VIDEOCORE_NEED_H

#include <stdio.h>
#include <stdlib.h>

#include "renderer/paint.h"

static vitr_error last_error;

static inline void need(bool ok)
{
	if (ok)
		return;
	fprintf(stderr, "%s\n", last_error.message);
	exit(EXIT_FAILURE);
}

/* As vitr_renderer_dispatch() would, but at once, and right after the frame before. */
static inline void draw_paced(vitr_output *output)
{
	output->pacer.shown_ns = vitr_now_ns();
	need(vitr_paint_paced_frame(output, output->pacer.shown_ns, &last_error) == VITR_PAINTED);
}

#endif
