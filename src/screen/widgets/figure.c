#include "screen/widgets/figure.h"

#include <ctype.h>
#include <stdio.h>

#include "data/notation.h"

vitr_notation vitr_notation_read(const vitr_spec *spec)
{
	bool given = vitr_spec_has(spec, "decimals");
	return (vitr_notation){ .decimals = given ? vitr_spec_integer(spec, "decimals") : -1 };
}

/* Three or four digits, and two of a small value, which must not read as 0. */
static int useful_decimals(double size)
{
	if (size >= 1 || size == 0)
		return size >= 1000 ? 0 : size >= 10 ? 1 : 2;
	return 1 - (int)floor(log10(size));
}

int vitr_notation_decimals(vitr_notation *notation, double number)
{
	double size = fabs(number), scaled = size;
	int useful = useful_decimals(size), needed = 0;
	for (; needed < useful && fabs(scaled - rint(scaled)) > 1e-9 * scaled; needed++)
		scaled *= 10;
	notation->most_seen = VITR_MAX(notation->most_seen, needed);
	return VITR_MIN(notation->most_seen, useful);
}

void vitr_notation_print(vitr_notation *notation, char text[VITR_FIGURE_SIZE], double number,
			 locale_t locale)
{
	double size = fabs(number);
	if (!isfinite(number))
		snprintf(text, VITR_FIGURE_SIZE, VITR_MISSING_TEXT);
	else if (size >= 1e15 || (notation->decimals < 0 && size > 0 && size < 1e-6))
		snprintf(text, VITR_FIGURE_SIZE, "%.3g", number);
	else if (notation->decimals >= 0)
		vitr_format_number(text, number, notation->decimals, locale);
	else
		vitr_format_number(text, number, vitr_notation_decimals(notation, number), locale);
}

void vitr_print_brief(char text[32], double number, locale_t locale)
{
	*text = '\0';
	number /= 1000;
	for (const char *prefix = "MGT"; *prefix && fabs(number) >= 999.5; prefix++) {
		number /= 1000;
		char digits[VITR_NUMBER_SIZE];
		if (fabs(number) >= 999.5)
			continue;
		vitr_format_number(digits, number, fabs(number) < 9.995 ? 2 : fabs(number) < 99.95,
				   locale);
		snprintf(text, 32, "%.24s%c", digits, *prefix);
		return;
	}
}

static void copy_text(char text[VITR_FIGURE_SIZE], const char *source)
{
	size_t length = vitr_utf8_prefix(source, VITR_FIGURE_SIZE - sizeof("…"));
	snprintf(text, VITR_FIGURE_SIZE, "%.*s%s", (int)length, source, source[length] ? "…" : "");
}

/* An order's number or a telephone's is no amount. */
static bool is_code(const char *text)
{
	return text[0] == '+' || (text[0] == '0' && isdigit((uint8_t)text[1])) ||
	       strspn(text, "0123456789") > 15 || strpbrk(text, "eE");
}

double vitr_notation_show(vitr_notation *notation, char text[VITR_FIGURE_SIZE],
			  vitr_reading reading, locale_t locale)
{
	const char *string = json_string_value(reading.value);
	double number = json_is_number(reading.value) ? json_number_value(reading.value) : NAN;
	if (string &&
	    (!vitr_parse_number(string, &number) || (notation->decimals < 0 && is_code(string)))) {
		copy_text(text, string);
		return vitr_parse_number(string, &number) ? number : NAN;
	}
	if (reading.value && isnan(number)) {
		char *printed = vitr_reading_text(reading);
		copy_text(text, printed ? printed : VITR_MISSING_TEXT);
		free(printed);
		return NAN;
	}
	/* Whoever wrote "3.10" or round(2) chose its decimals. */
	const char *point = string ? strchr(string, '.') : NULL;
	vitr_notation written = { .decimals = point ? (int)strspn(point + 1, "0123456789")
						    : reading.decimals };
	bool as_written =
		notation->decimals < 0 && written.decimals > 0 && (!point || written.decimals <= 3);
	vitr_notation_print(as_written ? &written : notation, text, number, locale);
	return number;
}

static bool is_sign(const char *unit)
{
	return strcmp(unit, "%") == 0 || strcmp(unit, "°") == 0;
}

void vitr_append_unit(char text[VITR_FIGURE_SIZE], const char *unit)
{
	size_t length = strlen(text);
	if (*unit && length + strlen(unit) + 2 <= VITR_FIGURE_SIZE)
		snprintf(text + length, VITR_FIGURE_SIZE - length, "%s%s", is_sign(unit) ? "" : " ",
			 unit);
}

void vitr_figure_set(vitr_figure *figure, const char *text)
{
	copy_text(figure->text, text);
}

float vitr_figure_size(const vitr_widget *widget)
{
	float height = widget->inside.height, unit = widget->unit;
	if (widget->in_row)
		return 21 * unit;
	float size = fmaxf(0.6F * height, fminf(0.76F * height, 36 * unit));
	return vitr_clamp(fminf(size, 0.25F * widget->inside.width), 3, 220 * unit);
}

float vitr_figure_baseline(const vitr_widget *widget, float below)
{
	vitr_rect inside = widget->inside;
	float size = vitr_figure_size(widget), capitals = size * VITR_CAP_HEIGHT;
	if (below == 0)
		return vitr_middle_y(inside) + capitals / 2;
	float spare = inside.height - capitals;
	return inside.y + capitals + fmaxf(fminf(0.4F * (spare - 0.62F * size), spare - below), 0);
}

static const char *shown_text(const vitr_figure *figure)
{
	return figure->shortened ? figure->brief : figure->text;
}

static vitr_pen value_pen(const vitr_figure *figure)
{
	bool digits = strpbrk(figure->text, "0123456789");
	return (vitr_pen){ figure->size, VITR_SEMIBOLD, .tabular = digits };
}

static vitr_pen unit_pen(const vitr_figure *figure, const vitr_widget *widget)
{
	float size = fmaxf(0.44F * figure->size, fminf(15 * widget->unit, 0.8F * figure->size));
	return (vitr_pen){ size, VITR_MEDIUM, vitr_widget_ink(widget, widget->theme->muted),
			   .room = figure->room * 0.45F };
}

static float unit_gap(const vitr_figure *figure)
{
	return 0.14F * figure->size;
}

static void measure(vitr_figure *figure, const vitr_widget *widget)
{
	vitr_pen pen = value_pen(figure), small = unit_pen(figure, widget);
	figure->width = figure->text_width = vitr_pen_width(widget->host, shown_text(figure), &pen);
	if (figure->unit && *figure->unit)
		figure->width +=
			unit_gap(figure) + vitr_pen_width(widget->host, figure->unit, &small);
}

static void shrink(vitr_figure *figure, const vitr_widget *widget, float least)
{
	measure(figure, widget);
	while (figure->width > figure->room && figure->size > least) {
		float smaller = floorf(figure->size * figure->room / figure->width);
		figure->size = fmaxf(fminf(smaller, figure->size - 1), least);
		figure->fitted_length = strlen(figure->text);
		measure(figure, widget);
	}
}

void vitr_figure_fit(vitr_figure *figure, const vitr_widget *widget, float size, float room)
{
	size_t length = strlen(figure->text);
	room = fmaxf(room, 1);
	if (figure->room != room || figure->wanted_size != size ||
	    length + 2 < figure->fitted_length || (figure->shortened && !*figure->brief)) {
		figure->room = room;
		figure->wanted_size = size;
		figure->size = floorf(size);
		figure->fitted_length = 0;
		figure->shortened = false;
	}
	/* A number is never cut, since the rest of it would read as another. */
	bool is_number = strspn(figure->text, "0123456789-.,") > length / 2 || *figure->brief;
	float legible = fminf(15 * widget->unit, floorf(size));
	shrink(figure, widget, is_number ? 3 : legible);
	if (figure->size < 0.85F * legible && *figure->brief && !figure->shortened) {
		figure->shortened = true;
		figure->size = floorf(size);
		shrink(figure, widget, 3);
	}
	figure->cut = figure->width > room;
	if (figure->cut) {
		figure->text_width -= figure->width - room;
		figure->width = room;
	}
}

void vitr_figure_draw(const vitr_figure *figure, const vitr_widget *widget, float x, float baseline,
		      vitr_color color)
{
	vitr_pen pen = value_pen(figure), small = unit_pen(figure, widget);
	pen.color = color;
	pen.room = figure->cut ? figure->text_width : 0;
	vitr_pen_write(widget->host, x, baseline, shown_text(figure), &pen);
	if (figure->unit)
		vitr_pen_write(widget->host, x + figure->text_width + unit_gap(figure), baseline,
			       figure->unit, &small);
}
