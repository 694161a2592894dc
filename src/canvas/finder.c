#include "canvas/finder.h"

enum { LEAST_SHIFT = 4 };

void vitr_finder_make(vitr_finder *finder, const vitr_frame *frame)
{
	finder->frame = frame;
	finder->shift = LEAST_SHIFT;
	while (frame->count > (size_t)VITR_FINDER_STRETCHES << finder->shift)
		finder->shift++;
	size_t length = (size_t)1 << finder->shift;
	for (size_t first = 0; first < frame->count; first += length) {
		vitr_area bounds = { 0 };
		for (size_t i = first; i < VITR_MIN(first + length, frame->count); i++)
			bounds = vitr_area_join(bounds, frame->commands[i].bounds);
		finder->stretches[first >> finder->shift] = bounds;
	}
}

static bool reaches(const vitr_command *command, vitr_area area)
{
	return vitr_areas_overlap(command->bounds, area) && command->figure.depth == 0;
}

size_t vitr_finder_next(const vitr_finder *finder, size_t index, vitr_area area)
{
	const vitr_frame *frame = finder->frame;
	for (size_t stretch = index >> finder->shift; index < frame->count; stretch++) {
		size_t end = VITR_MIN((stretch + 1) << finder->shift, frame->count);
		if (!vitr_areas_overlap(finder->stretches[stretch], area))
			index = end;
		for (; index < end; index++)
			if (reaches(&frame->commands[index], area))
				return index;
	}
	return frame->count;
}

size_t vitr_finder_back(const vitr_finder *finder, size_t end, vitr_area area)
{
	while (end > 0) {
		size_t stretch = (end - 1) >> finder->shift, first = stretch << finder->shift;
		if (!vitr_areas_overlap(finder->stretches[stretch], area))
			end = first;
		for (; end > first; end--)
			if (reaches(&finder->frame->commands[end - 1], area))
				return end;
	}
	return 0;
}
