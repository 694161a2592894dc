#include "screen/widgets/theme.h"

#include <math.h>
#include <strings.h>

#include "data/color.h"
#include "screen/widgets/photo.h"

enum { DARK, LIGHT };

/* CSS's own green and blue vanish on a dark card, and its yellow on a white one. */
static const struct {
	const char *name;
	uint32_t shades[2];
} hues[] = {
	{ "blue", { 0x4cb5ff, 0x1570e0 } },   { "green", { 0x3dd68c, 0x11945a } },
	{ "amber", { 0xffb84d, 0xc77700 } },  { "pink", { 0xff7ab2, 0xd6337f } },
	{ "purple", { 0xb18cff, 0x7c4ddb } }, { "teal", { 0x2dd4c4, 0x0b8f87 } },
	{ "orange", { 0xff9552, 0xde5f0b } }, { "indigo", { 0x8591ff, 0x4a51d6 } },
	{ "red", { 0xff5f67, 0xd92d3a } },    { "yellow", { 0xf7d94c, 0xa68400 } },
	{ "cyan", { 0x45d6f5, 0x088bad } },   { "grey", { 0x8f9bad, 0x727e90 } },
	{ "gray", { 0x8f9bad, 0x727e90 } },
};
enum { BLUE, GREEN, AMBER, SERIES_HUES = 8, RED = 8 };

static const struct palette {
	uint32_t background, card, border, track, text, muted, faint;
} palettes[] = {
	[DARK] = { 0x0b0f17, 0x151b27, 0x222a39, 0x283244, 0xf0f4fa, 0x9ba7ba, 0x697488 },
	[LIGHT] = { 0xeef1f6, 0xffffff, 0xdfe4ec, 0xe3e8ef, 0x131a27, 0x566276, 0x858fa0 },
};

#define ROLES(X) \
	X(accent) \
	X(good) X(warning) X(bad) X(text) X(muted) X(faint) X(track) X(border) X(card) X(background)
#define AS_NAME(role) #role,
#define AS_OFFSET(role) offsetof(vitr_theme, role),
const char *const vitr_color_roles[] = { ROLES(AS_NAME) "amber", NULL };
static const size_t role_offsets[] = { ROLES(AS_OFFSET) };

static const vitr_key keys[] = {
	{ "base", VITR_KEY_WORD, .words = VITR_WORDS("dark", "light"),
	  .help = "The theme to start from; by default the one that suits the background." },
	{ "font", VITR_KEY_TEXT, .help = "The font's family, or several with commas." },
	{ "fonts", VITR_KEY_PATH, VITR_KEY_LIST, .help = "Font files or folders to add." },
	{ "background", VITR_KEY_COLOR, .help = "The colour behind the cards." },
	{ "image", VITR_KEY_PATH, .help = "A picture behind the cards." },
	{ "card", VITR_KEY_COLOR, .help = "The colour of cards." },
	{ "border", VITR_KEY_COLOR, .help = "The colour of their edges, and of rules." },
	{ "track", VITR_KEY_COLOR, .help = "The colour of the empty part of a gauge or a bar." },
	{ "text", VITR_KEY_COLOR, .help = "The colour of values and text." },
	{ "muted", VITR_KEY_COLOR, .help = "The colour of titles, units and axes." },
	{ "faint", VITR_KEY_COLOR, .help = "The colour of what is stale or missing." },
	{ "accent", VITR_KEY_COLOR, .help = "The colour of gauges, bars, lines and controls." },
	{ "good", VITR_KEY_COLOR, .help = "The colour that says all is well." },
	{ "warning", VITR_KEY_COLOR, .help = "The colour of a warning." },
	{ "bad", VITR_KEY_COLOR, .help = "The colour of a fault." },
	{ "series", VITR_KEY_COLOR, VITR_KEY_LIST, .help = "The colours of a chart's series." },
	{ "radius", VITR_KEY_NUMBER, 0, "14", "The radius of cards' corners.", .max = 100 },
	{ "gap", VITR_KEY_NUMBER, 0, "12", "The space between cards.", .max = 200 },
	{ "margin", VITR_KEY_NUMBER, 0, "16", "The space at the screen's edge.", .max = 200 },
	{ "padding", VITR_KEY_NUMBER, 0, "18", "The space inside a card's edge.", .max = 100 },
	{ "zoom", VITR_KEY_NUMBER, 0, "1", "Makes titles, labels and spaces larger or smaller.",
	  .min = 0.25, .max = 4 },
	{ "stale_text", VITR_KEY_TEXT, VITR_KEY_LIVE, "Stale",
	  .help = "The word that marks an old value." },
	{ "missing_text", VITR_KEY_TEXT, VITR_KEY_LIVE, "No data",
	  .help = "The words that mark an absent one." },
	{ 0 },
};

static void check(const vitr_spec *spec, vitr_spec_faults *faults)
{
	vitr_photo_check(vitr_spec_child(spec, "image"), faults);
	vitr_error error;
	vitr_fonts *fonts = vitr_fonts_create(&(vitr_fonts_desc){ .only_added = true }, &error);
	for (size_t i = 0; fonts && i < vitr_spec_count(spec, "fonts"); i++) {
		const vitr_spec *file = vitr_spec_item(spec, "fonts", i);
		if (!vitr_fonts_add(fonts, vitr_spec_path(file, NULL), &error))
			vitr_spec_fault(faults, file, "%s", error.message);
	}
	vitr_fonts_destroy(fonts);
}

const vitr_table vitr_theme_table = { "theme", "Colours, fonts and spacing.", keys,
				      .shorthand = "base", .check = check };

static float luminance(vitr_color c)
{
	return 0.2126F * powf(c.red, 2.2F) + 0.7152F * powf(c.green, 2.2F) +
	       0.0722F * powf(c.blue, 2.2F);
}

static bool is_dark(vitr_color color)
{
	return luminance(color) < 0.28F;
}

vitr_color vitr_color_on(vitr_color fill)
{
	return vitr_rgb(is_dark(fill) ? 0xffffff : palettes[DARK].background);
}

vitr_color vitr_color_mix(vitr_color from, vitr_color to, float amount)
{
	return (vitr_color){ from.red + (to.red - from.red) * amount,
			     from.green + (to.green - from.green) * amount,
			     from.blue + (to.blue - from.blue) * amount,
			     from.alpha + (to.alpha - from.alpha) * amount };
}

static vitr_color hue(const vitr_theme *theme, size_t index)
{
	return vitr_rgb(hues[index].shades[theme->dark ? DARK : LIGHT]);
}

static bool css_color(const char *name, vitr_color *color)
{
	float rgba[4];
	if (!name || !vitr_parse_color(name, rgba))
		return false;
	*color = (vitr_color){ rgba[0], rgba[1], rgba[2], rgba[3] };
	return true;
}

bool vitr_theme_color(const vitr_theme *theme, const char *name, vitr_color *color)
{
	for (size_t i = 0; name && i < VITR_COUNT(role_offsets); i++) {
		if (strcasecmp(name, vitr_color_roles[i]) == 0) {
			memmove(color, (const char *)theme + role_offsets[i], sizeof(*color));
			return true;
		}
	}
	for (size_t i = 0; name && i < VITR_COUNT(hues); i++) {
		if (strcasecmp(name, hues[i].name) == 0) {
			*color = hue(theme, i);
			return true;
		}
	}
	return css_color(name, color);
}

static bool read_color(vitr_theme *theme, const vitr_spec *spec, const char *key, vitr_color *color)
{
	return vitr_theme_color(theme, vitr_spec_text(spec, key), color);
}

/* Text stands on the cards, so they decide if they have a colour of their own. */
static bool choose_dark(const vitr_spec *spec)
{
	if (vitr_spec_has(spec, "base"))
		return vitr_spec_word(spec, "base") == DARK;
	vitr_color color;
	if (css_color(vitr_spec_text(spec, "card"), &color) && color.alpha > 0.5F)
		return is_dark(color);
	return !css_color(vitr_spec_text(spec, "background"), &color) || is_dark(color);
}

/* The greys that the user leaves out follow those that are given. */
static void read_greys(vitr_theme *t, const vitr_spec *spec)
{
	const struct palette *palette = &palettes[t->dark ? DARK : LIGHT];
	t->background = vitr_rgb(palette->background);
	t->card = vitr_rgb(palette->card);
	t->text = vitr_rgb(palette->text);
	bool own = vitr_spec_has(spec, "background");
	css_color(vitr_spec_text(spec, "background"), &t->background);
	if (own)
		t->card = vitr_color_mix(t->background, vitr_rgb(0xffffff), t->dark ? 0.06F : 0.8F);
	if (vitr_spec_has(spec, "image"))
		t->card.alpha = 0.86F;
	own |= css_color(vitr_spec_text(spec, "card"), &t->card);
	own |= read_color(t, spec, "text", &t->text);

	vitr_color opaque = t->card;
	opaque.alpha = 1;
	vitr_color ground = vitr_color_mix(t->background, opaque, t->card.alpha);
	t->border = own ? vitr_color_mix(ground, t->text, 0.09F) : vitr_rgb(palette->border);
	t->track = own ? vitr_color_mix(ground, t->text, 0.13F) : vitr_rgb(palette->track);
	t->faint = own ? vitr_color_mix(ground, t->text, t->dark ? 0.42F : 0.5F)
		       : vitr_rgb(palette->faint);
	t->muted = own ? vitr_color_mix(ground, t->text, 0.68F) : vitr_rgb(palette->muted);
	/* A picture shows through the cards, and would match a fixed grey somewhere. */
	if (vitr_spec_has(spec, "image")) {
		t->border = vitr_color_fade(t->text, 0.09F);
		t->track = vitr_color_fade(t->text, 0.14F);
	}
	read_color(t, spec, "border", &t->border);
	read_color(t, spec, "track", &t->track);
	read_color(t, spec, "faint", &t->faint);
	read_color(t, spec, "muted", &t->muted);
}

static void read_hues(vitr_theme *t, const vitr_spec *spec)
{
	t->accent = hue(t, BLUE);
	t->good = hue(t, GREEN);
	t->warning = hue(t, AMBER);
	t->bad = hue(t, RED);
	read_color(t, spec, "accent", &t->accent);
	read_color(t, spec, "good", &t->good);
	read_color(t, spec, "warning", &t->warning);
	read_color(t, spec, "bad", &t->bad);

	size_t given = VITR_MIN(vitr_spec_count(spec, "series"), VITR_MAX_SERIES_COLORS);
	for (size_t i = 0; i < given; i++)
		read_color(t, vitr_spec_item(spec, "series", i), NULL, &t->series[i]);
	t->series_count = given;
	if (given > 0)
		return;
	t->series[t->series_count++] = t->accent;
	for (size_t i = 0; i < SERIES_HUES; i++) {
		vitr_color c = hue(t, i), a = t->accent;
		if (fabsf(c.red - a.red) + fabsf(c.green - a.green) + fabsf(c.blue - a.blue) > 0.3F)
			t->series[t->series_count++] = c;
	}
}

/* With no spec, the getters know no table. */
static const char *setting(const vitr_spec *spec, const char *name)
{
	const vitr_key *key = keys;
	while (strcmp(key->name, name) != 0)
		key++;
	return vitr_spec_has(spec, name) ? vitr_spec_text(spec, name) : key->fallback;
}

static float length(const vitr_spec *spec, const char *name)
{
	return spec ? (float)vitr_spec_number(spec, name) : strtof(setting(spec, name), NULL);
}

bool vitr_theme_open(vitr_theme *theme, const vitr_spec *spec, vitr_renderer *renderer,
		     vitr_canvas *canvas, vitr_error *error)
{
	*theme = (vitr_theme){
		.dark = choose_dark(spec),
		.font = setting(spec, "font"),
		.radius = length(spec, "radius"),
		.gap = length(spec, "gap"),
		.margin = length(spec, "margin"),
		.padding = length(spec, "padding"),
		.zoom = length(spec, "zoom"),
		.stale_text = setting(spec, "stale_text"),
		.missing_text = setting(spec, "missing_text"),
	};
	read_greys(theme, spec);
	read_hues(theme, spec);
	for (size_t i = 0; i < vitr_spec_count(spec, "fonts"); i++) {
		const vitr_spec *file = vitr_spec_item(spec, "fonts", i);
		if (!vitr_fonts_add(vitr_canvas_get_fonts(canvas), vitr_spec_path(file, NULL),
				    error))
			return vitr_spec_blame(file, error);
	}
	vitr_picture_desc image = { .path = vitr_spec_path(spec, "image") };
	if (!image.path)
		return true;
	theme->picture = vitr_picture_create(renderer, &image, error);
	return theme->picture || vitr_spec_blame(vitr_spec_child(spec, "image"), error);
}

void vitr_theme_close(vitr_theme *theme)
{
	vitr_picture_destroy(theme->picture);
	theme->picture = NULL;
}

/* A small panel has no finer pixels than a large one, so its text must shrink less than it does. */
float vitr_theme_scale(const vitr_theme *theme, float width, float height)
{
	float ratio = sqrtf(width * height / (1280 * 720));
	return theme->zoom * (ratio < 1 ? powf(ratio, 0.4F) : ratio);
}

void vitr_theme_draw_background(const vitr_host *host, vitr_rect screen)
{
	if (host->theme->picture)
		vitr_photo_draw(host, host->theme->picture,
				&(vitr_mount){ screen, VITR_FIT_COVER, .opacity = 1 });
}
