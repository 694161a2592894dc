/* An environment's maps, from the cache if they were made before. */
#ifndef VITR_SCENE_LIGHTING_CACHE_H
#define VITR_SCENE_LIGHTING_CACHE_H

#include "base/disk_cache.h"
#include "scene/lighting.h"

/* As vitr_lighting_load(); or, with no `path` and no `lighting`, as vitr_lighting_studio_sky(). */
bool vitr_lighting_get(const vitr_disk_cache *cache, const char *path, vitr_light_map *lighting,
		       vitr_light_map *sky, vitr_error *error);

#endif
