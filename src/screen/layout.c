/* Gives widgets their places on the grid, and draws them there. */
#include "screen/grid.h"
#include "screen/view.h"

enum { MAX_HEIGHTS = 64 };
/* In units of the scale: a page that was meant for a wide screen folds rather than go below it. */
static const float NARROWEST_CELL = 200;

static vitr_grid_cell cell_of(const vitr_part *part, float scale)
{
	vitr_widget_size size = vitr_widget_get_size(part->widget);
	int span = vitr_spec_integer(part->spec, "span");
	int row_span = vitr_spec_integer(part->spec, "row_span");
	return (vitr_grid_cell){
		.span = span > 0 ? span : VITR_MAX(size.columns, 1),
		.row_span = row_span > 0 ? row_span : VITR_MAX(size.rows, 1),
		.weight = size.weight > 0 ? size.weight : 1,
		.max_height = size.height * scale,
	};
}

static bool lay_out(const vitr_kiosk *k, const vitr_part *owner, vitr_rect area, vitr_error *error)
{
	const vitr_host *host = &k->edition->host;
	const vitr_part_array *parts = &owner->children.present;
	bool portrait = k->screen.height > k->screen.width;
	int own_columns = portrait ? vitr_spec_integer(owner->spec, "portrait_columns") : 0;
	const char *heights_key = own_columns ? "portrait_heights" : "heights";
	float heights[MAX_HEIGHTS];
	vitr_grid grid = {
		.area = area,
		.gap = rintf(host->theme->gap * host->scale),
		.columns = own_columns ? own_columns : vitr_spec_integer(owner->spec, "columns"),
		.min_width = portrait && !own_columns && !owner->widget
				     ? NARROWEST_CELL * host->scale
				     : 0,
		.heights = heights,
		.height_count = VITR_MIN(vitr_spec_count(owner->spec, heights_key), MAX_HEIGHTS),
	};
	for (size_t i = 0; i < grid.height_count; i++)
		heights[i] =
			(float)vitr_spec_number(vitr_spec_item(owner->spec, heights_key, i), NULL);
	vitr_grid_cell *cells = vitr_alloc(parts->count, sizeof(*cells), error);
	for (size_t i = 0; cells && i < parts->count; i++)
		cells[i] = cell_of(parts->at[i], host->scale);
	bool ok = cells && vitr_grid_place(&grid, cells, parts->count, error);
	for (size_t i = 0; ok && i < parts->count; i++)
		parts->at[i]->rect = cells[i].rect;
	free(cells);
	return ok;
}

void vitr_layout_draw(vitr_kiosk *k, vitr_part *owner, vitr_rect area)
{
	vitr_parts *parts = &owner->children;
	float scale = k->edition->host.scale;
	vitr_error error;
	if (parts->present.count == 0 || area.width < 1 || area.height < 1)
		return;
	if (!vitr_same_bytes(&area, &parts->area, sizeof(area)) || scale != parts->scale) {
		if (!lay_out(k, owner, area, &error)) {
			vitr_kiosk_complain(k, error.message);
			return;
		}
		parts->area = area;
		parts->scale = scale;
	}
	for (size_t i = 0; i < parts->present.count; i++) {
		vitr_part *part = parts->present.at[i];
		if (part->rect.width < 1 || part->rect.height < 1)
			continue;
		k->draw_due = fmin(k->draw_due, vitr_widget_draw(part->widget, part->rect));
		k->waiting |= vitr_widget_is_waiting(part->widget);
		vitr_layout_draw(k, part, vitr_widget_get_inside(part->widget));
	}
}
