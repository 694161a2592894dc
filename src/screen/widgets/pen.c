#include "screen/widgets/pen.h"

#include "data/shortage.h"

enum { LONGEST_LINE = 1024, LARGEST_SIZE = 1000 };

vitr_text_style vitr_pen_style(const vitr_host *host, const vitr_pen *pen)
{
	float size = floorf(vitr_clamp(pen->size, 1, LARGEST_SIZE));
	return (vitr_text_style){
		.family = host->theme->font,
		.size = size,
		.weight = pen->weight,
		.tabular = pen->tabular,
		.language = host->language,
		/* Large figures look loose at a text face's spacing. */
		.letter_spacing = pen->tabular && size > 26 * host->scale ? -0.04F * size : 0,
		.align = pen->align ? pen->align : VITR_TEXT_ALIGN_LEFT,
		.max_width = pen->room > 0 ? ceilf(pen->room) : 0,
		.max_lines = 1,
		.ellipsis = true,
	};
}

size_t vitr_utf8_prefix(const char *text, size_t limit)
{
	size_t length = strnlen(text, limit);
	while (length > 0 && ((uint8_t)text[length] & 0xc0) == 0x80)
		length--;
	return length;
}

/* Data may be any length, and one text past the library's limit would lose the whole frame. */
static const char *shortened(const char *text, char spare[LONGEST_LINE + 1])
{
	size_t length = vitr_utf8_prefix(text, LONGEST_LINE);
	if (text[length] == '\0')
		return text;
	memcpy(spare, text, length);
	spare[length] = '\0';
	return spare;
}

void vitr_pen_write(const vitr_host *host, float x, float y, const char *text, const vitr_pen *pen)
{
	if (!*text || pen->size < 3 || pen->room < 0)
		return;
	char spare[LONGEST_LINE + 1];
	vitr_text_style style = vitr_pen_style(host, pen);
	vitr_canvas_label(host->canvas, rintf(x), rintf(y), shortened(text, spare), &style,
			  pen->color);
}

void vitr_pen_write_middle(const vitr_host *host, float x, float y, const char *text,
			   const vitr_pen *pen)
{
	vitr_pen_write(host, x, y + floorf(pen->size) * VITR_CAP_HEIGHT / 2, text, pen);
}

static vitr_text_metrics measure(const vitr_host *host, const char *text,
				 const vitr_text_style *style)
{
	vitr_text_metrics metrics = { 0 };
	vitr_error error;
	/* For any other cause, drawing it will fail too, and say why. */
	if (!vitr_fonts_measure(vitr_canvas_get_fonts(host->canvas), text, style, &metrics, &error))
		vitr_heed_error(&error);
	return metrics;
}

float vitr_pen_width(const vitr_host *host, const char *text, const vitr_pen *pen)
{
	if (!*text)
		return 0;
	char spare[LONGEST_LINE + 1];
	vitr_text_style style = vitr_pen_style(host, pen);
	return measure(host, shortened(text, spare), &style).width;
}

float vitr_pen_fit(const vitr_host *host, const char *text, vitr_pen *pen, float room,
		   float least_size)
{
	pen->room = 0;
	float width = vitr_pen_width(host, text, pen);
	if (width <= room)
		return width;
	pen->size = fmaxf(floorf(pen->size) * room / width * 0.98F, fminf(least_size, pen->size));
	pen->room = fmaxf(room, 1);
	return vitr_pen_width(host, text, pen);
}

static vitr_text_style paragraph_style(const vitr_host *host, const vitr_pen *pen, int max_lines)
{
	vitr_text_style style = vitr_pen_style(host, pen);
	style.wrap = true;
	style.max_lines = max_lines;
	style.line_height = VITR_LINE_HEIGHT;
	return style;
}

vitr_text_metrics vitr_paragraph_measure(const vitr_host *host, const char *text,
					 const vitr_pen *pen, int max_lines)
{
	vitr_text_style style = paragraph_style(host, pen, max_lines);
	return text ? measure(host, text, &style) : (vitr_text_metrics){ 0 };
}

float vitr_paragraph_draw(const vitr_host *host, float x, float y, const char *text,
			  const vitr_pen *pen, int max_lines)
{
	vitr_text_style style = paragraph_style(host, pen, max_lines);
	vitr_text_metrics metrics = vitr_paragraph_measure(host, text, pen, max_lines);
	if (text)
		vitr_canvas_label(host->canvas, rintf(x), rintf(y + metrics.baseline), text, &style,
				  pen->color);
	return metrics.height;
}

void vitr_draw_rounded(const vitr_host *host, vitr_rect rect, float radius, vitr_color color)
{
	if (rect.width > 0 && rect.height > 0)
		vitr_canvas_box(host->canvas, rect,
				&(vitr_box){ .fill = vitr_solid(color), .radius = radius });
}

void vitr_draw_ring(const vitr_host *host, float x, float y, float radius, float width,
		    vitr_color color)
{
	vitr_canvas_box(host->canvas, (vitr_rect){ x - radius, y - radius, 2 * radius, 2 * radius },
			&(vitr_box){ .radius = radius,
				     .border_width = width,
				     .border = vitr_solid(color) });
}

void vitr_draw_line(const vitr_host *host, const float *points, size_t count, float width,
		    vitr_color color)
{
	vitr_canvas_polyline(
		host->canvas, (vitr_array){ .data = points, .count = count },
		&(vitr_stroke){ width, .cap = VITR_CAP_ROUND, .join = VITR_JOIN_ROUND },
		vitr_solid(color));
}
