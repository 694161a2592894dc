/* What alerts, dialogs and notices draw with. */
#include "screen/view.h"

void vitr_view_icon(const vitr_host *host, float x, float y, float size, const char *name,
		    vitr_color color)
{
	vitr_text_style style = { "Material Icons", rintf(size), .align = VITR_TEXT_ALIGN_CENTER };
	vitr_canvas_label(host->canvas, rintf(x), rintf(y + size / 2), name, &style, color);
}

static vitr_text_style style_of(const vitr_host *host, const vitr_pen *pen, int max_lines)
{
	vitr_text_style style = vitr_pen_style(host, pen);
	style.wrap = true;
	style.max_lines = max_lines;
	style.line_height = 1.25F;
	return style;
}

vitr_text_metrics vitr_paragraph_measure(const vitr_host *host, const char *text,
					 const vitr_pen *pen, int max_lines)
{
	vitr_text_style style = style_of(host, pen, max_lines);
	vitr_text_metrics metrics = { 0 };
	if (text)
		vitr_fonts_measure(vitr_canvas_get_fonts(host->canvas), text, &style, &metrics,
				   NULL);
	return metrics;
}

float vitr_paragraph_draw(const vitr_host *host, float x, float y, const char *text,
			  const vitr_pen *pen, int max_lines)
{
	vitr_text_style style = style_of(host, pen, max_lines);
	vitr_text_metrics metrics = vitr_paragraph_measure(host, text, pen, max_lines);
	if (text)
		vitr_canvas_label(host->canvas, rintf(x), rintf(y + metrics.baseline), text, &style,
				  pen->color);
	return metrics.height;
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
