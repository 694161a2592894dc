/* XRGB8888 buffers that the CPU writes, which every KMS driver has. */
#ifndef VITR_DISPLAY_DUMB_H
#define VITR_DISPLAY_DUMB_H

#include "asset/image.h"

typedef struct vitr_dumb {
	int fd; /* the card's; borrowed */
	vitr_size size;
	uint32_t handle, pitch, framebuffer;
	uint8_t *pixels;
	size_t bytes;
	unsigned references;
} vitr_dumb;

/* On failure these return NULL or false, and errno says why. */
vitr_dumb *vitr_dumb_create(int fd, vitr_size size);
bool vitr_dumb_add_framebuffer(vitr_dumb *dumb);

void vitr_dumb_release(vitr_dumb *dumb); /* accepts NULL */

/* Stretches RGBA pixels over all of it. */
void vitr_dumb_fill(vitr_dumb *dumb, const uint8_t *rgba, vitr_size size);

#endif
