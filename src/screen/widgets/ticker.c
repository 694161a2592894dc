/* Only the pieces in view are shaped, so the text may be any length. */
#include <stdio.h>
#include <unictype.h>
#include <unistr.h>
#include <vitrine/stream.h>

#include "data/shortage.h"
#include "screen/widgets/class.h"

enum { PIECE_BYTES = 160 };
#define ITEM_GAP 2.4F /* ems */

struct piece {
	char text[PIECE_BYTES + 1];
	size_t next; /* where the following one starts */
	bool ends_item;
	float width;
};

struct ticker_widget {
	vitr_widget widget;
	vitr_live content, tint;
	vitr_color color;
	double speed;
	bool rightwards;
	char *text; /* its items, a line each */

	bool running;
	double then;   /* when it was last drawn */
	size_t head;   /* where the first piece in view starts */
	double passed; /* pixels of that piece that have gone by */
};

static const vitr_key keys[] = {
	{ "text", VITR_KEY_ANY, VITR_KEY_LIVE | VITR_KEY_REQUIRED,
	  .help = "Text, or a list of texts." },
	{ "speed", VITR_KEY_NUMBER, 0, "90", "How far it moves in a second.", .min = 1,
	  .max = 2000 },
	{ "direction", VITR_KEY_WORD, .words = VITR_WORDS("left", "right"),
	  .help = "Which way it moves; by default right for Arabic or Hebrew, and else left." },
	VITR_COLOR_KEY("Its colour."),
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	(void)error;
	struct ticker_widget *t = (struct ticker_widget *)widget;
	vitr_widget_bind(widget, &t->content, widget->spec, "text");
	vitr_widget_bind(widget, &t->tint, widget->spec, "color");
	t->speed = vitr_spec_number(widget->spec, "speed");
	return true;
}

static void destroy(vitr_widget *widget)
{
	free(((struct ticker_widget *)widget)->text);
}

/* NULL if there is nothing to say. */
static char *join(vitr_reading reading)
{
	vitr_bytes joined = { 0 };
	size_t count = json_is_array(reading.value) ? json_array_size(reading.value) : 1;
	FILE *out = reading.value ? vitr_heed(vitr_stream_open(&joined)) : NULL;
	for (size_t i = 0; out && i < count; i++) {
		vitr_reading item = json_is_array(reading.value) ? vitr_reading_item(reading, i)
								 : vitr_reading_copy(reading);
		char *text = vitr_reading_text(item), *rest = NULL;
		for (char *line = text ? strtok_r(text, "\r\n", &rest) : NULL; line;
		     line = strtok_r(NULL, "\r\n", &rest))
			fprintf(out, "%s\n", line);
		free(text);
		vitr_reading_release(&item);
	}
	if (out && fclose(out) != 0)
		vitr_note_shortage();
	if (joined.size > 0)
		return (char *)joined.data;
	free(joined.data);
	return NULL;
}

static size_t line_start(const char *text, size_t offset)
{
	while (offset > 0 && text[offset - 1] != '\n')
		offset--;
	return offset;
}

/* New text takes up at the same item, so that a changing number does not make it jump. */
static void replace(struct ticker_widget *t, char *text)
{
	const char *line = text;
	for (size_t i = 0; line && t->text && i < t->head; i++)
		if (t->text[i] == '\n')
			line = *line ? strchr(line, '\n') + 1 : NULL;
	size_t within = t->text ? t->head - line_start(t->text, t->head) : 0;
	bool kept = line && strcspn(line, "\n") > within;
	t->head = kept ? (size_t)(line - text) + vitr_utf8_prefix(line, within) : 0;
	free(t->text);
	t->text = text;
}

/* By its first letter, as a paragraph is. */
static bool reads_leftwards(const char *text)
{
	ucs4_t c;
	for (const uint8_t *next = (const uint8_t *)text; next && (next = u8_next(&c, next));) {
		int kind = uc_bidi_class(c);
		if (kind == UC_BIDI_L || kind == UC_BIDI_R || kind == UC_BIDI_AL)
			return kind != UC_BIDI_L;
	}
	return false;
}

static bool update(vitr_widget *widget, bool changed)
{
	struct ticker_widget *t = (struct ticker_widget *)widget;
	if (t->content.changed) {
		replace(t, join(t->content.reading));
		int direction = vitr_spec_word(widget->spec, "direction");
		t->rightwards = direction < 0 ? reads_leftwards(t->text) : direction == 1;
	}
	t->color = vitr_widget_ink(widget, vitr_live_color(widget, &t->tint, widget->theme->text));
	return changed;
}

static struct piece piece_at(const struct ticker_widget *t, size_t offset, const vitr_pen *pen)
{
	const char *text = t->text + offset,
		   *end = memchr(text, '\n', strnlen(text, PIECE_BYTES + 1));
	struct piece piece = { .ends_item = end };
	size_t length =
		end ? (size_t)(end - text) : VITR_MAX(vitr_utf8_prefix(text, PIECE_BYTES), 1);
	const char *space = end ? NULL : memrchr(text + 1, ' ', length - 1);
	if (space)
		length = (size_t)(space - text);
	memcpy(piece.text, text, length);
	piece.next = offset + length + (end || space);
	if (t->text[piece.next] == '\0')
		piece.next = 0;
	float gap = end ? ITEM_GAP : space ? 0.28F : 0;
	piece.width = fmaxf(vitr_pen_width(t->widget.host, piece.text, pen) + gap * pen->size, 1);
	return piece;
}

/* It adds up distances and not times, so the size of the clock's reading cannot matter. */
static void advance(struct ticker_widget *t, const vitr_pen *pen)
{
	const vitr_host *host = t->widget.host;
	if (!t->running)
		t->then = host->still ? 0 : host->seconds;
	if (!t->running && t->head == 0 && t->passed == 0)
		t->passed = -pen->size; /* clear of the faded edge */
	t->passed += fmax(host->seconds - t->then, 0) * t->speed * host->scale;
	t->then = host->seconds;
	t->running = true;
	double lap = -INFINITY;
	for (struct piece piece; (piece = piece_at(t, t->head, pen)).width <= t->passed;) {
		t->passed -= piece.width;
		t->head = piece.next;
		lap += piece.width;
		if (t->head == 0 && lap > 0)
			t->passed = fmod(t->passed, lap);
		if (t->head == 0)
			lap = 0;
	}
}

static void fade_edge(const vitr_widget *widget, vitr_rect strip, float from, float to)
{
	vitr_color card = widget->theme->card;
	const vitr_stop stops[] = { { 0, card }, { 1, vitr_color_fade(card, 0) } };
	vitr_gradient fade = { from, 0, to, 0, .stops = stops, .stop_count = 2 };
	vitr_canvas_rect(widget->host->canvas,
			 (vitr_rect){ fminf(from, to), strip.y, fabsf(to - from), strip.height },
			 (vitr_paint){ .gradient = &fade });
}

static void draw_pieces(const struct ticker_widget *t, vitr_rect strip, const vitr_pen *pen)
{
	const vitr_host *host = t->widget.host;
	vitr_text_style style = vitr_pen_style(host, pen);
	float y = vitr_middle_y(strip), sign = t->rightwards ? -1 : 1;
	float origin = t->rightwards ? strip.x + strip.width : strip.x;
	size_t offset = t->head;
	for (double along = -t->passed; along < strip.width;) {
		struct piece piece = piece_at(t, offset, pen);
		/* Not on whole pixels, as other text is: it would judder. */
		vitr_canvas_label(host->canvas, origin + sign * (float)along,
				  rintf(y + style.size * VITR_CAP_HEIGHT / 2), piece.text, &style,
				  t->color);
		along += piece.width;
		if (piece.ends_item)
			vitr_canvas_circle(
				host->canvas,
				origin + sign * ((float)along - ITEM_GAP / 2 * pen->size), y,
				0.15F * pen->size,
				vitr_solid(vitr_widget_ink(&t->widget, host->theme->accent)));
		offset = piece.next;
	}
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct ticker_widget *t = (struct ticker_widget *)widget;
	vitr_canvas *canvas = widget->host->canvas;
	if (!t->text) {
		t->running = false;
		vitr_draw_absence(widget, inside, widget->missing ? VITR_MISSING_TEXT : "");
		return INFINITY;
	}
	if (!widget->title.binding && (widget->stale || widget->missing))
		vitr_cut_right(&inside,
			       fminf(rintf(24 * widget->unit), inside.width / 2)); /* the mark's */
	vitr_pen pen = { floorf(vitr_clamp(0.62F * inside.height, 4, 72 * widget->unit)),
			 VITR_MEDIUM,
			 .align = t->rightwards ? VITR_TEXT_ALIGN_RIGHT : VITR_TEXT_ALIGN_LEFT };
	vitr_rect strip =
		vitr_rect_inset(inside, 0, floorf(fmaxf(inside.height - 1.6F * pen.size, 0) / 2));
	advance(t, &pen);
	vitr_canvas_save(canvas);
	vitr_canvas_clip(canvas, strip, 0);
	draw_pieces(t, strip, &pen);
	vitr_canvas_restore(canvas);
	if (widget->has_card && widget->theme->card.alpha == 1) {
		float width = fminf(pen.size, strip.width / 4), right = strip.x + strip.width;
		fade_edge(widget, strip, strip.x, strip.x + width);
		fade_edge(widget, strip, right, right - width);
	}
	return widget->host->seconds;
}

static void hide(vitr_widget *widget)
{
	((struct ticker_widget *)widget)->running = false;
}

const vitr_widget_class vitr_ticker_class = {
	.table = { "ticker", "A line of text that runs across.", keys, &vitr_heading_table },
	.bytes = sizeof(struct ticker_widget),
	.size = { 1, 1, .weight = 0.3F, .height = 56 },
	.traits = VITR_TRAIT_ROW,
	.create = create,
	.destroy = destroy,
	.update = update,
	.draw = draw,
	.hide = hide,
};
