/* Saves a frame as a PNG file. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct picture {
	uint8_t *rgba; /* top row first */
	int width, height;
} picture;

/* The renderer's alpha is premultiplied, and PNG's is not. */
void vitr_cli_unpremultiply(picture *p);

/* Replaces the file at `path` whole or not at all. Reports its own failure. */
bool vitr_cli_save_png(const picture *p, const char *path);

#endif
