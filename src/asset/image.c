#include "asset/image.h"

#include <vitrine/support.h>

#include "asset/codec.h"
#include "asset/sniff.h"

enum { MAX_HELD_BYTES = 320 << 20 };

static bool run_codec(vitr_decoding *decoding)
{
	const uint8_t *data = decoding->cursor.source->data;
	size_t size = decoding->cursor.source->size;
	decoding->memory_limit = MAX_HELD_BYTES;
	if (vitr_starts_with(data, size, "\x89PNG"))
		return vitr_png_decode(decoding);
	if (vitr_starts_with(data, size, "\xff\xd8"))
		return vitr_jpeg_decode(decoding);
	if (size > 12 && memcmp(data, "RIFF", 4) == 0 && memcmp(data + 8, "WEBP", 4) == 0)
		return vitr_webp_decode(decoding);
	const char *kind = vitr_sniff(data, size);
	return vitr_fail(decoding->error, VITR_ERROR_INPUT, "not a PNG, JPEG or WebP image%s%s",
			 kind ? ": it is " : "", kind ? kind : "");
}

bool vitr_image_measure(const uint8_t *encoded, size_t encoded_size, vitr_size *size,
			vitr_error *error)
{
	vitr_image_source source = { .data = encoded, .size = encoded_size };
	vitr_decoding decoding = { .cursor.source = &source, .header_only = true, .error = error };
	bool ok = run_codec(&decoding);
	*size = decoding.size;
	vitr_decoding_release(&decoding);
	return ok;
}

bool vitr_image_decode(const uint8_t *encoded, size_t encoded_size, vitr_size size, bool srgb,
		       vitr_image *image, vitr_error *error)
{
	return vitr_image_decode_until(NULL, encoded, encoded_size, size, srgb, image, error);
}

bool vitr_image_decode_until(const atomic_bool *cancelled, const uint8_t *encoded,
			     size_t encoded_size, vitr_size size, bool srgb, vitr_image *image,
			     vitr_error *error)
{
	vitr_image_source source = { .data = encoded, .size = encoded_size };
	vitr_decoding decoding = { .cursor.source = &source,
				   .cancelled = cancelled,
				   .target = size,
				   .srgb = srgb,
				   .error = error };
	bool ok = run_codec(&decoding);
	*image = ok ? vitr_shrinker_take(decoding.shrinker) : (vitr_image){ 0 };
	vitr_decoding_release(&decoding);
	return ok;
}
