/* Finding, adding and falling back on fonts, and refusing bad input. */
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "support/random.h"
#include "text/fonts.h"
#include "text/sample.h"

#define REGULAR "DejaVu Sans:style=Book"

static vitr_bytes read_font(const char *pattern)
{
	vitr_bytes bytes;
	assert_text_ok(vitr_file_read(font_file(pattern), 1 << 26, &bytes, &text_error));
	return bytes;
}

static const char *write_file(const char *name, const void *data, size_t size)
{
	const char *path = scratch_path("%s", name);
	FILE *file = fopen(path, "wb");
	ck_assert(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
	return path;
}

static const char *copy_font(const char *pattern, const char *name)
{
	vitr_bytes bytes = read_font(pattern);
	const char *path = write_file(name, bytes.data, bytes.size);
	free(bytes.data);
	return path;
}

static const char *file_of(const char *utf8, const vitr_text_style *style)
{
	vitr_font_id font = lay_out(utf8, style)->glyphs[0].font;
	return fonts->faces.all[vitr_font_face(font) - 1].file;
}

static int mapped_fonts(void)
{
	FILE *maps = fopen("/proc/self/maps", "r");
	ck_assert_ptr_nonnull(maps);
	int count = 0;
	for (char line[1024]; fgets(line, sizeof(line), maps);)
		count += strstr(line, ".ttf") || strstr(line, ".otf") || strstr(line, ".ttc");
	fclose(maps);
	return count;
}

START_TEST(families_are_tried_in_order_and_then_inter)
{
	assert_contains(file_of("a", NULL), "Inter");
	assert_contains(file_of("a", STYLE(.family = "No Such Font")), "Inter");
	assert_contains(file_of("a", STYLE(.family = "Nope, 'dejavu sans' ,Inter")), "DejaVuSans.");
	ck_assert_float_eq(width_of("iii", STYLE(.family = "Nope, monospace")),
			   width_of("WWW", STYLE(.family = "monospace")));
}
END_TEST

START_TEST(fonts_are_opened_only_when_needed)
{
	ck_assert_ptr_null(fonts->catalog.config);
	lay_out("Boiler 82.4 °C", NULL);
	ck_assert_int_eq(mapped_fonts(), 1);
	lay_out("Boiler שלום", NULL);
	ck_assert_int_eq(mapped_fonts(), 2);
}
END_TEST

START_TEST(every_weight_differs_and_few_faces_stay_open)
{
	const vitr_glyph *first = lay_out("H", STYLE(.weight = 100))->glyphs;
	float last = 0, last_mark = 0;
	for (int weight = 100; weight <= 900; weight += 10) {
		float width = width_of("mmmm", STYLE(.weight = weight));
		/* In Inter 4, ten steps of weight can be less than one of its units of width. */
		bool mark = weight % 100 == 0;
		ck_assert_msg(width >= last && (!mark || width > last_mark),
			      "weight %d is no wider than the last", weight);
		last = width;
		last_mark = mark ? width : last_mark;
	}
	ck_assert_int_eq(mapped_fonts(), VITR_OPEN_FACES);
	vitr_glyph_bitmap bitmap;
	assert_text_ok(
		vitr_glyph_render(fonts, first->font, first->id, 1, 0, &bitmap, &text_error));
	ck_assert_int_gt(bitmap.height, 10);
	ck_assert_uint_eq(lay_out("I", STYLE(.weight = 100))->glyphs[0].font, first->font);
}
END_TEST

START_TEST(tabular_figures_hold_still)
{
	ck_assert_float_lt(width_of("111", NULL), width_of("808", NULL));
	ck_assert_float_eq(width_of("111", STYLE(.tabular = true)),
			   width_of("808", STYLE(.tabular = true)));
}
END_TEST

START_TEST(a_letter_and_its_mark_come_from_one_font)
{
	/* Only DejaVu Sans has the Hebrew point. */
	const vitr_glyph_layout *layout =
		lay_out("ab\u05b4c", STYLE(.family = "Inter, DejaVu Sans"));
	ck_assert_uint_eq(layout->glyph_count, 4);
	ck_assert_uint_ne(layout->glyphs[0].font, layout->glyphs[1].font);
	ck_assert_uint_eq(layout->glyphs[1].font, layout->glyphs[2].font);
	ck_assert_uint_eq(layout->glyphs[0].font, layout->glyphs[3].font);
}
END_TEST

START_TEST(a_character_that_no_font_has_shows_a_box)
{
	const vitr_glyph_layout *layout = lay_out("\U000dfff0", NULL);
	ck_assert_uint_eq(layout->glyph_count, 1);
	ck_assert_uint_eq(layout->glyphs[0].id, 0);
}
END_TEST

START_TEST(selectors_choose_between_text_and_emoji)
{
	static const char *const colored[] = { "😀",	  "❤\ufe0f", "7\ufe0f\u20e3",
					       "☝🏽", "🇳🇱",	     "🏳\u200d🌈" };
	static const char *const plain[] = { "❤", "😀\ufe0e", "7", "#", "©" };
	for (size_t i = 0; i < VITR_COUNT(colored); i++) {
		const vitr_glyph_layout *layout =
			lay_out(colored[i], STYLE(.family = "DejaVu Sans"));
		ck_assert_msg(layout->glyph_count == 1 && layout->glyphs[0].color, "%s",
			      colored[i]);
	}
	for (size_t i = 0; i < VITR_COUNT(plain); i++)
		ck_assert_msg(!lay_out(plain[i], NULL)->glyphs[0].color, "%s", plain[i]);
	ck_assert_int_eq(
		lay_out("🇩🇪🇯🇵👨‍👩‍👧", STYLE(.max_width = 1, .wrap = true))
			->metrics.lines,
		3);
}
END_TEST

START_TEST(language_picks_the_form_of_a_han_character)
{
	uint16_t japanese = lay_out("直", STYLE(.language = "ja_JP.UTF-8"))->glyphs[0].id;
	ck_assert_uint_eq(lay_out("直", STYLE(.language = "ja"))->glyphs[0].id, japanese);
	ck_assert_uint_ne(lay_out("直", STYLE(.language = "zh-Hans"))->glyphs[0].id, japanese);
	assert_same_glyphs(lay_out("骨", STYLE(.language = "zh-Hant")),
			   lay_out("骨", STYLE(.language = "zh_TW")));
}
END_TEST

START_TEST(language_picks_the_form_of_a_letter)
{
	ck_assert_uint_ne(
		lay_out("б", STYLE(.family = "DejaVu Sans", .language = "sr"))->glyphs[0].id,
		lay_out("б", STYLE(.family = "DejaVu Sans", .language = "ru"))->glyphs[0].id);
}
END_TEST

START_TEST(an_icon_is_found_by_name_and_never_split)
{
	const vitr_glyph_layout *layout = lay_out(
		"battery_full", STYLE(.family = "Material Icons", .max_width = 4, .wrap = true));
	ck_assert_uint_eq(layout->glyph_count, 1);
	ck_assert_float_eq_tol(layout->metrics.width, 16, 0.01F);
}
END_TEST

START_TEST(invalid_utf8_shows_the_replacement_character)
{
	static const char *const texts[] = { "x\xffy", "x\x80y", "x\xe2\x82y", "x\xf0\x9f\x98y",
					     "x\xb0y" };
	assert_same_glyphs(lay_out(texts[_i], NULL), lay_out("x\ufffdy", NULL));
	assert_same_glyphs(lay_out("x\xe2\x82", NULL), lay_out("x\ufffd", NULL));
	ck_assert_str_eq(seen_order("x\x01\x1b\x7fy", NULL), "xy");
}
END_TEST

static const struct {
	vitr_text_style style;
	const char *message;
} bad_styles[] = {
	{ { .size = -1 }, "text style: size: -1 is not from 0 to 2000" },
	{ { .size = NAN }, "size: nan" },
	{ { .size = 2001 }, "size: 2001" },
	{ { .weight = 1001 }, "weight: 1001 is not from 0 to 1000" },
	{ { .letter_spacing = INFINITY }, "letter_spacing: inf" },
	{ { .line_height = 24 }, "line_height: 24 is not from 0 to 10" },
	{ { .align = (vitr_text_align)7 }, "align: 7" },
	{ { .direction = (vitr_text_direction)3 }, "direction: 3" },
	{ { .max_width = -5 }, "max_width: -5" },
	{ { .max_lines = -1 }, "max_lines: -1" },
	{ { .features = "zero, tabular" }, "features: \"tabular\" is not like" },
	{ { .features = "on" }, "features: \"on\"" },
	{ { .language = "a language with far too long a name to be one" }, "language: is longer" },
};

START_TEST(a_bad_style_is_named_and_changes_nothing)
{
	vitr_text *text = vitr_text_create(fonts, "kept", NULL, &text_error);
	assert_text_refused(vitr_text_set(text, "new", &bad_styles[_i].style, &text_error),
			    bad_styles[_i].message);
	assert_same_glyphs(vitr_text_layout(text), lay_out("kept", NULL));
	vitr_text_destroy(text);
}
END_TEST

START_TEST(features_are_written_as_in_css_or_harfbuzz)
{
	assert_same_glyphs(lay_out("10", STYLE(.features = "\"tnum\" on, 'zero'")),
			   lay_out("10", STYLE(.features = "zero=1", .tabular = true)));
	assert_text_refused(vitr_text_create(fonts, "a", STYLE(.features = repeated("zero,", 200)),
					     &text_error),
			    "features: there are more than 32");
}
END_TEST

START_TEST(a_machine_with_no_font_says_so)
{
	if (_i == 0)
		use_no_system_fonts();
	else
		setenv("FONTCONFIG_FILE",
		       _i == 1 ? "/no/such/fonts.conf"
			       : write_file("empty.conf", "<fontconfig/>", 13),
		       1);
	ck_assert(freopen(scratch_path("stderr"), "w", stderr));
	assert_text_refused(vitr_text_create(fonts, "a", NULL, &text_error),
			    "there is no font to show text in: install");
	unsetenv("FONTCONFIG_FILE");
	assert_text_ok(vitr_fonts_add(fonts, font_file(REGULAR), &text_error));
	assert_contains(file_of("a", NULL), "DejaVuSans.");
	ck_assert_int_eq(ftell(stderr), 0);
}
END_TEST

START_TEST(an_added_font_wins_over_the_machines_copy)
{
	vitr_text_style style = { .family = "DejaVu Sans" };
	uint64_t before = lay_out("a", &style)->hash;
	ck_assert(mkdir(scratch_path("brand"), 0700) == 0 &&
		  mkdir(scratch_path("brand/static"), 0700) == 0);
	ck_assert_int_eq(symlink("..", scratch_path("brand/static/loop")), 0);
	write_file("brand/OFL.txt", "licence", 7);
	copy_font(REGULAR, "brand/static/Ours.TTF");
	assert_text_ok(vitr_fonts_add(fonts, scratch_path("brand/"), &text_error));
	assert_contains(file_of("a", &style), "Ours.TTF");
	uint64_t after = lay_out("a", &style)->hash;
	ck_assert_uint_ne(after, before);

	assert_text_ok(vitr_fonts_add(fonts, scratch_path("brand/static/Ours.TTF"), &text_error));
	ck_assert_uint_eq(lay_out("a", &style)->hash, after);
}
END_TEST

START_TEST(what_is_not_a_font_is_refused)
{
	ck_assert(mkdir(scratch_path("bare"), 0700) == 0 &&
		  mkfifo(scratch_path("bare/pipe"), 0600) == 0);
	assert_text_refused(vitr_fonts_add(fonts, "/no/such.ttf", &text_error),
			    "/no/such.ttf: No such file");
	assert_text_refused(vitr_fonts_add(fonts, write_file("page.ttf", "<html>", 6), &text_error),
			    "page.ttf: is not a TrueType, OpenType or WOFF font");
	assert_text_refused(vitr_fonts_add(fonts, scratch_path("bare"), &text_error),
			    "bare: holds no");
	assert_text_refused(vitr_fonts_add(fonts, scratch_path("bare/pipe"), &text_error),
			    "is not a");
}
END_TEST

START_TEST(a_font_that_has_vanished_is_passed_over)
{
	use_no_system_fonts();
	const char *gone = copy_font("DejaVu Sans:style=Bold", "gone.ttf");
	assert_text_ok(vitr_fonts_add(fonts, gone, &text_error));
	assert_text_ok(vitr_fonts_add(fonts, font_file(REGULAR), &text_error));
	ck_assert_int_eq(unlink(gone), 0);
	assert_contains(file_of("a", STYLE(.weight = 700)), "DejaVuSans.");
}
END_TEST

static void draw_all(const vitr_glyph_layout *layout)
{
	vitr_glyph_bitmap bitmap;
	for (size_t i = 0; i < layout->glyph_count; i++)
		assert_text_ok(vitr_glyph_render(fonts, layout->glyphs[i].font,
						 layout->glyphs[i].id, 1, 0, &bitmap, &text_error));
}

START_TEST(a_damaged_font_is_refused_or_drawn)
{
	vitr_bytes bytes = read_font(REGULAR);
	uint64_t seed = 1;
	int drawn = 0;
	for (int round = 0; round < 20; round++) {
		for (int i = 0; i < 300; i++)
			bytes.data[random_bits(&seed) % bytes.size] = (uint8_t)random_bits(&seed);
		use_no_system_fonts();
		size_t size = round % 5 == 4 ? bytes.size / (size_t)round : bytes.size;
		const vitr_glyph_layout *layout = NULL;
		if (vitr_fonts_add(fonts, write_file("damaged.ttf", bytes.data, size), &text_error))
			layout = vitr_fonts_layout(fonts, "Office 12 سلام é", NULL, &text_error);
		if (layout)
			draw_all(layout);
		else
			assert_contains(text_error.message, "font");
		drawn += layout != NULL;
	}
	ck_assert(drawn > 0 && drawn < 20);
	free(bytes.data);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = text_suite("fonts", &tests);
	tcase_add_test(tests, families_are_tried_in_order_and_then_inter);
	tcase_add_test(tests, fonts_are_opened_only_when_needed);
	tcase_add_test(tests, every_weight_differs_and_few_faces_stay_open);
	tcase_add_test(tests, tabular_figures_hold_still);
	tcase_add_test(tests, a_letter_and_its_mark_come_from_one_font);
	tcase_add_test(tests, a_character_that_no_font_has_shows_a_box);
	tcase_add_test(tests, language_picks_the_form_of_a_letter);
	if (has_font("Noto Color Emoji", "emoji"))
		tcase_add_test(tests, selectors_choose_between_text_and_emoji);
	if (has_font("Noto Sans CJK JP", "Han forms"))
		tcase_add_test(tests, language_picks_the_form_of_a_han_character);
	if (has_font("Material Icons", "icons"))
		tcase_add_test(tests, an_icon_is_found_by_name_and_never_split);
	tcase_add_loop_test(tests, invalid_utf8_shows_the_replacement_character, 0, 5);
	tcase_add_loop_test(tests, a_bad_style_is_named_and_changes_nothing, 0,
			    VITR_COUNT(bad_styles));
	tcase_add_test(tests, features_are_written_as_in_css_or_harfbuzz);
	tcase_add_loop_test(tests, a_machine_with_no_font_says_so, 0, 3);
	tcase_add_test(tests, an_added_font_wins_over_the_machines_copy);
	tcase_add_test(tests, what_is_not_a_font_is_refused);
	tcase_add_test(tests, a_font_that_has_vanished_is_passed_over);
	tcase_add_test(tests, a_damaged_font_is_refused_or_drawn);
	return suite;
}
