#include "text/fonts.h"

#include <vitrine/support.h>

vitr_fonts *vitr_fonts_create(const vitr_fonts_desc *desc, vitr_error *error)
{
	vitr_fonts *fonts = vitr_alloc(1, sizeof(*fonts), error);
	if (!fonts)
		return NULL;
	fonts->catalog.only_added = desc && desc->only_added;
	fonts->chains.catalog = &fonts->catalog;
	fonts->chains.faces = &fonts->faces;
	vitr_cache_init(&fonts->cache);
	return vitr_fonts_hold(fonts);
}

vitr_fonts *vitr_fonts_hold(vitr_fonts *fonts)
{
	fonts->references++;
	return fonts;
}

void vitr_fonts_destroy(vitr_fonts *fonts)
{
	if (!fonts || --fonts->references > 0)
		return;
	vitr_raster_release(&fonts->raster);
	vitr_cache_release(&fonts->cache);
	vitr_typesetter_release(&fonts->setter);
	vitr_font_chains_clear(&fonts->chains);
	vitr_faces_release(&fonts->faces);
	vitr_catalog_release(&fonts->catalog);
	free(fonts->key);
	free(fonts);
}

bool vitr_fonts_add(vitr_fonts *fonts, const char *path, vitr_error *error)
{
	if (!path)
		return vitr_fail(error, VITR_ERROR_INPUT, "path: is NULL");
	bool ok = vitr_catalog_add(&fonts->catalog, path, error);
	uint32_t count = (uint32_t)vitr_catalog_added_count(&fonts->catalog);
	if (count != fonts->added_count)
		vitr_font_chains_clear(&fonts->chains);
	fonts->added_count = count;
	return ok;
}

bool vitr_glyph_render(vitr_fonts *fonts, vitr_font_id font, uint16_t id, float scale,
		       float offset_x, vitr_glyph_bitmap *bitmap, vitr_error *error)
{
	float size = vitr_font_size(font) * scale;
	if (!(size >= 0 && size <= VITR_TEXT_MAX_SIZE))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a glyph of %g pixels to the em is not from 0 to %d", size,
				 VITR_TEXT_MAX_SIZE);
	vitr_open_face *face = vitr_faces_open(&fonts->faces, vitr_font_face(font), error);
	return face && vitr_raster_draw(&fonts->raster, face, id, size, offset_x, bitmap, error);
}
