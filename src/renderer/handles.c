/* The public constructors. The folders that do the work know nothing of a renderer. */
#include <vitrine/detail.h>

#include "renderer/renderer.h"

vitr_scene *vitr_scene_create(vitr_renderer *renderer, vitr_error *error)
{
	return vitr_scene_new(&renderer->workshop, error);
}

vitr_mesh *vitr_mesh_create(vitr_renderer *renderer, const vitr_mesh_desc *desc, vitr_error *error)
{
	return vitr_mesh_new(&renderer->workshop, desc, error);
}

vitr_mesh *vitr_mesh_create_dynamic(vitr_renderer *renderer, const vitr_dynamic_mesh_desc *desc,
				    vitr_error *error)
{
	return vitr_mesh_new_dynamic(&renderer->workshop, desc, error);
}

vitr_material *vitr_material_create(vitr_renderer *renderer, const vitr_material_desc *desc,
				    vitr_error *error)
{
	return vitr_material_new(&renderer->workshop, desc, error);
}

vitr_texture *vitr_texture_create(vitr_renderer *renderer, const vitr_texture_desc *desc,
				  vitr_error *error)
{
	return vitr_texture_new(&renderer->gpu, desc, desc->path, error);
}

bool vitr_renderer_set_detail_storage(vitr_renderer *renderer, const vitr_detail_storage *storage,
				      vitr_error *error)
{
	vitr_workshop *workshop = &renderer->workshop;
	if (!vitr_disk_cache_set(&workshop->cache, storage->cache_folder, storage->cache_bytes,
				 error))
		return false;
	workshop->clusters.wanted_budget_bytes = storage->gpu_budget_bytes;
	return true;
}
