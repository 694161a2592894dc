/* Hands out runs of a fixed range. The runs live in their owners, so giving one back cannot fail.
 */
#ifndef VITR_GPU_EXTENTS_H
#define VITR_GPU_EXTENTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct vitr_extent {
	struct vitr_extent *previous, *next;
	uint32_t first, count;
} vitr_extent;

/* A ring, in order, through an empty extent that marks both ends. It must not move. */
typedef struct vitr_extents {
	vitr_extent ends;
	uint32_t capacity, used;
} vitr_extents;

void vitr_extents_init(vitr_extents *extents, uint32_t capacity);
bool vitr_extents_take(vitr_extents *extents, vitr_extent *extent, uint32_t count);
void vitr_extents_give_back(vitr_extents *extents, vitr_extent *extent);

#endif
