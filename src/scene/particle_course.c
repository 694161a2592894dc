#include "scene/particle_course.h"

#include "vertex/vector.h"

static double step_length(const double *points, size_t step)
{
	return sqrt(vitr_distance_squared(points + 3 * step, points + 3 * step + 3));
}

double vitr_course_length(const double *points, size_t count)
{
	double length = 0;
	for (size_t step = 0; step + 1 < count; step++)
		length += step_length(points, step);
	return length;
}

void vitr_course_even(vitr_course *course, const double *points, size_t count)
{
	double gap = vitr_course_length(points, count) / (VITR_MAX_COURSE_POINTS - 1), passed = 0;
	size_t step = 0;
	course->count = VITR_MAX_COURSE_POINTS;
	for (size_t i = 0; i < course->count; i++) {
		double along = gap * (double)i;
		while (step + 2 < count && passed + step_length(points, step) < along)
			passed += step_length(points, step++);
		double length = step_length(points, step);
		double share = length > 0 ? (along - passed) / length : 0;
		const double *from = points + 3 * step;
		for (int axis = 0; axis < 3; axis++)
			course->points[i][axis] =
				from[axis] + share * (from[axis + 3] - from[axis]);
	}
}
