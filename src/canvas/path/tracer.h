/* Follows straight lines of any size, and keeps as contours only what matters inside a box. */
#ifndef VITR_CANVAS_PATH_TRACER_H
#define VITR_CANVAS_PATH_TRACER_H

#include "canvas/path/contours.h"

typedef enum vitr_trace_mode {
	VITR_TRACE_ALL,	  /* for lines that are known to lie in the box */
	VITR_TRACE_CLAMP, /* for fills: presses the rest onto the box, which keeps every winding */
	VITR_TRACE_CUT,	  /* for strokes: leaves out the rest, and the gaps between dashes */
} vitr_trace_mode;

typedef struct vitr_dashes {
	double lengths[2 * VITR_MAX_DASHES];
	unsigned count; /* even; zero for a solid line */
	double period, offset;
} vitr_dashes;

typedef struct vitr_tracer {
	vitr_contours *contours;
	vitr_path_box box;
	vitr_trace_mode mode;
	bool fills;		   /* every subpath is closed */
	const vitr_dashes *dashes; /* NULL for a solid line */

	vitr_far_point start, current;
	size_t first_contour; /* of this subpath */
	bool moved;	      /* since the start of the subpath */
	bool down, began_down;
	unsigned dash;
	double dash_left;
} vitr_tracer;

/* `hull` holds all that will be traced. */
static inline vitr_tracer vitr_fill_tracer(vitr_contours *contours, vitr_path_box box,
					   vitr_path_box hull)
{
	return (vitr_tracer){ contours, box,
			      vitr_box_holds(box, hull) ? VITR_TRACE_ALL : VITR_TRACE_CLAMP,
			      .fills = true };
}

static inline vitr_tracer vitr_stroke_tracer(vitr_contours *contours, vitr_path_box box,
					     vitr_path_box hull, const vitr_dashes *dashes)
{
	bool whole = dashes->count == 0 && vitr_box_holds(box, hull);
	return (vitr_tracer){ contours, box, whole ? VITR_TRACE_ALL : VITR_TRACE_CUT,
			      .dashes = dashes->count ? dashes : NULL };
}

void vitr_tracer_begin(vitr_tracer *tracer, vitr_far_point start);
void vitr_tracer_end(vitr_tracer *tracer, bool closed);
void vitr_tracer_clip_line(vitr_tracer *tracer, vitr_far_point to, bool smooth);

static inline void vitr_tracer_line(vitr_tracer *tracer, vitr_far_point to, bool smooth)
{
	if (tracer->mode == VITR_TRACE_ALL)
		vitr_contours_add(tracer->contours, (vitr_path_point){ (float)to.x, (float)to.y },
				  smooth);
	else
		vitr_tracer_clip_line(tracer, to, smooth);
	tracer->current = to;
}

enum { VITR_TRACE_MANY = 64 };

/* From 1 to VITR_TRACE_MANY lines. */
void vitr_tracer_lines(vitr_tracer *tracer, const vitr_far_point *points, size_t count,
		       bool smooth);

/* Stands for a curve that stays outside the box. Only dashes need its length. */
void vitr_tracer_bypass(vitr_tracer *tracer, vitr_far_point to, double length);

#endif
