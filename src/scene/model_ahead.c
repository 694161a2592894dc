/* Building a model's levels ahead of time. */
#include <stdio.h>
#include <vitrine/detail.h>

#include "scene/model.h"

static bool build(const vitr_load_desc *desc, vitr_bytes *archive, vitr_error *error)
{
	vitr_request request;
	vitr_asset asset;
	if (!vitr_request_init(&request, desc, error))
		return false;
	if (!vitr_asset_load(&asset, desc->path, &request, NULL, NULL, error))
		return false;
	vitr_model_job job = {
		.gles3 = true, .archive = archive, .building = desc->progress, .user = desc->user
	};
	vitr_model *model = vitr_model_prepare(&asset, &job, error);
	bool ok = model != NULL;
	vitr_asset_release(&asset);
	vitr_model_destroy(model);
	return ok || vitr_fail_in(error, "%s", desc->path);
}

bool vitr_model_write_levels(const vitr_load_desc *desc, size_t *bytes, vitr_error *error)
{
	vitr_bytes archive = { 0 };
	bool ok = build(desc, &archive, error);
	if (ok && archive.data) {
		/* The model opened, so its path is within PATH_MAX. */
		char path[PATH_MAX + sizeof(".levels")];
		snprintf(path, sizeof(path), "%s.levels", desc->path);
		vitr_new_file draft;
		vitr_new_file_begin(&draft, path);
		vitr_new_file_put(&draft, archive.data, archive.size);
		ok = vitr_new_file_commit(&draft, error) || vitr_fail_in(error, "%s", path);
	}
	*bytes = ok ? archive.size : 0;
	free(archive.data);
	return ok;
}
