/* What all widgets share: the card, the heading, and the mark on a value that cannot be trusted. */
#include "screen/widgets/class.h"

/* In units of the scale. */
#define TITLE_SIZE 17.0F
#define LIST_TITLE_SIZE 15.0F /* over a track; one size for all, as they are read as a list */
#define HEADING_HEIGHT 18.0F
#define MARK_SIZE 13.0F
#define NARROW_ROW 380.0F /* too little for a title, a track and a value side by side */
#define ROW_BELOW 46.0F	  /* less height than this leaves no room under a title */

static const vitr_key keys[] = {
	{ "title", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "The heading." },
	{ "icon", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "A Material icon's name, or an emoji." },
	{ "card", VITR_KEY_BOOL, .help = "Whether it stands on a card." },
	{ 0 },
};

const vitr_table vitr_heading_table = { "widget", .keys = keys };

void vitr_draw_absence(const vitr_widget *widget, vitr_rect rect, const char *words)
{
	vitr_pen pen = { fminf(TITLE_SIZE * widget->unit, rect.height), VITR_MEDIUM,
			 widget->theme->faint, .align = VITR_TEXT_ALIGN_CENTER,
			 .room = rect.width };
	vitr_pen_write_middle(widget->host, vitr_middle_x(rect), vitr_middle_y(rect), words, &pen);
}

void vitr_draw_blank(const vitr_widget *widget, vitr_rect rect)
{
	const vitr_host *host = widget->host;
	vitr_draw_rounded(host, rect, vitr_card_inner_radius(widget),
			  vitr_color_fade(host->theme->track, 0.45F));
	float r = fminf(22 * widget->unit, fminf(rect.width, rect.height) / 4);
	float x = vitr_middle_x(rect), y = vitr_middle_y(rect);
	const float hills[] = { x - r,	   y + r / 2, x - r / 3, y - r / 4, x + r / 5,
				y + r / 3, x + r / 2, y,	 x + r,	    y + r / 2 };
	vitr_draw_line(host, hills, VITR_COUNT(hills) / 2, r / 8, host->theme->faint);
	vitr_canvas_circle(host->canvas, x + r / 2, y - r / 2, r / 6,
			   vitr_solid(host->theme->faint));
}

static bool has_icon(const vitr_widget *widget)
{
	return widget->icon.binding && !(widget->class->traits & VITR_TRAIT_OWN_ICON);
}

static bool has_heading(const vitr_widget *widget)
{
	return (widget->title.binding || has_icon(widget)) &&
	       !(widget->class->traits & VITR_TRAIT_OWN_CARD);
}

static bool is_doubtful(const vitr_widget *widget)
{
	return widget->stale || widget->missing;
}

static const char *mark_words(const vitr_widget *widget)
{
	return widget->stale ? widget->theme->stale_text : widget->theme->missing_text;
}

static vitr_pen mark_pen(const vitr_widget *widget)
{
	return (vitr_pen){ MARK_SIZE * widget->unit, VITR_SEMIBOLD,
			   .color = widget->stale ? widget->theme->warning : widget->theme->muted };
}

/* The mark takes the right of the heading, and keeps its words only if the title can spare them. */
static void place_mark(vitr_widget *widget, vitr_rect *heading, float title_width)
{
	float height = rintf(22 * widget->unit), width = height;
	vitr_pen pen = mark_pen(widget);
	float words = ceilf(vitr_pen_width(widget->host, mark_words(widget), &pen));
	if (words > 0 && !widget->in_row && title_width + words + 1.8F * height < heading->width)
		width += words + rintf(0.4F * height);
	vitr_rect strip = vitr_cut_right(heading, width + rintf(6 * widget->unit));
	widget->mark = (vitr_rect){ strip.x + strip.width - width,
				    rintf(vitr_middle_y(strip) - height / 2), width, height };
}

/* Returns what the title leaves of `heading`. */
static vitr_rect draw_heading(vitr_widget *widget, vitr_rect heading)
{
	const vitr_host *host = widget->host;
	const vitr_theme *theme = widget->theme;
	float unit = widget->unit, y = vitr_middle_y(heading);
	if (has_icon(widget)) {
		vitr_rect box = vitr_cut_left(&heading, rintf(27 * unit));
		vitr_draw_icon(widget, &widget->icon, box.x + 9 * unit, y, 22 * unit,
			       vitr_widget_ink(widget, theme->muted));
	}
	const char *title = vitr_live_text(&widget->title);
	vitr_pen pen = { TITLE_SIZE * unit, VITR_MEDIUM, .color = theme->muted };
	if (widget->under.width > 0)
		pen.size = LIST_TITLE_SIZE * unit;
	/* It stands over other titles. */
	if (widget->class == &vitr_group_class)
		pen = (vitr_pen){ pen.size, VITR_SEMIBOLD,
				  .color = vitr_widget_ink(widget, theme->text) };
	float width = vitr_pen_width(host, title, &pen);
	if (is_doubtful(widget))
		place_mark(widget, &heading, width);
	float room = heading.width - (widget->in_row && widget->under.width == 0 ? 12 * unit : 0);
	if (width > room)
		width = vitr_pen_fit(host, title, &pen, room,
				     widget->under.width > 0 ? pen.size : 0.82F * pen.size);
	vitr_pen_write_middle(host, heading.x, y, title, &pen);
	vitr_cut_left(&heading, fminf(ceilf(width + 12 * unit), heading.width));
	return heading;
}

/* The title has what it needs of the left, up to a little over half, or all but a knob's room. */
static void draw_row(vitr_widget *widget)
{
	vitr_rect *inside = &widget->inside;
	float unit = widget->unit;
	float knob = widget->class->traits & VITR_TRAIT_KNOB ? 56 * unit : INFINITY;
	if (widget->class->traits & VITR_TRAIT_TRACK && inside->width < NARROW_ROW * unit &&
	    inside->height > 20 * unit) {
		/* The gap between rows is room enough. */
		*inside = vitr_rect_inset(*inside, 0, rintf(inside->height / 2 - 13 * unit));
		widget->under = vitr_cut_bottom(inside, rintf(5 * unit));
		vitr_cut_bottom(inside, rintf(2 * unit));
		knob = fmaxf(0.22F * inside->width, 52 * unit);
	}
	vitr_rect heading = *inside;
	heading.width = rintf(fmaxf(0.58F * heading.width, heading.width - knob));
	vitr_rect rest = draw_heading(widget, heading);
	if (is_doubtful(widget)) {
		widget->mark.x = rest.x - rintf(4 * widget->unit);
		rest.x += widget->mark.width;
	}
	vitr_cut_left(inside, rest.x - inside->x);
}

static float corner_radius(const vitr_widget *widget)
{
	return widget->theme->radius * widget->host->scale;
}

float vitr_card_inner_radius(const vitr_widget *widget)
{
	bool full = widget->inside.width == widget->rect.width;
	return corner_radius(widget) * (full && !widget->placing.nested ? 1 : 0.5F);
}

static void draw_box(vitr_widget *widget)
{
	const vitr_theme *theme = widget->theme;
	vitr_rect rect = widget->rect;
	vitr_box box = { vitr_solid(theme->card), corner_radius(widget),
			 .border_width = fmaxf(floorf(widget->host->scale), 1),
			 .border = vitr_solid(theme->border) };
	vitr_canvas_box(widget->host->canvas, rect, &box);
	if (widget->class->traits & VITR_TRAIT_FULL_CARD && !has_heading(widget))
		return;
	/* Across by the screen's scale, so that the titles of a column line up. */
	widget->inside = vitr_rect_inset(
		rect, rintf(fminf(theme->padding * widget->host->scale, rect.width / 10)),
		rintf(fminf(0.9F * theme->padding * widget->unit, rect.height / 7)));
}

void vitr_card_draw(vitr_widget *widget)
{
	vitr_rect rect = widget->rect;
	float scale = widget->host->scale;
	/* In steps, so that cells of nearly one size have titles of just one. */
	bool small =
		!widget->placing.nested && (rect.height < 112 * scale || rect.width < 150 * scale);
	widget->unit = scale * (small ? 0.88F : 1);
	widget->inside = rect;
	widget->aside = widget->mark = widget->under = (vitr_rect){ 0 };
	widget->in_row = false;
	if (widget->has_card && !(widget->class->traits & VITR_TRAIT_OWN_CARD))
		draw_box(widget);
	if (!has_heading(widget))
		return;

	vitr_rect *inside = &widget->inside;
	float lowest = (widget->placing.nested ? 1.7F : 1) * ROW_BELOW * scale;
	widget->in_row = widget->class->traits & VITR_TRAIT_ROW && inside->height < lowest &&
			 inside->width > 3 * inside->height;
	if (widget->in_row) {
		widget->unit = fminf(widget->unit, inside->height / (0.95F * TITLE_SIZE));
		draw_row(widget);
		return;
	}
	float height = rintf(fminf(HEADING_HEIGHT * widget->unit, inside->height));
	widget->aside = draw_heading(widget, vitr_cut_top(inside, height));
	vitr_cut_top(inside, rintf(fminf(10 * widget->unit, inside->height / 12)));
}

void vitr_card_draw_mark(vitr_widget *widget)
{
	if (!is_doubtful(widget))
		return;
	const vitr_host *host = widget->host;
	if (widget->mark.width == 0) {
		vitr_rect corner = vitr_rect_inset(widget->rect, 6 * widget->unit, 0);
		corner.height = fminf(34 * widget->unit, corner.height);
		if (widget->aside.width > 0)
			corner = widget->aside;
		/* With no heading it lies over the content, so only a large cell has the words. */
		place_mark(widget, &corner,
			   widget->rect.height < 140 * widget->unit ? INFINITY : 0);
	}
	vitr_rect mark = widget->mark;
	vitr_pen pen = mark_pen(widget);
	float half = mark.height / 2;
	vitr_draw_rounded(host, mark, half, vitr_color_mix(widget->theme->card, pen.color, 0.16F));
	vitr_draw_doubt(host, mark.x + half, mark.y + half, 0.6F * half, widget->stale);
	if (mark.width > mark.height)
		vitr_pen_write_middle(host, mark.x + mark.height, mark.y + half, mark_words(widget),
				      &pen);
}
