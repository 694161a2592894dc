#include "gpu/extents.h"

void vitr_extents_init(vitr_extents *extents, uint32_t capacity)
{
	*extents = (vitr_extents){
		.ends = { .previous = &extents->ends, .next = &extents->ends },
		.capacity = capacity,
	};
}

bool vitr_extents_take(vitr_extents *extents, vitr_extent *extent, uint32_t count)
{
	if (count > extents->capacity - extents->used)
		return false;
	/* From the end, where the room is while a scene is being built. */
	vitr_extent *next = &extents->ends;
	do {
		vitr_extent *previous = next->previous;
		uint32_t first = previous->first + previous->count;
		uint32_t limit = next == &extents->ends ? extents->capacity : next->first;
		if (limit - first >= count) {
			*extent = (vitr_extent){ previous, next, first, count };
			previous->next = next->previous = extent;
			extents->used += count;
			return true;
		}
		next = previous;
	} while (next != &extents->ends);
	return false;
}

void vitr_extents_give_back(vitr_extents *extents, vitr_extent *extent)
{
	extent->previous->next = extent->next;
	extent->next->previous = extent->previous;
	extents->used -= extent->count;
}
