/* An alert that has the screen, and banners for those that do not. */
#include <stdio.h>

#include "screen/view.h"

static vitr_level level_of(const vitr_part *alert)
{
	return (vitr_level)vitr_spec_word(alert->spec, "level");
}

static vitr_color color_of(const vitr_theme *theme, vitr_level level)
{
	return level == VITR_CRITICAL  ? theme->bad
	       : level == VITR_WARNING ? theme->warning
				       : theme->accent;
}

static const char *icon_of(const vitr_part *alert)
{
	static const char *const icons[] = { "info", "warning", "error" };
	const char *own = vitr_spec_text(alert->spec, "icon");
	return own ? own : icons[level_of(alert)];
}

typedef struct banner {
	char text[1024];
	size_t count;
	const vitr_part *gravest;
} banner;

static void add_to(banner *b, const vitr_part *alert)
{
	const char *title = alert->captions[VITR_TITLE].text;
	size_t length = strlen(b->text);
	if (title && length + 256 < sizeof(b->text))
		snprintf(b->text + length, sizeof(b->text) - length, "%s%.*s",
			 b->count ? "  ·  " : "", (int)vitr_utf8_prefix(title, 200), title);
	if (b->count++ == 0 || level_of(alert) > level_of(b->gravest))
		b->gravest = alert;
}

static void draw_banner(const vitr_host *host, vitr_rect *area, const banner *b, const char *icon,
			vitr_color color)
{
	const vitr_theme *theme = host->theme;
	float u = host->scale;
	vitr_rect r = vitr_cut_top(area, rintf(40 * u));
	vitr_cut_top(area, rintf(theme->gap * u));
	vitr_box box = { vitr_solid(vitr_color_mix(theme->background, color, 0.18F)),
			 fminf(theme->radius, 12) * u, .border_width = 1,
			 .border = vitr_solid(vitr_color_mix(theme->background, color, 0.5F)) };
	vitr_canvas_box(host->canvas, r, &box);
	vitr_glyph_draw(host, r.x + 24 * u, vitr_middle_y(r), 22 * u, icon, color);
	vitr_pen pen = { 16 * u, VITR_MEDIUM, theme->text, .room = fmaxf(r.width - 90 * u, 1) };
	vitr_pen_write_middle(host, r.x + 44 * u, vitr_middle_y(r), b->text, &pen);
	if (b->count < 2)
		return;
	char count[24];
	snprintf(count, sizeof(count), "%zu", b->count);
	pen = (vitr_pen){ 16 * u, VITR_SEMIBOLD, color, .align = VITR_TEXT_ALIGN_RIGHT };
	vitr_pen_write_middle(host, r.x + r.width - 16 * u, vitr_middle_y(r), count, &pen);
}

void vitr_banners_draw(vitr_kiosk *k, vitr_rect *area)
{
	const vitr_host *host = &k->edition->host;
	const vitr_part_array *alerts = &k->edition->alerts.present;
	banner raised = { .text = "" }, undecided = { .text = "" };
	snprintf(undecided.text, sizeof(undecided.text),
		 "%.200s:  ", vitr_kiosk_word(k, "undecided"));
	for (size_t i = 0; i < alerts->count; i++) {
		const vitr_part *alert = alerts->at[i];
		if (alert->raised && alert != k->alert)
			add_to(&raised, alert);
		if (vitr_alert_is_undecided(alert))
			add_to(&undecided, alert);
	}
	if (raised.gravest)
		draw_banner(host, area, &raised, icon_of(raised.gravest),
			    color_of(host->theme, level_of(raised.gravest)));
	if (undecided.gravest)
		draw_banner(host, area, &undecided, "help", host->theme->warning);
}

static void draw_glow(const vitr_kiosk *k, vitr_color color)
{
	const vitr_host *host = &k->edition->host;
	vitr_color ground = host->theme->background;
	ground.alpha = 1;
	vitr_stop stops[] = { { 0, vitr_color_mix(ground, color, 0.42F) },
			      { 1, vitr_color_mix(ground, color, 0.08F) } };
	vitr_gradient glow = { .end_y = k->screen.height, .stops = stops, .stop_count = 2 };
	vitr_canvas_rect(host->canvas, k->screen, (vitr_paint){ .gradient = &glow });
}

static void draw_dismiss(vitr_kiosk *k, float x, float y, float u)
{
	const vitr_host *host = &k->edition->host;
	const char *label = vitr_kiosk_word(k, "dismiss");
	vitr_pen pen = { 22 * u, VITR_SEMIBOLD, vitr_color_on(host->theme->text),
			 .align = VITR_TEXT_ALIGN_CENTER };
	float width = fmaxf(vitr_pen_fit(host, label, &pen, 400 * u, 14 * u) + 64 * u, 200 * u);
	vitr_rect r = vitr_rect_snap((vitr_rect){ x - width / 2, y, width, 60 * u });
	vitr_draw_rounded(host, r, r.height / 2, host->theme->text);
	vitr_pen_write_middle(host, x, vitr_middle_y(r), label, &pen);
	k->dismiss_button = vitr_rect_inset(r, -12 * u, -12 * u);
}

/* The icon, the words and the button, as one column in the middle of `area`. */
static void draw_words(vitr_kiosk *k, vitr_rect area, vitr_color color)
{
	const vitr_host *host = &k->edition->host;
	const vitr_part *alert = k->alert;
	const vitr_caption *title = &alert->captions[VITR_TITLE],
			   *text = &alert->captions[VITR_TEXT];
	bool dismiss = vitr_spec_bool(alert->spec, "dismiss");
	float u = fminf(host->scale, fminf(area.height / 600, area.width / 520));
	vitr_pen large = { 60 * u, VITR_SEMIBOLD, host->theme->text, VITR_TEXT_ALIGN_CENTER,
			   .room = fminf(area.width - 32 * u, 1040 * u) };
	vitr_pen small = large;
	small.size = 26 * u;
	small.weight = VITR_REGULAR;
	small.color = vitr_color_fade(host->theme->text, text->stale ? 0.45F : 0.8F);
	float height = (dismiss ? 296.F : 196.F) * u +
		       vitr_paragraph_measure(host, title->text, &large, 2).height +
		       vitr_paragraph_measure(host, text->text, &small, 4).height;
	float x = vitr_middle_x(area), y = vitr_middle_y(area) - height / 2 + 80 * u;
	vitr_canvas_circle(host->canvas, x, y, 80 * u, vitr_solid(vitr_color_fade(color, 0.22F)));
	vitr_canvas_circle(host->canvas, x, y, 60 * u, vitr_solid(color));
	vitr_glyph_draw(host, x, y, 68 * u, icon_of(alert), vitr_color_on(color));
	y += 106 * u;
	y += vitr_paragraph_draw(host, x, y, title->text, &large, 2) + 10 * u;
	y += vitr_paragraph_draw(host, x, y, text->text, &small, 4);
	if (dismiss)
		draw_dismiss(k, x, y + 40 * u, u);
}

void vitr_alert_draw(vitr_kiosk *k, vitr_rect area)
{
	vitr_color color = color_of(k->edition->host.theme, level_of(k->alert));
	draw_glow(k, color);
	vitr_banners_draw(k, &area);
	if (k->alert->children.present.count > 0)
		vitr_layout_draw(k, k->alert,
				 area.width > area.height
					 ? vitr_cut_right(&area, rintf(area.width / 2))
					 : vitr_cut_bottom(&area, rintf(area.height / 2)));
	draw_words(k, area, color);
}
