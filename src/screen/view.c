/* The frame: pages with their headings and dots, and what lies over them. */
#include "screen/view.h"

#include "screen/pages.h"

/* In units of the scale. */
static const float HEADING_HEIGHT = 48, TITLE_SIZE = 26, DOTS_HEIGHT = 12;

static vitr_pen caption_pen(const vitr_host *host, const vitr_caption *caption, float size,
			    int weight, vitr_color color)
{
	return (vitr_pen){ size * host->scale, weight,
			   .color = caption->stale ? host->theme->faint : color };
}

static void draw_back_button(vitr_kiosk *k, vitr_rect *line)
{
	const vitr_host *host = &k->edition->host;
	float u = host->scale, y = vitr_middle_y(*line), x = line->x + 19 * u;
	vitr_canvas_circle(host->canvas, x, y, 19 * u, vitr_solid(host->theme->track));
	vitr_draw_line(host, (float[]){ x + 3 * u, y - 7 * u, x - 4 * u, y, x + 3 * u, y + 7 * u },
		       3, 2.5F * u, host->theme->text);
	/* A finger is wider than the button, and finds a corner most easily. */
	k->back_button = (vitr_rect){ 0, 0, line->x + 72 * u, line->y + line->height + 8 * u };
	vitr_cut_left(line, 50 * u);
}

static void draw_heading(vitr_kiosk *k, const vitr_part *page, vitr_rect line)
{
	const vitr_host *host = &k->edition->host;
	const vitr_theme *theme = host->theme;
	const vitr_caption *title = &page->captions[VITR_TITLE],
			   *corner = &page->captions[VITR_CORNER];
	const vitr_caption *subtitle = &page->captions[VITR_SUBTITLE];
	float u = host->scale, y = vitr_middle_y(line) + VITR_CAP_HEIGHT * TITLE_SIZE * u / 2;
	if (vitr_page_is_hidden(page))
		draw_back_button(k, &line);
	if (corner->text) {
		vitr_pen pen = caption_pen(host, corner, 22, VITR_MEDIUM, theme->muted);
		pen.align = VITR_TEXT_ALIGN_RIGHT;
		pen.tabular = true;
		float width = vitr_pen_fit(host, corner->text, &pen, line.width / 2, 14 * u);
		vitr_pen_write(host, line.x + line.width, y, corner->text, &pen);
		vitr_cut_right(&line, width + 16 * u);
	}
	if (title->text) {
		vitr_pen pen = caption_pen(host, title, TITLE_SIZE, VITR_SEMIBOLD, theme->text);
		float width = vitr_pen_fit(host, title->text, &pen, line.width, 18 * u);
		vitr_pen_write(host, line.x, y, title->text, &pen);
		vitr_cut_left(&line, width + 14 * u);
	}
	if (subtitle->text && line.width > 60 * u) {
		vitr_pen pen = caption_pen(host, subtitle, 17, VITR_REGULAR, theme->muted);
		pen.room = line.width;
		vitr_pen_write(host, line.x, y, subtitle->text, &pen);
	}
}

static size_t count_dots(const vitr_kiosk *k)
{
	const vitr_part_array *pages = &k->edition->pages.present;
	size_t count = 0;
	for (size_t i = 0; i < pages->count; i++)
		count += !vitr_page_is_hidden(pages->at[i]);
	return count > 1 && vitr_spec_bool(k->edition->root, "dots") ? count : 0;
}

static void draw_page(vitr_kiosk *k, vitr_part *page, vitr_rect area)
{
	const vitr_host *host = &k->edition->host;
	const vitr_caption *captions = page->captions;
	bool hidden = vitr_page_is_hidden(page);
	if (hidden || captions[VITR_TITLE].text || captions[VITR_SUBTITLE].text ||
	    captions[VITR_CORNER].text) {
		vitr_rect line = vitr_cut_top(&area, rintf(HEADING_HEIGHT * host->scale));
		line.height -= host->theme->gap * host->scale;
		draw_heading(k, page, vitr_rect_inset(line, 2 * host->scale, 0));
	}
	if (!hidden && count_dots(k) > 0)
		vitr_cut_bottom(&area, rintf(DOTS_HEIGHT * host->scale));
	vitr_layout_draw(k, page, area);
}

/* The page in front has a long dot, which flows into its neighbour's as the pages move. */
static void draw_dots(const vitr_kiosk *k, vitr_rect area)
{
	const vitr_host *host = &k->edition->host;
	const vitr_part_array *pages = &k->edition->pages.present;
	const vitr_pager *p = &k->pager;
	float count = (float)count_dots(k), away = p->other ? fabsf(p->offset) : 0;
	if (count == 0 || vitr_page_is_hidden(p->page))
		return;
	float size = fminf(rintf(6 * host->scale), area.width / (2 * count + 2));
	float x = rintf(vitr_middle_x(area) - size * (2 * count + 1) / 2);
	float top = area.y + area.height - DOTS_HEIGHT * host->scale;
	float y = rintf((top + k->screen.height - size) / 2);
	for (size_t i = 0; i < pages->count; i++) {
		const vitr_part *page = pages->at[i];
		float share = page == p->page ? 1 - away : page == p->other ? away : 0;
		if (vitr_page_is_hidden(page))
			continue;
		vitr_color color = vitr_color_mix(vitr_color_fade(host->theme->muted, 0.4F),
						  host->theme->accent, share);
		vitr_draw_rounded(host, (vitr_rect){ x, y, size * (1 + 2 * share), size }, size / 2,
				  color);
		x += size * (2 + 2 * share);
	}
}

static void slide_page(vitr_kiosk *k, vitr_part *page, vitr_rect area, float offset)
{
	vitr_canvas *canvas = k->edition->host.canvas;
	vitr_canvas_save(canvas);
	/* Whole pixels keep the text sharp, and its glyphs in the atlas. */
	vitr_canvas_translate(canvas, rintf(offset * k->screen.width), 0);
	draw_page(k, page, area);
	vitr_canvas_restore(canvas);
}

/* Over a plain ground a veil gives the same picture as a layer, with no texture to make or fill. */
static void fade_page(vitr_kiosk *k, vitr_part *page, vitr_rect area, float opacity)
{
	const vitr_host *host = &k->edition->host;
	const vitr_theme *theme = host->theme;
	if (theme->picture || theme->background.alpha < 1) {
		vitr_canvas_group(host->canvas, opacity);
		draw_page(k, page, area);
		vitr_canvas_restore(host->canvas);
		return;
	}
	draw_page(k, page, area);
	/* Shadows reach outside the area, and banners lie above it. */
	vitr_rect veil = k->screen;
	vitr_cut_top(&veil, fmaxf(area.y - rintf(theme->gap * host->scale), 0));
	vitr_canvas_rect(host->canvas, veil,
			 vitr_solid(vitr_color_fade(theme->background, 1 - opacity)));
}

static void draw_pages(vitr_kiosk *k, vitr_rect area)
{
	const vitr_host *host = &k->edition->host;
	const vitr_pager *p = &k->pager;
	float away = fabsf(p->offset);
	if (!p->page) {
		vitr_pen pen = { 22 * host->scale, VITR_MEDIUM, host->theme->faint,
				 .align = VITR_TEXT_ALIGN_CENTER };
		vitr_pen_write_middle(host, vitr_middle_x(area), vitr_middle_y(area),
				      "No page to show", &pen);
		return;
	}
	if (away == 0) {
		draw_page(k, p->page, area);
	} else if (p->fading) {
		/* One out and then the other in, which a small GPU can afford. */
		fade_page(k, away > 0.5F && p->other ? p->other : p->page, area,
			  vitr_ease(fabsf(2 * away - 1)));
	} else {
		if (p->other)
			slide_page(k, p->other, area, p->offset - copysignf(1, p->offset));
		slide_page(k, p->page, area, p->offset);
	}
	if (away != 0)
		k->back_button = (vitr_rect){ 0 };
	draw_dots(k, area);
}

void vitr_view_sheet(const vitr_host *host, vitr_rect rect, float radius, vitr_color fill)
{
	const vitr_theme *theme = host->theme;
	vitr_box box = {
		.fill = vitr_solid(fill),
		.radius = radius,
		.border_width = 1,
		.border = vitr_solid(vitr_color_mix(fill, theme->text, 0.12F)),
		.shadow = { 0, 10 * host->scale, 36 * host->scale,
			    .color = vitr_rgba(0, theme->dark ? 0.5F : 0.2F) },
	};
	vitr_canvas_box(host->canvas, vitr_rect_snap(rect), &box);
}

bool vitr_view_describe(vitr_kiosk *k, vitr_error *error)
{
	vitr_host *host = &k->edition->host;
	vitr_output_info output = vitr_output_get_info(k->output);
	k->screen = (vitr_rect){ 0, 0, (float)output.width, (float)output.height };
	k->back_button = k->dismiss_button = (vitr_rect){ 0 };
	k->draw_due = INFINITY;
	k->dirty = k->waiting = false;
	host->scale = vitr_theme_scale(host->theme, fmaxf(k->screen.width, 1),
				       fmaxf(k->screen.height, 1));
	float margin = rintf(host->theme->margin * host->scale);
	vitr_rect area = vitr_rect_inset(k->screen, margin, margin);

	vitr_canvas_begin(host->canvas, host->theme->background);
	if (k->alert) {
		vitr_alert_draw(k, area);
	} else {
		vitr_theme_draw_background(host, k->screen);
		vitr_banners_draw(k, &area);
		draw_pages(k, area);
	}
	vitr_dialog_draw(k);
	vitr_notice_draw(k);
	if (vitr_recovery_holds(k))
		return vitr_fail(error, VITR_ERROR_MEMORY, "%s: out of memory", k->desc.path);
	return vitr_canvas_end(host->canvas, error);
}
