#include "text/sample.h"

#include <fontconfig/fontconfig.h>
#include <limits.h>
#include <stdio.h>
#include <unistr.h>
#include <vitrine/support.h>

enum { EXIT_SKIPPED = 77 };

vitr_fonts *fonts;
vitr_error text_error;

static const vitr_glyph_layout *held[512];
static size_t held_count;

static void open_fonts(void)
{
	assert_text_ok(fonts = vitr_fonts_create(NULL, &text_error));
}

static void close_fonts(void)
{
	while (held_count > 0)
		vitr_layout_release(held[--held_count]);
	vitr_fonts_destroy(fonts);
	fonts = NULL;
}

void use_no_system_fonts(void)
{
	vitr_fonts_destroy(fonts);
	fonts = vitr_fonts_create(&(vitr_fonts_desc){ .only_added = true }, &text_error);
	assert_text_ok(fonts);
}

const char *font_file(const char *pattern)
{
	static char path[PATH_MAX];
	FcConfig *config = FcInitLoadConfigAndFonts();
	FcPattern *wanted = FcNameParse((const FcChar8 *)pattern);
	FcObjectSet *properties = FcObjectSetBuild(FC_FILE, NULL);
	FcFontSet *found = FcFontList(config, wanted, properties);
	FcChar8 *file;
	bool any = found->nfont > 0 &&
		   FcPatternGetString(found->fonts[0], FC_FILE, 0, &file) == FcResultMatch;
	if (any)
		snprintf(path, sizeof(path), "%s", (char *)file);
	FcFontSetDestroy(found);
	FcObjectSetDestroy(properties);
	FcPatternDestroy(wanted);
	FcConfigDestroy(config);
	return any ? path : NULL;
}

bool has_font(const char *pattern, const char *what)
{
	if (font_file(pattern))
		return true;
	printf("skipped: %s, as no font is \"%s\"\n", what, pattern);
	fflush(stdout);
	return false;
}

Suite *text_suite(const char *name, TCase **tests)
{
	if (!has_font("DejaVu Sans", name) ||
	    !(font_file("Inter Variable") || has_font("Inter", name)))
		exit(EXIT_SKIPPED);
	Suite *suite = suite_with_case(name, tests);
	tcase_add_checked_fixture(*tests, open_fonts, close_fonts);
	return suite;
}

const vitr_glyph_layout *lay_out(const char *utf8, const vitr_text_style *style)
{
	const vitr_glyph_layout *layout = vitr_fonts_layout(fonts, utf8, style, &text_error);
	assert_text_ok(layout);
	ck_assert_uint_lt(held_count, VITR_COUNT(held));
	vitr_layout_hold(layout);
	return held[held_count++] = layout;
}

float width_of(const char *utf8, const vitr_text_style *style)
{
	vitr_text_metrics metrics;
	assert_text_ok(vitr_fonts_measure(fonts, utf8, style, &metrics, &text_error));
	return metrics.width;
}

const char *seen_order(const char *utf8, const vitr_text_style *style)
{
	static char seen[1024];
	const vitr_glyph_layout *layout = lay_out(utf8, style);
	ck_assert_uint_lt(layout->glyph_count * 5, sizeof(seen));
	float line_height = layout->metrics.height / (float)layout->metrics.lines;
	char *next = seen;
	for (size_t i = 0, line = 0; i < layout->glyph_count; i++) {
		for (; layout->glyphs[i].y > (float)(line + 1) * line_height; line++)
			*next++ = '|';
		const uint8_t *character = (const uint8_t *)utf8;
		for (uint32_t skipped = 0; skipped < layout->glyphs[i].cluster; skipped++)
			character += u8_strmblen(character);
		next = mempcpy(next, character, (size_t)u8_strmblen(character));
	}
	*next = '\0';
	return seen;
}

void assert_same_glyphs(const vitr_glyph_layout *a, const vitr_glyph_layout *b)
{
	ck_assert_uint_eq(a->glyph_count, b->glyph_count);
	ck_assert_int_eq(a->metrics.lines, b->metrics.lines);
	for (size_t i = 0; i < a->glyph_count; i++) {
		ck_assert_uint_eq(a->glyphs[i].font, b->glyphs[i].font);
		ck_assert_uint_eq(a->glyphs[i].id, b->glyphs[i].id);
		ck_assert_float_eq_tol(a->glyphs[i].x, b->glyphs[i].x, 0.01F);
		ck_assert_float_eq_tol(a->glyphs[i].y, b->glyphs[i].y, 0.01F);
	}
}

const char *repeated(const char *unit, size_t bytes)
{
	static char text[VITR_TEXT_MAX_BYTES + 2];
	ck_assert_uint_lt(bytes, sizeof(text));
	char *next = text;
	for (size_t i = 0; i < bytes / strlen(unit); i++)
		next = stpcpy(next, unit);
	return text;
}
