/* Small steps on vectors of three, beyond those of base/matrix.h. */
#ifndef VITR_VERTEX_VECTOR_H
#define VITR_VERTEX_VECTOR_H

#include "base/matrix.h"

static inline void vitr_subtract(double out[3], const double a[3], const double b[3])
{
	for (int i = 0; i < 3; i++)
		out[i] = a[i] - b[i];
}

static inline void vitr_from_floats(double out[3], const float v[3])
{
	for (int i = 0; i < 3; i++)
		out[i] = v[i];
}

/* Adding zero turns -0 into 0, so that equal vectors have equal bytes. */
static inline void vitr_to_floats(float out[3], const double v[3])
{
	for (int i = 0; i < 3; i++)
		out[i] = (float)v[i] + 0.0F;
}

static inline double vitr_distance_squared(const double a[3], const double b[3])
{
	double difference[3];
	vitr_subtract(difference, a, b);
	return vitr_dot(difference, difference);
}

/* Its length is twice the triangle's area. */
static inline void vitr_face_normal(double out[3], const double a[3], const double b[3],
				    const double c[3])
{
	double ab[3], ac[3];
	vitr_subtract(ab, b, a);
	vitr_subtract(ac, c, a);
	vitr_cross(out, ab, ac);
}

/* Makes `v` a unit vector at right angles to `normal`. False if it was zero or parallel. */
static inline bool vitr_orthogonalize(double v[3], const double normal[3])
{
	double before = vitr_dot(v, v), along = vitr_dot(v, normal);
	for (int i = 0; i < 3; i++)
		v[i] -= along * normal[i];
	double after = vitr_dot(v, v);
	if (!(after > 1e-10 * before))
		return false;
	double scale = 1 / sqrt(after);
	for (int i = 0; i < 3; i++)
		v[i] *= scale;
	return true;
}

/* Some unit vector at right angles to a unit normal (Duff and others, 2017). */
static inline void vitr_perpendicular(double out[3], const double normal[3])
{
	double sign = normal[2] < 0 ? -1 : 1, k = normal[0] / (sign + normal[2]);
	out[0] = 1 - sign * normal[0] * k;
	out[1] = -sign * normal[1] * k;
	out[2] = -sign * normal[0];
}

#endif
