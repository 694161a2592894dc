/*
 * A strip that crosses consecutive rows, or columns, of pixels. Its rungs lie on the lines through
 * the pixels' centres, so a pixel takes its coverage from one rung alone, whatever shape lies
 * between them. Rungs that the rest imply are left out: a straight edge has only two.
 */
#ifndef VITR_CANVAS_PATH_RIBBON_H
#define VITR_CANVAS_PATH_RIBBON_H

#include "canvas/path/lanes.h"
#include "canvas/path/mesh.h"

/* An edge as one line of pixels sees it: coverage changes evenly over `length` about `centre`. */
typedef struct vitr_edge_ramp {
	float centre, length;
} vitr_edge_ramp;

typedef struct vitr_line_span {
	vitr_four knots; /* where coverage starts to rise, is full, starts to fall, and is gone */
	unsigned weight;
	unsigned form; /* which knots need a vertex */
} vitr_line_span;

typedef struct vitr_lines {
	vitr_path_mesh *mesh;
	bool columns; /* else rows */
} vitr_lines;

typedef struct vitr_ribbon {
	vitr_line_span anchor, last; /* the ends of the run that is not yet drawn */
	vitr_four least, most; /* the slopes from the anchor that pass near each span of the run */
	int line, steps;       /* of the anchor, and from there to the last */
	bool straight;	       /* the run may go on */
	bool begun;	       /* the anchor has a rung */
	vitr_rung rung;
	size_t batch;
} vitr_ribbon;

static inline vitr_path_point vitr_lines_point(const vitr_lines *lines, float line, float along)
{
	return lines->columns ? (vitr_path_point){ line, along } : (vitr_path_point){ along, line };
}

static inline vitr_four vitr_span_knots(vitr_edge_ramp rise, vitr_edge_ramp fall)
{
	return (vitr_four){ rise.centre, rise.centre, fall.centre, fall.centre } +
	       (vitr_four){ -rise.length, rise.length, -fall.length, fall.length } / 2;
}

void vitr_ribbon_begin(vitr_ribbon *ribbon, int line, vitr_four knots, uint8_t weight);
/* Adds the spans of the next lines. */
void vitr_ribbon_extend(vitr_ribbon *ribbon, const vitr_lines *lines, const vitr_four *knots,
			size_t count, uint8_t weight);
void vitr_ribbon_end(vitr_ribbon *ribbon, const vitr_lines *lines);

#endif
