/* A few words over the foot of the screen, for a while. */
#include "data/shortage.h"
#include "screen/view.h"

enum { MAX_NOTICE_BYTES = 2000, MAX_LINES = 6 };

static void word(vitr_notice *notice, const char *text, bool bad, double until)
{
	char *copy =
		text ? vitr_heed(strndup(text, vitr_utf8_prefix(text, MAX_NOTICE_BYTES))) : NULL;
	free(notice->text);
	*notice = (vitr_notice){ copy, bad, until };
}

void vitr_notice_show(vitr_kiosk *k, const char *text, bool bad, double duration)
{
	if (!text && k->message.text && !vitr_kiosk_reached(k, k->message.until))
		word(&k->notice, k->message.text, false, k->message.until);
	else
		word(&k->notice, text, bad, k->seconds + duration);
	k->dirty = true;
}

void vitr_notice_advance(vitr_kiosk *k)
{
	if (k->notice.text && vitr_kiosk_reached(k, k->notice.until))
		vitr_notice_show(k, NULL, false, 0);
}

void vitr_kiosk_show_message(vitr_kiosk *k, const char *text, double duration_seconds)
{
	vitr_kiosk_catch_up(k);
	word(&k->message, text, false, k->seconds + duration_seconds);
	vitr_notice_show(k, text, false, duration_seconds);
	if (text)
		vitr_power_stir(k);
	vitr_kiosk_request(k);
}

void vitr_notice_draw(vitr_kiosk *k)
{
	const vitr_host *host = &k->edition->host;
	const vitr_theme *theme = host->theme;
	const vitr_notice *notice = &k->notice;
	if (!notice->text)
		return;
	float u = host->scale;
	vitr_pen pen = { 20 * u, VITR_MEDIUM, theme->text, VITR_TEXT_ALIGN_LEFT,
			 .room = fmaxf(fminf(k->screen.width - 130 * u, 860 * u), 1) };
	vitr_text_metrics size = vitr_paragraph_measure(host, notice->text, &pen, MAX_LINES);
	float width = size.width + 88 * u, height = size.height + 36 * u;
	vitr_rect r = { (k->screen.width - width) / 2, k->screen.height - height - 40 * u, width,
			height };
	vitr_color color = notice->bad ? theme->bad : theme->accent;
	vitr_color fill = vitr_color_mix(theme->card, color, 0.16F);
	fill.alpha = 1;
	vitr_view_sheet(host, r, 16 * u, fill);
	vitr_glyph_draw(host, r.x + 34 * u, vitr_middle_y(r), 28 * u,
			notice->bad ? "error" : "info", color);
	vitr_paragraph_draw(host, r.x + 62 * u, r.y + 18 * u, notice->text, &pen, MAX_LINES);
}
