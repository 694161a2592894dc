#include <stdio.h>

#include "screen/widgets/class.h"

void vitr_draw_icon(vitr_widget *widget, vitr_live *name, float x, float y, float size,
		    vitr_color color)
{
	const vitr_host *host = widget->host;
	char ligature[64];
	snprintf(ligature, sizeof(ligature), "%s", vitr_live_text(name));
	for (char *c = ligature; (c = strpbrk(c, "- ")); c++)
		*c = '_';
	size = floorf(vitr_clamp(size, 1, 1000));
	/* An emoji overhangs its em, where an icon keeps a margin inside it. */
	bool emoji = (uint8_t)*ligature >= 0x80;
	vitr_text_style style = { "Material Icons", emoji ? ceilf(0.76F * size) : size,
				  .align = VITR_TEXT_ALIGN_CENTER };
	vitr_text_metrics metrics = { 0 };
	vitr_fonts_measure(vitr_canvas_get_fonts(host->canvas), ligature, &style, &metrics, NULL);
	if (name->reading.value && metrics.width < 1.25F * size && metrics.lines == 1) {
		vitr_canvas_label(host->canvas, rintf(x), rintf(y + (emoji ? 0.27F : 0.5F) * size),
				  ligature, &style, color);
		return;
	}
	if (name->reading.value)
		vitr_widget_warn(widget, name->spec,
				 "there is no icon '%s' (they come from the package "
				 "fonts-material-design-icons-iconfont)",
				 ligature);
	vitr_draw_ring(host, x, y, 0.38F * size, 0.07F * size, widget->theme->faint);
}

void vitr_draw_doubt(const vitr_host *host, float x, float y, float radius, bool stale)
{
	vitr_color color = stale ? host->theme->warning : host->theme->muted;
	float width = radius / 4, hand = 0.45F * radius;
	vitr_draw_ring(host, x, y, radius, width, color);
	if (stale)
		vitr_draw_line(host, (float[]){ x, y - hand, x, y, x + 0.7F * hand, y + hand / 2 },
			       3, width, color);
	else
		vitr_draw_line(host,
			       (float[]){ x - 1.3F * hand, y + 1.3F * hand, x + 1.3F * hand,
					  y - 1.3F * hand },
			       2, width, color);
}

void vitr_draw_emblem(vitr_widget *widget, vitr_rect rect, vitr_live *words, float largest,
		      vitr_color icon_color, vitr_color text_color)
{
	const char *text = vitr_live_text(words);
	float unit = widget->unit, x = vitr_middle_x(rect), y = vitr_middle_y(rect);
	bool has_icon = widget->icon.binding;
	bool stacked =
		!*text || (has_icon && rect.height > 62 * unit && rect.width < 4 * rect.height);
	vitr_pen pen = { vitr_clamp(fminf(rect.height / (stacked ? 6 : 3), rect.width / 8),
				    18 * unit, 32 * unit),
			 VITR_SEMIBOLD, text_color, .align = VITR_TEXT_ALIGN_CENTER };
	pen.size = fminf(pen.size, rect.height);
	float below = *text && stacked ? 1.3F * pen.size : 0;
	float size = stacked ? fminf(fminf(rect.height - below, rect.width), largest * unit)
			     : 1.4F * pen.size;
	float before = has_icon && !stacked ? size + 0.4F * pen.size : 0;
	float width = vitr_pen_fit(widget->host, text, &pen, rect.width - before, 0.6F * pen.size);
	if (has_icon)
		vitr_draw_icon(widget, &widget->icon, stacked ? x : x - (before + width - size) / 2,
			       y - below / 2, size, icon_color);
	vitr_pen_write_middle(widget->host, x + before / 2,
			      stacked ? y + size / 2 + 0.1F * below : y, text, &pen);
}
