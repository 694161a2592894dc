/* What all the scenes, meshes and materials of one renderer share. */
#ifndef VITR_SCENE_WORKSHOP_H
#define VITR_SCENE_WORKSHOP_H

#include "base/disk_cache.h"
#include "scene/cluster_pool.h"
#include "scene/shader.h"

typedef struct vitr_workshop {
	vitr_gpu *gpu;
	vitr_report_fn *warn;
	void *warn_user;
	vitr_shader *shaders; /* the built-in variants in use */
	vitr_material *default_material;
	vitr_texture *studio;
	/* Sorting by these, and not by address, gives the same picture in every run. */
	uint64_t next_serial;
	vitr_cluster_pool clusters;
	vitr_disk_cache cache;
} vitr_workshop;

/* Release it even on failure. */
bool vitr_workshop_init(vitr_workshop *workshop, vitr_gpu *gpu, const vitr_renderer_desc *desc,
			vitr_error *error);
void vitr_workshop_release(vitr_workshop *workshop);

#endif
