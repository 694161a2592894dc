/* Sums on whole-pixel rectangles. */
#ifndef VITR_CANVAS_AREA_H
#define VITR_CANVAS_AREA_H

#include <vitrine/support.h>

#include "gpu/target.h"

enum { VITR_REACH = 16384 }; /* no picture is larger */

#define VITR_EVERYWHERE ((vitr_area){ 0, 0, VITR_REACH, VITR_REACH })

static inline bool vitr_area_empty(vitr_area area)
{
	return area.width <= 0 || area.height <= 0;
}

static inline vitr_area vitr_area_meet(vitr_area a, vitr_area b)
{
	int x = VITR_MAX(a.x, b.x), y = VITR_MAX(a.y, b.y);
	return (vitr_area){ x, y, VITR_MIN(a.x + a.width, b.x + b.width) - x,
			    VITR_MIN(a.y + a.height, b.y + b.height) - y };
}

static inline bool vitr_areas_overlap(vitr_area a, vitr_area b)
{
	return a.y < b.y + b.height && b.y < a.y + a.height && a.x < b.x + b.width &&
	       b.x < a.x + a.width && !vitr_area_empty(a) && !vitr_area_empty(b);
}

static inline bool vitr_area_holds(vitr_area outer, vitr_area inner)
{
	return outer.y <= inner.y && outer.y + outer.height >= inner.y + inner.height &&
	       outer.x <= inner.x && outer.x + outer.width >= inner.x + inner.width;
}

static inline vitr_area vitr_area_join(vitr_area a, vitr_area b)
{
	if (vitr_area_empty(a) || vitr_area_empty(b))
		return vitr_area_empty(a) ? b : a;
	int x = VITR_MIN(a.x, b.x), y = VITR_MIN(a.y, b.y);
	return (vitr_area){ x, y, VITR_MAX(a.x + a.width, b.x + b.width) - x,
			    VITR_MAX(a.y + a.height, b.y + b.height) - y };
}

static inline int vitr_area_pixels(vitr_area area)
{
	return area.width * area.height;
}

#endif
