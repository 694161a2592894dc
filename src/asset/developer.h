/* Takes a picture's rows as they are decoded, and writes them as the canvas needs them. */
#ifndef VITR_ASSET_DEVELOPER_H
#define VITR_ASSET_DEVELOPER_H

#include "asset/image.h"
#include "asset/profile.h"

typedef enum vitr_row_alpha {
	VITR_ROW_OPAQUE, /* opaque, or the fourth byte is an ink */
	VITR_ROW_STRAIGHT,
	VITR_ROW_PREMULTIPLIED,
} vitr_row_alpha;

/* Where the result goes: upright, sRGB, premultiplied RGBA. */
typedef struct vitr_plate {
	uint8_t *pixels;
	size_t stride; /* in bytes */
	vitr_size size;
	int orientation; /* EXIF's number for how the rows arrive, or 0 */
} vitr_plate;

/* From stored to upright, or back. */
static inline vitr_size vitr_oriented_size(vitr_size size, int orientation)
{
	return orientation >= 5 ? (vitr_size){ size.height, size.width } : size;
}

typedef struct vitr_developer vitr_developer;

/* `source` and `block` are as for a shrinker. Borrows `profile`, which may be NULL. */
vitr_developer *vitr_developer_create(vitr_size source, int block, vitr_row_alpha alpha,
				      const vitr_profile *profile, const vitr_plate *plate,
				      vitr_error *error);
void vitr_developer_destroy(vitr_developer *developer); /* accepts NULL */

/* Room for the next row. */
uint8_t *vitr_developer_next_row(vitr_developer *developer);
void vitr_developer_add_row(vitr_developer *developer, const uint8_t *row);

#endif
