/* A model from a file. */
#include <vitrine/support.h>

#include "scene/model.h"

static bool make_materials(vitr_model *model, const vitr_asset *asset, vitr_error *error)
{
	vitr_workshop *workshop = model->scene->workshop;
	for (size_t i = 0; i < asset->texture_count; i++) {
		const vitr_asset_texture *source = &asset->textures[i];
		vitr_texture_desc desc = { .encoded = source->encoded,
					   .encoded_size = source->encoded_size,
					   .sampler = source->sampler };
		model->textures[i] = vitr_texture_new(workshop->gpu, &desc, source->place, error);
		if (!model->textures[i])
			return false;
	}
	for (size_t i = 0; i < asset->material_count; i++) {
		const vitr_asset_material *source = &asset->materials[i];
		vitr_material_desc desc = source->desc;
		for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
			if (source->textures[slot] != VITR_NONE)
				desc.maps[slot].texture = model->textures[source->textures[slot]];
		model->materials[i] = vitr_material_new(workshop, &desc, error);
		if (!model->materials[i])
			return false;
	}
	return true;
}

vitr_model *vitr_model_load(vitr_scene *scene, const char *path, vitr_error *error)
{
	vitr_asset asset;
	if (!vitr_asset_load(&asset, path, scene->workshop->warn, scene->workshop->warn_user,
			     error))
		return NULL;
	vitr_model *model = vitr_model_new(scene, &asset, error);
	bool ok = model && make_materials(model, &asset, error) &&
		  vitr_model_finish(model, &asset, error);
	vitr_asset_release(&asset);
	if (ok)
		return model;
	vitr_model_destroy(model);
	vitr_error_prefix(error, "%s", path);
	return NULL;
}
