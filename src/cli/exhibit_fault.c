/*
 * Stands in for a file that could not be shown, and says why on the display. It ends when a check
 * of the file no longer finds that fault first, so that the file can be tried again.
 */
#include <math.h>
#include <sys/eventfd.h>

#include "exhibit.h"
#include "report.h"

/* A file may be mended by a mount or a chmod anywhere on its path, so it is polled. */
static const int64_t LEAST_GAP_NS = 2 * VITR_NS_PER_S, LONGEST_GAP_NS = 60 * VITR_NS_PER_S;
static const double CLOSING_SECONDS = 2;
enum { GAP_PER_CHECK = 4, MOST_LINES = 8 };

/* On another thread, as a model can take longer than the watchdog waits. */
struct inquiry {
	options options;
	int64_t began_ns;
	report_trap found;
};

static void inquire(vitr_task *task, void *user)
{
	(void)task;
	struct inquiry *q = user;
	vitr_cli_trap_reports(&q->found);
	vitr_cli_kind_of(q->options.file)->check(&q->options, NULL);
}

static void check_in(exhibit *e, int64_t gap_ns)
{
	vitr_timer_start(vitr_renderer_get_loop(e->renderer), &e->placard.timer,
			 vitr_now_ns() + VITR_MAX(gap_ns, LEAST_GAP_NS));
}

static void on_check_due(void *user)
{
	exhibit *e = user;
	placard *p = &e->placard;
	struct inquiry asked = { *p->options, vitr_now_ns(), { .quiet = true } };
	p->inquiry = vitr_copy(&asked, 1, sizeof(asked), NULL);
	if (p->inquiry)
		p->task = vitr_task_start(p->crew, &(vitr_task_desc){ inquire, free, p->inquiry },
					  NULL);
	if (!p->task)
		check_in(e, 0);
}

static void on_bell(void *user)
{
	exhibit *e = user;
	placard *p = &e->placard;
	eventfd_t count;
	eventfd_read(p->bell.fd, &count);
	if (!p->task || !vitr_task_over(p->task))
		return;
	e->outdated = strcmp(p->inquiry->found.first.message, p->fault) != 0;
	check_in(e, GAP_PER_CHECK * (vitr_now_ns() - p->inquiry->began_ns));
	vitr_task_drop(p->task);
	p->task = NULL;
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
		{ p->fault, 26, 400, 0xffb454 },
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

static bool open_fault(exhibit *e, const options *o)
{
	placard *p = &e->placard;
	p->options = o;
	p->timer = (vitr_timer){ .fire = on_check_due, .user = e };
	e->renderer = vitr_cli_create_renderer(o);
	if (!e->renderer)
		return false;
	vitr_error error;
	p->canvas = vitr_canvas_create(e->renderer, NULL, &error);
	p->crew = p->canvas ? vitr_crew_create(&error) : NULL;
	if (p->crew)
		p->bell = (vitr_watch){ vitr_crew_bell(p->crew), false, on_bell, e };
	return (p->crew && vitr_loop_add(vitr_renderer_get_loop(e->renderer), &p->bell, &error)) ||
	       vitr_cli_report("vitrine: %s", error.message);
}

static void close_fault(exhibit *e)
{
	placard *p = &e->placard;
	if (p->crew) {
		vitr_timer_stop(vitr_renderer_get_loop(e->renderer), &p->timer);
		vitr_loop_remove(vitr_renderer_get_loop(e->renderer), &p->bell);
	}
	vitr_task_cancel(p->task);
	vitr_crew_dismiss(p->crew, CLOSING_SECONDS);
	vitr_canvas_destroy(p->canvas);
	vitr_renderer_destroy(e->renderer);
}

static void play_fault(exhibit *e, vitr_output *output)
{
	vitr_cli_play_canvas(output, e->placard.canvas, on_frame, e);
	/* A fault that no check finds, such as a wrong --page, would else blink every 2 s. */
	check_in(e, vitr_back_off_ns(e->placard.failures, LEAST_GAP_NS, LONGEST_GAP_NS));
}

const exhibit_kind vitr_cli_fault_kind = { .open = open_fault,
					   .close = close_fault,
					   .play = play_fault };
