#include "scene/fallback.h"

#include <vitrine/support.h>

#include "gpu/trial.h"
#include "scene/variant.h"

static void warn(const vitr_material *material, const char *outcome)
{
	const vitr_workshop *workshop = material->workshop;
	const char *name = material->desc.name;
	vitr_error warning;
	vitr_error_set(&warning, VITR_ERROR_SYSTEM,
		       "a material's shader is too large for this GPU; %s", outcome);
	if (name)
		vitr_error_prefix(&warning, "%s", name);
	if (workshop->warn)
		workshop->warn(workshop->warn_user, warning.message);
}

bool vitr_fall_back(const vitr_material *material, vitr_shader *shader, const vitr_draw_call *call)
{
	vitr_gpu *gpu = material->workshop->gpu;
	bool *tried = &shader->tried[gpu->target.framebuffer != 0];
	if (*tried)
		return false;
	*tried = true;
	if (!vitr_gpu_skipped(gpu, call))
		return false;

	vitr_features held = shader->program_features;
	vitr_program_desc simpler =
		vitr_variant_surface(&shader->layout, vitr_features_simpler(held));
	bool linked = !vitr_material_is_custom(material) && simpler.macro_mask != held &&
		      vitr_shader_link(gpu, shader, &simpler, NULL);
	if (!linked || held == shader->features)
		warn(material, linked ? "a simpler one stands in" : "it is not drawn");
	return linked;
}
