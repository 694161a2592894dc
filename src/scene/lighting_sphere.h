/* The two ways in which the lighting lays the sphere of directions flat. */
#ifndef VITR_SCENE_LIGHTING_SPHERE_H
#define VITR_SCENE_LIGHTING_SPHERE_H

#include <math.h>
#include <vitrine/support.h>

#include "asset/radiance.h"

#define VITR_PI_F 3.14159265F

/* A point of the unfolded octahedron, from -1 to 1 each way, as in shaders/lighting.glsl. */
typedef struct vitr_octahedral {
	float x, y;
} vitr_octahedral;

static inline vitr_octahedral vitr_octahedral_from(const float direction[3])
{
	float fold = VITR_MAX(-direction[2], 0);
	float shrink = 1 / (fabsf(direction[0]) + fabsf(direction[1]) + fabsf(direction[2]));
	return (vitr_octahedral){ (direction[0] + copysignf(fold, direction[0])) * shrink,
				  (direction[1] + copysignf(fold, direction[1])) * shrink };
}

/* Brings a point from just outside the square to the one inside that has its direction. */
static inline vitr_octahedral vitr_octahedral_wrap(vitr_octahedral at)
{
	if (fabsf(at.x) > 1)
		at = (vitr_octahedral){ copysignf(2, at.x) - at.x, -at.y };
	if (fabsf(at.y) > 1)
		at = (vitr_octahedral){ -at.x, copysignf(2, at.y) - at.y };
	return at;
}

/* Gives a unit vector. */
static inline void vitr_octahedral_direction(vitr_octahedral at, float direction[3])
{
	float z = 1 - fabsf(at.x) - fabsf(at.y);
	float fold = VITR_MAX(-z, 0);
	float x = at.x - copysignf(fold, at.x);
	float y = at.y - copysignf(fold, at.y);
	float shrink = 1 / sqrtf(x * x + y * y + z * z);
	direction[0] = x * shrink;
	direction[1] = y * shrink;
	direction[2] = z * shrink;
}

/*
 * A panorama is equirectangular: u = 0.5 + atan2(z, x) / 2 pi from the left, and v = acos(y) / pi
 * from the top. These two turn each into its angle, and `out` is the direction they make.
 */
typedef struct vitr_angle {
	float sine, cosine;
} vitr_angle;

static inline vitr_angle vitr_panorama_azimuth(size_t column, size_t width)
{
	float angle = (((float)column + 0.5F) / (float)width - 0.5F) * 2 * VITR_PI_F;
	return (vitr_angle){ sinf(angle), cosf(angle) };
}

static inline vitr_angle vitr_panorama_polar(size_t row, size_t height)
{
	float angle = ((float)row + 0.5F) / (float)height * VITR_PI_F;
	return (vitr_angle){ sinf(angle), cosf(angle) };
}

static inline void vitr_panorama_direction(vitr_angle azimuth, vitr_angle polar, float out[3])
{
	out[0] = polar.sine * azimuth.cosine;
	out[1] = polar.cosine;
	out[2] = polar.sine * azimuth.sine;
}

/* A linear filter at (x, y), where pixel centres are whole numbers. It wraps from side to side. */
static inline void vitr_hdr_sample(const vitr_hdr_image *image, float x, float y, float rgb[3])
{
	int width = image->size.width;
	int height = image->size.height;
	x = x < 0 ? x + (float)width : x;
	y = VITR_MAX(y, 0);
	int left = VITR_MIN((int)x, width - 1);
	int top = VITR_MIN((int)y, height - 1);
	float across = x - (float)left;
	float down = y - (float)top;

	const float *upper = image->rgb + (ptrdiff_t)(top * width + left) * 3;
	const float *lower = top + 1 < height ? upper + (ptrdiff_t)width * 3 : upper;
	int right = left + 1 < width ? 3 : -3 * left;
	for (int c = 0; c < 3; c++)
		rgb[c] = (upper[c] * (1 - across) + upper[right + c] * across) * (1 - down) +
			 (lower[c] * (1 - across) + lower[right + c] * across) * down;
}

#endif
