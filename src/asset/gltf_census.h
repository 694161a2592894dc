/* Finds a model that is past a limit from its JSON alone, before any data is read or unpacked. */
#ifndef VITR_ASSET_GLTF_CENSUS_H
#define VITR_ASSET_GLTF_CENSUS_H

#include "asset/gltf.h"

/* Needs the tree. Returns whether reading goes on. */
bool vitr_gltf_take_census(vitr_gltf *gltf);

#endif
