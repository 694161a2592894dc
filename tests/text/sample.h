/* Fonts for each test, and ways to read a layout. */
#ifndef TESTS_TEXT_SAMPLE_H
#define TESTS_TEXT_SAMPLE_H

#include "support/suite.h"
#include "text/layout.h"

#define STYLE(...) (&(vitr_text_style){ __VA_ARGS__ })

/* The fixture: the machine's fonts. */
extern vitr_fonts *fonts;
extern vitr_error text_error;

#define assert_text_ok(call) ck_assert_msg((call), "%s: %s", #call, text_error.message)

#define assert_text_refused(call, words) \
	do { \
		text_error = (vitr_error){ 0 }; \
		ck_assert_msg(!(call), "%s was not refused", #call); \
		assert_contains(text_error.message, words); \
	} while (0)

/* Skips the whole program, saying so, if Inter or DejaVu Sans is absent. */
Suite *text_suite(const char *name, TCase **tests);
/* Replaces the fixture's fonts with ones that know only what is added. */
void use_no_system_fonts(void);

/* Of the machine's first font that fits a fontconfig pattern, or NULL. Lasts until the next call.
 */
const char *font_file(const char *pattern);
/* If no font fits the pattern, says that `what` is skipped. */
bool has_font(const char *pattern, const char *what);

/* Fails the test on an error. Held until the test ends. */
const vitr_glyph_layout *lay_out(const char *utf8, const vitr_text_style *style);
float width_of(const char *utf8, const vitr_text_style *style);

/*
 * Each glyph's first character, from left to right, with "|" between lines. One that is not in
 * the text, at the end of a line, is the character that it stands before.
 */
const char *seen_order(const char *utf8, const vitr_text_style *style);

/* The same glyphs of the same fonts in the same places. */
void assert_same_glyphs(const vitr_glyph_layout *a, const vitr_glyph_layout *b);

/* `unit` as many times as fit in `bytes`. Lasts until the next call. */
const char *repeated(const char *unit, size_t bytes);

#endif
