/* A path after flattening: runs of points, no two neighbours alike. */
#ifndef VITR_CANVAS_PATH_CONTOURS_H
#define VITR_CANVAS_PATH_CONTOURS_H

#include "canvas/path/plane.h"

/* Points nearer than this are one. */
#define VITR_SAME_POINT (1.0F / 512)

typedef struct vitr_corner {
	vitr_path_point at;
	vitr_path_point heading; /* a unit vector to the next; the end of a line repeats the last */
	float length;		 /* to the next */
	bool smooth;		 /* inside a curve, where every join is round */
} vitr_corner;

typedef struct vitr_contour {
	size_t first, count; /* a count of zero marks one that has been dealt with */
	vitr_path_box box;
	bool closed;
} vitr_contour;

typedef struct vitr_contours {
	vitr_corner *corners;
	vitr_contour *list;
	size_t corner_count, corner_capacity, count, capacity;
	size_t first; /* corner of the contour being built */
	vitr_error *error;
	bool failed; /* from then on, nothing is added */
} vitr_contours;

void vitr_contours_reset(vitr_contours *contours, vitr_error *error);
void vitr_contours_release(vitr_contours *contours);
/* Makes room for more corners, or fails for good. */
bool vitr_contours_grow(vitr_contours *contours, size_t more);

static inline bool vitr_same_point(vitr_path_point a, vitr_path_point b)
{
	return fabsf(a.x - b.x) + fabsf(a.y - b.y) < VITR_SAME_POINT;
}

static inline void vitr_contours_add(vitr_contours *contours, vitr_path_point at, bool smooth)
{
	size_t count = contours->corner_count;
	if (count > contours->first && vitr_same_point(contours->corners[count - 1].at, at)) {
		contours->corners[count - 1].smooth &= smooth;
	} else if (count < contours->corner_capacity || vitr_contours_grow(contours, 1)) {
		contours->corners[count].at = at;
		contours->corners[count].smooth = smooth;
		contours->corner_count = count + 1;
	}
}

/* The same for many points, after at least one. */
void vitr_contours_add_many(vitr_contours *contours, const vitr_path_point *points, size_t count,
			    bool smooth);

/* Makes a contour of the points added since the last one, and measures it. */
void vitr_contours_finish(vitr_contours *contours, bool closed);

/*
 * Whether a contour, grown by `margin`, keeps clear of the others, grown likewise. Among many,
 * that is known only if they are in a row, as vitr_contours_in_a_row() says.
 */
bool vitr_contours_alone(const vitr_contours *contours, size_t index, float margin);
bool vitr_contours_in_a_row(const vitr_contours *contours, float margin);

#endif
