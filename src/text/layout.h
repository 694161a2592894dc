/* What the canvas draws: laid-out glyphs, and their bitmaps. X runs right and y runs down. */
#ifndef VITR_TEXT_LAYOUT_H
#define VITR_TEXT_LAYOUT_H

#include <vitrine/text.h>

/*
 * A face at a size. Within one vitr_fonts, an id always means the same glyph shapes, so an atlas
 * may keep (font, glyph id, scale, offset) as a key for as long as it likes. Never zero.
 */
typedef uint32_t vitr_font_id;

enum { VITR_FONT_SIZE_BITS = 17, VITR_FONT_SIZE_STEPS = 64 };

static inline float vitr_font_size(vitr_font_id font)
{
	return (float)(font & ((1U << VITR_FONT_SIZE_BITS) - 1)) / VITR_FONT_SIZE_STEPS;
}

/* Hinting and smoothing can put a bitmap this many device pixels outside its ink box. */
enum { VITR_INK_MARGIN = 3 };

typedef struct vitr_ink {
	float left, top, right, bottom;
} vitr_ink;

typedef struct vitr_glyph {
	vitr_font_id font;
	uint16_t id;
	bool color;	  /* its bitmap is RGBA, and takes only the alpha of the text's colour */
	float x, y;	  /* its origin, on the baseline, from the layout's top left */
	vitr_ink ink;	  /* also from the layout's top left */
	uint32_t cluster; /* the first character that it shows, counted in code points */
} vitr_glyph;

/* Never changes while it is held. */
typedef struct vitr_glyph_layout {
	vitr_fonts *fonts;
	vitr_glyph *glyphs; /* line by line, left to right; only those that have ink */
	size_t glyph_count;
	vitr_ink ink; /* of all glyphs; zeros if there are none */
	vitr_text_metrics metrics;
	/* The x that the first line is aligned to: the left, middle or right of the box. */
	float anchor;
	uint64_t hash; /* of the text, the style and the fonts that had been added */
} vitr_glyph_layout;

/* Lasts until the text is set or destroyed, unless it is held. */
const vitr_glyph_layout *vitr_text_layout(const vitr_text *text);

/*
 * From a bounded cache, which recycles its memory. The layout lasts until the next call on
 * `fonts` that lays text out, unless it is held. `style` may be NULL. Returns NULL on failure.
 */
const vitr_glyph_layout *vitr_fonts_layout(vitr_fonts *fonts, const char *utf8,
					   const vitr_text_style *style, vitr_error *error);

/* Counts a reference, and allocates nothing. A held layout keeps its fonts alive too. */
void vitr_layout_hold(const vitr_glyph_layout *layout);
void vitr_layout_release(const vitr_glyph_layout *layout); /* accepts NULL */

/* Counts a reference, which vitr_fonts_destroy() drops. Returns `fonts`. */
vitr_fonts *vitr_fonts_hold(vitr_fonts *fonts);

typedef struct vitr_glyph_bitmap {
	int width, height;     /* either may be zero */
	int left, top;	       /* its corner, in device pixels from the origin; top is mostly < 0 */
	bool color;	       /* premultiplied sRGB RGBA; otherwise one byte of coverage a pixel */
	const uint8_t *pixels; /* top row first, no padding; lasts until the next bitmap */
} vitr_glyph_bitmap;

/*
 * Draws a glyph with `scale` device pixels to a layout pixel, and its origin `offset_x` (0 to 1)
 * right of a pixel's corner. Heights are hinted, so put the origin on a whole device row. Refuses
 * more than VITR_TEXT_MAX_SIZE device pixels to the em: stretch a smaller bitmap there.
 */
bool vitr_glyph_render(vitr_fonts *fonts, vitr_font_id font, uint16_t id, float scale,
		       float offset_x, vitr_glyph_bitmap *bitmap, vitr_error *error);

#endif
