/*
 * The reference dashboard as a screen file, against its C version. Each runs as a process of its
 * own, and all its threads are counted: the screen file's figure includes reading its JSON.
 */
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"
#include "screen/kiosk.h"

enum { ROUNDS = 3 };
static const double TARGET_RATIO = 1.3;

static const struct mode {
	const char *name;
	bool busy;
	long period_ns, warm_up_steps, steps;
} modes[] = { { "quiet", false, 1000000000, 4, 10 }, { "busy", true, 1000000000 / 60, 60, 300 } };

static double value(int i, long step)
{
	double n = (double)step;
	return 50 + 28 * sin(0.021 * n + 0.9 * i) + 12 * sin(0.11 * n + 2.1 * i) +
	       4 * sin(0.53 * n + i);
}

static void write_step(FILE *out, long step, bool all)
{
	fprintf(out, "{\"clock\":\"12:%02ld:%02ld\",\"values\":[", step / 60 % 60, step % 60);
	for (int i = 0; i < (all ? 16 : 1); i++)
		fprintf(out, "%s%.2f", i ? "," : "", value(i, step));
	for (int j = 0; all && j < 1200; j++)
		fprintf(out, "%s%.2f",
			j == 0	   ? "],\"series\":[["
			: j == 600 ? "],["
				   : ",",
			value(16 + j / 600, step + j % 600));
	fputs(all ? "]]}\n" : "]}\n", out);
	fflush(out);
}

static void report(void *user, const char *message)
{
	(void)user;
	fprintf(stderr, "%s\n", message);
}

/* As `vitrine show` does, but with no display. It prints a line for each frame. */
static int show(void)
{
	vitr_error error;
	vitr_renderer *renderer =
		vitr_renderer_create(&(vitr_renderer_desc){ .output.headless = true }, &error);
	vitr_kiosk_desc desc = { "dashboard.yaml", .fault = report, .warn = report };
	vitr_kiosk *kiosk = renderer ? vitr_kiosk_open(renderer, &desc) : NULL;
	if (!kiosk)
		return 1;
	vitr_kiosk_play(kiosk);
	for (uint64_t told = 0; vitr_renderer_dispatch(renderer, -1, &error);) {
		uint64_t shown =
			vitr_output_get_info(vitr_renderer_get_output(renderer)).frames_shown;
		if (shown != told && vitr_renderer_finish(renderer, &error))
			dprintf(STDOUT_FILENO, "frame\n");
		told = shown;
	}
	report(NULL, error.message);
	return 1;
}

/* Milliseconds of CPU a step, or NAN. With no `program`, it is the screen file that runs. */
static double measure(const char *program, const struct mode *mode)
{
	int in[2], out[2];
	if (pipe2(in, O_CLOEXEC) != 0 || pipe2(out, O_CLOEXEC) != 0)
		return NAN;
	pid_t child = fork();
	if (child == 0) {
		dup2(in[0], STDIN_FILENO);
		dup2(out[1], STDOUT_FILENO);
		_exit(program ? execl(program, program, mode->name, NULL) : show());
	}
	close(in[0]);
	close(out[1]);
	FILE *feed = fdopen(in[1], "w"), *frames = fdopen(out[0], "r");
	clockid_t clock;
	double start = NAN, cost = NAN;
	char line[64];
	bool ok = child > 0 && feed && frames && clock_getcpuclockid(child, &clock) == 0;
	for (long step = 0; ok && step <= mode->warm_up_steps + mode->steps; step++) {
		if (!program)
			write_step(feed, step, mode->busy);
		ok = fgets(line, sizeof(line), frames) != NULL;
		if (!program)
			usleep((useconds_t)(mode->period_ns / 1000 - 1));
		start = step == mode->warm_up_steps ? seconds_on(clock) : start;
		cost = ok ? 1000 * (seconds_on(clock) - start) / (double)mode->steps : NAN;
	}
	if (child > 0 && kill(child, SIGKILL) == 0)
		waitpid(child, NULL, 0);
	if (feed)
		fclose(feed);
	if (frames)
		fclose(frames);
	return cost;
}

/* Each takes its best of a few rounds, in turn, so that a busy machine treats them alike. */
static bool compare(const char *program, const struct mode *mode)
{
	double c = NAN, file = NAN;
	for (int round = 0; round < ROUNDS; round++) {
		c = fmin(c, measure(program, mode));
		file = fmin(file, measure(NULL, mode));
	}
	bool met = file <= TARGET_RATIO * c;
	printf("dashboard, %-5s: %.3f ms of CPU a step as a screen file, %.3f in C: %.2f times "
	       "(at most %.1f: %s)\n",
	       mode->name, file, c, file / c, TARGET_RATIO, met ? "met" : "MISSED");
	fflush(stdout);
	return met;
}

/* Runs in a scratch folder that holds dashboard.yaml. */
int main(int argc, char **argv)
{
	FILE *first = argc >= 2 ? fopen("first.json", "we") : NULL;
	if (!first) {
		fputs("usage: screen_file C_VERSION [quiet|busy]\n", stderr);
		return 2;
	}
	write_step(first, 0, true);
	fclose(first);
	signal(SIGPIPE, SIG_IGN);
	setenv("STATE_DIRECTORY", "state", 1);
	bool met = true;
	for (size_t i = 0; i < VITR_COUNT(modes); i++)
		if (argc == 2 || strcmp(argv[2], modes[i].name) == 0)
			met &= compare(argv[1], &modes[i]);
	return !met;
}
