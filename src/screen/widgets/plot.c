#include "screen/widgets/plot.h"

#include "data/shortage.h"

/* A value far outside a fixed range must stay within what the canvas can draw. */
static float held(double share)
{
	return (float)(share > -2 ? VITR_MIN(share, 3) : -2);
}

float vitr_plot_area_x(const vitr_plot_area *f, double at)
{
	return f->rect.x + f->rect.width * held((at - f->from) / (f->to - f->from));
}

float vitr_plot_area_y(const vitr_plot_area *f, double value)
{
	return f->rect.y + f->rect.height * held((f->high - value) / (f->high - f->low));
}

static void add(vitr_plot *plot, float x, float y)
{
	if (plot->count < plot->capacity ||
	    vitr_reserve(&plot->points, &plot->capacity, plot->count + 1, sizeof(*plot->points),
			 NULL))
		plot->points[plot->count++] = (vitr_plot_point){ x, y };
	else
		vitr_note_shortage();
}

size_t vitr_plot_merge(const vitr_curve *curve, const vitr_plot_area *frame, size_t first,
		       vitr_datum *merged)
{
	const vitr_datum *samples = curve->samples;
	double end = samples[first].at + 0.75 * (frame->to - frame->from) / frame->rect.width;
	size_t next = first + 1;
	*merged = samples[first];
	for (; next < curve->count && samples[next].at < end && !samples[next].gap; next++) {
		merged->low = VITR_MIN(merged->low, samples[next].low);
		merged->high = VITR_MAX(merged->high, samples[next].high);
	}
	return next - first;
}

void vitr_plot_build(vitr_plot *plot, const vitr_curve *curve, const vitr_plot_area *frame,
		     bool stepped)
{
	plot->count = 0;
	vitr_plot_point last = { 0 };
	for (size_t i = 0; i < curve->count;) {
		vitr_datum sample;
		i += vitr_plot_merge(curve, frame, i, &sample);
		float x = vitr_plot_area_x(frame, sample.at),
		      top = vitr_plot_area_y(frame, sample.high);
		float bottom =
			sample.low == sample.high ? top : vitr_plot_area_y(frame, sample.low);
		if (sample.gap && plot->count > 0)
			add(plot, NAN, NAN);
		else if (stepped && plot->count > 0)
			add(plot, x, last.y);
		/* The nearer extreme first, so that a slope stays a slope. */
		bool falling = fabsf(last.y - top) < fabsf(last.y - bottom);
		if (bottom > top)
			add(plot, x, falling ? top : bottom);
		last = (vitr_plot_point){ x, falling ? bottom : top };
		if (bottom > top)
			last.x = fminf(x + 0.7F, vitr_plot_area_x(frame, frame->to));
		add(plot, last.x, last.y);
	}
}

void vitr_plot_release(vitr_plot *plot)
{
	free(plot->points);
	vitr_path_destroy(plot->area);
}

static vitr_array run_at(const vitr_plot *plot, size_t first)
{
	size_t end = first;
	while (end < plot->count && !isnan(plot->points[end].x))
		end++;
	return (vitr_array){ .data = plot->points + first, .count = end - first };
}

void vitr_plot_draw_area(vitr_plot *plot, const vitr_host *host, vitr_rect rect, vitr_color color)
{
	if (!plot->area && !(plot->area = vitr_heed(vitr_path_create(NULL))))
		return;
	float foot = rect.y + rect.height, top = foot - 1;
	vitr_path_clear(plot->area);
	for (size_t i = 0; i < plot->count; i++) {
		vitr_array run = run_at(plot, i);
		if (run.count > 1) {
			vitr_path_polyline(plot->area, run);
			vitr_path_line_to(plot->area, plot->points[i + run.count - 1].x, foot);
			vitr_path_line_to(plot->area, plot->points[i].x, foot);
			vitr_path_close(plot->area);
		}
		for (size_t end = i + run.count; i < end; i++)
			top = VITR_MIN(top, plot->points[i].y);
	}
	const vitr_stop stops[] = { { 0, color }, { 1, vitr_color_fade(color, 0.04F) } };
	vitr_gradient fade = { 0, fmaxf(top, rect.y), 0, foot, .stops = stops, .stop_count = 2 };
	vitr_canvas_fill(host->canvas, plot->area, VITR_FILL_NONZERO,
			 (vitr_paint){ .gradient = &fade });
}

void vitr_plot_draw_line(const vitr_plot *plot, const vitr_host *host, float width,
			 vitr_color color)
{
	for (size_t i = 0; i < plot->count; i++) {
		vitr_array run = run_at(plot, i);
		const vitr_plot_point *first = &plot->points[i];
		if (run.count == 0)
			continue;
		if (first[run.count - 1].x - first->x < width)
			vitr_canvas_circle(host->canvas, first->x, first->y, width,
					   vitr_solid(color));
		if (run.count > 1)
			vitr_canvas_polyline(host->canvas, run,
					     &(vitr_stroke){ width, .join = VITR_JOIN_BEVEL },
					     vitr_solid(color));
		i += run.count;
	}
}
