#include <qrencode.h>

#include "late/library.h"
#include "screen/widgets/class.h"

#define FUNCTIONS(X) X(QRcode_, encodeString8bit) X(QRcode_, free)

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} qrcode;
static vitr_library library =
	VITR_LIBRARY("libqrencode.so.4", "libqrencode4", FUNCTIONS, &qrcode, NULL);

enum { QUIET_ZONE = 4, MOST_BYTES = 2331 /* at level M */, CAPTION_LINES = 2 };
enum { LEAST_MODULE = 3, AMPLE_MODULE = 4 }; /* in pixels, for a phone to scan */

struct qr_widget {
	vitr_widget widget;
	vitr_live content, caption;
	QRcode *code;
};

static const vitr_key keys[] = {
	{ "text", VITR_KEY_TEXT, VITR_KEY_LIVE | VITR_KEY_REQUIRED,
	  .help = "What it holds, such as a link." },
	{ "caption", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "A line under it." },
	{ 0 },
};

static bool create(vitr_widget *widget, vitr_error *error)
{
	struct qr_widget *qr = (struct qr_widget *)widget;
	vitr_widget_bind(widget, &qr->content, widget->spec, "text");
	vitr_widget_bind(widget, &qr->caption, widget->spec, "caption");
	return vitr_library_load(&library, error);
}

static void destroy(vitr_widget *widget)
{
	QRcode *code = ((struct qr_widget *)widget)->code;
	if (code)
		qrcode.free(code);
}

static bool update(vitr_widget *widget, bool changed)
{
	struct qr_widget *qr = (struct qr_widget *)widget;
	if (qr->content.changed) {
		qrcode.free(qr->code);
		qr->code = NULL;
		const char *text = vitr_live_text(&qr->content);
		/* A link with a dash for its missing part would scan, and lead nowhere. */
		if (strlen(text) > MOST_BYTES)
			vitr_widget_warn(widget, qr->content.spec,
					 "a QR code holds at most %d bytes", MOST_BYTES);
		else if (qr->content.reading.value && !qr->content.reading.incomplete)
			qr->code = qrcode.encodeString8bit(text, 0, QR_ECLEVEL_M);
	}
	widget->missing |= !qr->code;
	return changed;
}

/* Dark on light in either theme, and on whole pixels, as scanners need. */
static void draw_code(const struct qr_widget *qr, vitr_rect paper, float module)
{
	const vitr_widget *widget = &qr->widget;
	int side = qr->code->width;
	float margin = floorf((paper.width - (float)side * module) / 2);
	vitr_paint ink = vitr_solid(vitr_rgba(0x0b0f17, widget->stale ? 0.3F : 1));
	vitr_draw_rounded(widget->host, paper, fminf(vitr_card_inner_radius(widget), margin),
			  widget->stale ? widget->theme->track : vitr_rgb(0xffffff));
	for (int y = 0; y < side; y++) {
		const unsigned char *row = qr->code->data + y * side;
		for (int x = 0; x < side; x++) {
			int first = x;
			while (x < side && row[x] & 1)
				x++;
			if (x > first)
				vitr_canvas_rect(
					widget->host->canvas,
					(vitr_rect){ paper.x + margin + (float)first * module,
						     paper.y + margin + (float)y * module,
						     (float)(x - first) * module, module },
					ink);
		}
	}
}

static float module_within(const struct qr_widget *qr, float width, float height)
{
	return floorf(fminf(width, height) / (float)(qr->code->width + 2 * QUIET_ZONE));
}

/* A code in a low card takes some of the padding, if its modules then gain a pixel. */
static vitr_rect widen_room(const struct qr_widget *qr, vitr_rect inside)
{
	vitr_rect card = qr->widget.rect;
	float spare = (card.y + card.height - inside.y - inside.height) / 2;
	float module = module_within(qr, inside.width, inside.height);
	if (qr->widget.has_card && module < AMPLE_MODULE &&
	    module_within(qr, inside.width, inside.height + spare) > module)
		inside.height += spare;
	return inside;
}

static double draw(vitr_widget *widget, vitr_rect inside)
{
	struct qr_widget *qr = (struct qr_widget *)widget;
	vitr_rect room = qr->code ? widen_room(qr, inside) : inside;
	float module = qr->code ? module_within(qr, room.width, room.height) : 0;
	if (module < 1) {
		if (qr->code)
			vitr_widget_warn(widget, NULL, "this QR code needs a cell of %d pixels",
					 qr->code->width + 2 * QUIET_ZONE);
		vitr_draw_absence(widget, inside, VITR_MISSING_TEXT);
		return INFINITY;
	}

	const char *caption = vitr_live_text(&qr->caption);
	vitr_pen pen = { 15 * widget->unit, VITR_MEDIUM, widget->theme->muted,
			 .align = VITR_TEXT_ALIGN_CENTER };
	float modules = (float)(qr->code->width + 2 * QUIET_ZONE), gap = rintf(0.8F * pen.size);
	float below = qr->caption.binding ? rintf(1.7F * pen.size) : 0;
	float over_caption = module_within(qr, room.width, room.height - below);
	float beside = room.width - module * modules - gap;
	/* Being scanned matters more than the caption, which moves aside or is left out. */
	bool cramped = over_caption < fminf(module, AMPLE_MODULE);
	bool aside = cramped && beside >= 6 * pen.size;
	if (aside || (cramped && over_caption < LEAST_MODULE))
		below = 0;
	else
		module = over_caption;

	float side = module * modules, width = side;
	vitr_text_metrics lines = { 0 };
	if (aside) {
		pen.align = VITR_TEXT_ALIGN_LEFT;
		pen.room = beside;
		lines = vitr_paragraph_measure(widget->host, caption, &pen, CAPTION_LINES);
		width += gap + lines.width;
	}
	vitr_rect paper = { floorf(vitr_middle_x(room) - width / 2),
			    floorf(vitr_middle_y(room) - (side + below) / 2), side, side };
	draw_code(qr, paper, module);
	if (aside) {
		vitr_paragraph_draw(widget->host, paper.x + side + gap,
				    rintf(vitr_middle_y(paper) - lines.height / 2), caption, &pen,
				    CAPTION_LINES);
	} else if (below > 0) {
		vitr_pen_fit(widget->host, caption, &pen, room.width, 0.75F * pen.size);
		vitr_pen_write(widget->host, vitr_middle_x(room), paper.y + side + 0.9F * below,
			       caption, &pen);
	}
	return INFINITY;
}

const vitr_widget_class vitr_qr_class = {
	.table = { "qr", "A QR code.", keys, &vitr_heading_table },
	.bytes = sizeof(struct qr_widget),
	.size = { 1, 1, .weight = 1 },
	.create = create,
	.destroy = destroy,
	.update = update,
	.draw = draw,
};
