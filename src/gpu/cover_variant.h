/* Programs that are drawn over all of a target. No GL here: the build validates them too. */
#ifndef VITR_GPU_COVER_VARIANT_H
#define VITR_GPU_COVER_VARIANT_H

#include "gpu/preamble.h"

#define VITR_FORMAT_COVER(X, T) X(T, position, float, 2, false)
VITR_DEFINE_FORMAT(vitr_cover_vertex, VITR_FORMAT_COVER, 8);

extern const vitr_layout vitr_cover_layout;

typedef enum vitr_copy_change {
	VITR_COPY_FLIP = 1,
	VITR_COPY_UNMULTIPLY = 2,
	VITR_COPY_TO_SRGB_TEXTURE = 4,
} vitr_copy_change;

vitr_program_desc vitr_variant_copy(unsigned changes);
vitr_program_desc vitr_variant_import(bool to_srgb_texture);
vitr_program_desc vitr_variant_shade(void);

#endif
