/* A target with depth alone, which shaders can then read, unfiltered. */
#ifndef VITR_GPU_DEPTH_MAP_H
#define VITR_GPU_DEPTH_MAP_H

#include "gpu/sheet.h"

/* All zeros is none. End a pass on it with vitr_gpu_check(), which does not discard depth. */
typedef struct vitr_depth_map {
	vitr_sheet sheet;
	vitr_target target;
} vitr_depth_map;

/* Whether it is there, in this context and at this size. */
bool vitr_depth_map_is(const vitr_gpu *gpu, const vitr_depth_map *map, vitr_size size);

/* Makes or remakes it, unless it is already so. Its depths are then undefined. */
bool vitr_depth_map_ensure(vitr_gpu *gpu, vitr_depth_map *map, vitr_size size, vitr_error *error);
void vitr_depth_map_release(vitr_gpu *gpu, vitr_depth_map *map);

#endif
