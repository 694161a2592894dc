/* Stands in for src/text. Every canvas holds fonts, so those can be made; a text cannot. */
#include "renderer/absent/absent.h"
#include "text/layout.h"

struct vitr_fonts {
	size_t references;
};

static bool refuse(vitr_error *error)
{
	return vitr_absent(error, "draw text", "text");
}

vitr_fonts *vitr_fonts_create(const vitr_fonts_desc *desc, vitr_error *error)
{
	return vitr_copy(&(vitr_fonts){ 1 }, 1, sizeof(vitr_fonts), error);
}

vitr_fonts *vitr_fonts_hold(vitr_fonts *fonts)
{
	fonts->references++;
	return fonts;
}

void vitr_fonts_destroy(vitr_fonts *fonts)
{
	if (fonts && --fonts->references == 0)
		free(fonts);
}

bool vitr_fonts_add(vitr_fonts *fonts, const char *path, vitr_error *error)
{
	return refuse(error);
}

bool vitr_fonts_measure(vitr_fonts *fonts, const char *utf8, const vitr_text_style *style,
			vitr_text_metrics *metrics, vitr_error *error)
{
	return refuse(error);
}

const vitr_glyph_layout *vitr_fonts_layout(vitr_fonts *fonts, const char *utf8,
					   const vitr_text_style *style, vitr_error *error)
{
	refuse(error);
	return NULL;
}

vitr_text *vitr_text_create(vitr_fonts *fonts, const char *utf8, const vitr_text_style *style,
			    vitr_error *error)
{
	refuse(error);
	return NULL;
}

/* The rest need a text or a layout, of which there are none. */

void vitr_text_destroy(vitr_text *text)
{
}

bool vitr_text_set(vitr_text *text, const char *utf8, const vitr_text_style *style,
		   vitr_error *error)
{
	return refuse(error);
}

vitr_text_metrics vitr_text_measure(const vitr_text *text)
{
	return (vitr_text_metrics){ .lines = 1 };
}

const vitr_glyph_layout *vitr_text_layout(const vitr_text *text)
{
	return NULL;
}

void vitr_layout_hold(const vitr_glyph_layout *layout)
{
}

void vitr_layout_release(const vitr_glyph_layout *layout)
{
}

bool vitr_glyph_render(vitr_fonts *fonts, vitr_font_id font, uint16_t id, float scale,
		       float offset_x, vitr_glyph_bitmap *bitmap, vitr_error *error)
{
	return refuse(error);
}
