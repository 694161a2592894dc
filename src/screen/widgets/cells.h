/* A table's data as printed cells. Only the rows in view are evaluated. */
#ifndef SCREEN_WIDGETS_CELLS_H
#define SCREEN_WIDGETS_CELLS_H

#include "screen/widgets/figure.h"
#include "screen/widgets/thresholds.h"

enum { VITR_MAX_TABLE_COLUMNS = 24 };

typedef struct vitr_table_column {
	const vitr_spec *spec; /* NULL for one that was found in the data */
	char field[VITR_FIGURE_SIZE];
	vitr_live title;
	const vitr_binding *value, *color;
	const char *unit, *format;
	vitr_notation notation;
	vitr_thresholds thresholds;
	bool is_key, by_place, badge, numeric;
	vitr_text_align align; /* START until a value tells */
	float need;	       /* the widest cell so far, in ems */
} vitr_table_column;

typedef struct vitr_table_cell {
	char text[VITR_FIGURE_SIZE];
	vitr_color color;
	bool stale, absent, marked;
} vitr_table_cell;

typedef struct vitr_cells {
	vitr_widget *widget;
	vitr_live rows;
	size_t row_count;
	vitr_table_column columns[VITR_MAX_TABLE_COLUMNS];
	size_t column_count;
	bool automatic; /* the columns follow the data */

	const char **names; /* of the rows, if they come as an object; in natural order */
	size_t name_capacity;

	/* Row r is kept in slot r % slot_count. */
	vitr_table_cell *cells;
	size_t *held; /* each slot's row, plus 1 */
	size_t slot_count, cell_capacity, held_capacity;
} vitr_cells;

extern const vitr_table vitr_column_table;

bool vitr_cells_create(vitr_cells *sheet, vitr_widget *widget, vitr_error *error);
void vitr_cells_destroy(vitr_cells *sheet);

/* After the widget's keys were evaluated. True if the rows that it keeps look different. */
bool vitr_cells_update(vitr_cells *sheet);

/* Makes room to keep that many rows. */
bool vitr_cells_reserve(vitr_cells *sheet, size_t rows);

/* One cell for each column. They last until a row that shares their slot is asked for. */
const vitr_table_cell *vitr_cells_row(vitr_cells *sheet, size_t row);

const char *vitr_table_column_title(vitr_table_column *column);

#endif
