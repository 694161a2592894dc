#include "text/raster.h"

#include <freetype/ftoutln.h>
#include <math.h>
#include <string.h>
#include <vitrine/support.h>

#include "text/resample.h"

enum {
	/* Larger text is crisp unaided, and keeps its true shape. */
	MAX_HINTED_SIZE = 48,
	/* Only a damaged font has a larger glyph, at the largest size. */
	MAX_PIXELS = 1 << 25,
	KEPT_BYTES = 1 << 16,
};

void vitr_raster_release(vitr_raster *raster)
{
	free(raster->pixels);
	*raster = (vitr_raster){ 0 };
}

static bool make_room(vitr_raster *raster, vitr_glyph_bitmap *bitmap, vitr_error *error)
{
	size_t bytes = (size_t)bitmap->width * (size_t)bitmap->height * (bitmap->color ? 4 : 1);
	if (raster->capacity > KEPT_BYTES && bytes < raster->capacity / 16)
		vitr_raster_release(raster);
	if (!vitr_reserve(&raster->pixels, &raster->capacity, VITR_MAX(bytes, KEPT_BYTES), 1,
			  error))
		return false;
	bitmap->pixels = raster->pixels;
	return true;
}

static bool skip_glyph(FT_Error status, vitr_error *error)
{
	return status != FT_Err_Out_Of_Memory ||
	       vitr_fail(error, VITR_ERROR_MEMORY, "out of memory while drawing a glyph");
}

static bool copy_bitmap(vitr_raster *raster, FT_GlyphSlot slot, vitr_glyph_bitmap *bitmap,
			vitr_error *error)
{
	const FT_Bitmap *source = &slot->bitmap;
	*bitmap = (vitr_glyph_bitmap){ .width = (int)source->width,
				       .height = (int)source->rows,
				       .left = slot->bitmap_left,
				       .top = -slot->bitmap_top,
				       .color = source->pixel_mode == FT_PIXEL_MODE_BGRA };
	if (!make_room(raster, bitmap, error))
		return false;
	uint8_t *out = raster->pixels;
	for (int y = 0; y < bitmap->height && bitmap->width > 0; y++) {
		const uint8_t *in = source->buffer + (ptrdiff_t)y * source->pitch;
		if (!bitmap->color)
			out = mempcpy(out, in, source->width);
		for (int x = 0; bitmap->color && x < bitmap->width; x++, in += 4)
			out = mempcpy(out, (uint8_t[]){ in[2], in[1], in[0], in[3] }, 4);
	}
	return true;
}

/* Grows about the glyph's middle, and by whole rows, which keeps hinted edges sharp. */
static void embolden(FT_Outline *outline, float size)
{
	FT_Pos across = lroundf(size * VITR_BOLD_GROWTH * 64), rows = across / 64;
	FT_Outline_EmboldenXY(outline, across, rows * 64);
	FT_Outline_Translate(outline, -across / 2, -(rows / 2) * 64);
}

static FT_Error set_size_and_place(vitr_open_face *face, float size, float offset_x)
{
	FT_Fixed lean = face->slant ? (FT_Fixed)(VITR_OBLIQUE_SHEAR * 65536) : 0;
	FT_Set_Transform(face->outlines, &(FT_Matrix){ 65536, lean, 0, 65536 },
			 &(FT_Vector){ lroundf(offset_x * 64), 0 });
	FT_F26Dot6 steps = lroundf(size * 64);
	if (steps == face->outline_size)
		return 0;
	FT_Error status = FT_Set_Char_Size(face->outlines, 0, steps, 0, 0);
	face->outline_size = status == 0 ? steps : 0;
	return status;
}

static FT_Error fill_outline(vitr_open_face *face, const vitr_glyph_ink *ink, float size,
			     FT_Int32 hinting)
{
	FT_GlyphSlot slot = face->outlines->glyph;
	FT_Error status = FT_Load_Glyph(face->outlines, ink->id,
					hinting | (ink->color ? FT_LOAD_COLOR : FT_LOAD_NO_BITMAP));
	if (status != 0)
		return status;
	if (slot->format != FT_GLYPH_FORMAT_OUTLINE ||
	    (double)slot->bitmap.width * slot->bitmap.rows > MAX_PIXELS)
		return FT_Err_Invalid_Outline;
	if (face->embolden)
		embolden(&slot->outline, size);
	return FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL);
}

static bool strays(FT_GlyphSlot slot, const vitr_ink *box, float size)
{
	float top = (float)-slot->bitmap_top, bottom = top + (float)slot->bitmap.rows;
	return top < box->top * size - VITR_INK_MARGIN ||
	       bottom > box->bottom * size + VITR_INK_MARGIN;
}

/* Light hinting moves points only up and down, so unhinted advances stay true. */
static bool draw_outline(vitr_raster *raster, vitr_open_face *face, uint16_t glyph, float size,
			 float offset_x, vitr_glyph_bitmap *bitmap, vitr_error *error)
{
	const vitr_glyph_ink *ink = vitr_face_ink(face, glyph);
	FT_GlyphSlot slot = face->outlines->glyph;
	bool hinted = size <= MAX_HINTED_SIZE;
	FT_Error status = set_size_and_place(face, size, offset_x);
	if (status == 0 && hinted)
		status = fill_outline(face, ink, size, FT_LOAD_TARGET_LIGHT);
	/* The hinter can push a stack of accents out of the box that gets repainted. */
	if (status == 0 && (!hinted || strays(slot, &ink->box, size)))
		status = fill_outline(face, ink, size, FT_LOAD_NO_HINTING);
	return status == 0 ? copy_bitmap(raster, slot, bitmap, error) : skip_glyph(status, error);
}

/* The smallest strike that is large enough, or else the largest. */
static int choose_strike(FT_Face face, float size)
{
	int best = 0;
	for (int i = 1; i < face->num_fixed_sizes; i++) {
		float have = (float)face->available_sizes[best].y_ppem / 64;
		float other = (float)face->available_sizes[i].y_ppem / 64;
		if (have < size ? other > have : other >= size && other < have)
			best = i;
	}
	return best;
}

static bool draw_strike(vitr_raster *raster, vitr_open_face *face, uint16_t glyph, float size,
			float offset_x, vitr_glyph_bitmap *bitmap, vitr_error *error)
{
	FT_Face strikes = face->outlines;
	int strike = choose_strike(strikes, size);
	face->outline_size = 0;
	FT_Error status = FT_Select_Size(strikes, strike);
	if (status == 0)
		status = FT_Load_Glyph(strikes, glyph, FT_LOAD_COLOR);
	FT_GlyphSlot slot = strikes->glyph;
	if (status != 0 || slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
		return skip_glyph(status, error);

	float scale = size * 64 / (float)VITR_MAX(strikes->available_sizes[strike].y_ppem, 64);
	vitr_strike source = {
		.pixels = slot->bitmap.buffer,
		.width = (int)slot->bitmap.width,
		.height = (int)slot->bitmap.rows,
		.pitch = slot->bitmap.pitch,
		.left = (float)slot->bitmap_left * scale + offset_x,
		.top = (float)-slot->bitmap_top * scale,
		.scale = scale,
	};
	float left = floorf(source.left),
	      width = ceilf(source.left + (float)source.width * scale) - left;
	float top = floorf(source.top),
	      height = ceilf(source.top + (float)source.height * scale) - top;
	if (width * height > MAX_PIXELS)
		return true;
	*bitmap = (vitr_glyph_bitmap){ (int)width, (int)height, (int)left, (int)top, true, NULL };
	return make_room(raster, bitmap, error) &&
	       vitr_resample(raster->pixels, bitmap, &source, error);
}

bool vitr_raster_draw(vitr_raster *raster, vitr_open_face *face, uint16_t glyph, float size,
		      float offset_x, vitr_glyph_bitmap *bitmap, vitr_error *error)
{
	*bitmap = (vitr_glyph_bitmap){ .color = vitr_face_ink(face, glyph)->color };
	/* FreeType would draw it at one pixel to the em. */
	if (size < 1)
		return true;
	if (bitmap->color && FT_HAS_FIXED_SIZES(face->outlines))
		return draw_strike(raster, face, glyph, size, offset_x, bitmap, error);
	return draw_outline(raster, face, glyph, size, offset_x, bitmap, error);
}
