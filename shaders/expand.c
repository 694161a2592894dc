/*
 * Runs during the build. Writes the built-in shaders into a folder exactly as a driver would get
 * them, for every layout that they are drawn with, so that a validator can fail the build.
 */
#include <limits.h>
#include <stdlib.h>

#include "canvas/variant.h"
#include "gpu/cover_variant.h"
#include "scene/ground_variant.h"
#include "scene/particle_variant.h"
#include "scene/variant.h"

static const char *folder;

static void write_program(const vitr_program_desc *desc)
{
	static const char *const suffixes[VITR_STAGES] = { "vert", "frag" };
	const vitr_format *const *streams = desc->layout.streams;
	for (vitr_stage stage = 0; stage < VITR_STAGES; stage++) {
		char path[PATH_MAX];
		snprintf(path, sizeof(path), "%s/%s-%s-%s-%llx.%s", folder, desc->name,
			 streams[0]->name, streams[1] ? streams[1]->name : "alone",
			 (unsigned long long)desc->macro_mask, suffixes[stage]);
		FILE *out = fopen(path, "w");
		if (out)
			vitr_shader_print(out, desc, stage);
		if (!out || fclose(out) != 0) {
			perror(path);
			exit(EXIT_FAILURE);
		}
	}
}

static void write_surface(const vitr_layout *layout, vitr_features features)
{
	vitr_program_desc desc = vitr_variant_surface(layout, features);
	write_program(&desc);
}

int main(int argc, char **argv)
{
	if (argc != 2)
		return EXIT_FAILURE;
	folder = argv[1];

	for (int id = 0; id < VITR_LAYOUT_COUNT; id++) {
		const vitr_layout *layout = &vitr_layouts[id];
		vitr_features offered = vitr_features_of_vertices(vitr_layout_contents(layout));
		write_surface(layout, vitr_features_largest(offered));
		vitr_program_desc plain = vitr_variant_user(
			layout, offered, true, "plain", NULL,
			"varying vec4 v_color; void main() { gl_FragColor = v_color; }");
		write_program(&plain);
	}
	for (int bit = 0; bit < VITR_FEATURE_COUNT; bit++)
		write_surface(&vitr_layouts[VITR_LAYOUT_SURFACE_MORE_UVS],
			      vitr_features_complete(1ULL << bit));
	for (size_t i = 0; i < sizeof(vitr_particle_kinds) / sizeof(*vitr_particle_kinds); i++) {
		vitr_program_desc particle = vitr_variant_particle(vitr_particle_kinds[i]);
		write_program(&particle);
	}
	const vitr_program_desc others[] = { vitr_variant_sky(VITR_FEATURE_NEUTRAL),
					     vitr_canvas_variant,
					     vitr_canvas_llvmpipe_variant,
					     vitr_wipe_variant,
					     vitr_variant_import(true),
					     vitr_variant_shade(),
					     vitr_variant_copy(0),
					     vitr_variant_copy(7),
					     vitr_variant_ground(),
					     vitr_variant_ground_step(VITR_GROUND_BANDS),
					     vitr_variant_ground_step(VITR_GROUND_BLUR),
					     vitr_variant_ground_step(VITR_GROUND_JOIN) };
	for (size_t i = 0; i < sizeof(others) / sizeof(others[0]); i++)
		write_program(&others[i]);
	return EXIT_SUCCESS;
}
