/* The size that an SVG's root element gives it. */
#ifndef VITR_ASSET_SVG_SIZE_H
#define VITR_ASSET_SVG_SIZE_H

#include "asset/source.h"

/* In CSS pixels. */
typedef struct vitr_svg_size {
	double width, height;
} vitr_svg_size;

/* Reads no further than the root's tag. Writes `is_svg` even on failure. */
bool vitr_svg_measure(vitr_byte_cursor *cursor, vitr_svg_size *size, bool *is_svg,
		      vitr_error *error);

#endif
