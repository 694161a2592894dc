/* Shares a rectangle among widgets, in rows and columns, so that none of it is left empty. */
#ifndef SCREEN_GRID_H
#define SCREEN_GRID_H

#include <vitrine/canvas.h>

enum { VITR_MAX_COLUMNS = 24, VITR_MAX_ROW_SPAN = 12 };

typedef struct vitr_grid_cell {
	int span, row_span; /* at least 1 */
	float weight;	    /* of its row's height; a row takes its greatest */
	float max_height;   /* above zero: all that its row needs, in pixels */
	vitr_rect rect;	    /* the result, on whole pixels */
} vitr_grid_cell;

typedef struct vitr_grid {
	vitr_rect area;
	float gap;
	int columns;	 /* 0: as many as give the cells the best shape */
	float min_width; /* the columns are halved while a cell would be narrower */
	/* The weights of the first rows, in place of their cells'; unless columns were halved. */
	const float *heights;
	size_t height_count;
} vitr_grid;

bool vitr_grid_place(const vitr_grid *grid, vitr_grid_cell *cells, size_t count, vitr_error *error);

#endif
