/*
 * Turns the coverage of one line of pixels after another into ribbons. Each line is given from its
 * low end, as ramps where an edge is simple and pixel by pixel where it is not.
 */
#ifndef VITR_CANVAS_PATH_SPANS_H
#define VITR_CANVAS_PATH_SPANS_H

#include "canvas/path/ribbon.h"

typedef struct vitr_ribbons {
	vitr_ribbon *list;
	size_t count, capacity;
} vitr_ribbons;

typedef struct vitr_spans {
	vitr_lines lines;
	int line;
	uint8_t full_weight;
	bool inside;
	vitr_edge_ramp rise;   /* where it went inside */
	vitr_ribbons previous; /* those that reached the last line */
	vitr_ribbons current;
	size_t next_previous;
	float *changes; /* of coverage from each pixel to the next; zero between uses */
	size_t change_capacity;
	int first_pixel;
} vitr_spans;

/* Every position on a line will lie within `low` and `high`. Failures are the mesh's. */
bool vitr_spans_begin(vitr_spans *spans, vitr_lines lines, int line, float low, float high);
void vitr_spans_next_line(vitr_spans *spans);
/* Call after the last vitr_spans_next_line(). */
void vitr_spans_end(vitr_spans *spans);
void vitr_spans_release(vitr_spans *spans);

void vitr_spans_add(vitr_spans *spans, vitr_four knots, uint8_t weight);
/* One or more whole lines, of one span each. */
void vitr_spans_add_lines(vitr_spans *spans, const vitr_four *knots, size_t count);

/* Goes in, or out. */
static inline void vitr_spans_cross(vitr_spans *spans, vitr_edge_ramp ramp)
{
	if (spans->inside)
		vitr_spans_add(spans, vitr_span_knots(spans->rise, ramp), spans->full_weight);
	spans->rise = ramp;
	spans->inside = !spans->inside;
}

#endif
