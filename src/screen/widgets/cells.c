#include "screen/widgets/cells.h"

#include <stdio.h>

#include "data/notation.h"
#include "data/shortage.h"
#include "screen/widgets/curve.h"

enum { SAMPLED_ROWS = 40 };
#define MEASURING_SIZE 20.0F

static const vitr_key keys[] = {
	{ "field", VITR_KEY_TEXT, .help = "The field of each row, or its place in a list from 0." },
	{ "value", VITR_KEY_ANY, VITR_KEY_LIVE, .help = "What to show instead, from row and key." },
	{ "title", VITR_KEY_TEXT, VITR_KEY_LIVE,
	  .help = "The heading; by default the field's name." },
	{ "unit", VITR_KEY_TEXT, .help = "Follows each value." },
	VITR_DECIMALS_KEY,
	{ "format", VITR_KEY_TEXT, .help = "Shows a time in this strftime format, such as %H:%M." },
	VITR_ALIGN_KEY(NULL),
	VITR_COLOR_KEY("The colour of a cell; it may read row, key and value."),
	VITR_THRESHOLDS_KEY,
	{ "badge", VITR_KEY_BOOL, .help = "Puts each value on a pill of its colour." },
	{ 0 },
};

const vitr_table vitr_column_table = { "column",
				       "One column of a table.",
				       keys,
				       .shorthand = "field",
				       .one_of = "field value",
				       .gives = "row key value" };

bool vitr_cells_create(vitr_cells *sheet, vitr_widget *widget, vitr_error *error)
{
	sheet->widget = widget;
	vitr_widget_bind(widget, &sheet->rows, widget->spec, "rows");
	sheet->column_count = vitr_spec_count(widget->spec, "columns");
	sheet->automatic = sheet->column_count == 0;
	for (size_t i = 0; i < sheet->column_count; i++) {
		const vitr_spec *spec = vitr_spec_item(widget->spec, "columns", i);
		const char *field = vitr_spec_text(spec, "field");
		vitr_table_column *column = &sheet->columns[i];
		*column = (vitr_table_column){
			.spec = spec,
			.value = vitr_spec_binding(spec, "value"),
			.color = vitr_spec_binding(spec, "color"),
			.unit = vitr_spec_text(spec, "unit"),
			.format = vitr_spec_text(spec, "format"),
			.notation = vitr_notation_read(spec),
			.badge = vitr_spec_bool(spec, "badge"),
			.align = vitr_read_align(spec, VITR_TEXT_ALIGN_START),
		};
		snprintf(column->field, sizeof(column->field), "%s", field ? field : "");
		vitr_widget_bind(widget, &column->title, spec, "title");
		if (!vitr_thresholds_create(&column->thresholds, widget, spec, error))
			return false;
	}
	return true;
}

void vitr_cells_destroy(vitr_cells *sheet)
{
	for (size_t i = 0; i < sheet->column_count; i++)
		free(sheet->columns[i].thresholds.items);
	free((void *)sheet->names);
	free(sheet->cells);
	free(sheet->held);
}

static bool is_place(const char *field)
{
	return *field && field[strspn(field, "0123456789")] == '\0';
}

const char *vitr_table_column_title(vitr_table_column *column)
{
	if (column->title.binding)
		return vitr_live_text(&column->title);
	return column->by_place ? "" : column->field;
}

static vitr_reading read_row(const vitr_cells *sheet, size_t row)
{
	return json_is_object(sheet->rows.reading.value)
		       ? vitr_reading_field(sheet->rows.reading, sheet->names[row])
		       : vitr_reading_item(sheet->rows.reading, row);
}

static vitr_reading read_cell(vitr_table_column *column, const vitr_scope *scope, vitr_reading row,
			      vitr_reading key)
{
	if (column->value)
		return vitr_binding_evaluate(column->value, scope);
	if (column->is_key)
		return vitr_reading_copy(key);
	if (json_is_object(row.value))
		return vitr_reading_field(row, column->field);
	column->by_place = is_place(column->field);
	size_t place = column->by_place ? strtoul(column->field, NULL, 10) : SIZE_MAX;
	if (json_is_array(row.value))
		return vitr_reading_item(row, place);
	return place == 0 ? vitr_reading_copy(row) : (vitr_reading){ 0 };
}

/* Returns it as a number, or NAN. */
static double print_cell(const vitr_cells *sheet, vitr_table_column *column, vitr_reading value,
			 vitr_table_cell *cell)
{
	locale_t locale = sheet->widget->host->locale;
	double number = column->format ? vitr_moment_of(value.value) : NAN;
	if (!isnan(number) &&
	    vitr_format_time(cell->text, sizeof(cell->text), column->format, number, locale))
		return NAN;
	/* A bare whole number may be a year or an order's, which takes no grouping. */
	bool amount = column->unit || column->notation.decimals >= 0;
	number = vitr_notation_show(&column->notation, cell->text, value, locale);
	if (!amount && number == rint(number) && column->notation.most_seen == 0)
		vitr_notation_show(&column->notation, cell->text, value, (locale_t)0);
	if (column->unit && value.value)
		vitr_append_unit(cell->text, column->unit);
	return number;
}

static void fill_cell(vitr_cells *sheet, vitr_table_column *column, const vitr_scope *scope,
		      vitr_reading value, vitr_table_cell *cell)
{
	vitr_widget *widget = sheet->widget;
	*cell = (vitr_table_cell){ .color = widget->theme->text,
				   .stale = value.stale && value.value };
	double number = print_cell(sheet, column, value, cell);
	if (column->align == VITR_TEXT_ALIGN_START && value.value)
		column->align = isnan(number) || column->badge ||
						(column == sheet->columns && !column->unit)
					? VITR_TEXT_ALIGN_LEFT
					: VITR_TEXT_ALIGN_RIGHT;
	column->numeric |= !isnan(number) || column->format;

	const vitr_threshold *passed = vitr_thresholds_find(&column->thresholds, number);
	if (passed) {
		cell->color = passed->color;
	} else if (column->color) {
		vitr_scope inner = { .name = "value", .reading = value, .parent = scope };
		vitr_reading color = vitr_binding_evaluate(column->color, &inner);
		if (!color.stale)
			vitr_widget_parse_color(widget, vitr_spec_child(column->spec, "color"),
						color, &cell->color);
		vitr_reading_release(&color);
	}
	cell->absent = !value.value;
	/* Where all of the rows are stale, the table's own mark says so. */
	cell->marked =
		cell->stale && (sheet->rows.reading.stale_parts || !sheet->rows.reading.stale);
	if (cell->stale || cell->absent)
		cell->color = widget->theme->faint;
	vitr_pen pen = { MEASURING_SIZE, VITR_MEDIUM, .tabular = column->numeric };
	float ems = vitr_pen_width(widget->host, cell->text, &pen) / MEASURING_SIZE;
	column->need = fmaxf(column->need, ems + (column->badge || cell->marked ? 1.2F : 0));
}

/* Returns whether the cells differ from those that were there. */
static bool fill_row(vitr_cells *sheet, size_t index, vitr_table_cell *cells)
{
	vitr_reading row = read_row(sheet, index);
	vitr_scope of_key = { .name = "key", .parent = sheet->widget->placing.scope };
	vitr_scope of_row = { .name = "row", .reading = row, .parent = &of_key };
	if (json_is_object(sheet->rows.reading.value))
		of_key.reading = vitr_reading_take(json_string(sheet->names[index]), false);
	else if (vitr_spec_reads(sheet->widget->spec, "key"))
		of_key.reading = vitr_reading_take(json_real((double)index), false);
	bool changed = false;
	for (size_t i = 0; i < sheet->column_count; i++) {
		vitr_table_column *column = &sheet->columns[i];
		vitr_reading value = read_cell(column, &of_row, row, of_key.reading);
		vitr_table_cell cell;
		fill_cell(sheet, column, &of_row, value, &cell);
		vitr_reading_release(&value);
		if (!cells)
			continue;
		changed |= strcmp(cell.text, cells[i].text) != 0 ||
			   !vitr_same_bytes(&cell.color, &cells[i].color, sizeof(cell.color));
		cells[i] = cell;
	}
	vitr_reading_release(&of_key.reading);
	vitr_reading_release(&row);
	return changed;
}

static void offer_column(vitr_cells *sheet, const char *field, bool is_key)
{
	for (size_t i = 0; i < sheet->column_count; i++)
		if (strcmp(sheet->columns[i].field, field) == 0)
			return;
	if (sheet->column_count == VITR_MAX_TABLE_COLUMNS) {
		vitr_widget_warn(sheet->widget, sheet->rows.spec,
				 "only the first %d columns are shown", VITR_MAX_TABLE_COLUMNS);
		return;
	}
	/* One that stays where it was keeps its width and decimals. */
	vitr_table_column *column = &sheet->columns[sheet->column_count++];
	if (strcmp(column->field, field) == 0 && column->is_key == is_key && column->need > 0)
		return;
	*column = (vitr_table_column){ .is_key = is_key, .notation = { .decimals = -1 } };
	snprintf(column->field, sizeof(column->field), "%s", field);
}

static void find_columns(vitr_cells *sheet)
{
	sheet->column_count = 0;
	if (json_is_object(sheet->rows.reading.value))
		offer_column(sheet, "", true);
	for (size_t i = 0; i < VITR_MIN(sheet->row_count, SAMPLED_ROWS); i++) {
		vitr_reading row = read_row(sheet, i);
		const char *field;
		json_t *value;
		json_object_foreach(row.value, field, value) offer_column(sheet, field, false);
		size_t places = json_is_array(row.value) ? json_array_size(row.value)
							 : row.value && !json_is_object(row.value);
		for (size_t place = 0; place < VITR_MIN(places, VITR_MAX_TABLE_COLUMNS + 1);
		     place++) {
			char digits[24];
			snprintf(digits, sizeof(digits), "%zu", place);
			offer_column(sheet, digits, false);
		}
		vitr_reading_release(&row);
	}
}

static int by_name(const void *a, const void *b)
{
	return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static void take_rows(vitr_cells *sheet)
{
	json_t *rows = sheet->rows.reading.value, *value;
	const char *name;
	sheet->row_count = json_array_size(rows);
	if (json_object_size(rows) > 0 &&
	    vitr_reserve(&sheet->names, &sheet->name_capacity, json_object_size(rows), sizeof(name),
			 NULL)) {
		json_object_foreach(rows, name, value) sheet->names[sheet->row_count++] = name;
		qsort((void *)sheet->names, sheet->row_count, sizeof(name), by_name);
	} else if (json_object_size(rows) > 0) {
		vitr_note_shortage();
	}
	if (rows && !json_is_array(rows) && !json_is_object(rows))
		vitr_widget_warn(sheet->widget, sheet->rows.spec, "this gives no list of rows");
	if (sheet->automatic)
		find_columns(sheet);
	/* So that widths and decimals are settled before the rows come into view. */
	size_t stride = sheet->row_count / SAMPLED_ROWS + 1;
	for (size_t i = 0; i < sheet->row_count; i += stride)
		fill_row(sheet, i, NULL);
	sheet->slot_count = 0;
}

bool vitr_cells_update(vitr_cells *sheet)
{
	bool changed = sheet->rows.changed;
	if (changed)
		take_rows(sheet);
	for (size_t slot = 0; slot < sheet->slot_count; slot++)
		if (sheet->held[slot])
			changed |= fill_row(sheet, sheet->held[slot] - 1,
					    sheet->cells + slot * sheet->column_count);
	return changed;
}

bool vitr_cells_reserve(vitr_cells *sheet, size_t rows)
{
	if (rows <= sheet->slot_count)
		return true;
	if (!vitr_reserve(&sheet->held, &sheet->held_capacity, rows, sizeof(*sheet->held), NULL) ||
	    !vitr_reserve(&sheet->cells, &sheet->cell_capacity, rows * sheet->column_count,
			  sizeof(*sheet->cells), NULL))
		return vitr_note_shortage();
	memset(sheet->held, 0, rows * sizeof(*sheet->held));
	memset(sheet->cells, 0, rows * sheet->column_count * sizeof(*sheet->cells));
	sheet->slot_count = rows;
	return true;
}

const vitr_table_cell *vitr_cells_row(vitr_cells *sheet, size_t row)
{
	size_t slot = row % sheet->slot_count;
	vitr_table_cell *cells = sheet->cells + slot * sheet->column_count;
	if (sheet->held[slot] != row + 1)
		fill_row(sheet, row, cells);
	sheet->held[slot] = row + 1;
	return cells;
}
