/* CSV as spreadsheets save it. */
#ifndef VITR_DATA_CSV_H
#define VITR_DATA_CSV_H

#include <jansson.h>
#include <vitrine/error.h>

/* UTF-8 in, a list of objects out. `decimal` is ".", "," or NULL to tell from the numbers. */
json_t *vitr_csv_parse(const char *text, size_t size, const char *decimal, vitr_error *error);

/* A row that is not blank. Its cells are trimmed, and the last is not empty. */
typedef struct vitr_csv_row {
	size_t line;
	size_t first, count; /* among the grid's cells */
	size_t fields;	     /* with the empty ones at its end */
	bool after_blank;
} vitr_csv_row;

typedef struct vitr_csv_grid {
	char delimiter;
	char *text;    /* every cell, each with its end mark */
	size_t *cells; /* offsets in `text` */
	vitr_csv_row *rows;
	size_t text_size, text_capacity, cell_count, cell_capacity, row_count, row_capacity;
} vitr_csv_grid;

/* Finds the delimiter and cuts the text into cells. Release the grid after a failure too. */
bool vitr_csv_grid_read(vitr_csv_grid *grid, const char *text, size_t size, vitr_error *error);
void vitr_csv_grid_release(vitr_csv_grid *grid);

static inline const char *vitr_csv_cell(const vitr_csv_grid *grid, size_t row, size_t column)
{
	const vitr_csv_row *r = &grid->rows[row];
	return column < r->count ? grid->text + grid->cells[r->first + column] : "";
}

/* Reads a number whose decimal mark is `decimal`. Codes such as 007 are not numbers. */
bool vitr_csv_number(const char *text, char decimal, double *number);

#endif
