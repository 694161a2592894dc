#include <stdio.h>

#include "data/shortage.h"
#include "screen/widgets/scroller.h"

enum { LONGEST = 65536, TOP = 0, MIDDLE, BOTTOM };

#define READING_SIZE 19.0F /* text that does not fit at this size scrolls */
#define LARGEST_SIZE 44.0F

struct text_widget {
	vitr_widget widget;
	vitr_live content, tint;
	float size; /* the user's, or 0 */
	int weight, valign;
	vitr_text_align align;
	vitr_color color;
	vitr_scroller scroller;

	vitr_text *text;
	bool laid_out;
	float width, height, unit, fitted_size; /* that it was laid out for */
	size_t length;
};

static const vitr_key keys[] = {
	{ "text", VITR_KEY_TEXT, VITR_KEY_LIVE | VITR_KEY_REQUIRED, .help = "What it says." },
	{ "size", VITR_KEY_NUMBER, .min = 4, .max = 400,
	  .help = "The size of its letters; by default the largest that fits, from 19 to 44." },
	{ "weight", VITR_KEY_INTEGER, .min = 100, .max = 900, .help = "400 is regular, 700 bold." },
	VITR_ALIGN_KEY(NULL),
	{ "valign", VITR_KEY_WORD, .words = VITR_WORDS("top", "middle", "bottom"),
	  .help = "Where it goes in the height; by default the middle." },
	VITR_COLOR_KEY("Its colour."),
	VITR_PAGE_EVERY_KEY,
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	struct text_widget *t = (struct text_widget *)widget;
	const vitr_spec *spec = widget->spec;
	vitr_widget_bind(widget, &t->content, spec, "text");
	vitr_widget_bind(widget, &t->tint, spec, "color");
	t->size = (float)vitr_spec_number(spec, "size");
	t->weight = vitr_spec_has(spec, "weight") ? vitr_spec_integer(spec, "weight") : 0;
	t->align = vitr_read_align(spec, VITR_TEXT_ALIGN_START);
	t->valign = vitr_spec_has(spec, "valign") ? vitr_spec_word(spec, "valign") : MIDDLE;
	t->scroller.period = vitr_spec_number(spec, "page_every");
	const char *written = vitr_spec_text(spec, "text");
	if (written && strlen(written) > 160)
		widget->size.weight = 1;
	t->text = vitr_text_create(vitr_canvas_get_fonts(widget->host->canvas), "", NULL, error);
	return t->text;
}

static void destroy(vitr_widget *widget)
{
	vitr_text_destroy(((struct text_widget *)widget)->text);
}

static bool update(vitr_widget *widget, bool changed)
{
	struct text_widget *t = (struct text_widget *)widget;
	t->laid_out &= !t->content.changed;
	t->color = vitr_live_color(widget, &t->tint, widget->theme->text);
	if (widget->stale || !t->content.reading.value)
		t->color = widget->theme->faint;
	return changed;
}

static bool is_tabular(const struct text_widget *t)
{
	return !vitr_binding_is_constant(t->content.binding) && t->length < 80;
}

static float line_height(float size, float unit)
{
	return rintf(size * (size > 26 * unit ? 1.22F : 1.42F));
}

/* True if it fits. */
static bool set(struct text_widget *t, const char *string, float size)
{
	const vitr_widget *widget = &t->widget;
	int weight = t->weight ? t->weight : size > 26 * t->unit ? VITR_MEDIUM : VITR_REGULAR;
	vitr_pen pen = { size, weight, .room = t->width };
	vitr_text_style style = vitr_pen_style(widget->host, &pen);
	style.tabular = is_tabular(t);
	style.letter_spacing = 0;
	style.align = widget->in_row && !t->align ? VITR_TEXT_ALIGN_RIGHT : t->align;
	style.line_height = line_height(style.size, t->unit) / style.size;
	style.wrap = true;
	style.ellipsis = false;
	style.max_lines = 0;
	t->fitted_size = style.size;
	vitr_error error;
	if (!vitr_text_set(t->text, string, &style, &error))
		vitr_widget_warn(&t->widget, NULL, "%s", error.message);
	vitr_text_metrics metrics = vitr_text_measure(t->text);
	/* The space above the first line and under the last may hang out. */
	return metrics.height - (style.line_height - 1) * style.size <= t->height;
}

/* The size at which no word must be broken, or a short text keeps to one line at little cost. */
static float unbroken_size(const struct text_widget *t, const char *string, float from)
{
	vitr_pen pen = { from, t->weight ? t->weight : VITR_MEDIUM, .tabular = is_tabular(t) };
	float widest = 1, whole = t->length < 80 && !strchr(string, '\n')
					  ? vitr_pen_width(t->widget.host, string, &pen)
					  : INFINITY;
	/* The pen draws large figures closer than text is set. */
	whole -= vitr_pen_style(t->widget.host, &pen).letter_spacing * (float)t->length;
	if (t->width > 0.68F * whole)
		return from * fminf(0.95F * t->width / fmaxf(whole, 1), 1);
	for (const char *c = string; *c; c += strspn(c, " \n")) {
		char word[48];
		size_t length = strcspn(c, " \n");
		/* A longer run is a link, or a script with no spaces, and may break. */
		if (length < sizeof(word)) {
			snprintf(word, sizeof(word), "%.*s", (int)length, c);
			widest = fmaxf(widest, vitr_pen_width(t->widget.host, word, &pen));
		}
		c += length;
	}
	return from * fminf(0.95F * t->width / widest, 1);
}

static void fit(struct text_widget *t, const char *string, float from)
{
	if (t->length < 400)
		from = unbroken_size(t, string, from);

	float low = floorf(fminf(READING_SIZE * t->unit, t->height)), high = floorf(from);
	if (t->length < 80)
		low = floorf(fminf(low, 12 * t->unit));
	if (t->length < 2000 && high > low) {
		if (set(t, string, high))
			return;
		while (high - low > 1) {
			float middle = floorf((low + high) / 2);
			*(set(t, string, middle) ? &low : &high) = middle;
		}
	}
	set(t, string, low);
}

static void lay_out(struct text_widget *t, vitr_rect inside)
{
	const char *string = vitr_live_text(&t->content);
	size_t length = vitr_utf8_prefix(string, LONGEST);
	char *cut = string[length] ? vitr_heed(strndup(string, length)) : NULL;
	if (string[length]) {
		vitr_widget_warn(&t->widget, t->content.spec, "only the first %d bytes are shown",
				 LONGEST);
		string = cut ? cut : VITR_MISSING_TEXT;
	}
	/* While only digits change, the size holds. */
	bool alike = inside.width == t->width && inside.height == t->height &&
		     t->widget.unit == t->unit && length + 3 > t->length;
	float largest = t->widget.in_row ? 21 : length > 160 ? 24 : LARGEST_SIZE;
	/* On a small card, a sentence must not outshout the figures around it. */
	if (length > 12 && t->widget.title.binding)
		largest = fminf(largest, fmaxf(inside.height / t->widget.unit / 5, 28));
	t->width = inside.width;
	t->height = inside.height;
	t->unit = t->widget.unit;
	t->length = length;
	if (t->size > 0)
		set(t, string, t->size * t->widget.host->scale);
	else
		fit(t, string, alike ? t->fitted_size : fminf(largest * t->unit, inside.height));
	t->laid_out = true;
	free(cut);
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct text_widget *t = (struct text_widget *)widget;
	vitr_canvas *canvas = widget->host->canvas;
	if (!t->laid_out || inside.width != t->width || inside.height != t->height ||
	    widget->unit != t->unit)
		lay_out(t, inside);
	float line = line_height(t->fitted_size, t->unit), leading = line - t->fitted_size;
	float height = vitr_text_measure(t->text).height - leading;
	float page = fmaxf(floorf((inside.height + leading) / line), 1) * line;
	/* Whole lines, so that none rests cut in half. */
	if (height > inside.height)
		inside.height = fminf(inside.height, page - leading);
	double due = vitr_scroller_advance(&t->scroller, widget->host, height, inside.height, page);
	bool scrolls = t->scroller.limit > 0;
	float y = scrolls ? -(float)t->scroller.offset
			  : (inside.height - height) * (float)t->valign / 2;
	if (scrolls) {
		vitr_canvas_save(canvas);
		vitr_canvas_clip(canvas, vitr_rect_inset(inside, -2, -floorf(leading / 2)), 0);
	}
	vitr_canvas_text(canvas, inside.x, rintf(inside.y - leading / 2) + rintf(y), t->text,
			 t->color);
	if (scrolls)
		vitr_canvas_restore(canvas);
	vitr_scroller_draw(&t->scroller, widget, inside);
	return due;
}

static vitr_response handle(vitr_widget *widget, const vitr_event *event)
{
	return vitr_scroller_handle(&((struct text_widget *)widget)->scroller, widget->host, event);
}

static void reset(vitr_widget *widget)
{
	vitr_scroller_reset(&((struct text_widget *)widget)->scroller);
}

const vitr_widget_class vitr_text_class = {
	.table = { "text", "Text that fits its cell, or scrolls.", keys, &vitr_heading_table },
	.bytes = sizeof(struct text_widget),
	.size = { 1, 1, .weight = 0.55F },
	.traits = VITR_TRAIT_ROW,
	.create = create,
	.destroy = destroy,
	.update = update,
	.draw = draw,
	.handle = handle,
	.reset = reset,
	.hide = reset,
};
