#include "asset/image.h"

#include "asset/codec.h"
#include "asset/sniff.h"
#include "base/error.h"

enum { MAX_SIDE = 32768, MAX_SQUARE_SIDE = 16384, MAX_HELD_MIB = 320 };

bool vitr_decoding_admit(vitr_decoding *decoding, uint32_t width, uint32_t height,
			 uint64_t held_bytes)
{
	if (width > MAX_SIDE || height > MAX_SIDE ||
	    width * height > MAX_SQUARE_SIDE * MAX_SQUARE_SIDE)
		return vitr_fail(decoding->error, VITR_ERROR_INPUT,
				 "%ux%u pixels is past the limit of %d a side and %dx%d in all",
				 width, height, MAX_SIDE, MAX_SQUARE_SIDE, MAX_SQUARE_SIDE);
	if (held_bytes > (uint64_t)MAX_HELD_MIB << 20)
		return vitr_fail(decoding->error, VITR_ERROR_INPUT,
				 "decoding %ux%u pixels would pass the limit of %d MiB; save the "
				 "image smaller, or neither progressive nor interlaced",
				 width, height, MAX_HELD_MIB);
	decoding->size = (vitr_size){ (int)width, (int)height };
	return true;
}

static bool run_codec(vitr_decoding *decoding)
{
	const uint8_t *data = decoding->encoded;
	size_t size = decoding->encoded_size;
	if (vitr_starts_with(data, size, "\x89PNG"))
		return vitr_png_decode(decoding);
	if (vitr_starts_with(data, size, "\xff\xd8"))
		return vitr_jpeg_decode(decoding);
	const char *kind = vitr_sniff(data, size);
	return vitr_fail(decoding->error, VITR_ERROR_INPUT, "not a PNG or JPEG image%s%s",
			 kind ? ": it is " : "", kind ? kind : "");
}

bool vitr_image_measure(const uint8_t *encoded, size_t encoded_size, vitr_size *size,
			vitr_error *error)
{
	vitr_decoding decoding = { encoded, encoded_size, .header_only = true, .error = error };
	bool ok = run_codec(&decoding);
	*size = decoding.size;
	return ok;
}

bool vitr_image_decode(const uint8_t *encoded, size_t encoded_size, vitr_size size, bool srgb,
		       vitr_image *image, vitr_error *error)
{
	vitr_decoding decoding = { encoded, encoded_size, .target = size, .srgb = srgb,
				   .error = error };
	bool ok = run_codec(&decoding);
	*image = ok ? vitr_shrinker_take(decoding.shrinker) : (vitr_image){ 0 };
	vitr_shrinker_destroy(decoding.shrinker);
	return ok;
}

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
