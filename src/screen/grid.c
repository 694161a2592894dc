#include "screen/grid.h"

#include <math.h>
#include <vitrine/support.h>

/* The width over the height at which a cell of weight 1 looks best. */
static const float BEST_SHAPE = 1.3F;

typedef struct block {
	int column, row, columns, rows;
} block;

/* Neighbours of one top and bottom form a band, which grows as one and is shared by their spans. */
typedef struct place {
	block block; /* of the whole band, in its first member */
	size_t first;
	int offset, span, total_span;
} place;

typedef struct row {
	uint32_t taken; /* a bit for each column */
	float weight, limit, top, height;
} row;

typedef struct plan {
	const vitr_grid *grid;
	vitr_grid_cell *cells;
	size_t count;
	place *places;
	row *rows;
	int columns, row_count;
} plan;

static uint32_t bits_of(block b)
{
	return ((UINT32_C(1) << b.columns) - 1) << b.column;
}

static bool is_free(const plan *p, block b)
{
	if (b.column < 0 || b.row < 0 || b.column + b.columns > p->columns)
		return false;
	for (int r = b.row; r < b.row + b.rows && r < p->row_count; r++)
		if (p->rows[r].taken & bits_of(b))
			return false;
	return true;
}

static void take(plan *p, block b)
{
	for (; p->row_count < b.row + b.rows; p->row_count++)
		p->rows[p->row_count] = (row){ 0 };
	for (int r = b.row; r < b.row + b.rows; r++)
		p->rows[r].taken |= bits_of(b);
}

/* In reading order: no cell comes before the one that the file puts ahead of it. */
static void flow(plan *p)
{
	block b = { 0 };
	p->row_count = 0;
	for (size_t i = 0; i < p->count; i++) {
		b.columns = VITR_MIN(p->cells[i].span, p->columns);
		b.rows = p->cells[i].row_span;
		while (!is_free(p, b)) {
			b.column = (b.column + 1) % p->columns;
			b.row += b.column == 0;
		}
		take(p, b);
		place *here = &p->places[i], *band = &p->places[i ? p->places[i - 1].first : 0];
		*here = (place){ b, i, 0, b.columns, b.columns };
		if (i > 0 && band->block.row == b.row && band->block.rows == b.rows &&
		    band->block.column + band->block.columns == b.column) {
			here->first = band->first;
			here->offset = band->total_span;
			band->block.columns = band->total_span += b.columns;
		}
	}
}

/* Grows `b` to take in `strip`, which lies along one of its sides. */
static bool annex(plan *p, block *b, block strip, bool sideways)
{
	if (strip.row + strip.rows > p->row_count || !is_free(p, strip))
		return false;
	take(p, strip);
	*b = (block){ VITR_MIN(b->column, strip.column), VITR_MIN(b->row, strip.row),
		      b->columns + sideways, b->rows + !sideways };
	return true;
}

static void widen(plan *p, block *b)
{
	while (annex(p, b, (block){ b->column + b->columns, b->row, 1, b->rows }, true) ||
	       annex(p, b, (block){ b->column - 1, b->row, 1, b->rows }, true))
		continue;
}

static void lengthen(plan *p, block *b)
{
	while (annex(p, b, (block){ b->column, b->row + b->rows, b->columns, 1 }, false) ||
	       annex(p, b, (block){ b->column, b->row - 1, b->columns, 1 }, false))
		continue;
}

/* A band that was not widened comes apart, so that each member may fill what lies under it. */
static void disband(plan *p)
{
	for (size_t i = p->count; i-- > 0;) {
		place *here = &p->places[i];
		const place *band = &p->places[here->first];
		if (band->block.columns != band->total_span)
			continue;
		block b = { band->block.column + here->offset, band->block.row, here->span,
			    band->block.rows };
		*here = (place){ b, i, 0, b.columns, b.columns };
	}
}

static void grow_bands(plan *p, void (*grow)(plan *, block *))
{
	for (size_t i = 0; i < p->count; i++)
		if (p->places[i].first == i)
			grow(p, &p->places[i].block);
}

/* Cells of one row speak first, so that a tall neighbour does not even the rows out. */
static void weigh_rows(plan *p, bool use_heights)
{
	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 0; i < p->count; i++) {
			const vitr_grid_cell *cell = &p->cells[i];
			block b = p->places[i].block;
			float limit = cell->max_height > 0 ? cell->max_height : INFINITY;
			for (row *r = &p->rows[b.row]; r < &p->rows[b.row + b.rows]; r++)
				if (pass == 0 ? b.rows == 1 : r->weight == 0) {
					r->weight = fmaxf(r->weight, cell->weight);
					r->limit = fmaxf(r->limit, limit);
				}
		}
	for (size_t r = 0; use_heights && r < p->grid->height_count && (int)r < p->row_count; r++) {
		p->rows[r].weight = p->grid->heights[r];
		p->rows[r].limit = INFINITY;
	}
}

/* Gives each row its share; what a row does not need goes to the others, if they can use it. */
static void share_height(plan *p, float gap)
{
	float room = p->grid->area.height - gap * (float)(p->row_count - 1), share = 0;
	row *end = p->rows + p->row_count;
	bool limited = true;
	for (int pass = 0; pass <= p->row_count && limited; pass++) {
		float left = room, weight = 0, before = share;
		for (const row *r = p->rows; r < end; r++)
			if (r->weight * share > r->limit)
				left -= r->limit;
			else
				weight += r->weight;
		limited = weight > 0;
		share = limited ? left / weight : share;
		if (share == before)
			break;
	}
	float used = 0, top = p->grid->area.y;
	for (row *r = p->rows; r < end; r++)
		used += r->height = fminf(r->weight * share, r->limit);
	for (row *r = p->rows; r < end; r++) {
		r->height *= used > 0 ? room / used : 0;
		r->top = top;
		top += r->height + gap;
	}
}

/* Neighbours reach a shared edge by different sums, and must round it the same way. */
static float snap(float position)
{
	return roundf(position + 0.0123F);
}

static void arrange(plan *p, int columns)
{
	const vitr_rect *area = &p->grid->area;
	p->columns = columns;
	flow(p);
	weigh_rows(p, p->grid->columns == 0 || p->grid->columns == columns);
	grow_bands(p, widen);
	disband(p);
	grow_bands(p, lengthen);
	grow_bands(p, widen);
	/* In a crowd, gaps give way to cells. */
	float most =
		fminf(area->width / (float)columns / 2, area->height / (float)p->row_count / 4);
	float gap = floorf(fminf(p->grid->gap, most));
	share_height(p, gap);
	float pitch = (area->width + gap) / (float)columns;
	for (size_t i = 0; i < p->count; i++) {
		const place *here = &p->places[i], *band = &p->places[here->first];
		block b = band->block;
		const row *last = &p->rows[b.row + b.rows - 1];
		float unit = pitch * (float)b.columns / (float)band->total_span;
		float left = area->x + pitch * (float)b.column + unit * (float)here->offset;
		float right = snap(left + unit * (float)here->span - gap);
		float top = snap(p->rows[b.row].top);
		p->cells[i].rect = (vitr_rect){ snap(left), top, right - snap(left),
						snap(last->top + last->height) - top };
	}
}

/* How far the cells are from their best shapes, and from all having one unit of size. */
static float ugliness(const plan *p)
{
	float sum = 0, sizes = 0, squares = 0, count = (float)p->count;
	for (size_t i = 0; i < p->count; i++) {
		const vitr_grid_cell *cell = &p->cells[i];
		float across = fmaxf(cell->rect.width, 1) / (float)p->places[i].span;
		float down = fmaxf(cell->rect.height, 1) / (float)cell->row_span / cell->weight;
		float shape = logf(across * (float)p->places[i].span / (float)cell->span / down /
				   BEST_SHAPE);
		sum += shape * shape;
		sizes += logf(across);
		squares += logf(across) * logf(across);
	}
	return sum + 3 * (squares - sizes * sizes / count);
}

static int best_columns(plan *p)
{
	int best = 1;
	float least = INFINITY;
	for (int columns = 1; columns <= VITR_MAX_COLUMNS; columns++) {
		arrange(p, columns);
		float cost = ugliness(p);
		if (cost < least - 1e-3F) {
			least = cost;
			best = columns;
		}
	}
	return best;
}

static int columns_that_fit(const plan *p)
{
	int columns = p->grid->columns, least = columns;
	for (size_t i = 0; i < p->count; i++)
		least = VITR_MIN(least, p->cells[i].span);
	while (columns > least &&
	       p->grid->area.width * (float)least / (float)columns < p->grid->min_width)
		columns = (columns + 1) / 2;
	return columns;
}

bool vitr_grid_place(const vitr_grid *grid, vitr_grid_cell *cells, size_t count, vitr_error *error)
{
	size_t most_rows = 0;
	for (size_t i = 0; i < count; i++)
		most_rows += (size_t)cells[i].row_span;
	plan p = { grid, cells, count, .places = vitr_alloc(count, sizeof(place), error),
		   .rows = vitr_alloc(most_rows, sizeof(row), error) };
	bool ok = p.places && p.rows;
	if (ok && count > 0)
		arrange(&p, grid->columns > 0 ? columns_that_fit(&p) : best_columns(&p));
	free(p.places);
	free(p.rows);
	return ok;
}
