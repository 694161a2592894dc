/* Radiance .hdr pictures: a file in, linear RGB out. Errors hold the cause alone. */
#ifndef VITR_ASSET_RADIANCE_H
#define VITR_ASSET_RADIANCE_H

#include "asset/image.h"

/* Three floats a pixel, top row first, finite and never negative. The owner frees `rgb`. */
typedef struct vitr_hdr_image {
	float *rgb;
	vitr_size size;
} vitr_hdr_image;

/*
 * A picture larger than `largest` shrinks to fit as it is read, keeping its shape and its total
 * light. EXPOSURE lines are ignored, so the picture is as bright as its author left it.
 */
bool vitr_radiance_read(const char *path, vitr_size largest, vitr_hdr_image *image,
			vitr_error *error);

#endif
