/* The CPU time of a frame of 10,000 particles. Run it under tests/videocore/on-videocore vc4. */
#include <stdio.h>
#include <vitrine/vitrine.h>

#include "bench/clock.h"

enum { PARTICLES = 10000, WARM_FRAMES = 10, FRAMES = 600 };

#define TARGET_MS 0.5

static vitr_error error;

static void require(bool ok)
{
	if (ok)
		return;
	fprintf(stderr, "particles: %s\n", error.message);
	exit(EXIT_FAILURE);
}

static vitr_node *add_grain(vitr_renderer *renderer, vitr_scene *scene)
{
	static const float corners[][3] = {
		{ 1, 1, 1 }, { 1, -1, -1 }, { -1, 1, -1 }, { -1, -1, 1 }
	};
	static const uint8_t indices[] = { 0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2 };
	vitr_mesh_desc shape = { .positions = { corners, .count = 4 },
				 .indices = { indices, VITR_TYPE_UINT8, 12 } };
	vitr_mesh *mesh = vitr_mesh_create(renderer, &shape, &error);
	require(mesh);
	vitr_node *node = vitr_node_create(scene, &(vitr_node_desc){ .mesh = mesh }, &error);
	require(node);
	vitr_mesh_destroy(mesh);
	vitr_node_set_visible(node, false);
	return node;
}

/* Each lives for a second, and the rate changes in every frame. */
static bool bench(vitr_renderer *renderer, const char *name, vitr_preset preset, bool meshes)
{
	vitr_scene *scene = vitr_scene_create(renderer, &error);
	vitr_node *node = scene ? vitr_node_create(scene, &(vitr_node_desc){ 0 }, &error) : NULL;
	require(node);
	static const vitr_course bend = { { { 0, 0, 0 }, { 1, 0, 0 }, { 1, 1, 0 } }, 3 };
	vitr_preset_desc choice = { preset, .path = preset == VITR_PRESET_FLOW ? &bend : NULL,
				    .mesh = meshes ? add_grain(renderer, scene) : NULL };
	vitr_emitter_desc desc;
	require(vitr_emitter_preset(node, &choice, &desc, &error));
	desc.life_seconds = 1;
	desc.rate = PARTICLES + 20;
	vitr_emitter *emitter = vitr_emitter_create(node, &desc, &error);
	require(emitter);

	double start = 0;
	for (int frame = -WARM_FRAMES; frame < FRAMES; frame++) {
		double now = (frame + WARM_FRAMES) / 60.0;
		start = frame == 0 ? seconds_on(CLOCK_PROCESS_CPUTIME_ID) : start;
		require(vitr_emitter_set_rate(emitter, PARTICLES + 10 + frame % 10, now, &error));
		vitr_emitter_animate(emitter, now);
		require(vitr_renderer_draw(renderer, scene, &error));
	}
	double ms = 1e3 * (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - start) / FRAMES;
	vitr_frame_stats stats = vitr_renderer_get_stats(renderer);
	size_t alive = vitr_emitter_count_particles(emitter);
	bool met = ms < TARGET_MS && stats.draws == 1 && alive >= PARTICLES;
	printf("particles: %zu %s on %s: %.3f ms of CPU a frame (target %.1f), %zu draw, "
	       "%zu bytes uploaded: %s\n",
	       alive, name, vitr_renderer_get_info(renderer).gpu, ms, TARGET_MS, stats.draws,
	       stats.uploaded_bytes, met ? "ok" : "MISSED");
	vitr_scene_destroy(scene);
	return met;
}

int main(void)
{
	vitr_renderer_desc desc = { .output.headless = true };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	require(renderer);
	bool met = bench(renderer, "sparks", VITR_PRESET_SPARKS, false);
	met &= bench(renderer, "dots on a path", VITR_PRESET_FLOW, false);
	met &= bench(renderer, "meshes", VITR_PRESET_SPARKS, true);
	vitr_renderer_destroy(renderer);
	return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
