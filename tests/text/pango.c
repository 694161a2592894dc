/* Pango sets the same text in the same fonts, and Cairo draws the same glyphs. */
#include <math.h>
#include <pango/pangocairo.h>
#include <vitrine/support.h>

#include "support/pango_leaks.h"
#include "text/sample.h"

typedef struct sample {
	const char *name;
	const char *needs; /* a fontconfig pattern */
	const char *family, *language, *text;
	int weight;
	bool italic;
	const char *features;
	vitr_text_direction direction;
} sample;

#define PANGRAM "AVATAR, Te office: the well-known fox (27.5 kg) jumps over 1,000 lazy dogs!"
#define HEBREW "המחיר הוא 25.50 ש״ח (כולל VAT 17%) עבור Raspberry Pi 5 חדש, היום בלבד."

static const sample samples[] = {
	{ "Latin", "", "Inter", "en", .text = PANGRAM },
	{ "a variable weight", "", "Inter", "en", PANGRAM, .weight = 700 },
	{ "italics", "", "Inter", "en", PANGRAM, .italic = true },
	{ "features", "", "Inter", "en", PANGRAM, .features = "tnum,zero,-kern" },
	{ "ligatures", "", "DejaVu Sans", "en", .text = PANGRAM },
	{ "accents", "", "DejaVu Sans", "vi",
	  .text = "Tie\u0302\u0301ng Việt x\u0323\u0308 và Ελληνικά и русский" },
	{ "Persian", ":lang=fa", "Inter", "fa",
	  .text = "دمای دیگ ۱۲۳٫۴ درجه است و فشار 56.7 بار (Boiler 2) کم می\u200cشود." },
	{ "Arabic", "Noto Naskh Arabic", "Noto Naskh Arabic", "ar",
	  .text = "السَّلَامُ عَلَيْكُمْ، الساعة ١٢:٣٠ والعدد ٤٥٦ لا غير" },
	{ "Hebrew", ":lang=he", "Inter", "he", .text = HEBREW },
	{ "Hebrew, left to right", ":lang=he", "DejaVu Sans", "he", HEBREW,
	  .direction = VITR_TEXT_DIRECTION_LTR },
	{ "Hebrew within English", ":lang=he", "DejaVu Sans", "he",
	  .text = "He said שלום עולם 12 פעמים, then [שָׁלוֹם] and left." },
	{ "English, right to left", "", "Inter", "en", PANGRAM,
	  .direction = VITR_TEXT_DIRECTION_RTL },
	{ "Hindi", ":lang=hi", "Inter", "hi",
	  .text = "हिन्दी में क्षत्रिय की किताब और बॉयलर का तापमान आर्थिक दृष्टि से ठीक है।" },
	{ "Tamil", ":lang=ta", "Inter", "ta", .text = "தமிழ் மொழி கொதி நிலை ஸ்ரீ கௌரவம்" },
	{ "Japanese", ":lang=ja", "Inter", "ja",
	  .text = "日本語の文章は、句読点の前では改行しません。「直す」とRaspberryも同様です。" },
	{ "Chinese", ":lang=zh-cn", "Inter", "zh-cn",
	  .text = "锅炉温度正常，直到骨干网（第二区）恢复。" },
	{ "Korean", ":lang=ko", "Inter", "ko",
	  .text = "보일러 온도는 정상입니다 그리고 압력도 정상" },
	{ "emoji", "Noto Color Emoji", "Inter", "en",
	  .text = "Hi 😀 family 👨‍👩‍👧‍👦 flags 🇩🇪🇯🇵🇧🇷 thumb 👍🏽 key 1️⃣ love ❤️ ok" },
	{ "icons", "Material Icons", "Material Icons", "en", .text = "thermostat" },
};

/* Large, because Pango rounds a colour font's advances to whole pixels. */
enum { SIZE = 200 };
#define TOLERANCE (0.005F * SIZE)

static PangoFontMap *font_map;
static PangoContext *context;

static void open_pango(void)
{
	font_map = pango_cairo_font_map_new();
	context = pango_font_map_create_context(font_map);
	pango_context_set_round_glyph_positions(context, FALSE);
	cairo_font_options_t *options = cairo_font_options_create();
	cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
	cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
	cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
	pango_cairo_context_set_font_options(context, options);
	cairo_font_options_destroy(options);
}

static void close_pango(void)
{
	g_object_unref(context);
	g_object_unref(font_map);
}

static void set_font(PangoLayout *layout, const vitr_text_style *style)
{
	PangoFontDescription *font = pango_font_description_new();
	char *families = g_strconcat(style->family, ",Inter,Inter Variable,sans-serif", NULL);
	pango_font_description_set_family(font, families);
	pango_font_description_set_absolute_size(font, style->size * PANGO_SCALE);
	pango_font_description_set_weight(font, (PangoWeight)(style->weight ?: 400));
	pango_font_description_set_style(font,
					 style->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
	/* Pango would otherwise follow the size on an optical size axis. */
	pango_font_description_set_variations(font, "opsz=14");
	pango_layout_set_font_description(layout, font);
	pango_font_description_free(font);
	g_free(families);
}

static PangoLayout *pango_lay_out(const char *text, const vitr_text_style *style)
{
	pango_context_set_language(context, pango_language_from_string(style->language));
	bool rtl = style->direction == VITR_TEXT_DIRECTION_RTL;
	pango_context_set_base_dir(context, rtl ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR);
	PangoLayout *layout = pango_layout_new(context);
	set_font(layout, style);
	PangoAttrList *attributes = pango_attr_list_new();
	pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
	if (style->features)
		pango_attr_list_insert(attributes, pango_attr_font_features_new(style->features));
	pango_layout_set_attributes(layout, attributes);
	pango_attr_list_unref(attributes);
	pango_layout_set_auto_dir(layout, style->direction == VITR_TEXT_DIRECTION_AUTO);
	if (style->wrap)
		pango_layout_set_width(layout, (int)(style->max_width * PANGO_SCALE));
	pango_layout_set_text(layout, text, -1);
	return layout;
}

static bool has_ink(PangoFont *font, PangoGlyph glyph)
{
	hb_glyph_extents_t extents;
	return glyph != PANGO_GLYPH_EMPTY &&
	       hb_font_get_glyph_extents(pango_font_get_hb_font(font), glyph, &extents) &&
	       extents.width != 0;
}

static float pixels(int units)
{
	return (float)units / PANGO_SCALE;
}

typedef struct comparison {
	const char *name;
	const vitr_glyph_layout *ours;
	size_t next;
	int pen;
	float baseline;
} comparison;

static void compare_run(comparison *c, const PangoGlyphItem *run)
{
	for (int i = 0; i < run->glyphs->num_glyphs; i++) {
		const PangoGlyphInfo *theirs = &run->glyphs->glyphs[i];
		float x = pixels(c->pen + theirs->geometry.x_offset);
		float y = c->baseline + pixels(theirs->geometry.y_offset);
		c->pen += theirs->geometry.width;
		if (!has_ink(run->item->analysis.font, theirs->glyph))
			continue;
		ck_assert_msg(c->next < c->ours->glyph_count, "%s: too few glyphs", c->name);
		const vitr_glyph *ours = &c->ours->glyphs[c->next++];
		ck_assert_msg(
			ours->id != 0 && ours->id == theirs->glyph &&
				fabsf(ours->x - x) < TOLERANCE && fabsf(ours->y - y) < TOLERANCE,
			"%s: glyph %zu is %u at (%g, %g), but Pango has %u at (%g, %g)", c->name,
			c->next - 1, ours->id, ours->x, ours->y, theirs->glyph, x, y);
	}
}

/* Pango lets fallback fonts stretch a line, so each is compared from its own baseline. */
static void compare(const sample *s, float max_width)
{
	vitr_text_style style = { .family = s->family,
				  .size = SIZE,
				  .weight = s->weight,
				  .italic = s->italic,
				  .features = s->features,
				  .language = s->language,
				  .direction = s->direction,
				  .align = VITR_TEXT_ALIGN_LEFT,
				  .max_width = max_width,
				  .wrap = max_width > 0 };
	const vitr_glyph_layout *ours = vitr_fonts_layout(fonts, s->text, &style, &text_error);
	assert_text_ok(ours);
	PangoLayout *theirs = pango_lay_out(s->text, &style);
	char *name = g_strdup_printf("%s in %g", s->name, max_width);
	comparison c = { .name = name, .ours = ours };
	int lines = pango_layout_get_line_count(theirs), widest = 0;
	for (int i = 0; i < lines; i++) {
		c.pen = 0;
		c.baseline = ours->metrics.baseline +
			     ours->metrics.height * (float)i / (float)ours->metrics.lines;
		for (GSList *run = pango_layout_get_line_readonly(theirs, i)->runs; run;
		     run = run->next)
			compare_run(&c, run->data);
		widest = VITR_MAX(widest, c.pen);
	}
	ck_assert_uint_eq(c.next, ours->glyph_count);
	ck_assert_int_eq(ours->metrics.lines, lines);
	ck_assert_float_eq_tol(ours->metrics.width, pixels(widest), TOLERANCE);
	g_free(name);
	g_object_unref(theirs);
}

START_TEST(glyphs_and_their_places_match)
{
	compare(&samples[_i], 0);
}
END_TEST

START_TEST(wrapped_lines_match)
{
	for (int width = 7 * SIZE; width < 30 * SIZE; width += 317)
		compare(&samples[_i], (float)width);
}
END_TEST

START_TEST(baseline_and_height_match)
{
	vitr_text_style style = { .family = _i ? "DejaVu Sans" : "Inter", .size = 23.5F };
	PangoLayout *theirs = pango_lay_out("one\ntwo\r\nthree", &style);
	vitr_text_metrics ours = lay_out("one\ntwo\r\nthree", &style)->metrics;
	int height;
	pango_layout_get_size(theirs, NULL, &height);
	ck_assert_float_eq_tol(ours.baseline, pixels(pango_layout_get_baseline(theirs)), 0.05F);
	ck_assert_float_eq_tol(ours.height, pixels(height), 0.1F);
	g_object_unref(theirs);
}
END_TEST

/* Of the summed coverage, how much differs from Cairo's. */
static double bitmap_difference(const char *letter, const vitr_text_style *style)
{
	int side = (int)style->size * 3, x = side / 3, y = side / 2;
	cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, side, side);
	cairo_t *cairo = cairo_create(surface);
	PangoLayout *layout = pango_lay_out(letter, style);
	cairo_move_to(cairo, x, y);
	pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout, 0));
	cairo_surface_flush(surface);
	const uint8_t *theirs = cairo_image_surface_get_data(surface);
	int stride = cairo_image_surface_get_stride(surface);

	const vitr_glyph *glyph = lay_out(letter, style)->glyphs;
	vitr_glyph_bitmap ours;
	assert_text_ok(vitr_glyph_render(fonts, glyph->font, glyph->id, 1, 0, &ours, &text_error));
	double difference = 0, total = 0;
	for (int i = 0; i < side * side; i++) {
		int column = i % side - x - ours.left, row = i / side - y - ours.top;
		bool inside = column >= 0 && column < ours.width && row >= 0 && row < ours.height;
		int expected = theirs[i / side * stride + i % side];
		difference += abs((inside ? ours.pixels[row * ours.width + column] : 0) - expected);
		total += expected;
	}
	g_object_unref(layout);
	cairo_destroy(cairo);
	cairo_surface_destroy(surface);
	return difference / total;
}

START_TEST(bitmaps_match_cairo)
{
	static const float sizes[] = { 10, 11, 14, 28, 48, 600 };
	for (const char *letter = "Hag8%"; *letter; letter++) {
		for (int weight = 400; weight <= 700; weight += 300) {
			double difference = bitmap_difference(
				(char[]){ *letter, 0 },
				STYLE(.family = "Inter", .size = sizes[_i], .weight = weight));
			ck_assert_msg(difference < 0.02, "%c at %g px, weight %d, differs by %g",
				      *letter, sizes[_i], weight, difference);
		}
	}
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = text_suite("pango", &tests);
	tcase_add_checked_fixture(tests, open_pango, close_pango);
	for (int i = 0; i < (int)VITR_COUNT(samples); i++) {
		if (!has_font(samples[i].needs, samples[i].name))
			continue;
		tcase_add_loop_test(tests, glyphs_and_their_places_match, i, i + 1);
		tcase_add_loop_test(tests, wrapped_lines_match, i, i + 1);
	}
	tcase_add_loop_test(tests, baseline_and_height_match, 0, 2);
	tcase_add_loop_test(tests, bitmaps_match_cairo, 0, 6);
	return suite;
}
