/* Makes a frame's triangles smaller on their way to the GPU, and loses nothing. */
#ifndef VITR_CANVAS_PACKING_H
#define VITR_CANVAS_PACKING_H

#include "canvas/variant.h"

/* Returns whether that says all: no vertex has a w, or both a UV and a shape. */
bool vitr_pack_cores(vitr_canvas_core *cores, const vitr_canvas_vertex *vertices, size_t count);

/* With no `vertices`, it writes what every vertex has that is all in its core. */
void vitr_pack_rests(vitr_canvas_rest *rests, const vitr_canvas_vertex *vertices, size_t count);

/*
 * Joins triangles, in their order, into one strip of at most twice `count` indices, and returns its
 * length. Windings are not kept.
 */
size_t vitr_pack_strip(uint16_t *strip, const uint16_t *triangles, size_t count);

#endif
