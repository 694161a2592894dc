/* glTF's bytes: URIs, buffers and views of them. */
#ifndef VITR_ASSET_GLTF_BUFFER_H
#define VITR_ASSET_GLTF_BUFFER_H

#include "asset/gltf.h"

enum { VITR_GLTF_MAX_FILE_BYTES = 2000 << 20 };

typedef struct vitr_gltf_view {
	vitr_bytes bytes;
	size_t index;
	size_t stride; /* 0 if tightly packed */
} vitr_gltf_view;

/* The bytes last as long as the asset. A file is read once, however many URIs name it. */
bool vitr_gltf_read_uri(vitr_gltf *gltf, vitr_json uri, size_t max_bytes, vitr_bytes *bytes);

const vitr_gltf_view *vitr_gltf_follow_view(vitr_gltf *gltf, vitr_json reference);

#endif
