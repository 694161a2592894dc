/* The built-in environment: a photographer's studio, in neutral grey. */
#ifndef VITR_SCENE_LIGHTING_STUDIO_H
#define VITR_SCENE_LIGHTING_STUDIO_H

#include "asset/radiance.h"

/* The panorama is twice as wide as `height`. */
bool vitr_studio_paint(int height, vitr_hdr_image *panorama, vitr_error *error);

#endif
