/*
 * The CPU time of many nodes, and how time and memory grow with nodes and triangles. Run it under
 * tests/videocore/on-videocore, where nothing is shaded. Fails if a target is missed.
 */
#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "bench/baseline.h"
#include "bench/clock.h"
#include "renderer/renderer.h"

enum { NODES = 10000, MOVING_SHARE = 10, SHAPES = 8, MATERIALS = 4, ROW = 100 };
enum { FRAMES = 101, ROUNDS = 5, GROWTH = 10 };
enum { FIRST_MS, FRAME_MS, MEMORY_KIB, FIGURES };

#define TARGET_MS 2.0
/* A first frame sorts, in n log n steps: for 10,000 things, 13.3 times those for 1,000. */
#define SORTING_GROWTH 13.3

typedef struct stage {
	vitr_renderer *renderer;
	vitr_scene *scene;
	float_mesh shapes[SHAPES];
	vitr_mesh_desc meshes[SHAPES];
	vitr_material *materials[MATERIALS];
	vitr_node *movers[NODES / MOVING_SHARE];
	int mover_count;
} stage;

typedef struct subject {
	const char *name;
	int count; /* the larger of the two */
	void (*add)(stage *s, int count);
	bool one_mesh;
	int rounds;
} subject;

typedef struct result {
	double figures[FIGURES];
	size_t draws;
} result;

static vitr_error error;

static vitr_matrix place_of(int index)
{
	int row = index / ROW;
	return vitr_matrix_translation((double[]){ 8 * (index % ROW), 0, 8 * row });
}

/* Those that move are spread over every shape and material, and never neighbours. */
static bool moves(int index)
{
	return index % MOVING_SHARE == index / MOVING_SHARE % 7;
}

static void add_nodes(stage *s, int count)
{
	vitr_mesh *meshes[SHAPES];
	for (int i = 0; i < SHAPES; i++) {
		meshes[i] = vitr_mesh_create(s->renderer, &s->meshes[i], &error);
		require(meshes[i], &error);
	}
	for (int i = 0; i < count; i++) {
		vitr_matrix place = place_of(i);
		vitr_node_desc desc = { .mesh = meshes[i % SHAPES],
					.material = s->materials[i / SHAPES % MATERIALS],
					.transform = place.m };
		vitr_node *node = vitr_node_create(s->scene, &desc, &error);
		require(node, &error);
		if (moves(i))
			s->movers[s->mover_count++] = node;
	}
}

static void add_model(stage *s, int count, bool distinct)
{
	static vitr_mesh_desc meshes[NODES];
	static vitr_part_desc parts[NODES];
	static vitr_matrix places[NODES];
	static char names[NODES][12];
	for (int i = 0; i < count; i++) {
		places[i] = place_of(i);
		meshes[i] = s->meshes[i % SHAPES];
		snprintf(names[i], sizeof(names[i]), "%d", i);
		parts[i] = (vitr_part_desc){ moves(i) ? names[i] : NULL,
					     &meshes[distinct ? i : i % SHAPES],
					     s->materials[i / SHAPES % MATERIALS], places[i].m };
	}
	vitr_model *model = vitr_model_create(s->scene, parts, (size_t)count, &error);
	require(model, &error);
	for (int i = 0; i < count; i++)
		if (moves(i))
			s->movers[s->mover_count++] = vitr_model_find_node(model, names[i]);
}

static void add_parts(stage *s, int count)
{
	add_model(s, count, false);
}

static void add_distinct_parts(stage *s, int count)
{
	add_model(s, count, true);
}

static void add_one_mesh(stage *s, int count)
{
	(void)count;
	require(vitr_model_create(s->scene, &(vitr_part_desc){ .mesh = s->meshes }, 1, &error),
		&error);
}

static void open_stage(stage *s, const subject *what, int count)
{
	vitr_renderer_desc desc = { .output = { .headless = true, .width = 1920, .height = 1080 } };
	s->renderer = vitr_renderer_create(&desc, &error);
	s->scene = s->renderer ? vitr_scene_create(s->renderer, &error) : NULL;
	require(s->scene, &error);
	for (int i = 0; i < SHAPES; i++) {
		unsigned sides = what->one_mesh && i == 0 ? (unsigned)sqrt(count / 20.0) : 0;
		s->shapes[i] = sides ? knot_mesh((unsigned)count / (2 * sides), sides)
				     : knot_mesh(3 + (unsigned)i % 2, 3);
		s->meshes[i] = float_mesh_desc(&s->shapes[i]);
	}
	for (int i = 0; i < MATERIALS; i++) {
		vitr_material_desc material = vitr_material_defaults();
		material.base_color[0] = (float)i / MATERIALS;
		s->materials[i] = vitr_material_create(s->renderer, &material, &error);
		require(s->materials[i], &error);
	}
}

static double cpu_ms(void)
{
	return 1e3 * seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static double held_kib(const stage *s)
{
	struct mallinfo2 heap = mallinfo2();
	return (double)(heap.uordblks + heap.hblkhd + s->renderer->gpu.held_bytes) / 1024;
}

/* The camera moves too, and keeps all in view. */
static void draw(stage *s, int frame)
{
	for (int i = 0; i < s->mover_count; i++) {
		vitr_node_set_translation(s->movers[i],
					  (double[]){ 0, (frame + i) % 50 / 50.0, 0 });
		vitr_node_set_rotation(s->movers[i], (double[]){ 0, frame + i, 0 });
	}
	require(vitr_scene_set_turntable(s->scene, &(vitr_turntable){ .turn_degrees = frame },
					 &error) &&
			vitr_renderer_draw(s->renderer, s->scene, &error),
		&error);
}

static result measure(const subject *what, int count)
{
	static stage s;
	open_stage(&s, what, count);
	draw(&s, 0);
	double before_kib = held_kib(&s), start = cpu_ms(), ms[FRAMES];
	what->add(&s, count);
	draw(&s, 1);
	double first_ms = cpu_ms() - start;
	for (int frame = 0; frame < FRAMES; frame++) {
		start = cpu_ms();
		draw(&s, 2 + frame);
		ms[frame] = cpu_ms() - start;
	}
	return (result){ { first_ms, median_of(ms, FRAMES), held_kib(&s) - before_kib },
			 vitr_renderer_get_stats(s.renderer).draws };
}

/* In a process of its own, which has no shader and no free memory from the one before. */
static void keep_best(result *best, const subject *what, int count)
{
	result *shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE,
			      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	pid_t child = shared == MAP_FAILED ? -1 : fork();
	if (child == 0) {
		*shared = measure(what, count);
		_exit(EXIT_SUCCESS);
	}
	int status;
	if (child < 0 || waitpid(child, &status, 0) != child || status != 0)
		exit(EXIT_FAILURE);
	for (int i = 0; i < FIGURES; i++)
		best->figures[i] = best->draws ? fmin(best->figures[i], shared->figures[i])
					       : shared->figures[i];
	best->draws = shared->draws;
	munmap(shared, sizeof(*shared));
}

static bool bench(const subject *what)
{
	static const char *const names[] = { "ms to the first frame", "ms a frame", "KiB" };
	result small = { 0 }, large = { 0 };
	for (int round = 0; round < what->rounds; round++) {
		keep_best(&small, what, what->count / GROWTH);
		keep_best(&large, what, what->count);
	}
	bool all = what->one_mesh || large.figures[FRAME_MS] < TARGET_MS;
	if (!what->one_mesh)
		printf("nodes: %d %s, %d moving: %.2f ms of CPU a frame (target %.0f), %zu draws: %s\n",
		       what->count, what->name, what->count / MOVING_SHARE, large.figures[FRAME_MS],
		       TARGET_MS, large.draws, all ? "ok" : "MISSED");
	for (int i = 0; i < FIGURES; i++) {
		double growth = large.figures[i] / small.figures[i];
		double target = i == FIRST_MS ? SORTING_GROWTH : GROWTH;
		printf("growth: %d to %d %s: %.2f to %.2f %s, %.1f times (target %.1f): %s\n",
		       what->count / GROWTH, what->count, what->name, small.figures[i],
		       large.figures[i], names[i], growth, target,
		       growth <= target ? "ok" : "MISSED");
		all = all && growth <= target;
	}
	return all;
}

/* With an argument, only the subjects whose names contain it. */
int main(int argc, char **argv)
{
	static const subject subjects[] = {
		{ "nodes that share 8 meshes", NODES, add_nodes, false, ROUNDS },
		{ "parts of a model that share 8 meshes", NODES, add_parts, false, ROUNDS },
		{ "parts of a model that all differ", NODES, add_distinct_parts, false, ROUNDS },
		{ "triangles", 140000, add_one_mesh, true, ROUNDS },
		{ "triangles with levels", 1600000, add_one_mesh, true, 1 },
	};
	setvbuf(stdout, NULL, _IOLBF, 0);
	bool met = true;
	for (size_t i = 0; i < VITR_COUNT(subjects); i++)
		if (argc < 2 || strstr(subjects[i].name, argv[1]))
			met = bench(&subjects[i]) && met;
	return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
