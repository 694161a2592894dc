/* Lines of text in the theme's font, and small sums on rectangles. */
#ifndef SCREEN_WIDGETS_PEN_H
#define SCREEN_WIDGETS_PEN_H

#include <math.h>

#include "screen/widgets/widget.h"

#define VITR_CAP_HEIGHT 0.72F  /* of capitals and digits, to the em */
#define VITR_LINE_HEIGHT 1.25F /* in a paragraph */

enum { VITR_REGULAR = 400, VITR_MEDIUM = 500, VITR_SEMIBOLD = 600 };

typedef struct vitr_pen {
	float size; /* rounded down, so that few sizes fill the atlas */
	int weight;
	vitr_color color;
	vitr_text_align align; /* which part of the line `x` is; default: its left */
	float room;	       /* above zero, a longer line ends in an ellipsis */
	bool tabular;
} vitr_pen;

vitr_text_style vitr_pen_style(const vitr_host *host, const vitr_pen *pen);

/* `y` is the baseline for the first, and the middle of the capitals for the second. */
void vitr_pen_write(const vitr_host *host, float x, float y, const char *text, const vitr_pen *pen);
void vitr_pen_write_middle(const vitr_host *host, float x, float y, const char *text,
			   const vitr_pen *pen);

float vitr_pen_width(const vitr_host *host, const char *text, const vitr_pen *pen);

/* Shrinks the pen, to no less than `least_size`, until the text fits `room`. Gives its width. */
float vitr_pen_fit(const vitr_host *host, const char *text, vitr_pen *pen, float room,
		   float least_size);

/* Lines of text, as wide as the pen's room at most. Drawing puts their top at `y`. */
vitr_text_metrics vitr_paragraph_measure(const vitr_host *host, const char *text,
					 const vitr_pen *pen, int max_lines);
float vitr_paragraph_draw(const vitr_host *host, float x, float y, const char *text,
			  const vitr_pen *pen, int max_lines); /* gives their height */

/* The most bytes of `text`, up to `limit`, that end on a whole character. */
size_t vitr_utf8_prefix(const char *text, size_t limit);

/* Does nothing if the rectangle is empty. */
void vitr_draw_rounded(const vitr_host *host, vitr_rect rect, float radius, vitr_color color);
void vitr_draw_ring(const vitr_host *host, float x, float y, float radius, float width,
		    vitr_color color);
/* Through `count` pairs of x and y, with round ends. */
void vitr_draw_line(const vitr_host *host, const float *points, size_t count, float width,
		    vitr_color color);

/* A NaN gives `low`. */
static inline float vitr_clamp(float value, float low, float high)
{
	return value > low ? VITR_MIN(value, high) : low;
}

/* From 0 to 1, gently at both ends. */
static inline float vitr_ease(double progress)
{
	float t = (float)fmin(fmax(progress, 0), 1);
	return t * t * (3 - 2 * t);
}

static inline vitr_rect vitr_rect_inset(vitr_rect r, float x, float y)
{
	return (vitr_rect){ r.x + x, r.y + y, r.width - 2 * x, r.height - 2 * y };
}

static inline vitr_rect vitr_rect_snap(vitr_rect r)
{
	float x = rintf(r.x), y = rintf(r.y);
	return (vitr_rect){ x, y, rintf(r.x + r.width) - x, rintf(r.y + r.height) - y };
}

static inline bool vitr_rect_holds(vitr_rect r, double x, double y)
{
	return x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height;
}

/* These cut a strip off a rectangle, and return it. */
static inline vitr_rect vitr_cut_top(vitr_rect *r, float height)
{
	r->y += height;
	r->height -= height;
	return (vitr_rect){ r->x, r->y - height, r->width, height };
}

static inline vitr_rect vitr_cut_bottom(vitr_rect *r, float height)
{
	r->height -= height;
	return (vitr_rect){ r->x, r->y + r->height, r->width, height };
}

static inline vitr_rect vitr_cut_left(vitr_rect *r, float width)
{
	r->x += width;
	r->width -= width;
	return (vitr_rect){ r->x - width, r->y, width, r->height };
}

static inline vitr_rect vitr_cut_right(vitr_rect *r, float width)
{
	r->width -= width;
	return (vitr_rect){ r->x + r->width, r->y, width, r->height };
}

static inline float vitr_middle_x(vitr_rect r)
{
	return r.x + r.width / 2;
}

static inline float vitr_middle_y(vitr_rect r)
{
	return r.y + r.height / 2;
}

/* Where something `width` wide starts, if it is aligned so in `r`. */
static inline float vitr_align_in(vitr_rect r, float width, vitr_text_align align)
{
	float share = align == VITR_TEXT_ALIGN_RIGHT	? 1
		      : align == VITR_TEXT_ALIGN_CENTER ? 0.5F
							: 0;
	return r.x + share * (r.width - width);
}

#endif
