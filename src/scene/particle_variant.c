#include "scene/particle_variant.h"

#include "scene/shader_text.h"

const vitr_layout vitr_particle_layout = { { &vitr_particle_vertex_format } };

const unsigned vitr_particle_kinds[] = {
	0,
	VITR_PARTICLE_PATH,
	VITR_PARTICLE_MESH | VITR_PARTICLE_LAMP,
	VITR_PARTICLE_MESH | VITR_PARTICLE_NEUTRAL,
	VITR_PARTICLE_MESH | VITR_PARTICLE_PATH | VITR_PARTICLE_ACES,
};

vitr_program_desc vitr_variant_particle(unsigned traits)
{
	static const char *const macros[] = { "VITR_PATH", "VITR_MESH", "VITR_LAMP", "VITR_NEUTRAL",
					      "VITR_ACES" };
	bool mesh = traits & VITR_PARTICLE_MESH;
	return (vitr_program_desc){
		.name = "particle",
		.layout = vitr_particle_layout,
		.macros = macros,
		.macro_mask = traits,
		.chunks = { { mesh ? NULL : color_glsl, particle_glsl },
			    { mesh ? color_glsl : NULL, mesh ? lighting_glsl : NULL } },
		.sources = { mesh ? particle_mesh_vert : particle_sprite_vert,
			     mesh ? particle_mesh_frag : particle_sprite_frag },
	};
}
