/* The top and the bottom of a stroke that never turns back along x, at several places a pixel. */
#ifndef VITR_CANVAS_PATH_ENVELOPE_H
#define VITR_CANVAS_PATH_ENVELOPE_H

#include "canvas/path/lanes.h"
#include "canvas/path/pen.h"

enum { VITR_COLUMN_SAMPLES = 8 };
enum { VITR_UPPER, VITR_LOWER };

#define VITR_NO_INK 1e9F

/* One side: its least y at each sample. The lower side is kept upside down. */
typedef struct vitr_envelope_column {
	vitr_four half[2];
} vitr_envelope_column;

typedef struct vitr_envelope {
	vitr_four *memory;
	size_t capacity;
	vitr_envelope_column *sides[2];
	vitr_four *knots; /* one a column, for the caller to use */
	float left;	  /* of the first column, which is empty, as is the last */
	int count;	  /* a multiple of four */
	float limits[2];  /* no ink lies beyond these */
} vitr_envelope;

bool vitr_envelope_find(vitr_envelope *e, const vitr_nib *pen, const vitr_corner *corners,
			const vitr_contour *contour, vitr_error *error);

#endif
