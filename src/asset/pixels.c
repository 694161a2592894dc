/* The work on images that needs no codec. */
#include "asset/shrinker.h"

bool vitr_image_shrink(const vitr_image *source, vitr_size size, bool srgb, vitr_image *image,
		       vitr_error *error)
{
	vitr_shrinker *shrinker = vitr_shrinker_create(source->size, 1, size, srgb, error);
	if (!shrinker) {
		*image = (vitr_image){ 0 };
		return false;
	}
	size_t stride = 4 * (size_t)source->size.width;
	for (size_t y = 0; y < (size_t)source->size.height; y++)
		vitr_shrinker_add_row(shrinker, source->pixels + y * stride);
	*image = vitr_shrinker_take(shrinker);
	vitr_shrinker_destroy(shrinker);
	return true;
}

void vitr_pixels_premultiply(uint8_t *pixel, size_t count)
{
	for (; count > 0; count--, pixel += 4)
		for (int i = 0; i < 3 && pixel[3] != 0xff; i++)
			pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127U) / 255);
}
