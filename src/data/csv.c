#include "data/csv.h"

#include <stdio.h>
#include <vitrine/support.h>

#include "data/payload.h"

enum { MAX_COLUMNS = 1000, MAX_TITLE_ROWS = 30 };
enum { SAW_POINT = 1, SAW_COMMA = 2 };

typedef struct column {
	json_t *name; /* NULL for one that is quite empty */
	unsigned saw;
	bool used;
} column;

typedef struct table {
	vitr_csv_grid grid;
	size_t header, width;
	column *columns;
	unsigned saw;
	const char *decimal;
} table;

static size_t filled_cells(const vitr_csv_grid *grid, size_t row)
{
	size_t count = 0;
	for (size_t i = 0; i < grid->rows[row].count; i++)
		count += *vitr_csv_cell(grid, row, i) != '\0';
	return count;
}

static size_t numeric_cells(const vitr_csv_grid *grid, size_t row)
{
	size_t count = 0;
	double number;
	for (size_t i = 0; i < grid->rows[row].count; i++) {
		const char *text = vitr_csv_cell(grid, row, i);
		count += vitr_csv_number(text, '.', &number) || vitr_csv_number(text, ',', &number);
	}
	return count;
}

/* Titles are narrower than the header: one cell, or a few that stand before a wider row of words.
 */
static size_t find_header(const vitr_csv_grid *grid)
{
	size_t rows = VITR_MIN(grid->row_count, MAX_TITLE_ROWS), header = 0;
	while (header < rows && filled_cells(grid, header) < 2)
		header++;
	if (header == rows)
		return rows > 2 && grid->rows[1].after_blank && !grid->rows[2].after_blank;
	size_t next = header + 1;
	while (next < rows && grid->rows[next].count <= grid->rows[header].count)
		next++;
	if (next == rows || numeric_cells(grid, next) > 0)
		return header;
	/* One row with a cell too many is a fault, not the start of the table. */
	bool goes_on = next + 1 == grid->row_count ||
		       grid->rows[next + 1].count > grid->rows[header].count;
	bool apart = grid->rows[next].after_blank ||
		     (next + 1 < grid->row_count && numeric_cells(grid, next + 1) > 0);
	return goes_on && apart ? next : header;
}

static bool repeats_header(const table *t, size_t row)
{
	for (size_t i = 0; i < t->width; i++)
		if (strcmp(vitr_csv_cell(&t->grid, row, i),
			   vitr_csv_cell(&t->grid, t->header, i)) != 0)
			return false;
	return t->width > 1;
}

/* Notes which columns are used, and each number that only one decimal mark explains. */
static bool survey(table *t, vitr_error *error)
{
	for (size_t row = t->header + 1; row < t->grid.row_count; row++) {
		const vitr_csv_row *r = &t->grid.rows[row];
		if (r->count > t->width)
			return vitr_fail(
				error, VITR_ERROR_INPUT,
				"line %zu: has %zu cells, but the header on line %zu has %zu; "
				"a cell that holds \"%c\" needs quotes",
				r->line, r->count, t->grid.rows[t->header].line, t->width,
				t->grid.delimiter);
		for (size_t i = 0; i < r->count; i++) {
			const char *text = vitr_csv_cell(&t->grid, row, i);
			double number;
			bool point = vitr_csv_number(text, '.', &number);
			if (point != vitr_csv_number(text, ',', &number))
				t->columns[i].saw |= point ? SAW_POINT : SAW_COMMA;
			t->columns[i].used |= *text != '\0';
			t->saw |= t->columns[i].saw;
		}
	}
	return true;
}

static void name_columns(table *t)
{
	json_t *taken = json_object();
	for (size_t i = 0; i < t->width; i++) {
		const char *text = vitr_csv_cell(&t->grid, t->header, i);
		if (!*text && !t->columns[i].used)
			continue;
		json_t *name = *text ? json_string(text) : json_sprintf("column_%zu", i + 1);
		for (size_t n = 2; name && json_object_get(taken, json_string_value(name)); n++) {
			json_decref(name);
			name = json_sprintf("%s_%zu", text, n);
		}
		json_object_set(taken, json_string_value(name), json_true());
		t->columns[i].name = name;
	}
	json_decref(taken);
}

/* The column's other numbers decide, then the file's. 0 if nothing does. */
static char decimal_for(const table *t, size_t index, const char *text)
{
	if (t->decimal)
		return *t->decimal;
	unsigned saw = t->columns[index].saw ?: t->saw;
	if (saw == SAW_POINT || saw == SAW_COMMA)
		return saw == SAW_POINT ? '.' : ',';
	/* Where decimals follow a comma, spreadsheets do not put commas between cells. */
	return !saw && t->grid.delimiter == ',' && !strchr(text, ',') ? '.' : '\0';
}

/* Such as #N/A or #DIV/0!. */
static bool is_formula_error(const char *text)
{
	return *text == '#' && (strcmp(text, "#N/A") == 0 || strcmp(text, "#NV") == 0 ||
				(!strchr(text, ' ') && strchr("!?", text[strlen(text) - 1])));
}

static json_t *read_cell(const table *t, size_t row, size_t index, vitr_error *error)
{
	const char *text = vitr_csv_cell(&t->grid, row, index);
	double by_point, by_comma;
	bool point = vitr_csv_number(text, '.', &by_point),
	     comma = vitr_csv_number(text, ',', &by_comma);
	if (point && comma && by_point != by_comma) {
		char decimal = decimal_for(t, index, text);
		if (!decimal) {
			vitr_error_set(
				error, VITR_ERROR_INPUT,
				"line %zu: %s could be %g or %g; say which with decimal: \".\" "
				"or decimal: \",\"",
				t->grid.rows[row].line, text, by_point, by_comma);
			return NULL;
		}
		point = decimal == '.';
	}
	if (point || comma)
		return json_real(point ? by_point : by_comma);
	return *text && !is_formula_error(text) ? json_string_nocheck(text) : json_null();
}

static json_t *read_rows(const table *t, vitr_error *error)
{
	vitr_error fault = { VITR_ERROR_MEMORY, "out of memory" };
	json_t *rows = json_array();
	bool ok = rows;
	for (size_t row = t->header + 1; ok && row < t->grid.row_count; row++) {
		if (repeats_header(t, row))
			continue;
		json_t *object = json_object();
		ok = json_array_append_new(rows, object) == 0;
		for (size_t i = 0; ok && i < t->width; i++)
			ok = !t->columns[i].name ||
			     json_object_set_new_nocheck(object,
							 json_string_value(t->columns[i].name),
							 read_cell(t, row, i, &fault)) == 0;
	}
	if (ok)
		return rows;
	vitr_error_set(error, fault.code, "%s", fault.message);
	json_decref(rows);
	return NULL;
}

static bool read_header(table *t, vitr_error *error)
{
	if (t->grid.row_count == 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "is empty");
	t->header = find_header(&t->grid);
	/* "Temperature", then 21,5 and 22,0: one column, not two under a title. */
	if (numeric_cells(&t->grid, t->header) == filled_cells(&t->grid, t->header))
		return vitr_fail(
			error, VITR_ERROR_INPUT,
			"line %zu: holds only numbers, where the columns' names should be%s",
			t->grid.rows[t->header].line,
			t->header > 0 && t->grid.delimiter == ','
				? "; if these are decimal commas, make the first line sep=;"
				: "");
	t->width = t->grid.rows[t->header].count;
	if (t->width > MAX_COLUMNS || t->grid.row_count > VITR_MAX_VALUES / t->width)
		return vitr_fail(error, VITR_ERROR_INPUT, "holds more than %d columns or %d cells",
				 MAX_COLUMNS, VITR_MAX_VALUES);
	t->columns = vitr_alloc(t->width, sizeof(*t->columns), error);
	return t->columns;
}

json_t *vitr_csv_parse(const char *text, size_t size, const char *decimal, vitr_error *error)
{
	table t = { .decimal = decimal };
	json_t *rows = NULL;
	if (vitr_csv_grid_read(&t.grid, text, size, error) && read_header(&t, error) &&
	    survey(&t, error)) {
		name_columns(&t);
		rows = read_rows(&t, error);
	}
	for (size_t i = 0; t.columns && i < t.width; i++)
		json_decref(t.columns[i].name);
	free(t.columns);
	vitr_csv_grid_release(&t.grid);
	return rows;
}
