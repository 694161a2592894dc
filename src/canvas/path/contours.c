#include "canvas/path/contours.h"

#include <vitrine/support.h>

enum { MAX_CORNERS = 2 * VITR_MAX_PATH_POINTS, MAX_COMPARED = 128 };

void vitr_contours_reset(vitr_contours *contours, vitr_error *error)
{
	contours->corner_count = contours->count = contours->first = 0;
	contours->error = error;
	contours->failed = false;
}

void vitr_contours_release(vitr_contours *contours)
{
	free(contours->corners);
	free(contours->list);
}

bool vitr_contours_grow(vitr_contours *contours, size_t more)
{
	size_t count = contours->corner_count + more;
	if (contours->failed)
		return false;
	if (count > MAX_CORNERS)
		vitr_error_set(contours->error, VITR_ERROR_INPUT,
			       "path: its curves, dashes and joins make more than %d points",
			       MAX_CORNERS);
	else if (vitr_reserve(&contours->corners, &contours->corner_capacity, VITR_MAX(count, 64),
			      sizeof(vitr_corner), contours->error))
		contours->corner_capacity = VITR_MIN(contours->corner_capacity, MAX_CORNERS);
	contours->failed = count > contours->corner_capacity;
	return !contours->failed;
}

void vitr_contours_add_many(vitr_contours *contours, const vitr_path_point *points, size_t count,
			    bool smooth)
{
	if (contours->failed || (contours->corner_count + count > contours->corner_capacity &&
				 !vitr_contours_grow(contours, count)))
		return;
	vitr_corner *last = &contours->corners[contours->corner_count - 1];
	vitr_path_point before = last->at;
	for (size_t i = 0; i < count; i++) {
		if (vitr_same_point(before, points[i])) {
			last->smooth &= smooth;
			continue;
		}
		(++last)->at = before = points[i];
		last->smooth = smooth;
	}
	contours->corner_count = (size_t)(last - contours->corners) + 1;
}

static inline void aim(vitr_corner *corner, vitr_path_point next)
{
	vitr_path_point step = { next.x - corner->at.x, next.y - corner->at.y };
	float length = sqrtf(vitr_point_dot(step, step));
	corner->heading = (vitr_path_point){ step.x / length, step.y / length };
	corner->length = length;
}

static vitr_path_box measure(vitr_corner *corners, size_t count, bool closed)
{
	vitr_corner *last = &corners[count - 1];
	vitr_path_box box = { last->at.x, last->at.y, last->at.x, last->at.y };
	for (vitr_corner *corner = corners; corner < last; corner++) {
		aim(corner, corner[1].at);
		vitr_box_add(&box, corner->at);
	}
	if (closed) {
		aim(last, corners->at);
	} else {
		last->heading = count > 1 ? last[-1].heading : (vitr_path_point){ 1, 0 };
		last->length = 0;
	}
	return box;
}

void vitr_contours_finish(vitr_contours *contours, bool closed)
{
	size_t first = contours->first, count = contours->corner_count - first;
	contours->first = contours->corner_count;
	if (count == 0 || contours->failed)
		return;
	if (!vitr_reserve(&contours->list, &contours->capacity, contours->count + 1,
			  sizeof(vitr_contour), contours->error)) {
		contours->failed = true;
		return;
	}
	vitr_corner *corners = &contours->corners[first];
	while (closed && count > 1 && vitr_same_point(corners[0].at, corners[count - 1].at))
		count--;
	closed = closed && count > 1;
	contours->list[contours->count++] =
		(vitr_contour){ first, count, measure(corners, count, closed), closed };
}

bool vitr_contours_alone(const vitr_contours *contours, size_t index, float margin)
{
	if (contours->count > MAX_COMPARED)
		return false;
	vitr_path_box box = vitr_box_grown(contours->list[index].box, 2 * margin);
	for (size_t i = 0; i < contours->count; i++) {
		const vitr_contour *other = &contours->list[i];
		if (i != index && other->count > 0 && vitr_boxes_meet(box, other->box))
			return false;
	}
	return true;
}

bool vitr_contours_in_a_row(const vitr_contours *contours, float margin)
{
	vitr_path_box earlier = VITR_NO_BOX;
	for (size_t i = 0; i < contours->count; i++) {
		vitr_path_box box = vitr_box_grown(contours->list[i].box, margin);
		if (vitr_boxes_meet(earlier, box))
			return false;
		vitr_box_add(&earlier, (vitr_path_point){ box.left, box.top });
		vitr_box_add(&earlier, (vitr_path_point){ box.right, box.bottom });
	}
	return true;
}
