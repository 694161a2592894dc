/*
 * Flips frames that cost almost nothing to draw, so that even an emulated CPU outruns the display,
 * while signals interrupt it. Usage: flipper FRAMES. Prints what it saw as JSON.
 */
#include <GLES2/gl2.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

#include "display/display.h"

enum { WARM_UP_FRAMES = 5 };

static int allocations;

/* The linker sends the library's own calls here. */
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size)
{
	allocations++;
	return __real_calloc(count, size);
}

static void ignore(int number)
{
	(void)number;
}

static double now(void)
{
	struct timespec time;
	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool flip(vitr_display *display, long frames, vitr_error *error)
{
	for (long i = 0; i < frames; i++) {
		glClear(GL_DEPTH_BUFFER_BIT);
		if (!vitr_display_present(display, error))
			return false;
	}
	return vitr_display_wait(display, error);
}

static bool measure(vitr_display *display, long frames, vitr_error *error)
{
	vitr_surface_info info;
	if (!vitr_display_create_surface(display, 1, &info, error) ||
	    !flip(display, WARM_UP_FRAMES, error))
		return false;

	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = ignore }, NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){ { 0, 7000 }, { 0, 7000 } }, NULL);
	allocations = 0;
	double start = now(), first_time = vitr_display_next_frame_time(display);
	if (!flip(display, frames, error))
		return false;
	double clock = vitr_display_next_frame_time(display) - first_time;
	printf("{\"seconds\": %.3f, \"clock\": %.3f, \"allocations\": %d}\n", now() - start, clock,
	       allocations);
	return true;
}

int main(int argc, char **argv)
{
	if (argc != 2) {
		fputs("usage: flipper FRAMES\n", stderr);
		return 2;
	}
	vitr_error error;
	vitr_display *display =
		vitr_display_open(&(vitr_output_desc){ .width = 640, .height = 480 }, &error);
	bool ok = display && measure(display, strtol(argv[1], NULL, 10), &error);
	if (!ok)
		fprintf(stderr, "%s\n", error.message);
	vitr_display_close(display);
	return ok ? 0 : 1;
}
