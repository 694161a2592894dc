/* Stands in for a file that cannot be shown: says why on the display, until the file is mended. */
#include <math.h>

#include "exhibit.h"
#include "report.h"

/* A file may be mended by a mount or a chmod anywhere on its path, so it is polled. */
static const int64_t LEAST_GAP_NS = 2000000000;
enum { GAP_PER_CHECK = 10, MOST_LINES = 8 };

static vitr_error find_fault(const options *o)
{
	vitr_error fault = { 0 };
	vitr_cli_divert_reports(&fault);
	bool sound = vitr_cli_kind_of(o->file)->check(o, NULL);
	vitr_cli_divert_reports(NULL);
	return sound ? (vitr_error){ 0 } : fault;
}

static void check_again(void *user)
{
	exhibit *e = user;
	placard *p = &e->placard;
	int64_t start_ns = vitr_now_ns();
	vitr_error fault = find_fault(p->options);
	e->mended = fault.code == VITR_OK;
	if (e->mended)
		return;
	if (strcmp(fault.message, p->fault.message) != 0) {
		vitr_cli_report("%s", fault.message);
		vitr_output_request_frame(vitr_renderer_get_output(e->renderer));
	}
	p->fault = fault;
	int64_t now_ns = vitr_now_ns();
	vitr_timer_start(vitr_renderer_get_loop(e->renderer), &p->timer,
			 now_ns + VITR_MAX(LEAST_GAP_NS, GAP_PER_CHECK * (now_ns - start_ns)));
}

static void describe(const placard *p, float width, float height)
{
	const struct {
		const char *words;
		float size;
		int weight;
		uint32_t color;
	} rows[] = {
		{ "This screen cannot start yet", 44, 600, 0xf2f5fa },
		{ p->fault.message, 26, 400, 0xffb454 },
		{ "It starts by itself when the file is mended.", 22, 400, 0x8b95a7 },
	};
	float unit = fmaxf(fminf(width, height) / 720, 0.45F), gap = rintf(26 * unit);
	float room = fminf(0.86F * width, 1000 * unit), total = -gap;
	vitr_text *texts[VITR_COUNT(rows)];
	for (size_t i = 0; i < VITR_COUNT(rows); i++) {
		vitr_text_style style = { .size = rows[i].size * unit,
					  .weight = rows[i].weight,
					  .align = VITR_TEXT_ALIGN_CENTER,
					  .max_width = room,
					  .wrap = true,
					  .max_lines = MOST_LINES,
					  .ellipsis = true };
		texts[i] = vitr_text_create(vitr_canvas_get_fonts(p->canvas), rows[i].words, &style,
					    NULL);
		total += texts[i] ? vitr_text_measure(texts[i]).height + gap : 0;
	}
	float y = (height - total) / 2;
	for (size_t i = 0; i < VITR_COUNT(rows); i++) {
		if (!texts[i])
			continue;
		vitr_canvas_text(p->canvas, rintf((width - room) / 2), rintf(y), texts[i],
				 vitr_rgb(rows[i].color));
		y += vitr_text_measure(texts[i]).height + gap;
		vitr_text_destroy(texts[i]);
	}
}

static void on_frame(void *user, vitr_output *output, double seconds)
{
	(void)output, (void)seconds;
	exhibit *e = user;
	vitr_renderer_info screen = vitr_renderer_get_info(e->renderer);
	vitr_error error;
	vitr_canvas_begin(e->placard.canvas, vitr_rgb(0x0b0f17));
	describe(&e->placard, (float)screen.width, (float)screen.height);
	if (!vitr_canvas_end(e->placard.canvas, &error))
		vitr_cli_report("vitrine: %s", error.message);
}

static void on_change(void *user, vitr_output *output, vitr_output_change change)
{
	(void)user, (void)change;
	vitr_output_request_frame(output);
}

/* Fails with nothing to add if the file is sound, as the cause then lay elsewhere. */
static bool open_fault(exhibit *e, const options *o)
{
	placard *p = &e->placard;
	*p = (placard){ o, find_fault(o), .timer = { .fire = check_again, .user = e } };
	e->renderer = p->fault.code != VITR_OK ? vitr_cli_create_renderer(o) : NULL;
	if (!e->renderer)
		return false;
	vitr_error error;
	p->canvas = vitr_canvas_create(e->renderer, NULL, &error);
	return p->canvas || vitr_cli_report("vitrine: %s", error.message);
}

static void close_fault(exhibit *e)
{
	if (e->renderer)
		vitr_timer_stop(vitr_renderer_get_loop(e->renderer), &e->placard.timer);
	vitr_canvas_destroy(e->placard.canvas);
	vitr_renderer_destroy(e->renderer);
}

static void play_fault(exhibit *e, vitr_output *output)
{
	vitr_output_show_canvas(output, e->placard.canvas, NULL);
	vitr_output_on_frame(output, on_frame, e);
	vitr_output_on_change(output, on_change, e);
	vitr_output_request_frame(output);
	vitr_timer_start(vitr_renderer_get_loop(e->renderer), &e->placard.timer,
			 vitr_now_ns() + LEAST_GAP_NS);
}

const exhibit_kind vitr_cli_fault_kind = { .open = open_fault,
					   .close = close_fault,
					   .play = play_fault };
