/* Colours as CSS writes them. */
#ifndef DATA_COLOR_H
#define DATA_COLOR_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Reads a CSS colour name, "transparent", rgb(), hsl(), or 3, 4, 6 or 8 hexadecimal digits with or
 * without "#". `rgba` is sRGB-encoded, from 0 to 1, with alpha not premultiplied.
 */
bool vitr_parse_color(const char *text, float rgba[4]);

/* NULL past the last. */
const char *vitr_color_name(size_t index);

#endif
