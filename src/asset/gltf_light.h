/* KHR_lights_punctual. */
#ifndef VITR_ASSET_GLTF_LIGHT_H
#define VITR_ASSET_GLTF_LIGHT_H

#include "asset/asset.h"
#include "asset/gltf.h"

/* Gives the nodes of the asset, which have been read, their lights. */
void vitr_gltf_read_lights(vitr_gltf *gltf);

#endif
