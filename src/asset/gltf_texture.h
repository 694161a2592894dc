/* glTF's images, samplers and textures. */
#ifndef VITR_ASSET_GLTF_TEXTURE_H
#define VITR_ASSET_GLTF_TEXTURE_H

#include "asset/gltf.h"

/* An index into the asset's textures; VITR_NONE if there is a fault or no image. */
size_t vitr_gltf_follow_texture(vitr_gltf *gltf, vitr_json reference);

/* Decodes each image that was followed. It comes last, since it costs the most. */
void vitr_gltf_check_images(vitr_gltf *gltf);

#endif
