#include "asset/codec.h"

#include <libexif/exif-data.h>
#include <vitrine/support.h>

#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(exif_, content_get_entry) X(exif_, data_get_byte_order) X(exif_, data_load_data) \
	X(exif_, data_new) X(exif_, data_unref) X(exif_, data_unset_option) X(exif_, get_short)
/* clang-format on */

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} libexif;
static vitr_library library = VITR_LIBRARY("libexif.so.12", "libexif12", FUNCTIONS, &libexif, NULL);

enum { MAX_SIDE = 32768, MAX_SQUARE_SIDE = 16384 };

enum { MAX_EXIF_BYTES = 65000 }; /* the orientation comes early */

void vitr_decoding_release(vitr_decoding *decoding)
{
	vitr_shrinker_destroy(decoding->shrinker);
	vitr_developer_destroy(decoding->developer);
	vitr_profile_destroy(decoding->profile);
	vitr_timeline_release(&decoding->timeline);
	if (decoding->player)
		decoding->player->destroy(decoding->player);
}

bool vitr_decoding_admit(vitr_decoding *decoding, uint32_t width, uint32_t height,
			 uint64_t held_bytes)
{
	if (width == 0 || height == 0)
		return vitr_fail(decoding->error, VITR_ERROR_INPUT, "its size is %ux%u pixels",
				 width, height);
	if (width > MAX_SIDE || height > MAX_SIDE ||
	    width * height > MAX_SQUARE_SIDE * MAX_SQUARE_SIDE)
		return vitr_fail(decoding->error, VITR_ERROR_INPUT,
				 "%ux%u pixels is past the limit of %d a side and %dx%d in all",
				 width, height, MAX_SIDE, MAX_SQUARE_SIDE, MAX_SQUARE_SIDE);
	if (held_bytes > decoding->memory_limit)
		return vitr_fail(decoding->error, VITR_ERROR_INPUT,
				 "decoding %ux%u pixels would pass the limit of %.5g MiB, as it "
				 "takes %.1f; save the image smaller, or as a JPEG or PNG that is "
				 "neither progressive nor interlaced",
				 width, height, (double)decoding->memory_limit / (1 << 20),
				 (double)held_bytes / (1 << 20));
	decoding->size = (vitr_size){ (int)width, (int)height };
	decoding->held_bytes = (size_t)held_bytes;
	return true;
}

bool vitr_decoding_goes_on(vitr_decoding *decoding)
{
	if (decoding->cancelled && atomic_load_explicit(decoding->cancelled, memory_order_relaxed))
		return vitr_fail(decoding->error, VITR_ERROR_SYSTEM, "cancelled");
	return true;
}

bool vitr_decoding_begin(vitr_decoding *decoding, vitr_size source, int block, vitr_row_alpha alpha)
{
	vitr_size target = decoding->target;
	if (!vitr_shrinker_admit(source, block, target, decoding->error))
		return false;
	if (decoding->picture)
		decoding->developer = vitr_developer_create(source, block, alpha, decoding->profile,
							    decoding->plate, decoding->error);
	else
		decoding->shrinker = vitr_shrinker_create(source, block, target, decoding->srgb,
							  decoding->error);
	return decoding->developer || decoding->shrinker;
}

uint8_t *vitr_decoding_next_row(vitr_decoding *decoding)
{
	return decoding->picture ? vitr_developer_next_row(decoding->developer)
				 : vitr_shrinker_next_row(decoding->shrinker);
}

bool vitr_decoding_add_row(vitr_decoding *decoding, const uint8_t *row)
{
	if (decoding->picture)
		vitr_developer_add_row(decoding->developer, row);
	else
		vitr_shrinker_add_row(decoding->shrinker, row);
	return vitr_decoding_goes_on(decoding);
}

bool vitr_decoding_add_image(vitr_decoding *decoding, const vitr_image *image, vitr_row_alpha alpha)
{
	size_t stride = 4 * (size_t)image->size.width;
	bool ok = vitr_decoding_begin(decoding, image->size, 1, alpha);
	for (size_t y = 0; ok && y < (size_t)image->size.height; y++)
		ok = vitr_decoding_add_row(decoding, image->pixels + y * stride);
	return ok;
}

static int orientation_of(ExifData *exif)
{
	ExifEntry *entry = libexif.content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
	if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < sizeof(ExifShort))
		return 0;
	int number = libexif.get_short(entry->data, libexif.data_get_byte_order(exif));
	return number <= 8 ? number : 0;
}

bool vitr_decoding_read_exif(vitr_decoding *decoding, const uint8_t *exif, size_t size)
{
	if (!vitr_library_load(&library, decoding->error))
		return false;
	/* libexif needs JPEG's label, which PNG leaves out. */
	static const char label[6] = "Exif";
	size = VITR_MIN(size, MAX_EXIF_BYTES);
	bool labelled = size >= sizeof(label) && memcmp(exif, label, sizeof(label)) == 0;
	size_t start = labelled ? 0 : sizeof(label);
	uint8_t *block = vitr_alloc(start + size, 1, decoding->error);
	ExifData *data = block ? libexif.data_new() : NULL;
	if (!data) {
		free(block);
		return vitr_fail(decoding->error, VITR_ERROR_MEMORY,
				 "out of memory while reading EXIF");
	}
	memcpy(block, label, sizeof(label));
	memcpy(block + start, exif, size);
	libexif.data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
	libexif.data_load_data(data, block, (unsigned)(start + size));
	decoding->orientation = orientation_of(data);
	libexif.data_unref(data);
	free(block);
	return true;
}
