#include "canvas/rounded.h"

#include <math.h>

#include "canvas/area.h"

enum { A_PIXEL = 15 }; /* of `rise` and `fall` */

#define MAX_BORDER 15.0F
#define MAX_RADIUS 400.0F

static bool fits(vitr_path_box box, float radius, float border)
{
	return radius >= 1.5F && radius <= MAX_RADIUS && box.left > -VITR_REACH &&
	       box.top > -VITR_REACH && box.right < VITR_REACH && box.bottom < VITR_REACH &&
	       (border == 0 || (border >= 1 && border <= MAX_BORDER && border + 0.5F <= radius));
}

/* Outward directions over a quarter turn. Those between the ends bulge, so chords err both ways. */
static unsigned make_directions(vitr_path_point *directions, float radius)
{
	unsigned steps = 1 + (unsigned)(1.5F * sqrtf(radius));
	float angle = (float)M_PI_2 / (float)steps, c = cosf(angle), s = sinf(angle);
	vitr_path_point at = { 1 + angle * angle / 11, 0 };
	directions[0] = (vitr_path_point){ 1, 0 };
	for (unsigned i = 1; i < steps; i++)
		directions[i] = at = (vitr_path_point){ at.x * c - at.y * s, at.x * s + at.y * c };
	directions[steps] = (vitr_path_point){ 0, 1 };
	return steps;
}

bool vitr_rounded_make(vitr_rounded *storage, vitr_path_box box, float radius, float border,
		       vitr_path_batch *batch)
{
	radius = VITR_MIN(radius, VITR_MIN(box.right - box.left, box.bottom - box.top) / 2);
	if (!fits(box, radius, border))
		return false;
	vitr_path_point directions[VITR_ROUNDED_STEPS + 1];
	unsigned steps = make_directions(directions, radius), points = 4 * (steps + 1);
	float outer = radius + 0.5F, inner = radius - border - 0.5F;
	uint8_t across = (uint8_t)lrintf((border + 1) * A_PIXEL);
	uint8_t outer_fall = border > 0 ? across : 255, inner_fall = border > 0 ? 0 : 255;

	vitr_path_vertex *vertex = storage->vertices;
	for (unsigned corner = 0; corner < 4; corner++) {
		bool right = corner == 0 || corner == 3, below = corner < 2;
		float x = right ? box.right - radius : box.left + radius, sign_x = right ? 1 : -1;
		float y = below ? box.bottom - radius : box.top + radius, sign_y = below ? 1 : -1;
		for (unsigned i = 0; i <= steps; i++) {
			vitr_path_point way = directions[corner % 2 ? steps - i : i];
			float dx = sign_x * way.x, dy = sign_y * way.y;
			*vertex++ = (vitr_path_vertex){
				x + dx * outer, y + dy * outer, 0, outer_fall, 255, 0
			};
			*vertex++ = (vitr_path_vertex){
				x + dx * inner, y + dy * inner, across, inner_fall, 255, 0
			};
		}
	}

	uint16_t *index = storage->indices;
	for (unsigned i = 0; i < 2 * points; i += 2, index += 6) {
		unsigned next = i + 2 < 2 * points ? i + 2 : 0;
		index[0] = (uint16_t)i;
		index[1] = index[4] = (uint16_t)next;
		index[2] = index[3] = (uint16_t)(i + 1);
		index[5] = (uint16_t)(next + 1);
	}
	/* By halves, not as a fan, whose long slivers would each touch many of a tiler's tiles. */
	for (unsigned gap = 1; border == 0 && gap + 1 < points; gap *= 2) {
		for (unsigned i = 0; i + gap < points; i += 2 * gap) {
			unsigned last = i + 2 * gap < points ? i + 2 * gap : 0;
			if (last == i)
				continue;
			*index++ = (uint16_t)(2 * i + 1);
			*index++ = (uint16_t)(2 * (i + gap) + 1);
			*index++ = (uint16_t)(2 * last + 1);
		}
	}
	*batch = (vitr_path_batch){ storage->vertices, storage->indices, 2 * (size_t)points,
				    (size_t)(index - storage->indices) };
	return true;
}
