/* Lines for particles to follow. */
#ifndef VITR_SCENE_PARTICLE_COURSE_H
#define VITR_SCENE_PARTICLE_COURSE_H

#include <vitrine/particles.h>

/* `points` holds x, y and z for each. */
double vitr_course_length(const double *points, size_t count);

/* As many points as a course holds, evenly spaced along two or more. */
void vitr_course_even(vitr_course *course, const double *points, size_t count);

/*
 * The line along the middle of the longest run of pipe from `top` down, and its radius. It starts
 * at the end that is lower along the axis on which the ends differ most. With no triangles there is
 * none. The nodes are up to date.
 */
bool vitr_course_trace(vitr_course *course, double *radius, const vitr_node *top,
		       vitr_error *error);

#endif
