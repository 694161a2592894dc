/* A canvas in the picture fixture. */
#ifndef TESTS_CANVAS_EASEL_H
#define TESTS_CANVAS_EASEL_H

#include "support/picture.h"

extern vitr_canvas *canvas;

/* Replaces the renderer, and makes a canvas. close_easel() must follow. */
void open_easel(int width, int height);
void open_easel_as(vitr_renderer_desc desc, const vitr_canvas_desc *canvas_desc);
void close_easel(void);

/* Ends the frame and draws it. The pixels last until the fourth call after. */
picture finish_frame(void);
/* Draws without describing anything. */
picture redraw(void);

size_t draws(void);

/* Where VITRINE_PICTURES names a folder, writes NAME.pam there, to be looked at. */
void keep_for_viewing(picture image, const char *name);

#define WHITE vitr_rgb(0xffffff)
#define BLACK vitr_rgb(0)
#define SOLID(rgb) vitr_solid(vitr_rgb(rgb))
#define RECT(...) ((vitr_rect){ __VA_ARGS__ })
#define PIXEL(...) ((pixel){ __VA_ARGS__ })

#endif
