#include <stdio.h>

#include "screen/widgets/cells.h"
#include "screen/widgets/scroller.h"
#include "screen/widgets/slips.h"

/* In ems. */
#define COLUMN_GAP 1.3F
#define ROW_HEIGHT 2.05F
#define TIGHT_ROW_HEIGHT 1.62F /* to save a second page, or in a low cell */
#define HEADER_SIZE 0.86F

struct table_widget {
	vitr_widget widget;
	vitr_cells sheet;
	vitr_live empty;
	bool has_header;
	float size; /* the user's, or 0 */
	vitr_scroller scroller;
};

struct layout {
	float size, row_height;
	float x[VITR_MAX_TABLE_COLUMNS], width[VITR_MAX_TABLE_COLUMNS];
};

static const vitr_key keys[] = {
	{ "rows", VITR_KEY_ANY, VITR_KEY_LIVE | VITR_KEY_REQUIRED,
	  .help = "A list of objects or of lists, or an object of them." },
	{ "columns", VITR_KEY_TABLE, VITR_KEY_LIST, .table = &vitr_column_table,
	  .help = "What to show of each row; by default every field." },
	{ "header", VITR_KEY_BOOL, 0, "true", .help = "Whether the columns have headings." },
	{ "size", VITR_KEY_NUMBER, .min = 4, .max = 200,
	  .help = "The size of its letters; by default it suits the rows and the cell." },
	{ "empty", VITR_KEY_TEXT, VITR_KEY_LIVE, "Nothing to show",
	  .help = "What it says when there are no rows." },
	VITR_PAGE_EVERY_KEY,
	{ 0 },
};

static void check(const vitr_spec *spec, vitr_spec_faults *faults)
{
	if (vitr_spec_count(spec, "columns") > VITR_MAX_TABLE_COLUMNS)
		vitr_spec_fault(faults, vitr_spec_child(spec, "columns"),
				"a table has at most %d columns", VITR_MAX_TABLE_COLUMNS);
}

static bool create(vitr_widget *widget, vitr_error *error)
{
	struct table_widget *t = (struct table_widget *)widget;
	vitr_widget_bind(widget, &t->empty, widget->spec, "empty");
	t->has_header = vitr_spec_bool(widget->spec, "header");
	t->size = (float)vitr_spec_number(widget->spec, "size");
	t->scroller.period = vitr_spec_number(widget->spec, "page_every");
	return vitr_cells_create(&t->sheet, widget, error);
}

static void destroy(vitr_widget *widget)
{
	vitr_cells_destroy(&((struct table_widget *)widget)->sheet);
}

typedef struct column_use {
	const vitr_cells *sheet;
	const vitr_spec *spec;
} column_use;

static void check_field(void *user, const char *field, size_t offset)
{
	(void)offset;
	const column_use *use = user;
	vitr_warn_of_column(use->sheet->widget, use->spec, use->sheet->rows.reading.value, field);
}

static void check_columns(const vitr_cells *sheet)
{
	for (const vitr_table_column *c = sheet->columns; c < sheet->columns + sheet->column_count;
	     c++) {
		column_use use = { sheet, vitr_spec_child(c->spec, c->value ? "value" : "field") };
		if (c->value)
			vitr_binding_visit_fields(c->value, "row", check_field, &use);
		else
			check_field(&use, c->field, 0);
	}
}

static bool update(vitr_widget *widget, bool changed)
{
	struct table_widget *t = (struct table_widget *)widget;
	const json_t *rows = t->sheet.rows.reading.value;
	widget->missing |= !json_is_array(rows) && !json_is_object(rows);
	if (t->sheet.rows.replaced && !t->sheet.automatic)
		check_columns(&t->sheet);
	return vitr_cells_update(&t->sheet) || changed;
}

static vitr_pen header_pen(const vitr_widget *widget, float size)
{
	return (vitr_pen){ HEADER_SIZE * size, VITR_MEDIUM, .color = widget->theme->muted };
}

static bool shows_header(struct table_widget *t)
{
	for (size_t i = 0; t->has_header && i < t->sheet.column_count; i++)
		if (*vitr_table_column_title(&t->sheet.columns[i]))
			return true;
	return false;
}

/* The greatest width to which text may be held for all to fit. Numbers are cut last. */
static float find_cap(const vitr_cells *sheet, const float *needs, float room, bool numbers_too)
{
	float low = 0, high = room;
	for (int round = 0; round < 16; round++) {
		float cap = (low + high) / 2, total = 0;
		for (size_t i = 0; i < sheet->column_count; i++) {
			bool spared = !numbers_too && sheet->columns[i].numeric;
			total += spared ? needs[i] : fminf(needs[i], cap);
		}
		*(total > room ? &high : &low) = cap;
	}
	return low;
}

static void place_columns(const vitr_cells *sheet, const float *needs, vitr_rect inside,
			  struct layout *layout)
{
	size_t count = sheet->column_count;
	float size = layout->size, gaps = (float)(count - 1), total = 0;
	float gap = fminf(COLUMN_GAP * size, inside.width / (float)count / 4);
	float room = (inside.width - gap * gaps) / size, cap = find_cap(sheet, needs, room, false);
	bool numbers_too = cap < 2.5F;
	if (numbers_too)
		cap = find_cap(sheet, needs, room, true);
	for (size_t i = 0; i < count; i++) {
		bool spared = !numbers_too && sheet->columns[i].numeric;
		layout->width[i] = size * (spared ? needs[i] : fminf(needs[i], cap));
		total += layout->width[i];
	}
	/* Spare room goes between the columns, so that the first and the last keep to the edges. */
	float x = inside.x, spare = count > 1 ? (inside.width - total) / gaps : 0;
	/* But ragged text needs some after it, or it looks pushed against the edge. */
	if (sheet->columns[count - 1].align == VITR_TEXT_ALIGN_LEFT && spare > gap)
		spare -= (spare - gap) * 0.5F / (gaps + 0.5F);
	for (size_t i = 0; i < count; i++) {
		layout->x[i] = x;
		x += layout->width[i] + spare;
	}
}

static struct layout lay_out(struct table_widget *t, vitr_rect inside, float header_ems)
{
	vitr_cells *sheet = &t->sheet;
	const vitr_widget *widget = &t->widget;
	float needs[VITR_MAX_TABLE_COLUMNS], total = -COLUMN_GAP, unit = widget->unit;
	vitr_pen pen = header_pen(widget, 25);
	for (size_t i = 0; i < sheet->column_count; i++) {
		const char *title =
			header_ems > 0 ? vitr_table_column_title(&sheet->columns[i]) : "";
		needs[i] = fmaxf(sheet->columns[i].need,
				 vitr_pen_width(widget->host, title, &pen) / 25);
		needs[i] = 1.02F * needs[i] + 0.1F;
		total += needs[i] + COLUMN_GAP;
	}
	float tall = inside.height / (ROW_HEIGHT * (float)sheet->row_count + header_ems);
	float tight = inside.height / (TIGHT_ROW_HEIGHT * (float)sheet->row_count + header_ems);
	/* A little smaller is better than a second page, but many pages may as well be easy to
	 * read. */
	float paged =
		vitr_clamp(inside.height / (5 * ROW_HEIGHT + header_ems), 14 * unit, 19 * unit);
	float size =
		tight < 13 * unit ? paged : vitr_clamp(tall, fminf(tight, 16 * unit), 26 * unit);
	size = fminf(size, fmaxf(inside.width / total, 13 * unit));
	struct layout layout = { .size = floorf(t->size > 0 ? t->size * widget->host->scale
							    : size) };
	layout.size = fmaxf(layout.size, 4);
	float body = inside.height - rintf(header_ems * layout.size);
	float rows = fmaxf(floorf(body / (0.97F * ROW_HEIGHT * layout.size)), 1);
	float most = floorf(body / (0.97F * TIGHT_ROW_HEIGHT * layout.size));
	if (rows < 4 || most >= (float)sheet->row_count)
		rows = fmaxf(rows, most);
	layout.row_height = floorf(vitr_clamp(body / fminf(rows, (float)sheet->row_count),
					      layout.size, 1.25F * ROW_HEIGHT * layout.size));
	place_columns(sheet, needs, inside, &layout);
	return layout;
}

static void draw_cell(const struct table_widget *t, const vitr_table_column *column,
		      const vitr_table_cell *cell, vitr_rect box, float size)
{
	const vitr_host *host = t->widget.host;
	vitr_text_align align = column->align ? column->align : VITR_TEXT_ALIGN_LEFT;
	bool badge = column->badge && !cell->absent, right = align == VITR_TEXT_ALIGN_RIGHT;
	vitr_pen pen = {
		badge ? 0.86F * size : size, badge ? VITR_MEDIUM : VITR_REGULAR, cell->color, align,
		.room = fmaxf(box.width, 1), .tabular = column->numeric
	};
	float y = vitr_middle_y(box);
	/* A number with its end cut off would read as another. */
	if (column->numeric && !badge && box.width < column->need * size)
		vitr_pen_fit(host, cell->text, &pen, pen.room, 3);
	if (cell->marked && !badge) {
		vitr_pen_fit(host, cell->text, &pen, box.width - 1.1F * size,
			     column->numeric ? 3 : size);
		float width = vitr_pen_width(host, cell->text, &pen),
		      x = vitr_align_in(box, width, align);
		vitr_draw_doubt(host, right ? x - 0.7F * size : x + width + 0.7F * size, y,
				0.38F * size, true);
	}
	if (badge) {
		pen.room = fmaxf(box.width - 1.2F * size, 1);
		float width = ceilf(vitr_pen_width(host, cell->text, &pen) + 1.2F * size);
		float height = 2 * rintf(0.7F * size);
		box = (vitr_rect){ rintf(vitr_align_in(box, width, align)), rintf(y - height / 2),
				   width, height };
		vitr_draw_rounded(host, box, height / 2, vitr_color_fade(cell->color, 0.15F));
		box = vitr_rect_inset(box, 0.6F * size, 0);
	}
	vitr_pen_write_middle(host, vitr_align_in(box, 0, align), y, cell->text, &pen);
}

static void draw_rule(const vitr_widget *widget, vitr_rect across, float y, vitr_color color)
{
	float height = fmaxf(floorf(widget->host->scale), 1);
	vitr_canvas_rect(widget->host->canvas,
			 (vitr_rect){ across.x, y - height, across.width, height },
			 vitr_solid(color));
}

static void draw_header(struct table_widget *t, const struct layout *layout, vitr_rect header)
{
	for (size_t i = 0; i < t->sheet.column_count; i++) {
		vitr_table_column *column = &t->sheet.columns[i];
		vitr_rect box = { layout->x[i], 0, layout->width[i], 0 };
		vitr_pen pen = header_pen(&t->widget, layout->size);
		if (t->size == 0) /* no louder than the title */
			pen.size = fminf(pen.size, 16 * t->widget.unit);
		pen.align = column->align;
		pen.room = fmaxf(box.width, 1);
		vitr_pen_write_middle(t->widget.host, vitr_align_in(box, 0, pen.align),
				      vitr_middle_y(header), vitr_table_column_title(column), &pen);
	}
	draw_rule(&t->widget, header, header.y + header.height, t->widget.theme->track);
}

static void draw_rows(struct table_widget *t, const struct layout *layout, vitr_rect view)
{
	vitr_cells *sheet = &t->sheet;
	double offset = rint(t->scroller.offset), height = layout->row_height;
	for (size_t row = (size_t)(offset / height); row < sheet->row_count; row++) {
		float y = view.y + (float)((double)row * height - offset);
		if (y >= view.y + view.height)
			break;
		const vitr_table_cell *cells = vitr_cells_row(sheet, row);
		for (size_t i = 0; i < sheet->column_count; i++)
			draw_cell(t, &sheet->columns[i], &cells[i],
				  (vitr_rect){ layout->x[i], y, layout->width[i],
					       layout->row_height },
				  layout->size);
		if (row + 1 < sheet->row_count && y + layout->row_height < view.y + view.height)
			draw_rule(&t->widget, view, y + layout->row_height,
				  t->widget.theme->border);
	}
}

static void draw_place(const struct table_widget *t, size_t first, size_t shown)
{
	const vitr_widget *widget = &t->widget;
	char text[80];
	snprintf(text, sizeof(text), "%zu–%zu / %zu", first + 1,
		 VITR_MIN(first + shown, t->sheet.row_count), t->sheet.row_count);
	vitr_pen pen = { 13 * widget->unit, VITR_MEDIUM, widget->theme->faint,
			 .align = VITR_TEXT_ALIGN_RIGHT };
	if (vitr_pen_width(widget->host, text, &pen) <= widget->aside.width)
		vitr_pen_write_middle(widget->host, widget->aside.x + widget->aside.width,
				      vitr_middle_y(widget->aside), text, &pen);
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct table_widget *t = (struct table_widget *)widget;
	vitr_canvas *canvas = widget->host->canvas;
	if (t->sheet.row_count == 0 || t->sheet.column_count == 0) {
		t->scroller.limit = 0;
		vitr_draw_absence(widget, inside,
				  widget->missing ? VITR_MISSING_TEXT : vitr_live_text(&t->empty));
		return INFINITY;
	}
	/* With no heading to stand in, the mark would cover the last column's. */
	if (widget->stale && widget->mark.width == 0 && inside.height > 100 * widget->unit)
		vitr_cut_top(&inside, rintf(10 * widget->unit));
	float header_ems = shows_header(t) && inside.height > 60 * widget->unit ? 1.75F : 0;
	struct layout layout = lay_out(t, inside, header_ems);
	if (header_ems > 0)
		draw_header(t, &layout, vitr_cut_top(&inside, rintf(header_ems * layout.size)));

	size_t shown = (size_t)fmaxf(floorf(inside.height / layout.row_height), 1);
	inside.height = fminf(inside.height, (float)shown * layout.row_height);
	double due = vitr_scroller_advance(&t->scroller, widget->host,
					   (double)t->sheet.row_count * layout.row_height,
					   inside.height, (double)shown * layout.row_height);
	if (inside.height <= 0 || !vitr_cells_reserve(&t->sheet, shown + 2))
		return due;
	vitr_canvas_save(canvas);
	vitr_canvas_clip(canvas, vitr_rect_inset(inside, -2, 0), 0);
	draw_rows(t, &layout, inside);
	vitr_canvas_restore(canvas);
	vitr_scroller_draw(&t->scroller, widget, inside);
	if (t->scroller.limit > 0)
		draw_place(t, (size_t)rint(t->scroller.offset / layout.row_height), shown);
	return due;
}

static vitr_response handle(vitr_widget *widget, const vitr_event *event)
{
	return vitr_scroller_handle(&((struct table_widget *)widget)->scroller, widget->host,
				    event);
}

static void reset(vitr_widget *widget)
{
	vitr_scroller_reset(&((struct table_widget *)widget)->scroller);
}

/* With no rows kept, updates evaluate none. */
static void hide(vitr_widget *widget)
{
	((struct table_widget *)widget)->sheet.slot_count = 0;
	reset(widget);
}

const vitr_widget_class vitr_table_class = {
	.table = { "table", "Rows and columns, which scroll and page.", keys, &vitr_heading_table,
		   .check = check },
	.bytes = sizeof(struct table_widget),
	.size = { 1, 1, .weight = 1.25F },
	.create = create,
	.destroy = destroy,
	.update = update,
	.draw = draw,
	.handle = handle,
	.reset = reset,
	.hide = hide,
};
