#include "progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>
#include <vitrine/loop.h>
#include <vitrine/support.h>

/* A picture that came sooner, or nearer the end, would only flash. */
enum { PATIENCE_MS = 400 };
static const double nearly_done = 0.9;

static const double fade_s = 0.3, ease_s = 0.15;
/* Each frame takes a core from the load. */
static const double frame_s = 1.0 / 30;

void vitr_cli_progress_begin(progress *p, const char *path, vitr_renderer *renderer,
			     vitr_color background)
{
	*p = (progress){ path, renderer, background, .start_ns = vitr_now_ns() };
}

static const char *name_of(const progress *p)
{
	const char *slash = strrchr(p->path, '/');
	return slash ? slash + 1 : p->path;
}

static void draw_ring(const progress *p, float x, float y, float unit, vitr_color ink)
{
	const float turn = 2 * (float)M_PI, radius = 11 * unit;
	vitr_stroke stroke = { .width = 0.9F * unit, .cap = VITR_CAP_ROUND };
	vitr_color track = { ink.red, ink.green, ink.blue, 0.12F * ink.alpha };
	const vitr_stop stops[] = { { 0, vitr_rgba(0x38bdf8, ink.alpha) },
				    { 1, vitr_rgba(0x818cf8, ink.alpha) } };
	vitr_gradient sweep = { x, y - radius, x, y + radius, 0, stops, VITR_COUNT(stops) };
	vitr_canvas_arc(p->canvas, x, y, radius, 0, turn, &stroke, vitr_solid(track));
	vitr_canvas_arc(p->canvas, x, y, radius, -turn / 4, turn * (float)p->shown_fraction,
			&stroke, (vitr_paint){ .gradient = &sweep });
}

static void draw(const progress *p, vitr_output_info output, float opacity)
{
	vitr_color back = p->background;
	bool light = 0.3F * back.red + 0.6F * back.green + 0.1F * back.blue > 0.55F;
	vitr_color ink = vitr_rgba(light ? 0x1a1d24 : 0xf2f4f8, opacity);
	float unit = (float)VITR_MIN(output.width, output.height) / 100;
	float x = (float)output.width / 2, y = (float)output.height / 2 - 3 * unit;
	char percent[8];
	snprintf(percent, sizeof(percent), "%d%%", (int)(100 * p->shown_fraction));

	vitr_canvas_begin(p->canvas, back);
	draw_ring(p, x, y, unit, ink);
	vitr_text_style style = {
		.size = 5.2F * unit, .weight = 300, .tabular = true, .align = VITR_TEXT_ALIGN_CENTER
	};
	vitr_canvas_label(p->canvas, x, y + 1.9F * unit, percent, &style, ink);
	style = (vitr_text_style){ .size = fmaxf(2.8F * unit, 11),
				   .align = VITR_TEXT_ALIGN_CENTER,
				   .max_width = 0.9F * (float)output.width,
				   .max_lines = 1,
				   .ellipsis = true };
	ink.alpha *= 0.65F;
	vitr_canvas_label(p->canvas, x, y + 19 * unit, name_of(p), &style, ink);
	/* A picture that cannot be drawn is no reason to stop the load. */
	vitr_canvas_end(p->canvas, NULL);
}

static void on_frame(void *user, vitr_output *output, double seconds)
{
	progress *p = user;
	p->shown_fraction += (p->fraction - p->shown_fraction) *
			     (1 - exp((p->shown_seconds - seconds) / ease_s));
	p->shown_seconds = seconds;
	double opacity = fmin((seconds - p->first_seconds + frame_s) / fade_s, 1);
	draw(p, vitr_output_get_info(output), (float)opacity);
	if (opacity < 1 || p->fraction - p->shown_fraction > 0.001)
		vitr_output_request_frame_at(output, seconds + frame_s);
}

static void update_picture(progress *p)
{
	vitr_output *output = vitr_renderer_get_output(p->renderer);
	if (!p->canvas) {
		p->canvas = vitr_canvas_create(p->renderer, NULL, NULL);
		if (!p->canvas)
			return;
		p->first_seconds = p->shown_seconds = vitr_output_get_time(output);
		vitr_output_show_canvas(output, p->canvas, NULL);
		vitr_output_on_frame(output, on_frame, p);
	}
	vitr_output_request_frame(output);
}

void vitr_cli_progress_set(progress *p, double fraction)
{
	p->fraction = fraction;
	p->visible |= fraction < nearly_done &&
		      vitr_now_ns() - p->start_ns >= PATIENCE_MS * VITR_NS_PER_MS &&
		      (p->renderer || isatty(STDERR_FILENO));
	if (p->visible && p->renderer)
		update_picture(p);
	else if (p->visible) /* the cursor goes back, so that a warning covers the line */
		fprintf(stderr, "Loading %3d%%\r", (int)(100 * fraction));
}

void vitr_cli_progress_end(progress *p)
{
	if (p->canvas)
		vitr_output_on_frame(vitr_renderer_get_output(p->renderer), NULL, NULL);
	else if (p->visible && !p->renderer)
		fputs("            \r", stderr);
	vitr_canvas_destroy(p->canvas);
	*p = (progress){ 0 };
}
