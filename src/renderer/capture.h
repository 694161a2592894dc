/* What dispatching does for <vitrine/capture.h>. */
#ifndef VITR_RENDERER_CAPTURE_H
#define VITR_RENDERER_CAPTURE_H

#include <vitrine/capture.h>

/* When vitr_capture_advance() next has work, or INT64_MAX. */
int64_t vitr_capture_due_ns(vitr_output *output);

/* Takes one short step, if it is due. Call it after the output's own frame. */
void vitr_capture_advance(vitr_output *output);

#endif
