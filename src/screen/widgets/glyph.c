#include "screen/widgets/glyph.h"

#include <ctype.h>
#include <stdio.h>

#include "data/shortage.h"
#include "screen/widgets/pen.h"

enum { NAME_SIZE = 64 };
#define FAMILY "Material Icons"

static bool is_emoji(const char *name)
{
	return (uint8_t)*name >= 0x80;
}

/* Home Assistant's names have a prefix and hyphens, and many are otherwise the same. */
static void spell(char ligature[NAME_SIZE], const char *name)
{
	snprintf(ligature, NAME_SIZE, "%s", name + (strncmp(name, "mdi:", 4) == 0 ? 4 : 0));
	for (char *c = ligature; *c; c++)
		*c = (char)(*c == '-' || *c == ' ' ? '_' : tolower((uint8_t)*c));
}

/* Letters that make no ligature stay several, each an em wide. */
static bool is_one_glyph(vitr_fonts *fonts, const char *ligature)
{
	vitr_text_style style = { FAMILY, .size = is_emoji(ligature) ? 19 : 24 };
	vitr_text_metrics metrics;
	vitr_error error;
	if (!vitr_fonts_measure(fonts, ligature, &style, &metrics, &error))
		return vitr_heed_error(&error);
	return metrics.width < 30 && metrics.lines == 1;
}

bool vitr_glyph_draw(const vitr_host *host, float x, float y, float size, const char *name,
		     vitr_color color)
{
	char ligature[NAME_SIZE];
	spell(ligature, name ? name : "");
	size = floorf(vitr_clamp(size, 1, 1000));
	if (!name || !is_one_glyph(vitr_canvas_get_fonts(host->canvas), ligature)) {
		vitr_draw_ring(host, x, y, 0.38F * size, 0.07F * size, host->theme->faint);
		return false;
	}
	/* An emoji overhangs its em, where an icon keeps a margin inside it. */
	bool emoji = is_emoji(ligature);
	vitr_text_style style = { FAMILY, emoji ? ceilf(0.76F * size) : size,
				  .align = VITR_TEXT_ALIGN_CENTER };
	vitr_canvas_label(host->canvas, rintf(x), rintf(y + (emoji ? 0.27F : 0.5F) * size),
			  ligature, &style, color);
	return true;
}

/* A font cannot list its ligatures, so each name that is one slip away is tried. */
static bool guess(vitr_fonts *fonts, const char *name, char meant[NAME_SIZE + 2])
{
	static const char letters[] = "abcdefghijklmnopqrstuvwxyz_";
	for (int at = (int)strlen(name); at >= 0; at--) {
		const char *here = name + at, *next = here + (*here != '\0');
		snprintf(meant, NAME_SIZE + 2, "%.*s%s", at, name, next);
		if (meant[0] && meant[1] && is_one_glyph(fonts, meant))
			return true;
		snprintf(meant, NAME_SIZE + 2, "%.*s%.1s%.1s%s", at, name, next, here,
			 next + (*next != '\0'));
		if (is_one_glyph(fonts, meant))
			return true;
		for (size_t i = 0; i < 2 * strlen(letters); i++) {
			snprintf(meant, NAME_SIZE + 2, "%.*s%c%s", at, name, letters[i / 2],
				 i % 2 ? next : here);
			if (is_one_glyph(fonts, meant))
				return true;
		}
	}
	return false;
}

struct search {
	vitr_spec_faults *faults;
	vitr_fonts *fonts; /* made for the first icon */
};

static void check(struct search *search, const vitr_spec *spec)
{
	for (const char *const *list = VITR_WORDS("pages", "alerts", "widgets"); *list; list++)
		for (size_t i = 0; i < vitr_spec_count(spec, *list); i++)
			check(search, vitr_spec_item(spec, *list, i));
	const vitr_spec *icon = vitr_spec_child(spec, "icon");
	const char *name = vitr_spec_text(icon, NULL);
	if (!name || is_emoji(name) || !vitr_binding_is_constant(vitr_spec_binding(icon, NULL)))
		return;
	if (!search->fonts)
		search->fonts = vitr_fonts_create(NULL, NULL);
	char ligature[NAME_SIZE], meant[NAME_SIZE + 2];
	spell(ligature, name);
	/* Without the font no name can be judged, and drawing says what to install. */
	if (!search->fonts || is_one_glyph(search->fonts, ligature) ||
	    !is_one_glyph(search->fonts, "thermostat"))
		return;
	if (guess(search->fonts, ligature, meant))
		vitr_spec_fault(search->faults, icon, "unknown icon \"%s\"; did you mean \"%s\"?",
				name, meant);
	else
		vitr_spec_fault(search->faults, icon,
				"unknown icon \"%.60s\"; it needs the name of one of Google's "
				"Material Icons, or an emoji",
				name);
}

void vitr_glyphs_check(const vitr_spec *root, vitr_spec_faults *faults)
{
	struct search search = { .faults = faults };
	check(&search, root);
	vitr_fonts_destroy(search.fonts);
}
