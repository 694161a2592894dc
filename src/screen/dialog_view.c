/* The question with its two buttons, and the keypad. */
#include <stdio.h>

#include "screen/view.h"

/* In units of `u`, which is the scale, or less on a screen that is too small for that. */
static const float PITCH = 96, KEY_RADIUS = 39, PAD_WIDTH = 3 * 96, PAD_HEIGHT = 4 * 96;
static const float PROMPT_HEIGHT = 150, BORDER = 28;

static vitr_color add_key(vitr_kiosk *k, char code, vitr_rect rect, vitr_color fill)
{
	vitr_dialog *d = &k->dialog;
	d->keys[d->key_count++] = (vitr_pad_key){ code, rect };
	/* A digit that lit up would give the PIN to whoever watches in a browser. */
	bool lit = d->held == code && (code < '0' || code > '9');
	return lit ? vitr_color_mix(fill, k->edition->theme.text, 0.25F) : fill;
}

static vitr_rect draw_sheet(const vitr_kiosk *k, float width, float height, float u)
{
	const vitr_host *host = &k->edition->host;
	vitr_rect r = { (k->screen.width - width) / 2, (k->screen.height - height) / 2, width,
			height };
	vitr_color fill = host->theme->card;
	fill.alpha = 1;
	vitr_canvas_rect(host->canvas, k->screen,
			 vitr_solid(vitr_rgba(0x04060a, host->theme->dark ? 0.72F : 0.5F)));
	vitr_view_sheet(host, r, 28 * u, fill);
	return r;
}

static void draw_button(vitr_kiosk *k, char code, vitr_rect r, const char *label, float u)
{
	const vitr_host *host = &k->edition->host;
	bool main = code == VITR_PAD_ENTER;
	vitr_color fill = main ? host->theme->accent : host->theme->track;
	vitr_pen pen = { 21 * u, VITR_SEMIBOLD, main ? vitr_color_on(fill) : host->theme->text,
			 .align = VITR_TEXT_ALIGN_CENTER };
	vitr_draw_rounded(host, vitr_rect_snap(r), 16 * u, add_key(k, code, r, fill));
	vitr_pen_fit(host, label, &pen, r.width - 16 * u, 12 * u);
	vitr_pen_write_middle(host, vitr_middle_x(r), vitr_middle_y(r), label, &pen);
}

static void draw_question(vitr_kiosk *k)
{
	const vitr_host *host = &k->edition->host;
	const char *question = k->dialog.question;
	float u = fminf(host->scale, fminf(k->screen.width / 520, k->screen.height / 360));
	vitr_pen pen = { 28 * u, VITR_SEMIBOLD, host->theme->text, VITR_TEXT_ALIGN_CENTER,
			 .room = 420 * u };
	float height = vitr_paragraph_measure(host, question, &pen, 5).height;
	vitr_rect r = vitr_rect_inset(draw_sheet(k, 490 * u, height + 172 * u, u), BORDER * u,
				      BORDER * u);
	vitr_paragraph_draw(host, vitr_middle_x(r), r.y + 16 * u, question, &pen, 5);
	vitr_rect row = vitr_cut_bottom(&r, 64 * u);
	float width = (row.width - 14 * u) / 2;
	draw_button(k, VITR_PAD_CANCEL, vitr_cut_left(&row, width), vitr_kiosk_word(k, "cancel"),
		    u);
	draw_button(k, VITR_PAD_ENTER, vitr_cut_right(&row, width), vitr_kiosk_word(k, "confirm"),
		    u);
}

static void draw_keys(vitr_kiosk *k, vitr_rect pad, float u, float opacity)
{
	const vitr_host *host = &k->edition->host;
	const vitr_theme *theme = host->theme;
	for (int i = 0; i < 12; i++) {
		const char label[] = { "123456789<0>"[i], '\0' }, code = label[0];
		int column = i % 3, row = i / 3;
		vitr_rect r = { pad.x + (float)column * PITCH * u, pad.y + (float)row * PITCH * u,
				PITCH * u, PITCH * u };
		float x = rintf(vitr_middle_x(r)), y = rintf(vitr_middle_y(r));
		vitr_color fill = code == VITR_PAD_ENTER   ? theme->accent
				  : code == VITR_PAD_ERASE ? theme->card
							   : theme->track;
		vitr_color ink = code == VITR_PAD_ENTER ? vitr_color_on(fill) : theme->text;
		vitr_pen pen = { 32 * u, VITR_MEDIUM, vitr_color_fade(ink, opacity),
				 .align = VITR_TEXT_ALIGN_CENTER };
		vitr_canvas_circle(host->canvas, x, y, KEY_RADIUS * u,
				   vitr_solid(vitr_color_fade(add_key(k, code, r, fill), opacity)));
		if (code == VITR_PAD_ENTER)
			vitr_glyph_draw(host, x, y, 36 * u, "check", pen.color);
		else if (code == VITR_PAD_ERASE)
			vitr_glyph_draw(host, x, y, 30 * u, "backspace",
					vitr_color_fade(theme->muted, opacity));
		else
			vitr_pen_write_middle(host, x, y, label, &pen);
	}
}

/* Four rings at first, whatever the PIN's length, which they must not give away. */
static void draw_typed(const vitr_host *host, size_t typed, float x, float y, float u)
{
	size_t count = VITR_MAX(typed, 4);
	float pitch = fminf(30, 270 / (float)count) * u;
	for (size_t i = 0; i < count; i++) {
		float at = x + ((float)i - (float)(count - 1) / 2) * pitch;
		if (i < typed)
			vitr_canvas_circle(host->canvas, at, y, 8 * u,
					   vitr_solid(host->theme->accent));
		else
			vitr_draw_ring(host, at, y, 7 * u, 2 * u, host->theme->faint);
	}
}

static void draw_prompt(vitr_kiosk *k, vitr_rect r, float u, double wait)
{
	const vitr_host *host = &k->edition->host;
	const vitr_dialog *d = &k->dialog;
	const char *question = d->question ? d->question : vitr_kiosk_word(k, "enter_pin");
	vitr_pen pen = { 24 * u, VITR_SEMIBOLD, host->theme->text, VITR_TEXT_ALIGN_CENTER,
			 .room = r.width - 30 * u };
	float x = vitr_middle_x(r), y = vitr_middle_y(r);
	float height = vitr_paragraph_measure(host, question, &pen, 2).height;
	vitr_paragraph_draw(host, x, y - 18 * u - height / 2, question, &pen, 2);
	if (wait <= 0 && !d->wrong) {
		draw_typed(host, strlen(d->typed), x, y + 38 * u, u);
		return;
	}
	char text[256];
	snprintf(text, sizeof(text), "%.200s %.0f s", vitr_kiosk_word(k, "wait"), ceil(wait));
	pen = (vitr_pen){ 18 * u,	   VITR_MEDIUM,	   host->theme->bad, VITR_TEXT_ALIGN_CENTER,
			  .room = r.width, .tabular = true };
	vitr_pen_write_middle(host, x, y + 38 * u,
			      wait > 0 ? text : vitr_kiosk_word(k, "wrong_pin"), &pen);
}

static void draw_keypad(vitr_kiosk *k)
{
	const vitr_host *host = &k->edition->host;
	/* On a low screen the prompt goes beside the keys, so that they stay large enough to hit.
	 */
	bool beside = k->screen.width > k->screen.height && k->screen.height < 620 * host->scale;
	float width = (beside ? 2.F : 1.F) * PAD_WIDTH + 2 * BORDER;
	float height = (beside ? 0 : PROMPT_HEIGHT) + PAD_HEIGHT + 2 * BORDER;
	float u = fminf(host->scale,
			0.97F * fminf(k->screen.width / width, k->screen.height / height));
	vitr_rect sheet = draw_sheet(k, width * u, height * u, u);
	vitr_rect pad = vitr_rect_inset(sheet, BORDER * u, BORDER * u);
	vitr_rect prompt =
		beside ? vitr_cut_left(&pad, PAD_WIDTH * u) : vitr_cut_top(&pad, PROMPT_HEIGHT * u);
	double wait = k->dialog.locked_until - k->seconds;
	if (wait > 0)
		k->draw_due = fmin(k->draw_due, k->dialog.locked_until - (ceil(wait) - 1) + 1e-3);
	draw_prompt(k, prompt, u, wait);
	draw_keys(k, pad, u, wait > 0 ? 0.35F : 1);
	vitr_rect corner = { sheet.x, sheet.y, 72 * u, 72 * u };
	add_key(k, VITR_PAD_CANCEL, corner, host->theme->card);
	vitr_glyph_draw(host, vitr_middle_x(corner), vitr_middle_y(corner), 28 * u, "close",
			host->theme->muted);
}

void vitr_dialog_draw(vitr_kiosk *k)
{
	k->dialog.key_count = 0;
	if (k->dialog.pin)
		draw_keypad(k);
	else if (k->dialog.job)
		draw_question(k);
}
