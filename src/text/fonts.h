/* The font context. */
#ifndef VITR_TEXT_FONTS_H
#define VITR_TEXT_FONTS_H

#include "text/cache.h"
#include "text/raster.h"
#include "text/typeset.h"

struct vitr_fonts {
	size_t references;
	vitr_catalog catalog;
	uint32_t added_count; /* part of each key, since a new font can change any layout */
	vitr_faces faces;
	vitr_font_chains chains;
	vitr_typesetter setter;
	vitr_cache cache;
	char *key;
	size_t key_capacity;
	vitr_raster raster;
};

#endif
