/*
 * Plays a screen file as `vitrine show` does, but with no display, and prints "frame N" after each
 * frame. It gives its own standard input a line of STEPS for each frame, so that no frame is
 * charged for a step that it did not show.
 */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "screen/kiosk.h"

typedef struct feeder {
	FILE *steps; /* or NULL */
	int pipe[2];
	int64_t period_ns;
	vitr_timer timer;
	char *line;
	size_t capacity;
} feeder;

static void report(void *user, const char *message)
{
	(void)user;
	fprintf(stderr, "%s\n", message);
}

static void feed(void *user)
{
	feeder *f = user;
	ssize_t size = getline(&f->line, &f->capacity, f->steps);
	if (size <= 0 || write(f->pipe[1], f->line, (size_t)size) != size) {
		report(NULL, "the steps have run out");
		exit(1);
	}
}

static void play(vitr_renderer *renderer, feeder *f, vitr_error *error)
{
	int64_t due_ns = 0;
	for (uint64_t told = 0; vitr_renderer_dispatch(renderer, -1, error);) {
		uint64_t shown =
			vitr_output_get_info(vitr_renderer_get_output(renderer)).frames_shown;
		if (shown == told)
			continue;
		if (!vitr_renderer_finish(renderer, error))
			return;
		dprintf(STDOUT_FILENO, "frame %" PRIu64 "\n", told);
		due_ns = (told ? due_ns : vitr_now_ns()) + f->period_ns;
		told = shown;
		if (f->steps)
			vitr_timer_start(vitr_renderer_get_loop(renderer), &f->timer, due_ns);
	}
}

int main(int argc, char **argv)
{
	if (argc != 4) {
		fputs("usage: screen FILE.yaml idle|quiet|busy STEPS.jsonl\n", stderr);
		return 2;
	}
	bool idle = strcmp(argv[2], "idle") == 0, busy = strcmp(argv[2], "busy") == 0;
	static feeder f = { .timer = { .fire = feed, .user = &f } };
	f.period_ns = busy ? VITR_NS_PER_S / 60 : VITR_NS_PER_S;
	if ((!idle && !(f.steps = fopen(argv[3], "re"))) || pipe2(f.pipe, O_CLOEXEC) != 0 ||
	    dup2(f.pipe[0], STDIN_FILENO) < 0) {
		perror(argv[3]);
		return 1;
	}
	vitr_error error = { .message = "the screen did not open" };
	vitr_renderer *renderer =
		vitr_renderer_create(&(vitr_renderer_desc){ .output.headless = true }, &error);
	vitr_kiosk_desc desc = { argv[1], .fault = report, .warn = report };
	vitr_kiosk *kiosk = renderer ? vitr_kiosk_open(renderer, &desc) : NULL;
	if (kiosk) {
		vitr_kiosk_play(kiosk);
		play(renderer, &f, &error);
	}
	report(NULL, error.message);
	return 1;
}
