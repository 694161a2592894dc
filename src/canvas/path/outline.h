/* Any stroke, as polygons whose non-zero fill it is. */
#ifndef VITR_CANVAS_PATH_OUTLINE_H
#define VITR_CANVAS_PATH_OUTLINE_H

#include "canvas/path/pen.h"
#include "canvas/path/tracer.h"

typedef struct vitr_outliner {
	vitr_tracer tracer;
	const vitr_nib *pen;
	vitr_path_transform to_device;
	bool begun;
} vitr_outliner;

void vitr_outline(vitr_outliner *outliner, const vitr_corner *corners, size_t count, bool closed);

#endif
