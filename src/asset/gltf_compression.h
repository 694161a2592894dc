/* glTF's two kinds of compressed geometry. */
#ifndef VITR_ASSET_GLTF_COMPRESSION_H
#define VITR_ASSET_GLTF_COMPRESSION_H

#include "asset/gltf_buffer.h"

/* Decodes `packed` as a view's EXT_meshopt_compression says. The bytes last as the asset does. */
void vitr_gltf_unpack_meshopt(vitr_gltf *gltf, const vitr_json *extension, vitr_bytes packed,
			      vitr_bytes *bytes);

/* Fills in `gltf->unpacked`, if the file uses Draco. Returns whether reading goes on. */
bool vitr_gltf_unpack_draco(vitr_gltf *gltf);

#endif
