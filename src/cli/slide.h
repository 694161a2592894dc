/* An image, fitted whole on a canvas. Each function reports its own failure. */
#ifndef CLI_SLIDE_H
#define CLI_SLIDE_H

#include "options.h"

typedef struct slide {
	vitr_renderer *renderer;
	vitr_canvas *canvas;
	vitr_picture *picture;
	vitr_color background;
	double next_seconds; /* when the frame in hand ends */
	bool *failed;
} slide;

/* Close the slide whether or not this succeeds. */
bool vitr_cli_slide_open(slide *s, vitr_renderer *renderer, const options *o);
void vitr_cli_slide_close(slide *s);

/* Shows the canvas, which `frame` describes now and whenever the output changes. */
void vitr_cli_play_canvas(vitr_output *output, vitr_canvas *canvas, vitr_frame_fn *frame,
			  void *user);

/* Has the output play it from now on. A failure, now or later, sets `*failed`. */
void vitr_cli_slide_play(slide *s, vitr_output *output, bool *failed);

/* Waits until the picture for that time is decoded, and draws it even if it has not changed. */
bool vitr_cli_slide_draw(slide *s, double seconds);

/* These need no GPU. */
bool vitr_cli_check_image(const char *path, vitr_picture_info *info);
bool vitr_cli_inspect_image(const options *o);

#endif
