/* vitrine show */
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "exhibit.h"
#include "remote/fleet.h"
#include "report.h"
#include "watchdog.h"

/*
 * The signals stay blocked and are collected between frames, so that the display is always given
 * back. The driver's threads inherit the mask.
 */
static sigset_t block_stop_signals(void)
{
	sigset_t signals;
	sigemptyset(&signals);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGTERM);
	/* A blocked signal is queued even if it is ignored, which would defeat nohup. */
	struct sigaction hangup;
	if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
		sigaddset(&signals, SIGHUP);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	return signals;
}

typedef struct player {
	const options *options;
	exhibit exhibit;
	vitr_output *output;
	vitr_loop *loop;
	vitr_watch signals; /* readable once it is time to stop */
	bool stopped;
	vitr_input *input;
	bool input_tried;
	vitr_server_desc web;
	vitr_server *server;
	vitr_fleet *fleet;
	vitr_error told; /* the last failure to draw */
} player;

static bool is_running(const player *p)
{
	return !p->stopped && !p->exhibit.failed && !p->exhibit.outdated;
}

static void on_event(void *user, const vitr_event *event)
{
	player *p = user;
	p->stopped |= event->type == VITR_EVENT_QUIT;
	if (p->exhibit.kind->handle)
		p->exhibit.kind->handle(&p->exhibit, event);
}

/* A preview on a desktop must leave the desktop's keyboard alone. */
static void open_input(player *p)
{
	if (p->input_tried || (p->server && !vitr_output_get_info(p->output).connected))
		return;
	p->input_tried = true;
	p->input = vitr_cli_open_input(&p->options->input, p->exhibit.renderer, on_event, p);
}

/* Once there is a picture it stays, and the renderer tries again: memory may come back. */
static void step(player *p, int timeout_ms)
{
	vitr_error error;
	open_input(p);
	bool ok = vitr_renderer_dispatch(p->exhibit.renderer, timeout_ms, &error);
	vitr_fleet_update(p->fleet);
	if (ok)
		return;
	if (strcmp(error.message, p->told.message) != 0)
		vitr_cli_report("vitrine: %s", error.message);
	p->told = error;
	p->exhibit.failed |= vitr_output_get_info(p->output).frames_shown == 0;
}

static void on_signal(void *user)
{
	player *p = user;
	struct signalfd_siginfo signal;
	p->stopped |= read(p->signals.fd, &signal, sizeof(signal)) > 0;
}

static bool play_until_stopped(player *p)
{
	p->exhibit.kind->play(&p->exhibit, p->output);
	while (is_running(p))
		step(p, -1);
	return !p->exhibit.failed;
}

/* Draws each of them, changed or not. Only those that have a display count. */
static bool play_frames(player *p, int count)
{
	exhibit *e = &p->exhibit;
	while (count > 0 && is_running(p)) {
		bool connected = vitr_output_get_info(p->output).connected;
		if (connected && !e->kind->draw(e, vitr_renderer_get_time(e->renderer)))
			return false;
		count -= connected;
		step(p, connected ? 0 : -1);
	}
	return !e->failed && vitr_cli_exhibit_finish(e);
}

static bool open_remote(player *p, const options *o)
{
	vitr_showing subject = { p->exhibit.renderer, p->exhibit.kiosk, o->file,
				 .started_ns = vitr_now_ns() };
	if (p->exhibit.kind == &vitr_cli_fault_kind)
		subject.fault = p->exhibit.placard.fault;
	p->web.subject = subject;
	p->web.handle = on_event;
	p->web.warn = vitr_cli_report_warning;
	p->web.user = p;
	p->server = vitr_cli_listens(&o->listen) ? vitr_cli_start_server(&p->web) : NULL;
	if (vitr_cli_listens(&o->listen) && !p->server)
		return false;
	if (!subject.kiosk)
		return true;
	vitr_error error;
	vitr_fleet_desc fleet = { subject, .connector = o->output.name,
				  .warn = vitr_cli_report_warning };
	p->fleet = vitr_fleet_open(&fleet, &error);
	return p->fleet || vitr_cli_report("vitrine: %s", error.message);
}

/* All that waits does so on the renderer's one loop. */
static bool run(player *p, const options *o)
{
	vitr_renderer *renderer = p->exhibit.renderer;
	vitr_error error;
	p->output = vitr_renderer_get_output(renderer);
	p->loop = vitr_renderer_get_loop(renderer);
	if (!vitr_loop_add(p->loop, &p->signals, &error))
		return vitr_cli_report("vitrine: %s", error.message);
	if (o->brightness >= 0)
		vitr_output_set_brightness(p->output, o->brightness);
	watchdog dog;
	bool ok = vitr_cli_watchdog_start(&dog, p->loop) && open_remote(p, o);
	if (ok)
		open_input(p);
	ok = ok && (o->frames > 0 ? play_frames(p, o->frames) : play_until_stopped(p));
	vitr_fleet_close(p->fleet);
	vitr_server_stop(p->server);
	vitr_cli_watchdog_stop(&dog);
	vitr_input_close(p->input);
	vitr_loop_remove(p->loop, &p->signals);
	return ok;
}

typedef enum ending { STOPPED, FAILED, OUTDATED } ending;

static ending show_as(exhibit blank, const options *o, const vitr_server_desc *web, int signals_fd)
{
	player p = { o, blank, .web = *web };
	p.signals = (vitr_watch){ signals_fd, .ready = on_signal, .user = &p };
	bool ok = blank.kind->open(&p.exhibit, o) && run(&p, o);
	vitr_cli_exhibit_close(&p.exhibit);
	if (!ok)
		return FAILED;
	return p.exhibit.outdated && !p.stopped ? OUTDATED : STOPPED;
}

static bool show_file_or_fault(const options *o, const vitr_server_desc *web, int signals_fd)
{
	vitr_error last = { 0 };
	unsigned failures = 0;
	ending end = OUTDATED;
	while (end == OUTDATED) {
		report_trap trap = { .quiet = false };
		vitr_cli_trap_reports(&trap);
		end = show_as((exhibit){ vitr_cli_kind_of(o->file), .live = true }, o, web,
			      signals_fd);
		vitr_cli_trap_reports(NULL);
		if (end != FAILED || !o->wait_for_file)
			break;
		failures = strcmp(last.message, trap.first.message) == 0 ? failures + 1 : 1;
		last = trap.first;
		placard notice = { .fault = last.message, .failures = failures };
		end = show_as((exhibit){ &vitr_cli_fault_kind, .placard = notice }, o, web,
			      signals_fd);
	}
	return end == STOPPED;
}

static bool show(const options *o)
{
	vitr_server_desc web = { 0 };
	if (!vitr_cli_prepare_server(&o->listen, &web))
		return false;
	sigset_t stop = block_stop_signals();
	int signals_fd = signalfd(-1, &stop, SFD_CLOEXEC | SFD_NONBLOCK);
	if (signals_fd < 0)
		return vitr_cli_report("vitrine: cannot wait for signals: %m");
	bool ok = show_file_or_fault(o, &web, signals_fd);
	close(signals_fd);
	return ok;
}

const subcommand vitr_cli_show = {
	.name = "show",
	.arguments = "FILE ",
	.summary = "Show FILE on a display until stopped",
	.groups = TAKES_FILE | TAKES_DISPLAY | TAKES_FRAMES | TAKES_VIEW | TAKES_IMPORT |
		  TAKES_QUALITY | TAKES_SCREEN,
	.run = show,
};
