/* The pictures of the built-in sprites. */
#include <vitrine/support.h>

#include "scene/particle_shape.h"

enum { SIDE = 128 };

static float smooth(float from, float to, float x)
{
	float t = fminf(fmaxf((x - from) / (to - from), 0), 1);
	return t * t * (3 - 2 * t);
}

/* From 0 to 1, at coordinates above -64. */
static float noise(float x, float y)
{
	float left = floorf(x), top = floorf(y), sum = 0;
	for (int corner = 0; corner < 4; corner++) {
		float cx = left + (float)(corner & 1), cy = top + (float)(corner >> 1);
		uint32_t value = vitr_particle_hash((uint64_t)((cy + 64) * 256 + cx + 64));
		sum += (float)(value >> 8) * 0x1p-24F * smooth(1, 0, fabsf(x - cx)) *
		       smooth(1, 0, fabsf(y - cy));
	}
	return sum;
}

/* Folds of noise, bent by more noise, make wisps where plain noise would make blots. */
static float puff(float x, float y, float *shade)
{
	float u = x + 0.55F * (noise(1.7F * x + 9, 1.7F * y) - 0.5F);
	float v = y + 0.55F * (noise(1.7F * x, 1.7F * y + 17) - 0.5F);
	float billow = 0.55F * noise(2.1F * u + 3, 2.1F * v + 5) +
		       0.3F * noise(4.6F * u, 4.6F * v + 21) + 0.15F * noise(10 * u + 30, 10 * v);
	*shade = 0.86F + 0.14F * smooth(0.3F, 0.7F, billow);
	return smooth(1, 0.1F, hypotf(x, y)) * (0.12F + 0.88F * smooth(0.28F, 0.78F, billow));
}

static float dot(float x, float y)
{
	float radius = hypotf(x, y), core = smooth(0.58F, 0.42F, radius);
	float halo = smooth(1, 0.1F, radius);
	return core + (1 - core) * 0.7F * halo * halo;
}

vitr_texture *vitr_sprite_create(vitr_gpu *gpu, vitr_sprite sprite, vitr_error *error)
{
	uint8_t *pixels = vitr_alloc((size_t)SIDE * SIDE, 4, error), *out = pixels;
	if (!pixels)
		return NULL;
	for (int row = 0; row < SIDE; row++) {
		for (int column = 0; column < SIDE; column++, out += 4) {
			float x = (float)column * 2 / (SIDE - 1) - 1;
			float y = (float)row * 2 / (SIDE - 1) - 1, shade = 1;
			float alpha = sprite == VITR_SPRITE_PUFF ? puff(x, y, &shade) : dot(x, y);
			memset(out, (int)lrintf(255 * shade), 3);
			out[3] = (uint8_t)lrintf(255 * alpha);
		}
	}
	vitr_texture_desc desc = { .pixels = pixels,
				   .width = SIDE,
				   .height = SIDE,
				   .sampler = { VITR_WRAP_CLAMP, VITR_WRAP_CLAMP } };
	vitr_texture *texture = vitr_texture_new(gpu, &desc, NULL, error);
	free(pixels);
	return texture;
}
