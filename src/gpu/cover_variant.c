#include "gpu/cover_variant.h"

#include "gpu/shader_text.h"

const vitr_layout vitr_cover_layout = { { &vitr_cover_vertex_format } };

vitr_program_desc vitr_variant_copy(unsigned changes)
{
	static const char *const macros[] = { "VITR_FLIP", "VITR_UNMULTIPLY",
					      "VITR_TO_SRGB_TEXTURE" };
	return (vitr_program_desc){
		.name = "copy",
		.layout = vitr_cover_layout,
		.macros = macros,
		.macro_mask = changes,
		.sources = { cover_vert, copy_frag },
	};
}

vitr_program_desc vitr_variant_import(bool to_srgb_texture)
{
	static const char *const macros[] = { "VITR_TO_SRGB_TEXTURE" };
	return (vitr_program_desc){
		.name = "import",
		.layout = vitr_cover_layout,
		.macros = macros,
		.macro_mask = to_srgb_texture,
		.sources = { cover_vert, import_frag },
	};
}

vitr_program_desc vitr_variant_shade(void)
{
	return (vitr_program_desc){ "shade", vitr_cover_layout,
				    .sources = { cover_vert, shade_frag } };
}
