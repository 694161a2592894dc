/* One widget on a canvas, with a source `d` that the test sets. */
#ifndef TESTS_WIDGETS_STAND_H
#define TESTS_WIDGETS_STAND_H

#include "canvas/easel.h"
#include "screen/widgets/class.h"

enum { WIDTH = 320, HEIGHT = 200 };
#define NOON 1773489600.0 /* 2026-03-14 12:00 UTC */

extern vitr_host host;
extern vitr_theme theme;
extern vitr_widget *widget;
extern vitr_rect cell; /* where it is drawn; at first, all of the picture */
extern double due;     /* what the last draw returned */

extern char warnings[2048];
extern char sent[64]; /* the last action's value, as JSON */
extern int actions, frames_asked;
extern int textures_made, longest_texture_side; /* as GL was asked */

/* Its tests have a renderer, a canvas and a host. */
Suite *stand_suite(const char *name, TCase **tests);

/* Loads `widget: ` and that YAML, from the scratch folder. Returns the first fault, or NULL. */
const char *load_widget(const char *yaml);
/* Also makes the widget, and updates it. */
void stand(const char *format, ...) VITR_PRINTF(1);

/* These return what the update does. NULL is a source with no value. */
bool feed(const char *json);
bool feed_stale(const char *json);
bool feed_reading(vitr_reading reading); /* takes it */

void set_time(double seconds); /* and the wall clock, which is NOON at 0 */
void describe(void);
picture look(void);

#define touch(...) vitr_widget_handle(widget, &(vitr_event){ __VA_ARGS__ })

pixel pixel_of(vitr_color color);
bool is_color(picture image, double x, double y, vitr_color color);
int count_color(picture image, vitr_color color);
/* Around the pixels of that colour, or with `other` around all the rest. */
vitr_rect box_of(picture image, vitr_color color, bool other);

void write_scratch(const char *name, const char *text);
/* A PNG of one colour. */
void write_png(const char *path, int width, int height, uint32_t rgb);

#endif
