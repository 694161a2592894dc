/* What frames cost, through the public API. Fails if a target is missed. */
#include <math.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "bench/baseline.h"
#include "bench/clock.h"

enum { WARM_FRAMES = 3, FRAMES = 41 };
enum { NODES = 1000, MATERIALS = 4, TARGET_DRAWS = 8 };
enum { POINTS = 100000 };

#define TARGET_RATIO 1.05

typedef struct timing {
	double wall_ms[FRAMES], cpu_ms[FRAMES];
} timing;

static vitr_error error;

static vitr_renderer *open_renderer(bool gles2_only)
{
	vitr_renderer_desc desc = {
		.output.headless = true,
		.quality = VITR_QUALITY_MEDIUM,
		.gles2_only = gles2_only,
	};
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	require(renderer, &error);
	return renderer;
}

/* Frames before the first are not recorded. */
static void time_frame(vitr_renderer *renderer, vitr_scene *scene, timing *times, int frame)
{
	double wall = seconds_on(CLOCK_MONOTONIC), cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
	require(vitr_renderer_draw(renderer, scene, &error) &&
			vitr_renderer_finish(renderer, &error),
		&error);
	if (frame < 0)
		return;
	times->wall_ms[frame] = 1e3 * (seconds_on(CLOCK_MONOTONIC) - wall);
	times->cpu_ms[frame] = 1e3 * (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu);
}

/* A cube of knots, whose materials alternate from each node to the next. */
static void add_nodes(vitr_renderer *renderer, vitr_scene *scene, const vitr_mesh_desc *mesh)
{
	vitr_material *materials[MATERIALS];
	for (int i = 0; i < MATERIALS; i++) {
		vitr_material_desc desc = vitr_material_defaults();
		desc.base_color[0] = (float)i / MATERIALS;
		materials[i] = vitr_material_create(renderer, &desc, &error);
		require(materials[i], &error);
	}
	static vitr_part_desc parts[NODES];
	static double transforms[NODES][16];
	for (int i = 0; i < NODES; i++) {
		double *m = transforms[i];
		m[0] = m[5] = m[10] = m[15] = 1;
		for (int axis = 0, rest = i; axis < 3; axis++, rest /= 10)
			m[12 + axis] = 9 * (rest % 10);
		parts[i] = (vitr_part_desc){ NULL, mesh, materials[i % MATERIALS], m };
	}
	require(vitr_model_create(scene, parts, NODES, &error), &error);
	for (int i = 0; i < MATERIALS; i++)
		vitr_material_destroy(materials[i]);
}

static bool bench_nodes(bool gles2_only)
{
	vitr_renderer *renderer = open_renderer(gles2_only);
	vitr_scene *scene = vitr_scene_create(renderer, &error);
	require(scene, &error);
	float_mesh knot = knot_mesh(15, 3);
	vitr_mesh_desc mesh = float_mesh_desc(&knot);
	add_nodes(renderer, scene, &mesh);
	for (int frame = 0; frame < WARM_FRAMES; frame++)
		require(vitr_renderer_draw(renderer, scene, &error), &error);

	vitr_frame_stats stats = vitr_renderer_get_stats(renderer);
	bool met = stats.draws <= TARGET_DRAWS && stats.uploaded_bytes == 0 &&
		   stats.triangles == NODES * knot.index_count / 3;
	printf("nodes: %d with %d materials on GLES %d: %zu draws (target %d), %zu triangles, "
	       "%zu bytes uploaded: %s\n",
	       NODES, MATERIALS, vitr_renderer_get_info(renderer).gles_version, stats.draws,
	       TARGET_DRAWS, stats.triangles, stats.uploaded_bytes, met ? "ok" : "MISSED");
	float_mesh_release(&knot);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return met;
}

static bool bench_paths(vitr_renderer *renderer)
{
	float_mesh knot = knot_mesh(960, 64);
	vitr_material *copper = hammered_copper(renderer);
	comparison pair = comparison_make(renderer, &knot, copper, 0);
	timing times[PATHS];
	/* The two take turns to go first. */
	for (int frame = -WARM_FRAMES; frame < FRAMES; frame++) {
		for (int turn = 0; turn < PATHS; turn++) {
			int way = (frame + WARM_FRAMES + turn) % PATHS;
			time_frame(renderer, pair.scenes[way], &times[way], frame);
		}
	}
	double ratios[FRAMES];
	for (int frame = 0; frame < FRAMES; frame++)
		ratios[frame] = times[PACKED].cpu_ms[frame] / times[FLOATS].cpu_ms[frame];
	double ratio = median_of(ratios, FRAMES);
	vitr_renderer_info info = vitr_renderer_get_info(renderer);
	printf("frame: %zu triangles at %dx%d with %d samples on %s\n", knot.index_count / 3,
	       info.width, info.height, info.samples, info.gpu);
	for (path way = 0; way < PATHS; way++)
		printf("frame: %zu-byte vertices: %.1f ms (CPU %.1f ms), %zu vertex bytes\n",
		       pair.vertex_bytes[way] / knot.vertex_count,
		       median_of(times[way].wall_ms, FRAMES), median_of(times[way].cpu_ms, FRAMES),
		       pair.vertex_bytes[way]);
	printf("frame: packed takes %.3f times the CPU of floats (target %.2f): %s\n", ratio,
	       TARGET_RATIO, ratio <= TARGET_RATIO ? "ok" : "MISSED");
	comparison_release(&pair);
	vitr_material_destroy(copper);
	float_mesh_release(&knot);
	return ratio <= TARGET_RATIO;
}

#define POINT(X, T) X(T, position, float, 3, false) X(T, color, uint8_t, 4, true)
VITR_DEFINE_FORMAT(point, POINT, 16);

/* The checks, the bounds and the copy of vitr_mesh_update(). */
static void bench_update(vitr_renderer *renderer)
{
	static point points[POINTS];
	vitr_dynamic_mesh_desc desc = { &point_format, POINTS, .primitive = VITR_POINTS };
	vitr_mesh *mesh = vitr_mesh_create_dynamic(renderer, &desc, &error);
	require(mesh, &error);
	double ms[FRAMES];
	for (int frame = 0; frame < FRAMES; frame++) {
		for (int i = 0; i < POINTS; i++)
			points[i].position[i % 3] = sinf((float)(i + frame));
		double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
		require(vitr_mesh_update(mesh, 0, POINTS, points, &error), &error);
		ms[frame] = 1e3 * (seconds_on(CLOCK_THREAD_CPUTIME_ID) - start);
	}
	printf("update: %d points of %zu bytes: %.2f ms\n", POINTS, sizeof(point),
	       median_of(ms, FRAMES));
	vitr_mesh_destroy(mesh);
}

int main(void)
{
	bool met = bench_nodes(true);
	met = bench_nodes(false) && met;
	vitr_renderer *renderer = open_renderer(false);
	met = bench_paths(renderer) && met;
	bench_update(renderer);
	vitr_renderer_destroy(renderer);
	return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
