#include "base/matrix.h"

#include <string.h>
#include <vitrine/support.h>

vitr_matrix vitr_matrix_from(const double *columns)
{
	vitr_matrix matrix = VITR_IDENTITY;
	if (columns)
		memcpy(matrix.m, columns, sizeof(matrix.m));
	return matrix;
}

vitr_matrix vitr_matrix_translation(const double offset[3])
{
	vitr_matrix matrix = VITR_IDENTITY;
	memcpy(&matrix.m[12], offset, 3 * sizeof(double));
	return matrix;
}

vitr_matrix vitr_matrix_compose(const double translation[3], const double rotation[4],
				const double scale[3])
{
	double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
	const double axes[3][3] = {
		{ 1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y) },
		{ 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x) },
		{ 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y) },
	};
	vitr_matrix matrix = vitr_matrix_translation(translation);
	for (int column = 0; column < 3; column++)
		for (int row = 0; row < 3; row++)
			matrix.m[4 * column + row] = axes[column][row] * scale[column];
	return matrix;
}

vitr_matrix vitr_matrix_multiply(const vitr_matrix *a, const vitr_matrix *b)
{
	vitr_matrix product;
	for (int column = 0; column < 16; column += 4) {
		const double *v = &b->m[column];
		for (int row = 0; row < 4; row++)
			product.m[column + row] = a->m[row] * v[0] + a->m[4 + row] * v[1] +
						  a->m[8 + row] * v[2] + a->m[12 + row] * v[3];
	}
	return product;
}

bool vitr_matrix_finite(const vitr_matrix *matrix)
{
	for (int i = 0; i < 16; i++)
		if (!isfinite(matrix->m[i]))
			return false;
	return true;
}

double vitr_matrix_determinant(const vitr_matrix *matrix)
{
	double normal[3];
	vitr_cross(normal, &matrix->m[4], &matrix->m[8]);
	return vitr_dot(matrix->m, normal);
}

static vitr_matrix cofactors(const vitr_matrix *matrix)
{
	vitr_matrix result = VITR_IDENTITY;
	vitr_cross(&result.m[0], &matrix->m[4], &matrix->m[8]);
	vitr_cross(&result.m[4], &matrix->m[8], &matrix->m[0]);
	vitr_cross(&result.m[8], &matrix->m[0], &matrix->m[4]);
	return result;
}

static double largest_entry(const vitr_matrix *matrix)
{
	double largest = 0;
	for (int i = 0; i < 11; i++)
		largest = VITR_MAX(largest, fabs(matrix->m[i]));
	return largest;
}

bool vitr_matrix_invert(vitr_matrix *inverse, const vitr_matrix *matrix)
{
	double determinant = vitr_matrix_determinant(matrix), size = largest_entry(matrix);
	if (!(fabs(determinant) > 1e-12 * size * size * size))
		return false;

	vitr_matrix transposed = cofactors(matrix), result = VITR_IDENTITY;
	for (int column = 0; column < 3; column++)
		for (int row = 0; row < 3; row++)
			result.m[4 * column + row] = transposed.m[4 * row + column] / determinant;
	const double back[3] = { -matrix->m[12], -matrix->m[13], -matrix->m[14] };
	vitr_matrix_direction(&result.m[12], &result, back);
	*inverse = result;
	return true;
}

vitr_matrix vitr_matrix_for_normals(const vitr_matrix *matrix)
{
	vitr_matrix result = cofactors(matrix);
	double size = largest_entry(&result);
	if (!(size > 0))
		return VITR_IDENTITY;
	double scale = (vitr_dot(matrix->m, result.m) < 0 ? -1 : 1) / size;
	for (int i = 0; i < 11; i++)
		result.m[i] *= scale;
	return result;
}

void vitr_matrix_direction(double out[3], const vitr_matrix *matrix, const double direction[3])
{
	double x = direction[0], y = direction[1], z = direction[2];
	for (int row = 0; row < 3; row++)
		out[row] = matrix->m[row] * x + matrix->m[4 + row] * y + matrix->m[8 + row] * z;
}

void vitr_matrix_point(double out[3], const vitr_matrix *matrix, const double point[3])
{
	vitr_matrix_direction(out, matrix, point);
	for (int row = 0; row < 3; row++)
		out[row] += matrix->m[12 + row];
}

void vitr_bounds_add_point(vitr_bounds *bounds, const double point[3])
{
	for (int axis = 0; axis < 3; axis++) {
		bounds->min[axis] = VITR_MIN(bounds->min[axis], point[axis]);
		bounds->max[axis] = VITR_MAX(bounds->max[axis], point[axis]);
	}
}

void vitr_bounds_add(vitr_bounds *bounds, const vitr_bounds *other)
{
	if (vitr_bounds_empty(other))
		return;
	vitr_bounds_add_point(bounds, other->min);
	vitr_bounds_add_point(bounds, other->max);
}

vitr_bounds vitr_bounds_transform(const vitr_bounds *bounds, const vitr_matrix *matrix)
{
	if (vitr_bounds_empty(bounds))
		return *bounds;
	vitr_bounds result;
	for (int row = 0; row < 3; row++) {
		result.min[row] = result.max[row] = matrix->m[12 + row];
		for (int axis = 0; axis < 3; axis++) {
			double a = matrix->m[4 * axis + row] * bounds->min[axis];
			double b = matrix->m[4 * axis + row] * bounds->max[axis];
			result.min[row] += VITR_MIN(a, b);
			result.max[row] += VITR_MAX(a, b);
		}
	}
	return result;
}
