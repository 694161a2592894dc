/* What a pass draws to: an output's buffer, or a layer. */
#ifndef VITR_GPU_TARGET_H
#define VITR_GPU_TARGET_H

#include "asset/image.h"

/* In pixels, from the top left. */
typedef struct vitr_area {
	int x, y, width, height;
} vitr_area;

typedef struct vitr_target {
	unsigned framebuffer; /* zero for the output whose surface is current */
	vitr_size size;	      /* of the buffer, as scanned out */
	vitr_area viewport;   /* where the picture goes: all of it, less any overscan margins */
	int quarter_turns;    /* of the picture, clockwise: 0 to 3 */
	int doubled;	      /* 1 if it is shown at half its size, in place of multisampling */
} vitr_target;

static inline vitr_target vitr_target_whole(vitr_size size)
{
	return (vitr_target){ .size = size, .viewport = { 0, 0, size.width, size.height } };
}

static inline vitr_size vitr_target_picture_size(const vitr_target *target)
{
	const vitr_area *viewport = &target->viewport;
	return target->quarter_turns % 2 ? (vitr_size){ viewport->height, viewport->width }
					 : (vitr_size){ viewport->width, viewport->height };
}

/* Where an area of the picture lies in the buffer. */
static inline vitr_area vitr_target_area(const vitr_target *target, vitr_area area)
{
	vitr_size size = vitr_target_picture_size(target);
	for (int turn = 0; turn < target->quarter_turns; turn++) {
		area = (vitr_area){ size.height - area.y - area.height, area.x, area.height,
				    area.width };
		size = (vitr_size){ size.height, size.width };
	}
	area.x += target->viewport.x;
	area.y += target->viewport.y;
	return area;
}

#endif
