/*
 * Cubic cells over the part of the world that lamps reach, each with a list of those that reach it.
 * The grid is fixed in the world, so it costs nothing when only the camera moves. No GL here.
 */
#ifndef VITR_SCENE_LAMP_GRID_H
#define VITR_SCENE_LAMP_GRID_H

#include <vitrine/error.h>

#include "base/matrix.h"

enum { VITR_LAMP_GRID_SIDE = 256 }; /* of the texture that holds the entries */

/* A light where it stands in the world. */
typedef struct vitr_beam {
	double position[3];
	double axis[3];		     /* the way that it shines */
	double light[3];	     /* colour times intensity */
	double reach;		     /* infinite if directional */
	double cos_inner, cos_outer; /* below -1 unless it is a spot */
} vitr_beam;

/* One RGBA texel, with the low bytes first. Entry 0 is empty and ends every list. */
typedef struct vitr_lamp_entry {
	uint8_t lamp[2]; /* counted from 1 */
	uint8_t next[2];
} vitr_lamp_entry;

/* It starts zeroed. */
typedef struct vitr_lamp_grid {
	double corner[3], cell_size;
	int counts[3];
	/* From 1, the head of each cell's list, X fastest; then the tails, which lists share. */
	vitr_lamp_entry *entries;
	size_t entry_count;
} vitr_lamp_grid;

/* `lit` is the box around all that light can fall on. */
bool vitr_lamp_grid_build(vitr_lamp_grid *grid, const vitr_beam *beams, size_t count,
			  const vitr_bounds *lit, vitr_error *error);
void vitr_lamp_grid_release(vitr_lamp_grid *grid);

#endif
