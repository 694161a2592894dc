/*
 * Ten times the widgets, or the points of a chart, may cost ten times the CPU and the memory and no
 * more. Run it in a scratch folder, on a driver that shades nothing, or pixels would hide the rest.
 */
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"
#include "screen/kiosk.h"

enum { WIDTH = 1920, HEIGHT = 1080, FRAMES = 15, ROUNDS = 3, GROWTH = 10, PIPE_BYTES = 1 << 20 };
enum { FIRST_MS, FRAME_MS, MEMORY_KIB, FIGURES };

typedef struct bench {
	const struct subject *subject;
	int count;
	vitr_renderer *renderer;
	vitr_canvas *canvas;
	FILE *feed;
	double feeding_s; /* of CPU, which is not the product's */
	vitr_error error;
} bench;

struct subject {
	const char *name;
	int count, every; /* one thing in `every` changes */
	bool (*draw)(bench *b, int step);
	const char *widget; /* for a screen file */
};

static float value(const bench *b, int i, int step)
{
	float n = (float)(i + (i % b->subject->every ? 0 : step));
	return 50 + 30 * sinf(n / 900) + 12 * sinf(n / 31) + 4 * sinf(n * 2.1F);
}

static bool finish(bench *b)
{
	return vitr_canvas_end(b->canvas, &b->error) &&
	       vitr_renderer_draw_canvas(b->renderer, b->canvas, &b->error);
}

static bool draw_cards(bench *b, int step)
{
	vitr_canvas_begin(b->canvas, vitr_rgb(0x0e131b));
	for (int i = 0; i < b->count; i++) {
		int column = i % 48, row = i / 48;
		float x = 40.0F * (float)column, y = 25.0F * (float)row, level = value(b, i, step);
		char text[8];
		snprintf(text, sizeof(text), "%.0f", level);
		vitr_canvas_box(b->canvas, (vitr_rect){ x, y, 39, 24 },
				&(vitr_box){ .fill = vitr_solid(vitr_rgb(0x18202c)), .radius = 3 });
		vitr_canvas_label(b->canvas, x + 8, y + 13, text, &(vitr_text_style){ .size = 9 },
				  vitr_rgb(0xe8edf4));
		vitr_canvas_rect(b->canvas, (vitr_rect){ x + 4, y + 17, level * 0.3F, 2 },
				 vitr_solid(vitr_rgb(0x4cc2ff)));
	}
	return finish(b);
}

static bool draw_line(bench *b, int step)
{
	float(*points)[2] = calloc((size_t)b->count, sizeof(*points));
	if (!points)
		return false;
	double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
	for (int i = 0; i < b->count; i++) {
		points[i][0] = WIDTH * (float)i / (float)b->count;
		points[i][1] = 10 * value(b, i, step);
	}
	b->feeding_s += seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
	vitr_canvas_begin(b->canvas, vitr_rgb(0x0e131b));
	vitr_canvas_polyline(b->canvas, (vitr_array){ .data = points, .count = (size_t)b->count },
			     &(vitr_stroke){ .width = 2, .join = VITR_JOIN_BEVEL },
			     vitr_solid(vitr_rgb(0x4cc2ff)));
	free(points);
	return finish(b);
}

static void report(void *user, const char *message)
{
	(void)user;
	fprintf(stderr, "%s\n", message);
}

static bool open_screen(bench *b)
{
	static const vitr_kiosk_desc desc = { "grown.yaml", .fault = report, .warn = report };
	int ends[2];
	FILE *file = fopen(desc.path, "we");
	if (!file)
		return false;
	fprintf(file,
		"data: { live: { stdin: true, stale_after: never } }\n"
		"pages:\n  - columns: 24\n    widgets:\n      - { %s }\n",
		b->subject->widget);
	if (fclose(file) != 0 || pipe(ends) != 0 || dup2(ends[0], STDIN_FILENO) < 0 ||
	    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES) < 0)
		return false;
	b->feed = fdopen(ends[1], "w");
	vitr_kiosk *kiosk = b->feed ? vitr_kiosk_open(b->renderer, &desc) : NULL;
	if (kiosk)
		vitr_kiosk_play(kiosk);
	return kiosk != NULL;
}

static uint64_t frames_shown(const bench *b)
{
	return vitr_output_get_info(vitr_renderer_get_output(b->renderer)).frames_shown;
}

static bool await_frame(bench *b)
{
	for (uint64_t before = frames_shown(b); frames_shown(b) == before;)
		if (!vitr_renderer_dispatch(b->renderer, -1, &b->error))
			return false;
	return true;
}

static bool draw_screen(bench *b, int step)
{
	if (step == 0 && !(open_screen(b) && await_frame(b)))
		return false;
	double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
	for (int i = 0; i < b->count; i++)
		fprintf(b->feed, "%c%.1f", i ? ',' : '[', value(b, i, step));
	bool fed = fputs("]\n", b->feed) >= 0 && fflush(b->feed) == 0;
	b->feeding_s += seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
	return fed && await_frame(b);
}

static const struct subject subjects[] = {
	{ "cards on a canvas, all changing", 200, 1, .draw = draw_cards },
	{ "cards on a canvas, a tenth changing", 200, 10, .draw = draw_cards },
	{ "points of a line on a canvas", 10000, 1, .draw = draw_line },
	{ "bars in a screen file", 24, 1, draw_screen,
	  "type: bar, repeat: '{{ live }}', title: 'Bar {{ index }}', value: '{{ item }}'" },
	{ "points of a chart in a screen file", 10000, 1, draw_screen,
	  "type: chart, span: 24, values: '{{ live }}'" },
};

/* What is resident, since arrays reserve up to twice what they touch; and what the GPU holds. */
static double held_kib(const bench *b)
{
	static const char key[] = "Anonymous:";
	double kib = NAN;
	char line[128];
	FILE *totals = fopen("/proc/self/smaps_rollup", "re");
	while (totals && fgets(line, sizeof(line), totals))
		if (strncmp(line, key, strlen(key)) == 0)
			kib = strtod(line + strlen(key), NULL);
	if (totals)
		fclose(totals);
	return kib + (double)vitr_renderer_get_info(b->renderer).gpu_bytes / 1024;
}

static bool measure(bench *b, double figures[FIGURES])
{
	vitr_renderer_desc desc = { .output = {
					    .headless = true, .width = WIDTH, .height = HEIGHT } };
	b->renderer = vitr_renderer_create(&desc, &b->error);
	b->canvas = b->renderer ? vitr_canvas_create(b->renderer, NULL, &b->error) : NULL;
	/* What any picture costs is left out. */
	bench one = { subjects, 1, .renderer = b->renderer, .canvas = b->canvas };
	if (!b->canvas || !draw_cards(&one, 0))
		return false;
	double held = held_kib(b), times_ms[1 + FRAMES];
	for (int step = 0; step <= FRAMES; step++) {
		double start = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - b->feeding_s;
		if (!b->subject->draw(b, step))
			return false;
		times_ms[step] =
			1000 * (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - b->feeding_s - start);
	}
	figures[FIRST_MS] = fmin(figures[FIRST_MS], times_ms[0]);
	figures[FRAME_MS] = fmin(figures[FRAME_MS], median_of(times_ms + 1, FRAMES));
	figures[MEMORY_KIB] = fmin(figures[MEMORY_KIB], held_kib(b) - held);
	return true;
}

/* In a process of its own, so that nothing is left from the last. */
static bool measure_apart(const struct subject *subject, int count, double figures[FIGURES])
{
	pid_t child = fork();
	if (child == 0) {
		static bench b;
		b = (bench){ subject, .count = count };
		alarm(60);
		bool ok = measure(&b, figures);
		if (!ok)
			fprintf(stderr, "%d %s: failed. %s\n", count, subject->name,
				b.error.message);
		_exit(!ok);
	}
	int status = 1;
	return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool compare(const struct subject *subject, double figures[2][FIGURES])
{
	static const char *const names[] = { "first frame, ms", "each frame, ms", "memory, KiB" };
	for (int i = 0; i < FIGURES; i++)
		figures[0][i] = figures[1][i] = INFINITY;
	for (int i = 0; i < 2 * ROUNDS; i++)
		if (!measure_apart(subject, subject->count * (i % 2 ? GROWTH : 1), figures[i % 2]))
			return false;
	bool met = true;
	printf("growth from %d to %d %s\n", subject->count, GROWTH * subject->count, subject->name);
	for (int i = 0; i < FIGURES; i++) {
		double ratio = figures[1][i] / figures[0][i];
		met &= ratio <= GROWTH;
		printf("  %-16s %8.2f to %8.2f: %4.1f times (at most %d: %s)\n", names[i],
		       figures[0][i], figures[1][i], ratio, GROWTH,
		       ratio <= GROWTH ? "met" : "MISSED");
	}
	fflush(stdout);
	return met;
}

int main(void)
{
	void *figures = mmap(NULL, sizeof(double[2][FIGURES]), PROT_READ | PROT_WRITE,
			     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (figures == MAP_FAILED)
		return 1;
	setenv("STATE_DIRECTORY", "state", 1);
	bool met = true;
	for (size_t i = 0; i < VITR_COUNT(subjects); i++)
		met &= compare(&subjects[i], figures);
	return !met;
}
