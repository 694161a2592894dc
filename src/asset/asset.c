#include "asset/asset.h"

#include <vitrine/model.h>
#include <vitrine/support.h>

#include "asset/gltf_census.h"
#include "asset/gltf_choice.h"
#include "asset/gltf_compression.h"
#include "asset/gltf_light.h"
#include "asset/gltf_scene.h"
#include "asset/gltf_texture.h"
#include "asset/gltf_tree.h"
#include "asset/motion.h"

static void *take_elements(vitr_gltf_table *table, size_t *count)
{
	void *elements = table->elements;
	table->elements = NULL;
	*count = table->count;
	return elements;
}

static bool read_asset(vitr_asset *asset, vitr_faults *faults, bool decode_images,
		       const vitr_request *request)
{
	*asset = (vitr_asset){ .storage = vitr_alloc(1, sizeof(vitr_storage), NULL) };
	if (!asset->storage) {
		vitr_faults_out_of_memory(faults);
		return false;
	}
	asset->storage->faults = faults;
	vitr_gltf gltf = { faults, request, .kept = asset->storage, .scratch.faults = faults };
	if (vitr_gltf_open(&gltf) && vitr_gltf_find_lists(&gltf) && vitr_gltf_read_tree(&gltf) &&
	    vitr_gltf_take_census(&gltf) && vitr_gltf_read_binary_chunk(&gltf) &&
	    vitr_gltf_unpack_draco(&gltf)) {
		vitr_gltf_read_scene(&gltf);
		vitr_gltf_read_cameras(&gltf, asset);
		vitr_gltf_read_lights(&gltf);
		if (decode_images)
			vitr_gltf_check_images(&gltf);
	}
	if (faults->count == 0 && request && request->outline)
		vitr_gltf_tell_outline(&gltf);
	asset->motion = gltf.motion;
	asset->nodes = take_elements(&gltf.nodes, &asset->node_count);
	asset->primitives = take_elements(&gltf.primitives, &asset->primitive_count);
	asset->materials = take_elements(&gltf.materials, &asset->material_count);
	asset->textures = take_elements(&gltf.textures, &asset->texture_count);
	asset->storage->faults = NULL;
	vitr_gltf_release(&gltf);
	return faults->count == 0;
}

bool vitr_asset_load(vitr_asset *asset, const char *path, const vitr_request *request,
		     vitr_report_fn *warn, void *warn_user, vitr_error *error)
{
	vitr_faults faults = { .path = path, .warn = warn, .user = warn_user };
	bool ok = read_asset(asset, &faults, false, request);
	vitr_faults_release(&faults);
	if (!ok)
		vitr_asset_release(asset);
	if (!ok && error)
		*error = faults.first;
	return ok;
}

void vitr_asset_release(vitr_asset *asset)
{
	vitr_motion_destroy(asset->motion);
	free(asset->nodes);
	free(asset->primitives);
	free(asset->materials);
	free(asset->textures);
	if (asset->storage)
		vitr_storage_release(asset->storage);
	free(asset->storage);
	*asset = (vitr_asset){ 0 };
}

bool vitr_request_init(vitr_request *request, const vitr_load_desc *desc, vitr_error *error)
{
	*request = (vitr_request){ desc->scene, desc->up, .outline = desc->outline, desc->user };
	if (!desc->path)
		return vitr_fail(error, VITR_ERROR_INPUT, "path: is missing");
	return (unsigned)desc->up <= VITR_UP_MINUS_Z ||
	       vitr_fail(error, VITR_ERROR_INPUT, "up: is out of range");
}

bool vitr_model_outline(const vitr_load_desc *desc, vitr_error *error)
{
	return vitr_model_list_files(desc, NULL, error);
}

bool vitr_model_list_files(const vitr_load_desc *desc, vitr_report_fn *file, vitr_error *error)
{
	vitr_request request;
	if (!vitr_request_init(&request, desc, error))
		return false;
	vitr_faults faults = { .path = desc->path };
	vitr_gltf gltf = { &faults, .request = &request, .scratch.faults = &faults };
	gltf.kept = &gltf.scratch;
	if (vitr_gltf_open(&gltf) && vitr_gltf_find_lists(&gltf) && vitr_gltf_read_tree(&gltf) &&
	    desc->outline)
		vitr_gltf_tell_outline(&gltf);
	if (file && faults.count == 0)
		vitr_gltf_tell_files(&gltf, file);
	vitr_gltf_release(&gltf);
	vitr_faults_release(&faults);
	if (faults.count > 0 && error)
		*error = faults.first;
	return faults.count == 0;
}

bool vitr_model_check_with(const vitr_load_desc *desc, vitr_report_fn *fault, vitr_report_fn *warn)
{
	vitr_request request;
	vitr_error error;
	if (!vitr_request_init(&request, desc, &error)) {
		if (fault)
			fault(desc->user, error.message);
		return false;
	}
	vitr_faults faults = {
		.path = desc->path, .fault = fault, .warn = warn, .user = desc->user
	};
	vitr_asset asset;
	bool ok = read_asset(&asset, &faults, true, &request);
	vitr_asset_release(&asset);
	vitr_faults_release(&faults);
	return ok;
}
