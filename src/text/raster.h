/* Glyph bitmaps. */
#ifndef VITR_TEXT_RASTER_H
#define VITR_TEXT_RASTER_H

#include "text/face.h"

/* Holds the last bitmap. Starts zeroed. */
typedef struct vitr_raster {
	uint8_t *pixels;
	size_t capacity;
} vitr_raster;

void vitr_raster_release(vitr_raster *raster);

/* `size` is in device pixels to the em. A glyph that is damaged in its font comes out empty. */
bool vitr_raster_draw(vitr_raster *raster, vitr_open_face *face, uint16_t glyph, float size,
		      float offset_x, vitr_glyph_bitmap *bitmap, vitr_error *error);

#endif
