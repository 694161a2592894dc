/* The colours, fonts and measures that every widget draws with. */
#ifndef SCREEN_WIDGETS_THEME_H
#define SCREEN_WIDGETS_THEME_H

#include <vitrine/canvas.h>

#include "screen/spec/key.h"

typedef struct vitr_host vitr_host;

enum { VITR_MAX_SERIES_COLORS = 16 };

/* For a row { "theme", VITR_KEY_TABLE }. */
extern const vitr_table vitr_theme_table;

/* The `words` of a colour's key: "accent", "good", "warning", "bad"... */
extern const char *const vitr_color_roles[];

typedef struct vitr_theme {
	bool dark;
	vitr_color background, card, border, track;
	vitr_color text, muted, faint; /* `faint` is for what is stale or missing */
	vitr_color accent, good, warning, bad;
	vitr_color series[VITR_MAX_SERIES_COLORS];
	size_t series_count;
	const char *font; /* families, with commas; NULL: the default */
	/* In units of the host's scale. */
	float radius, gap, margin, padding;
	float zoom; /* the user's factor on the scale */
	const char *stale_text, *missing_text;
	vitr_picture *picture; /* behind the cards, or NULL */
} vitr_theme;

/*
 * `spec` is the value of `theme:`, or NULL for the dark theme, and must outlive the theme. Adds the
 * user's fonts to the canvas. On failure there is nothing to close.
 */
bool vitr_theme_open(vitr_theme *theme, const vitr_spec *spec, vitr_renderer *renderer,
		     vitr_canvas *canvas, vitr_error *error);
void vitr_theme_close(vitr_theme *theme);

/* Pixels to the unit on a screen of that size: 1 at 1280 by 720, either way up. */
float vitr_theme_scale(const vitr_theme *theme, float width, float height);

/* Draws the user's background picture, if any. Begin the canvas with `theme->background`. */
void vitr_theme_draw_background(const vitr_host *host, vitr_rect screen);

/*
 * A role ("accent", "good", "muted"...), a hue such as "green" in the theme's shade of it, or any
 * CSS colour. On failure `color` is unchanged.
 */
bool vitr_theme_color(const vitr_theme *theme, const char *name, vitr_color *color);

/* Dark or light, whichever reads better on `fill`. */
vitr_color vitr_color_on(vitr_color fill);
vitr_color vitr_color_mix(vitr_color from, vitr_color to, float amount);

static inline vitr_color vitr_color_fade(vitr_color color, float opacity)
{
	color.alpha *= opacity;
	return color;
}

#endif
