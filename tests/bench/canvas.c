/* The CPU time to describe and tessellate a frame of mixed shapes and shaped text, all of it new.
 */
#include <math.h>
#include <stdio.h>

#include "bench/clock.h"
#include "canvas/canvas.h"

enum { WIDTH = 1920, HEIGHT = 1080, TARGET_VERTICES = 50000, ROUNDS = 300, CHART_POINTS = 60 };

#define TARGET_MS 1.0

static vitr_text *title, *note;
static float waves[2 * CHART_POINTS][2];

static void describe_tile(vitr_canvas *canvas, int index, int round)
{
	float level = 0.5F + 0.4F * sinf((float)(index + round) / 7);
	vitr_paint accent = vitr_solid(vitr_rgb(0x4cc2ff)), track = vitr_solid(vitr_rgb(0x2a3547));
	vitr_canvas_save(canvas);
	vitr_canvas_translate(canvas, (float)(index % 12 * 158 + round % 8),
			      (float)(index / 12 % 11 * 96));
	vitr_canvas_box(canvas, (vitr_rect){ 0, 0, 150, 90 },
			&(vitr_box){ vitr_solid(vitr_rgb(0x18202c)), 10, .border_width = 1,
				     .border = track });
	vitr_canvas_text(canvas, 8, 4, title, vitr_rgb(0xe8edf4));
	vitr_canvas_text(canvas, 8, 22, note, vitr_rgb(0x8b98ab));
	vitr_canvas_rect(canvas, (vitr_rect){ 8, 82, 134, 1 }, track);
	vitr_canvas_box(canvas, (vitr_rect){ 8, 52, 90 * level, 4 },
			&(vitr_box){ .fill = accent, .radius = 2 });
	vitr_canvas_arc(canvas, 124, 64, 14, 2.4F, 4.7F * level,
			&(vitr_stroke){ .width = 4, .cap = VITR_CAP_ROUND }, accent);
	vitr_canvas_circle(canvas, 138, 12, 4, accent);
	int first = (index + round) % CHART_POINTS;
	vitr_canvas_translate(canvas, 8 - waves[first][0], 70);
	vitr_canvas_polyline(canvas, (vitr_array){ .data = waves[first], .count = CHART_POINTS },
			     &(vitr_stroke){ .width = 2, .join = VITR_JOIN_BEVEL }, accent);
	vitr_canvas_restore(canvas);
}

/* All that a frame costs before GL is called. Returns its vertices, or zero on failure. */
static size_t rebuild(vitr_canvas *canvas, int tiles, int round, vitr_error *error)
{
	vitr_canvas_begin(canvas, vitr_rgb(0x0e131b));
	for (int i = 0; i < tiles; i++)
		describe_tile(canvas, i, round);
	vitr_areas all = { { { 0, 0, WIDTH, HEIGHT } }, .count = 1 };
	bool ok = vitr_canvas_end(canvas, error) &&
		  vitr_build_frame(&canvas->build, &canvas->frame, (vitr_size){ WIDTH, HEIGHT },
				   &all, error);
	return ok ? canvas->build.painter.batches.vertex_count : 0;
}

static int by_value(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

static bool measure(vitr_canvas *canvas, bool *met, vitr_error *error)
{
	for (int i = 0; i < 2 * CHART_POINTS; i++) {
		waves[i][0] = 1.5F * (float)i;
		waves[i][1] = 6 * sinf((float)i / 5) + 2 * sinf((float)i / 1.7F);
	}
	int tiles = 0;
	size_t vertices;
	do
		vertices = rebuild(canvas, ++tiles, 0, error);
	while (vertices > 0 && vertices < TARGET_VERTICES + 500);

	double times_ms[ROUNDS];
	for (int round = 0; round < ROUNDS && vertices > 0; round++) {
		double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
		size_t made = rebuild(canvas, tiles, round + 1, error);
		times_ms[round] = 1000 * (seconds_on(CLOCK_THREAD_CPUTIME_ID) - start);
		vertices = VITR_MIN(vertices, made);
	}
	if (vertices == 0)
		return false;
	qsort(times_ms, ROUNDS, sizeof(double), by_value);
	*met = vertices >= TARGET_VERTICES && times_ms[ROUNDS / 2] < TARGET_MS;
	printf("canvas: %zu vertices from %zu commands in %.3f ms of CPU (median; target %.0f ms): %s\n",
	       vertices, canvas->frame.count, times_ms[ROUNDS / 2], TARGET_MS,
	       *met ? "met" : "MISSED");
	return true;
}

int main(void)
{
	vitr_error error;
	bool met = false;
	vitr_renderer *renderer =
		vitr_renderer_create(&(vitr_renderer_desc){ .output.headless = true }, &error);
	vitr_canvas *canvas = renderer ? vitr_canvas_create(renderer, NULL, &error) : NULL;
	if (canvas) {
		vitr_fonts *fonts = vitr_canvas_get_fonts(canvas);
		title = vitr_text_create(fonts, "Boiler 71.3 °C", &(vitr_text_style){ .size = 14 },
					 &error);
		note = vitr_text_create(fonts, "Flow is within its limits\nsince 08:15 today",
					&(vitr_text_style){ .size = 11 }, &error);
	}
	if (!title || !note || !measure(canvas, &met, &error))
		fprintf(stderr, "%s\n", error.message);
	vitr_text_destroy(title);
	vitr_text_destroy(note);
	vitr_canvas_destroy(canvas);
	vitr_renderer_destroy(renderer);
	return !met;
}
