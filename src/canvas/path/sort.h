/* Sorting by position, in linear time and without allocating, which qsort() does not promise. */
#ifndef VITR_CANVAS_PATH_SORT_H
#define VITR_CANVAS_PATH_SORT_H

#include "canvas/path/plane.h"

typedef struct vitr_ranked {
	uint32_t key; /* below 2^24 */
	uint32_t index;
} vitr_ranked;

/* For a position within 32,767 pixels of the origin. */
static inline uint32_t vitr_rank_key(float position)
{
	return (uint32_t)(vitr_floor(position * 256) + (1 << 23));
}

static inline int vitr_rank_pixel(vitr_ranked rank)
{
	return (int)(rank.key >> 8) - (1 << 15);
}

/* Stable, and quickest on what is nearly in order. `spare` has room for as many. */
void vitr_rank(vitr_ranked *items, vitr_ranked *spare, size_t count);

#endif
