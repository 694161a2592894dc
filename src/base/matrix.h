/* Vectors, matrices and boxes, in doubles: a site plan may lie far from its origin. */
#ifndef VITR_BASE_MATRIX_H
#define VITR_BASE_MATRIX_H

#include <math.h>
#include <vitrine/geometry.h>

/* By columns, as in glTF and GL. */
typedef struct vitr_matrix {
	double m[16];
} vitr_matrix;

#define VITR_IDENTITY ((vitr_matrix){ { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 } })
#define VITR_NO_BOUNDS \
	((vitr_bounds){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

static inline double vitr_dot(const double a[3], const double b[3])
{
	return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* `out` must be neither `a` nor `b`. */
static inline void vitr_cross(double out[3], const double a[3], const double b[3])
{
	out[0] = a[1] * b[2] - a[2] * b[1];
	out[1] = a[2] * b[0] - a[0] * b[2];
	out[2] = a[0] * b[1] - a[1] * b[0];
}

/* Returns the old length. A zero vector stays as it is. */
static inline double vitr_normalize(double v[3])
{
	double length = sqrt(vitr_dot(v, v));
	for (int i = 0; i < 3 && length > 0; i++)
		v[i] /= length;
	return length;
}

static inline bool vitr_bounds_empty(const vitr_bounds *bounds)
{
	return !(bounds->min[0] <= bounds->max[0]);
}

/* NULL gives the identity. */
vitr_matrix vitr_matrix_from(const double *columns);
vitr_matrix vitr_matrix_translation(const double offset[3]);
/* Scales, then rotates by a unit quaternion (x, y, z, w), then translates. */
vitr_matrix vitr_matrix_compose(const double translation[3], const double rotation[4],
				const double scale[3]);
/* The result applies `b` first. */
vitr_matrix vitr_matrix_multiply(const vitr_matrix *a, const vitr_matrix *b);
bool vitr_matrix_finite(const vitr_matrix *matrix);

/* The rest take the matrix to be affine. */

double vitr_matrix_determinant(const vitr_matrix *matrix);
/* False if the matrix flattens space, or nearly so. */
bool vitr_matrix_invert(vitr_matrix *inverse, const vitr_matrix *matrix);
/* What carries normals: the inverse transpose, scaled so that its largest entry is 1. */
vitr_matrix vitr_matrix_for_normals(const vitr_matrix *matrix);
/* `out` may be the input. */
void vitr_matrix_point(double out[3], const vitr_matrix *matrix, const double point[3]);
void vitr_matrix_direction(double out[3], const vitr_matrix *matrix, const double direction[3]);

void vitr_bounds_add_point(vitr_bounds *bounds, const double point[3]);
void vitr_bounds_add(vitr_bounds *bounds, const vitr_bounds *other);
vitr_bounds vitr_bounds_transform(const vitr_bounds *bounds, const vitr_matrix *matrix);

#endif
