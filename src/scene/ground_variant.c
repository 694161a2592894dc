#include "scene/ground_variant.h"

#include "gpu/shader_text.h"
#include "scene/shader_text.h"

vitr_program_desc vitr_variant_ground_step(vitr_ground_step step)
{
	static const char *const macros[] = { "VITR_BANDS", "VITR_BLUR", "VITR_JOIN" };
	return (vitr_program_desc){
		.name = "ground_make",
		.layout = vitr_cover_layout,
		.macros = macros,
		.macro_mask = 1U << step,
		.sources = { cover_vert, ground_make_frag },
	};
}

vitr_program_desc vitr_variant_ground(void)
{
	return (vitr_program_desc){ "ground", vitr_cover_layout,
				    .sources = { ground_vert, ground_frag } };
}
