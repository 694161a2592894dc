/* The scene and the up axis that a load asks for, and the names that it may ask to hear. */
#ifndef VITR_ASSET_GLTF_CHOICE_H
#define VITR_ASSET_GLTF_CHOICE_H

#include "asset/gltf.h"

/* Before the lists are found. `own_up` is the file's axis, and not VITR_UP_AUTO. */
bool vitr_gltf_apply_choices(vitr_gltf *gltf, vitr_up_axis own_up);

/* For a request that has `outline`, once the tree has been read with no fault. */
void vitr_gltf_tell_outline(vitr_gltf *gltf);
/* Calls `file` with the request's `user` for each buffer and image that is a file of its own. */
void vitr_gltf_tell_files(const vitr_gltf *gltf, vitr_report_fn *file);

/* For each node, whether it is a root of the scene that is shown. NULL if memory ran out. */
const bool *vitr_gltf_shown_roots(vitr_gltf *gltf);

/* NULL if it has none. */
const char *vitr_gltf_name_of(const json_t *object);

#endif
