/* Breaks, cuts and alignment. In a monospaced font, widths can be counted. */
#include <fribidi.h>
#include <unistr.h>
#include <vitrine/support.h>

#include "support/random.h"
#include "text/sample.h"

#define CELL (16.0F * 1233 / 2048) /* DejaVu Sans Mono's advance at the default size */
#define MONO(...) STYLE(.family = "DejaVu Sans Mono", __VA_ARGS__)
#define DEJAVU(...) STYLE(.family = "DejaVu Sans", __VA_ARGS__)

static const struct {
	const char *text;
	float cells;
	const char *lines;
} wraps[] = {
	{ "aa bb cc", 5, "aabb|cc" },
	{ "aa bb cc", 4.9F, "aa|bb|cc" },
	{ "aa        bb", 3, "aa|bb" },
	{ "well-known", 7, "well-|known" },
	{ "a 10\u00a0kW", 5, "a|10kW" },
	{ "a (bc)!", 6, "a|(bc)!" },
	{ "aa\u200bbb", 3, "aa|bb" },
	{ "x abcdefg", 3, "x|abc|def|g" },
	{ "ab c", 0.1F, "a|b|c" },
	{ "e\u0301e\u0301e\u0301", 2, "ee|e" },
	{ "a\tb", 8, "a|b" },
};

START_TEST(lines_wrap_at_the_last_break_that_fits)
{
	ck_assert_str_eq(
		seen_order(wraps[_i].text, MONO(.max_width = wraps[_i].cells * CELL, .wrap = true)),
		wraps[_i].lines);
}
END_TEST

START_TEST(every_kind_of_newline_gives_the_same_lines)
{
	static const char *const texts[] = { "a\r\n\r\nb", "a\r\rb", "a\u2028\u2029b", "a\n\nb\n",
					     "\ufeffa\r\n\r\nb\r\n" };
	ck_assert_str_eq(seen_order("a\n\nb", NULL), "a||b");
	assert_same_glyphs(lay_out(texts[_i], NULL), lay_out("a\n\nb", NULL));
}
END_TEST

START_TEST(empty_text_is_one_line_high)
{
	const vitr_glyph_layout *empty =
		lay_out(_i ? NULL : "", STYLE(.direction = VITR_TEXT_DIRECTION_RTL));
	ck_assert_uint_eq(empty->glyph_count, 0);
	ck_assert_float_eq(empty->metrics.width, 0);
	ck_assert_float_eq(empty->metrics.height, lay_out("x", NULL)->metrics.height);
}
END_TEST

START_TEST(tabs_stop_every_eight_spaces)
{
	assert_same_glyphs(lay_out("ab\tc\t\td", MONO()),
			   lay_out("ab      c               d", MONO()));
}
END_TEST

START_TEST(a_soft_hyphen_shows_only_at_a_break)
{
	assert_same_glyphs(lay_out("ab\u00adcd", MONO()), lay_out("abcd", MONO()));
	assert_same_glyphs(lay_out("a\u00adbc\u00adde", MONO(.max_width = 4 * CELL, .wrap = true)),
			   lay_out("abc-\nde", MONO()));
	assert_same_glyphs(lay_out("a\u00adbc\u00add", MONO(.max_width = 3 * CELL, .wrap = true)),
			   lay_out("a-\nbcd", MONO()));
}
END_TEST

static const struct {
	const char *text;
	bool wrap;
	int max_lines;
	const char *shown;
} cuts[] = {
	{ "abcde", false, 0, "abcde" },
	{ "abcde   ", false, 0, "abcde   " },
	{ "abcdef", false, 0, "abcd…" },
	{ "abc def", false, 0, "abc…" },
	{ "abce\u0301fg", false, 0, "abcé…" },
	{ "abcdef\nab\nabcdef", false, 0, "abcd…\nab\nabcd…" },
	{ "ab\ncd", false, 1, "ab…" },
	{ "abcde\nf", false, 1, "abcd…" },
	{ "abc d efghi", true, 2, "abc d efghi" },
	{ "abcd e fghij", true, 2, "abcd\ne fg…" },
};

START_TEST(an_ellipsis_marks_each_cut)
{
	const vitr_glyph_layout *layout = lay_out(
		cuts[_i].text, MONO(.max_width = 5 * CELL, .ellipsis = true, .wrap = cuts[_i].wrap,
				    .max_lines = cuts[_i].max_lines));
	assert_same_glyphs(layout,
			   lay_out(cuts[_i].shown, MONO(.max_width = 5 * CELL, .wrap = true)));
	ck_assert_int_eq(layout->metrics.truncated, strstr(cuts[_i].shown, "…") != NULL);
}
END_TEST

START_TEST(the_ellipsis_of_right_to_left_text_is_on_the_left)
{
	float room = width_of("אבג דה…", DEJAVU()) + 0.5F;
	const vitr_glyph_layout *cut =
		lay_out("אבג דהשש ששש", DEJAVU(.max_width = room, .ellipsis = true));
	assert_same_glyphs(cut, lay_out("אבג דה…", DEJAVU(.max_width = room)));
	ck_assert_uint_eq(cut->glyphs[0].id, lay_out("…", DEJAVU())->glyphs[0].id);
}
END_TEST

START_TEST(without_wrap_or_ellipsis_a_line_overflows)
{
	vitr_text_metrics metrics = lay_out("abc def", MONO(.max_width = CELL))->metrics;
	ck_assert_float_eq_tol(metrics.width, 7 * CELL, 0.01F);
	ck_assert(!metrics.truncated);
	ck_assert_str_eq(seen_order("a\nb\nc", MONO(.max_lines = 2)), "a|b");
	ck_assert(lay_out("a\nb\nc", MONO(.max_lines = 2))->metrics.truncated);
}
END_TEST

START_TEST(lines_align_in_their_box)
{
	static const float ltr[] = { 0, 1, 0, 0.5F, 1 }, rtl[] = { 1, 0, 0, 0.5F, 1 };
	vitr_text_align align = (vitr_text_align)_i;
	const vitr_glyph_layout *boxed =
		lay_out("ab", MONO(.align = align, .max_width = 10 * CELL));
	ck_assert_float_eq_tol(boxed->glyphs[0].x, 8 * CELL * ltr[_i], 0.01F);
	ck_assert_float_eq_tol(boxed->anchor, 10 * CELL * ltr[_i], 0.01F);
	const vitr_glyph_layout *loose =
		lay_out("a\nbcd", MONO(.align = align, .direction = VITR_TEXT_DIRECTION_RTL));
	ck_assert_float_eq_tol(loose->glyphs[0].x, 2 * CELL * rtl[_i], 0.01F);
	ck_assert_float_eq_tol(loose->anchor, 3 * CELL * rtl[_i], 0.01F);
}
END_TEST

START_TEST(line_height_is_shared_above_and_below)
{
	const vitr_glyph_layout *tight = lay_out("a\nb", STYLE(.size = 20, .line_height = 1));
	const vitr_glyph_layout *loose = lay_out("a\nb", STYLE(.size = 20, .line_height = 2));
	ck_assert_float_eq_tol(loose->metrics.height, 80, 0.01F);
	ck_assert_float_eq_tol(loose->glyphs[1].y - loose->glyphs[0].y, 40, 0.01F);
	ck_assert_float_eq_tol(loose->metrics.baseline - tight->metrics.baseline, 10, 0.01F);
}
END_TEST

START_TEST(letter_spacing_goes_between_unjoined_letters)
{
	ck_assert_float_eq_tol(width_of("ab c", MONO(.letter_spacing = 2)), 4 * CELL + 6, 0.01F);
	ck_assert_str_eq(seen_order("fi", DEJAVU()), "f");
	ck_assert_str_eq(seen_order("fi", DEJAVU(.letter_spacing = 1)), "fi");
	assert_same_glyphs(lay_out("سلام", DEJAVU(.letter_spacing = 2)), lay_out("سلام", DEJAVU()));
	ck_assert_str_eq(seen_order("ab c d", MONO(.letter_spacing = 2, .wrap = true,
						   .max_width = 4 * CELL + 6)),
			 "abc|d");
}
END_TEST

START_TEST(persian_digits_read_left_to_right)
{
	ck_assert_str_eq(seen_order("دما ۱۲۳ و 45", NULL), "45و۱۲۳امد");
}
END_TEST

/* Against FriBidi on the whole, which the library never gives so much at once. */
START_TEST(a_long_paragraph_is_ordered_as_a_whole)
{
	enum { LENGTH = 15000 };
	static const char *const words[] = { "אב ",	 "ab ",	    "12 ",
					     "(גד cd) ", "[x ה], ", "\u2067y ו!\u2069 " };
	static char text[LENGTH + 32];
	static uint32_t codes[LENGTH + 32], visual[LENGTH + 32];
	static FriBidiStrIndex order[LENGTH + 32];
	uint64_t seed = (uint64_t)_i;
	for (char *next = text; next < text + LENGTH;)
		next = stpcpy(next, words[random_bits(&seed) % VITR_COUNT(words)]);
	size_t length = VITR_COUNT(codes);
	ck_assert_ptr_eq(u8_to_u32((uint8_t *)text, strlen(text), codes, &length), codes);
	FriBidiParType base = FRIBIDI_PAR_ON;
	ck_assert(fribidi_log2vis(codes, (int)length, &base, visual, NULL, order, NULL));

	const vitr_glyph_layout *layout = lay_out(text, DEJAVU());
	size_t seen = 0;
	for (size_t i = 0; i < length; i++)
		if (visual[i] != ' ' && visual[i] < 0x2000 &&
		    layout->glyphs[seen++].cluster != (uint32_t)order[i])
			ck_abort_msg("glyph %zu is out of order", seen - 1);
	ck_assert_uint_eq(seen, layout->glyph_count);
}
END_TEST

START_TEST(random_text_stays_in_its_box_and_loses_nothing)
{
	static const char *const parts[] = { "A", "V", "T", "o", " ", " ", "\t", "\n", "-",	",",
					     "7", "א", "ש", "س", "م", "(", ")",	 "é",  "\u200f" };
	uint64_t seed = 4;
	for (int round = 0; round < 1500; round++) {
		char text[256], *next = text;
		for (int i = 0; i < 60; i++)
			next = stpcpy(next, parts[random_bits(&seed) % VITR_COUNT(parts)]);
		vitr_text_style style = { .family = "DejaVu Sans",
					  .letter_spacing = (float)(round % 3) };
		size_t glyphs = vitr_fonts_layout(fonts, text, &style, NULL)->glyph_count;
		style.max_width = (float)random_between(&seed, 24, 200);
		style.wrap = round & 1;
		style.ellipsis = !style.wrap || round & 2;
		style.max_lines = round & 4 ? 3 : 0;
		const vitr_glyph_layout *layout = vitr_fonts_layout(fonts, text, &style, NULL);
		ck_assert_msg(layout->metrics.width < style.max_width + 0.01F, "round %d", round);
		ck_assert(layout->metrics.truncated || layout->glyph_count == glyphs);
		ck_assert(!style.max_lines || layout->metrics.lines <= style.max_lines);
	}
}
END_TEST

START_TEST(text_is_laid_out_up_to_its_limit)
{
	const char *text = repeated("abc ", VITR_TEXT_MAX_BYTES);
	const vitr_glyph_layout *layout = lay_out(text, MONO(.max_width = 8 * CELL, .wrap = true));
	ck_assert_int_eq(layout->metrics.lines, VITR_TEXT_MAX_BYTES / 8);
	ck_assert_uint_eq(layout->glyph_count, VITR_TEXT_MAX_BYTES / 4 * 3);
	assert_text_refused(
		vitr_text_create(fonts, repeated("a", VITR_TEXT_MAX_BYTES + 1), NULL, &text_error),
		"text: is longer than the limit of 256 KiB");
}
END_TEST

START_TEST(a_pile_of_marks_is_cut_short)
{
	ck_assert_uint_le(lay_out(repeated("\u0301", 100000), DEJAVU())->glyph_count, 32);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = text_suite("lines", &tests);
	if (has_font("DejaVu Sans Mono", "counted widths")) {
		tcase_add_loop_test(tests, lines_wrap_at_the_last_break_that_fits, 0,
				    VITR_COUNT(wraps));
		tcase_add_test(tests, tabs_stop_every_eight_spaces);
		tcase_add_test(tests, a_soft_hyphen_shows_only_at_a_break);
		tcase_add_loop_test(tests, an_ellipsis_marks_each_cut, 0, VITR_COUNT(cuts));
		tcase_add_test(tests, without_wrap_or_ellipsis_a_line_overflows);
		tcase_add_loop_test(tests, lines_align_in_their_box, 0, 5);
		tcase_add_test(tests, letter_spacing_goes_between_unjoined_letters);
		tcase_add_test(tests, text_is_laid_out_up_to_its_limit);
	}
	tcase_add_loop_test(tests, every_kind_of_newline_gives_the_same_lines, 0, 5);
	tcase_add_loop_test(tests, empty_text_is_one_line_high, 0, 2);
	tcase_add_test(tests, the_ellipsis_of_right_to_left_text_is_on_the_left);
	tcase_add_test(tests, line_height_is_shared_above_and_below);
	tcase_add_test(tests, persian_digits_read_left_to_right);
	tcase_add_loop_test(tests, a_long_paragraph_is_ordered_as_a_whole, 0, 6);
	tcase_add_test(tests, random_text_stays_in_its_box_and_loses_nothing);
	tcase_add_test(tests, a_pile_of_marks_is_cut_short);
	return suite;
}
