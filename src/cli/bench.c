/* vitrine bench */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "exhibit.h"
#include "report.h"

enum { DEFAULT_FRAMES = 120 };

/* The model turns as on such a display, so every run draws the same pictures. */
static const double REFRESH_HZ = 60;

typedef struct results {
	vitr_renderer_info renderer;
	vitr_frame_stats last_frame;
	size_t frames;
	double first_frame_ms, median_ms, p99_ms;
	double uploaded_bytes_per_frame;
	long pss_kib; /* negative if the kernel does not say */
} results;

static double now_ms(void)
{
	return (double)vitr_now_ns() / VITR_NS_PER_MS;
}

static long read_pss_kib(void)
{
	FILE *file = fopen("/proc/self/smaps_rollup", "re");
	if (!file)
		return -1;
	long kib = -1;
	char line[256];
	while (kib < 0 && fgets(line, sizeof(line), file))
		if (strncmp(line, "Pss:", 4) == 0)
			kib = strtol(line + 4, NULL, 10);
	fclose(file);
	return kib;
}

static int compare_doubles(const void *a, const void *b)
{
	double x = *(const double *)a, y = *(const double *)b;
	return (x > y) - (x < y);
}

/* By nearest rank, so the result is a time that some frame took. */
static double percentile(const double *sorted, size_t count, double percent)
{
	return sorted[(size_t)ceil((double)count * percent / 100) - 1];
}

static bool draw_and_wait(exhibit *e, size_t frame)
{
	return e->kind->draw(e, (double)frame / REFRESH_HZ) && vitr_cli_exhibit_finish(e);
}

/* The frames after the first. */
static bool time_frames(exhibit *e, double *frame_ms, results *r)
{
	double uploaded_bytes = 0;
	for (size_t i = 0; i < r->frames; i++) {
		double start_ms = now_ms();
		if (!draw_and_wait(e, i + 1))
			return false;
		frame_ms[i] = now_ms() - start_ms;
		r->last_frame = vitr_renderer_get_stats(e->renderer);
		uploaded_bytes += (double)r->last_frame.uploaded_bytes;
	}
	qsort(frame_ms, r->frames, sizeof(*frame_ms), compare_doubles);
	r->median_ms = percentile(frame_ms, r->frames, 50);
	r->p99_ms = percentile(frame_ms, r->frames, 99);
	r->uploaded_bytes_per_frame = uploaded_bytes / (double)r->frames;
	r->renderer = vitr_renderer_get_info(e->renderer);
	r->pss_kib = read_pss_kib();
	return true;
}

static double to_microsecond(double ms)
{
	return round(ms * 1e3) / 1e3;
}

static json_t *results_as_json(const results *r)
{
	/* clang-format off */
	return json_pack("{ss si si si si ss sI sf sf sf sI sI sI sI so}",
		"gpu", r->renderer.gpu,
		"gles_version", r->renderer.gles_version,
		"width", r->renderer.width,
		"height", r->renderer.height,
		"samples", r->renderer.samples,
		"quality", vitr_cli_quality_name(r->renderer.quality),
		"frames", (json_int_t)r->frames,
		"first_frame_ms", to_microsecond(r->first_frame_ms),
		"frame_ms_median", to_microsecond(r->median_ms),
		"frame_ms_p99", to_microsecond(r->p99_ms),
		"draws", (json_int_t)r->last_frame.draws,
		"triangles", (json_int_t)r->last_frame.triangles,
		"uploaded_bytes_per_frame", (json_int_t)ceil(r->uploaded_bytes_per_frame),
		"gpu_bytes", (json_int_t)r->renderer.gpu_bytes,
		"pss_kib", r->pss_kib < 0 ? json_null() : json_integer(r->pss_kib));
	/* clang-format on */
}

static void print_results(const results *r)
{
	const vitr_renderer_info *info = &r->renderer;
	vitr_cli_print_row("GPU", "%s, OpenGL ES %d", info->gpu, info->gles_version);
	vitr_cli_print_row("Picture", "%dx%d, %s quality, %dx sampling", info->width, info->height,
			   vitr_cli_quality_name(info->quality), info->samples);
	vitr_cli_print_row("First frame", "%.1f ms", r->first_frame_ms);
	vitr_cli_print_row("Frames", "%zu", r->frames);
	vitr_cli_print_row("Median frame", "%.2f ms", r->median_ms);
	vitr_cli_print_row("99th percentile", "%.2f ms", r->p99_ms);
	vitr_cli_print_row("Draws", "%zu", r->last_frame.draws);
	vitr_cli_print_row("Triangles", "%zu", r->last_frame.triangles);
	vitr_cli_print_bytes("Uploaded a frame", ceil(r->uploaded_bytes_per_frame));
	vitr_cli_print_bytes("GPU memory", (double)info->gpu_bytes);
	if (r->pss_kib >= 0)
		vitr_cli_print_bytes("Process (PSS)", (double)r->pss_kib * 1024);
}

static bool bench(const options *o)
{
	double start_ms = now_ms();
	results r = { .frames = o->frames > 0 ? (size_t)o->frames : DEFAULT_FRAMES };
	double *frame_ms = calloc(r.frames, sizeof(*frame_ms));
	if (!frame_ms)
		return vitr_cli_report_no_memory();

	exhibit e;
	bool ok = vitr_cli_exhibit_open(&e, o) && draw_and_wait(&e, 0);
	r.first_frame_ms = now_ms() - start_ms;
	ok = ok && time_frames(&e, frame_ms, &r);
	if (ok && o->json)
		ok = vitr_cli_print_json(results_as_json(&r));
	else if (ok)
		print_results(&r);
	vitr_cli_exhibit_close(&e);
	free(frame_ms);
	return ok;
}

const subcommand vitr_cli_bench = {
	.name = "bench",
	.arguments = "FILE ",
	.summary = "Time the first frame of FILE and the next 120, with no display",
	.groups = TAKES_FILE | TAKES_SIZE | TAKES_FRAMES | TAKES_JSON | TAKES_VIEW | TAKES_IMPORT |
		  TAKES_QUALITY | TAKES_SCREEN,
	.run = bench,
};
