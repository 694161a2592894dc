/* Draws the tessellator's triangles as a GPU does: pixel centres, and the top-left rule. */
#ifndef TESTS_PATH_RASTER_H
#define TESTS_PATH_RASTER_H

#include "canvas/path/tessellator.h"

enum { WIDTH = 240, HEIGHT = 160 };

typedef struct raster {
	int subpixel_bits;
	bool bottom_up; /* as when y is flipped on the way to the GPU, which flips the rule */
	float coverage[HEIGHT][WIDTH]; /* summed, so that overlaps show */
	size_t vertices, triangles, batches;
	uint64_t hash; /* of the batches */
} raster;

/* A vitr_path_sink, whose `user` is a raster. */
bool rasterize(void *user, const vitr_path_batch *batch, vitr_error *error);

#endif
