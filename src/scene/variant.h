/* Which pieces of GLSL make up each program. No GL here: the build uses this too. */
#ifndef VITR_SCENE_VARIANT_H
#define VITR_SCENE_VARIANT_H

#include "gpu/preamble.h"
#include "scene/features.h"

vitr_program_desc vitr_variant_surface(const vitr_layout *layout, vitr_features features);
vitr_program_desc vitr_variant_sky(vitr_features tonemap);

/* `packed` says that the packer chose the layout. `vertex` may be NULL. */
vitr_program_desc vitr_variant_user(const vitr_layout *layout, vitr_features features, bool packed,
				    const char *name, const char *vertex, const char *fragment);

#endif
