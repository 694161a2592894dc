/*
 * The module that draws SVG. It reads the document on its standard input, and takes the arguments
 * WIDTH HEIGHT VIEWPORT_WIDTH VIEWPORT_HEIGHT MEMORY_BYTES, the viewport in thousandths of a CSS
 * pixel. It writes a reply and then, if the cause is empty, rows of premultiplied RGBA.
 */
#ifndef VITR_ASSET_SVG_MODULE_H
#define VITR_ASSET_SVG_MODULE_H

#define VITR_SVG_MODULE "vitrine-svg"

enum { VITR_SVG_TIMEOUT_S = 20, VITR_SVG_ARGUMENTS = 5, VITR_SVG_UNITS_PER_PIXEL = 1000 };

typedef struct vitr_svg_reply {
	char cause[256];
} vitr_svg_reply;

#endif
