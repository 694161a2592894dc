#include <csv.h>
#include <vitrine/support.h>

#include "data/csv.h"
#include "data/payload.h"
#include "data/shortage.h"
#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(csv_, free) X(csv_, init) X(csv_, parse) X(csv_, set_blk_size) X(csv_, set_delim) \
	X(csv_, set_space_func)
/* clang-format on */

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} libcsv;
static vitr_library library = VITR_LIBRARY("libcsv.so.3", "libcsv3", FUNCTIONS, &libcsv, NULL);

enum { SAMPLE_ROWS = 100 };

typedef struct cutter {
	vitr_csv_grid *grid;
	vitr_csv_row row;
	size_t line;
	bool ok;
	vitr_error *error;
} cutter;

/* Spreadsheets pad with no-break spaces too. */
static size_t space_at(const char *text, size_t size)
{
	if (size >= 1 && (*text == ' ' || *text == '\t'))
		return 1;
	return size >= 2 && memcmp(text, "\u00a0", 2) == 0 ? 2 : 0;
}

static void end_cell(void *data, size_t size, void *user)
{
	cutter *c = user;
	vitr_csv_grid *grid = c->grid;
	const char *text = data ?: "";
	for (size_t space; (space = space_at(text, size)); size -= space)
		text += space;
	while (size > 0 && space_at(text + size - 1, 1))
		size--;
	while (size > 1 && space_at(text + size - 2, 2) == 2)
		size -= 2;
	c->ok = c->ok &&
		(grid->cell_count < VITR_MAX_VALUES ||
		 vitr_fail(c->error, VITR_ERROR_INPUT, "holds more than %d cells",
			   VITR_MAX_VALUES)) &&
		vitr_reserve(&grid->text, &grid->text_capacity, grid->text_size + size + 1, 1,
			     c->error) &&
		vitr_reserve(&grid->cells, &grid->cell_capacity, grid->cell_count + 1,
			     sizeof(*grid->cells), c->error);
	if (!c->ok)
		return;
	grid->cells[grid->cell_count++] = grid->text_size;
	for (size_t i = 0; i < size; i++)
		if (text[i] != '\r' || i + 1 == size || text[i + 1] != '\n')
			grid->text[grid->text_size++] = text[i];
	grid->text[grid->text_size++] = '\0';
	c->row.fields++;
	if (size > 0)
		c->row.count = c->row.fields;
}

static void end_row(int terminator, void *user)
{
	(void)terminator;
	cutter *c = user;
	vitr_csv_grid *grid = c->grid;
	/* Text that is pasted from a chat brings its Markdown fences. */
	if (c->ok && c->row.count == 1 &&
	    strncmp(grid->text + grid->cells[c->row.first], "```", 3) == 0)
		c->row.count = 0;
	bool blank = c->row.count == 0;
	c->ok = c->ok && vitr_reserve(&grid->rows, &grid->row_capacity, grid->row_count + 1,
				      sizeof(*grid->rows), c->error);
	if (c->ok && !blank)
		grid->rows[grid->row_count++] = c->row;
	grid->cell_count = c->row.first + c->row.count;
	c->row = (vitr_csv_row){ .line = c->line + 1,
				 .first = grid->cell_count,
				 .after_blank = blank };
}

static int is_space(unsigned char c)
{
	return c == ' ';
}

/* A line at a time, since libcsv does not count them. */
static bool cut(vitr_csv_grid *grid, const char *text, size_t size, size_t max_rows,
		vitr_error *error)
{
	struct csv_parser parser;
	cutter c = { .grid = grid, .row.line = 1, .ok = true, .error = error };
	libcsv.init(&parser, CSV_REPALL_NL | CSV_STRICT_FINI);
	libcsv.set_delim(&parser, (unsigned char)grid->delimiter);
	libcsv.set_space_func(&parser, is_space);
	/* Its buffer grows by this much at a time, and an open quote makes one cell of the file. */
	libcsv.set_blk_size(&parser, size / 4 + 128);
	size_t at = 0;
	while (at < size && c.ok && grid->row_count < max_rows) {
		size_t end = at;
		while (end < size && text[end] != '\r' && text[end] != '\n')
			end++;
		c.line++;
		if (libcsv.parse(&parser, text + at, end - at, end_cell, end_row, &c) != end - at ||
		    libcsv.parse(&parser, "\n", 1, end_cell, end_row, &c) != 1)
			c.ok = vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
		at = end + 1 + (end + 1 < size && text[end] == '\r' && text[end + 1] == '\n');
	}
	/* Each line was ended, so a row that is still open is inside quotes. */
	if (c.ok && at >= size && c.row.line <= c.line)
		c.ok = vitr_fail(error, VITR_ERROR_INPUT, "line %zu: a quote is never closed",
				 c.row.line);
	libcsv.free(&parser);
	return c.ok;
}

/* How many of the first rows a delimiter cuts into the same number of fields. */
static size_t score(char delimiter, const char *text, size_t size)
{
	vitr_csv_grid grid = { .delimiter = delimiter };
	vitr_error error;
	if (!cut(&grid, text, size, SAMPLE_ROWS, &error))
		vitr_heed_error(&error);
	/* Too many cells must be refused, not read as one long column. */
	size_t best = grid.cell_count == VITR_MAX_VALUES, first = 0, split = 0;
	while (first < grid.row_count && grid.rows[first].fields < 2)
		first++;
	for (size_t i = first; i < grid.row_count; i++) {
		size_t alike = 0;
		for (size_t j = i; j < grid.row_count; j++)
			alike += grid.rows[j].fields == grid.rows[i].fields;
		if (grid.rows[i].fields > 1)
			best = VITR_MAX(best, alike), split++;
	}
	/* A comma here and there in a list of names is not a delimiter. */
	bool stray = first > 0 && (split < 2 || split * 2 <= grid.row_count - first);
	vitr_csv_grid_release(&grid);
	return stray ? 0 : best;
}

bool vitr_csv_grid_read(vitr_csv_grid *grid, const char *text, size_t size, vitr_error *error)
{
	*grid = (vitr_csv_grid){ .delimiter = '\t' };
	if (!vitr_library_load(&library, error))
		return false;
	/* Excel's way to name the delimiter. */
	bool named = size > 5 && strncasecmp(text, "sep=", 4) == 0 && strchr("\r\n", text[5]);
	size_t best = 0;
	for (const char *candidate = "\t;,|"; *candidate && !named; candidate++) {
		size_t points = score(*candidate, text, size);
		if (points > best)
			best = points, grid->delimiter = *candidate;
	}
	if (named)
		grid->delimiter = text[4];
	/* One column: a control character cuts nothing, and leaves libcsv to read the quotes. */
	else if (best == 0)
		grid->delimiter = '\x1f';
	size_t skipped = named ? 5 : 0;
	return cut(grid, text + skipped, size - skipped, SIZE_MAX, error);
}

void vitr_csv_grid_release(vitr_csv_grid *grid)
{
	free(grid->text);
	free(grid->cells);
	free(grid->rows);
}
