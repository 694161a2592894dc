/* How far a load has come, on a display or a terminal. A short load shows nothing. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <vitrine/vitrine.h>

typedef struct progress {
	const char *path;
	vitr_renderer *renderer; /* NULL for the terminal */
	vitr_color background;
	int64_t start_ns;
	double fraction;
	bool visible;

	vitr_canvas *canvas;
	double shown_fraction, shown_seconds, first_seconds;
} progress;

/* With a renderer, the picture takes over its first output and that output's frame callback. */
void vitr_cli_progress_begin(progress *p, const char *path, vitr_renderer *renderer,
			     vitr_color background);
void vitr_cli_progress_set(progress *p, double fraction);
/* Also accepts one that is all zeros, or has ended. */
void vitr_cli_progress_end(progress *p);

#endif
