#include "screen/widgets/class.h"
#include "screen/widgets/glyph.h"

void vitr_draw_icon(vitr_widget *widget, vitr_live *name, float x, float y, float size,
		    vitr_color color)
{
	const char *text = name->reading.value ? vitr_live_text(name) : NULL;
	if (!vitr_glyph_draw(widget->host, x, y, size, text, color) && text)
		vitr_widget_warn(widget, name->spec,
				 "there is no icon '%.60s' (they come from the package "
				 "fonts-material-design-icons-iconfont)",
				 text);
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
