/* What a glTF file shows, and from where. */
#ifndef VITR_ASSET_GLTF_SCENE_H
#define VITR_ASSET_GLTF_SCENE_H

#include "asset/gltf.h"

/* Reads the hierarchy, then adds the scene's nodes and all that they use. */
void vitr_gltf_read_scene(vitr_gltf *gltf);

/* After the scene. */
void vitr_gltf_read_cameras(vitr_gltf *gltf, vitr_asset *asset);

#endif
