#include "scene/variant.h"

#include "gpu/cover_variant.h"
#include "scene/shader_text.h"

vitr_program_desc vitr_variant_surface(const vitr_layout *layout, vitr_features features)
{
	bool by_environment = (features & VITR_FEATURE_LIT) && !(features & VITR_FEATURE_LAMP);
	return (vitr_program_desc){
		.name = "surface",
		.layout = *layout,
		.instanced = features & VITR_FEATURE_INSTANCED,
		.macros = vitr_feature_macros,
		.macro_mask = features,
		.chunks = { { varyings_glsl, skin_glsl, shadow_vertex_glsl },
			    { varyings_glsl, color_glsl, by_environment ? lighting_glsl : NULL,
			      material_glsl, glass_glsl, ambient_glsl, brdf_glsl, shadow_glsl,
			      lamps_glsl } },
		.sources = { surface_vert, surface_frag },
	};
}

vitr_program_desc vitr_variant_sky(vitr_features tonemap)
{
	return (vitr_program_desc){
		.name = "sky",
		.layout = vitr_cover_layout,
		.macros = vitr_feature_macros,
		.macro_mask = tonemap,
		.chunks = { [VITR_STAGE_FRAGMENT] = { color_glsl, lighting_glsl } },
		.sources = { sky_vert, sky_frag },
	};
}

vitr_program_desc vitr_variant_user(const vitr_layout *layout, vitr_features features, bool packed,
				    const char *name, const char *vertex, const char *fragment)
{
	return (vitr_program_desc){
		.name = name,
		.layout = *layout,
		.macros = vitr_feature_macros,
		.macro_mask = features,
		.chunks = { { user_glsl, skin_glsl, packed ? packed_glsl : NULL },
			    { user_glsl, color_glsl } },
		.sources = { vertex ? vertex : plain_vert, fragment },
	};
}
