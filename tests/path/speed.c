/* What paths cost to build and tessellate on one core. Fails if a target is missed. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vitrine/support.h>

#include "bench/clock.h"
#include "canvas/path/tessellator.h"
#include "support/random.h"

#define TARGET_RATE 100e6

/* Each step has other data, as each frame has, so that the CPU cannot learn the branches. */
enum { STEPS = 64, ROUNDS = 30, CHART_POINTS = 600, MANY_POINTS = 10000 };

static vitr_path_point wave[CHART_POINTS + STEPS], noise[MANY_POINTS + STEPS];

static void add_series(vitr_path *path, const vitr_path_point *values, size_t count)
{
	static vitr_path_point points[MANY_POINTS];
	float spacing = 554.0F / (float)(count - 1);
	for (size_t i = 0; i < count; i++)
		points[i] = (vitr_path_point){ 64 + spacing * (float)i, values[i].y };
	vitr_path_polyline(path, (vitr_array){ .data = points, .count = count });
}

static void chart(vitr_path *path, int step)
{
	add_series(path, wave + step, CHART_POINTS);
}

static void area(vitr_path *path, int step)
{
	chart(path, step);
	vitr_path_line_to(path, 618, 684);
	vitr_path_line_to(path, 64, 684);
}

static void noisy_chart(vitr_path *path, int step)
{
	add_series(path, noise + step, CHART_POINTS);
}

static void dense_chart(vitr_path *path, int step)
{
	add_series(path, noise + step, MANY_POINTS);
}

static void gauge(vitr_path *path, int step)
{
	vitr_path_arc(path, 167, 380, 68, 2.356F, 4.712F - 0.002F * (float)step);
}

static void disc(vitr_path *path, int step)
{
	vitr_path_ellipse(path, 167, 380, 68 + 0.1F * (float)step, 68);
}

static void curve(vitr_path *path, int step)
{
	vitr_path_move_to(path, 20, 300);
	vitr_path_cubic_to(path, 200, (float)step, 400, 600, 600, 250);
}

static void star(vitr_path *path, int step)
{
	for (int i = 0; i < 5; i++) {
		float angle = 0.01F * (float)step + 2.513274F * (float)i;
		vitr_path_line_to(path, 200 + 100 * cosf(angle), 200 + 100 * sinf(angle));
	}
}

static void scribble(vitr_path *path, int step)
{
	vitr_path_polyline(path, (vitr_array){ .data = noise + step, .count = 1000 });
}

static const struct workload {
	const char *name;
	void (*build)(vitr_path *path, int step);
	vitr_stroke stroke; /* with no width, it is filled */
	bool has_target;
} workloads[] = {
	{ "chart line", chart, { 2, .join = VITR_JOIN_BEVEL }, .has_target = true },
	{ "gauge", gauge, { 12, .cap = VITR_CAP_ROUND }, .has_target = true },
	{ "disc", disc, .has_target = true },
	{ "curve", curve, { .width = 2 }, .has_target = true },
	{ "chart area", area, .has_target = false },
	{ "noisy line", noisy_chart, .stroke = { 2, .join = VITR_JOIN_BEVEL } },
	{ "dense line", dense_chart, .stroke = { 2, .join = VITR_JOIN_BEVEL } },
	{ "star", star, .has_target = false },
	{ "scribble", scribble, .has_target = false },
};

static bool count_batch(void *user, const vitr_path_batch *batch, vitr_error *error)
{
	(void)error;
	size_t *counts = user;
	counts[0] += batch->vertex_count;
	counts[1] += batch->index_count;
	return true;
}

static bool draw(const struct workload *w, vitr_tessellator *tessellator, const vitr_path *path,
		 size_t counts[2])
{
	vitr_path_job job = {
		.transform = { .xx = 1, .yy = 1 }, { 0, 0, 1280, 720 }, count_batch, counts
	};
	return vitr_path_get_view(path, &job.path, NULL) &&
	       (w->stroke.width > 0
			? vitr_tessellate_stroke(tessellator, &job, &w->stroke, NULL)
			: vitr_tessellate_fill(tessellator, &job, VITR_FILL_NONZERO, NULL));
}

static bool measure(const struct workload *w, vitr_tessellator *tessellator, vitr_path **paths)
{
	double building = INFINITY, drawing = INFINITY, spent = 0;
	size_t counts[2] = { 0 };
	bool ok = true;
	for (int round = 0; round < ROUNDS && spent < 0.3; round++) {
		counts[0] = counts[1] = 0;
		double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
		for (int step = 0; step < STEPS; step++) {
			vitr_path_clear(paths[step]);
			w->build(paths[step], step);
		}
		double built = seconds_on(CLOCK_THREAD_CPUTIME_ID);
		for (int step = 0; step < STEPS; step++)
			ok &= draw(w, tessellator, paths[step], counts);
		double drawn = seconds_on(CLOCK_THREAD_CPUTIME_ID);
		building = fmin(building, built - start);
		drawing = fmin(drawing, drawn - built);
		spent += drawn - start;
	}
	double rate = (double)counts[0] / drawing;
	bool met = ok && (!w->has_target || rate >= TARGET_RATE);
	printf("paths: %-10s %6zu vertices, %6zu indices; built in %5.2f us, tessellated in %7.2f us: %3.0f M vertices/s",
	       w->name, counts[0] / STEPS, counts[1] / STEPS, building * 1e6 / STEPS,
	       drawing * 1e6 / STEPS, rate / 1e6);
	if (w->has_target || !ok)
		printf(" (target %.0f): %s", TARGET_RATE / 1e6, met ? "ok" : "MISSED");
	printf("\n");
	return met;
}

static void make_data(void)
{
	uint64_t seed = 1;
	for (size_t i = 0; i < VITR_COUNT(wave); i++) {
		double n = (double)i;
		double value = 50 + 28 * sin(0.021 * n + 14.4) + 12 * sin(0.11 * n + 33.6) +
			       4 * sin(0.53 * n + 16);
		wave[i].y = (float)(684 - 1.68 * value);
	}
	for (size_t i = 0; i < VITR_COUNT(noise); i++) {
		noise[i].x = (float)random_between(&seed, 64, 618);
		noise[i].y = (float)random_between(&seed, 550, 650);
	}
}

/* An argument picks one workload, for a profiler. */
int main(int argc, char **argv)
{
	vitr_path *paths[STEPS];
	vitr_tessellator *tessellator = vitr_tessellator_create(NULL);
	bool ready = tessellator, met = true;
	for (int i = 0; i < STEPS; i++) {
		paths[i] = vitr_path_create(NULL);
		ready &= paths[i] != NULL;
	}
	make_data();
	for (size_t i = 0; i < VITR_COUNT(workloads) && ready; i++) {
		if (argc < 2 || strcmp(argv[1], workloads[i].name) == 0)
			met &= measure(&workloads[i], tessellator, paths);
	}
	for (int i = 0; i < STEPS; i++)
		vitr_path_destroy(paths[i]);
	vitr_tessellator_destroy(tessellator);
	return ready && met ? EXIT_SUCCESS : EXIT_FAILURE;
}
