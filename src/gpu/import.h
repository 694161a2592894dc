/* A dma-buf as the source of a texture. */
#ifndef VITR_GPU_IMPORT_H
#define VITR_GPU_IMPORT_H

#include "gpu/buffer.h"
#include "gpu/program.h"

typedef struct vitr_import {
	vitr_dmabuf buffer; /* with descriptors of our own, from which all else is remade */
	unsigned name, generation;
	vitr_program programs[2]; /* for a plain sheet, and for an sRGB one */
	vitr_buffer triangle;
} vitr_import;

/* On failure the last buffer stays. `import` starts zeroed. */
bool vitr_import_set(vitr_gpu *gpu, vitr_import *import, const vitr_dmabuf *buffer,
		     vitr_error *error);
void vitr_import_release(vitr_gpu *gpu, vitr_import *import);

/* Draws the buffer over all of `sheet`, in a pass of its own. */
bool vitr_import_copy(vitr_gpu *gpu, vitr_import *import, const vitr_sheet *sheet, bool srgb,
		      vitr_error *error);

#endif
