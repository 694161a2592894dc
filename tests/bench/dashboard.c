/* The reference dashboard, through the public API, with no display. */
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <vitrine/vitrine.h>

enum { WIDTH = 1280, HEIGHT = 720, SECOND_NS = 1000000000 };
enum {
	BACKGROUND = 0x0e131b,
	PANEL = 0x18202c,
	TRACK = 0x2a3547,
	INK = 0xe8edf4,
	MUTED = 0x8b98ab
};
enum { REGULAR = 400, BOLD = 700 };
#define LEFT VITR_TEXT_ALIGN_LEFT
#define CENTER VITR_TEXT_ALIGN_CENTER
#define RIGHT VITR_TEXT_ALIGN_RIGHT

static const uint32_t accents[] = { 0x4cc2ff, 0x3ddc97, 0xffb454, 0xff6b8b };
static vitr_canvas *canvas;

static float value(int i, long step)
{
	double n = (double)step;
	return (float)(50 + 28 * sin(0.021 * n + 0.9 * i) + 12 * sin(0.11 * n + 2.1 * i) +
		       4 * sin(0.53 * n + i));
}

static void label(float x, float y, const char *text, float size, int weight, vitr_text_align align,
		  uint32_t color)
{
	vitr_text_style style = { "DejaVu Sans", size, weight, .align = align };
	vitr_canvas_label(canvas, x, y, text, &style, vitr_rgb(color));
}

static void number(float x, float y, float amount, float size, vitr_text_align align,
		   uint32_t color)
{
	char text[16];
	snprintf(text, sizeof(text), "%.1f", amount);
	label(x, y, text, size, BOLD, align, color);
}

static void begin_panel(int x, int y, float width, float height, const char *title)
{
	vitr_canvas_save(canvas);
	vitr_canvas_translate(canvas, (float)x, (float)y);
	vitr_box box = { vitr_solid(vitr_rgb(PANEL)), 12, .border_width = 1,
			 .border = vitr_solid(vitr_rgb(TRACK)) };
	vitr_canvas_box(canvas, (vitr_rect){ 0, 0, width, height }, &box);
	label(16, 26, title, 14, REGULAR, LEFT, MUTED);
}

static void bar(float width, uint32_t color)
{
	vitr_canvas_box(canvas, (vitr_rect){ 16, 74, width, 6 },
			&(vitr_box){ .fill = vitr_solid(vitr_rgb(color)), .radius = 3 });
}

static void card(int i, long step)
{
	static const char *const names[][2] = {
		{ "Power", "kW" },     { "Voltage", "V" },    { "Current", "A" },
		{ "Flow", "L/min" },   { "Pressure", "kPa" }, { "Boiler", "°C" },
		{ "Output", "pcs/h" }, { "Torque", "Nm" },    { "Spindle", "rpm" },
		{ "Air", "m³/h" },     { "CO₂", "ppm" },      { "Tank", "L" },
	};
	begin_panel(16 + 210 * (i % 6), 64 + 104 * (i / 6), 198, 92, names[i][0]);
	number(16, 62, 10 * value(i, step), 28, LEFT, INK);
	label(182, 62, names[i][1], 14, REGULAR, RIGHT, MUTED);
	bar(166, TRACK);
	bar(1.66F * value(i, step), accents[i % 4]);
	vitr_canvas_restore(canvas);
}

static void dial(float degrees, uint32_t color)
{
	const float radians = (float)M_PI / 180;
	vitr_canvas_arc(canvas, 151, 108, 68, 135 * radians, degrees * radians,
			&(vitr_stroke){ .width = 12, .cap = VITR_CAP_ROUND },
			vitr_solid(vitr_rgb(color)));
}

static void gauge(int g, long step)
{
	static const char *const names[] = { "Load", "Efficiency", "Humidity", "Battery" };
	begin_panel(16 + 315 * g, 272, 303, 188, names[g]);
	dial(270, TRACK);
	dial(2.7F * value(12 + g, step), accents[g]);
	number(151, 116, value(12 + g, step), 28, CENTER, INK);
	label(151, 140, "%", 14, REGULAR, CENTER, MUTED);
	vitr_canvas_restore(canvas);
}

static void chart(int k, long step)
{
	static const char *const marks[] = { "100", "75", "50", "25", "0" };
	uint32_t accent = accents[k ? 2 : 0];
	begin_panel(16 + 630 * k, 472, 618, 232, k ? "Temperature" : "Throughput");
	for (int r = 0; r < 5; r++) {
		float y = (float)(44 + 42 * r);
		vitr_canvas_rect(canvas, (vitr_rect){ 48, y, 554, 1 }, vitr_solid(vitr_rgb(TRACK)));
		label(40, y + 4, marks[r], 11, REGULAR, RIGHT, MUTED);
	}
	static float points[2][600][2]; /* kept until the step moves, as in the peers */
	static long made_at[] = { -1, -1 };
	for (int j = 0; made_at[k] != step && j < 600; j++) {
		points[k][j][0] = 48 + 554 * (float)j / 599;
		points[k][j][1] = 212 - 1.68F * value(16 + k, step + j);
	}
	made_at[k] = step;
	vitr_canvas_polyline(canvas, (vitr_array){ .data = points[k], .count = 600 },
			     &(vitr_stroke){ .width = 2, .join = VITR_JOIN_BEVEL },
			     vitr_solid(vitr_rgb(accent)));
	number(602, 26, value(16 + k, step + 599), 14, RIGHT, accent);
	vitr_canvas_restore(canvas);
}

/* The clock and the first card are at `step`, and all else at `rest`. */
static bool describe(long step, long rest, vitr_error *error)
{
	char clock[32];
	snprintf(clock, sizeof(clock), "%02ld:%02ld:%02ld", (12 + step / 3600) % 24, step / 60 % 60,
		 step % 60);
	vitr_canvas_begin(canvas, vitr_rgb(BACKGROUND));
	label(16, 42, "Plant overview", 26, BOLD, LEFT, INK);
	label(1264, 42, clock, 26, REGULAR, RIGHT, INK);
	for (int i = 0; i < 12; i++)
		card(i, i == 0 ? step : rest);
	for (int g = 0; g < 4; g++)
		gauge(g, rest);
	for (int k = 0; k < 2; k++)
		chart(k, rest);
	return vitr_canvas_end(canvas, error);
}

static bool save(vitr_renderer *renderer, const char *path, vitr_error *error)
{
	static uint8_t pixels[4 * WIDTH * HEIGHT];
	png_image image = { .version = PNG_IMAGE_VERSION,
			    .width = WIDTH,
			    .height = HEIGHT,
			    .format = PNG_FORMAT_RGBA };
	if (!vitr_renderer_read_pixels(renderer, pixels, error))
		return false;
	bool ok = png_image_write_to_file(&image, path, 0, pixels, 0, NULL);
	snprintf(error->message, sizeof(error->message), "%s: %s", path, image.message);
	return ok;
}

static bool run(vitr_renderer *renderer, long period_ns, const char *out, vitr_error *error)
{
	struct timespec due;
	for (long step = 0;; step++) {
		if (!describe(step, period_ns == SECOND_NS ? 0 : step, error) ||
		    !vitr_renderer_draw_canvas(renderer, canvas, error) ||
		    !vitr_renderer_finish(renderer, error))
			return false;
		printf("frame %ld\n", step);
		fflush(stdout);
		if (out)
			return save(renderer, out, error);
		if (period_ns == 0)
			pause();
		if (step == 0)
			clock_gettime(CLOCK_MONOTONIC, &due);
		due.tv_sec += (due.tv_nsec + period_ns) / SECOND_NS;
		due.tv_nsec = (due.tv_nsec + period_ns) % SECOND_NS;
		clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
	}
}

int main(int argc, char **argv)
{
	const char *mode = argc == 2 || argc == 3 ? argv[1] : "";
	bool busy = strcmp(mode, "busy") == 0, quiet = strcmp(mode, "quiet") == 0;
	if (!busy && !quiet && strcmp(mode, "idle") != 0) {
		fputs("usage: dashboard idle|quiet|busy [OUT.png]\n", stderr);
		return 2;
	}
	vitr_error error;
	vitr_renderer_desc desc = { .output = {
					    .headless = true, .width = WIDTH, .height = HEIGHT } };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	canvas = renderer ? vitr_canvas_create(renderer, NULL, &error) : NULL;
	bool ok =
		canvas && run(renderer, busy ? SECOND_NS / 60 : quiet * SECOND_NS, argv[2], &error);
	if (!ok)
		fprintf(stderr, "%s\n", error.message);
	vitr_canvas_destroy(canvas);
	vitr_renderer_destroy(renderer);
	return !ok;
}
