/* What text costs: at the start, in a steady frame, and at the limit of its length. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vitrine/support.h>

#include "bench/clock.h"
#include "text/layout.h"

enum { NUMBERS = 10000, ROUNDS = 5 };

static vitr_fonts *fonts;
static vitr_error error;

static double now(void)
{
	return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static void require(bool ok)
{
	if (ok)
		return;
	fprintf(stderr, "%s\n", error.message);
	exit(EXIT_FAILURE);
}

static const vitr_glyph_layout *lay_out(const char *utf8, const vitr_text_style *style)
{
	const vitr_glyph_layout *layout = vitr_fonts_layout(fonts, utf8, style, &error);
	require(layout);
	return layout;
}

static void time_first(const char *what, const char *utf8, int weight)
{
	double start = now();
	const vitr_glyph_layout *layout = lay_out(utf8, &(vitr_text_style){ .weight = weight });
	vitr_glyph_bitmap bitmap;
	for (size_t i = 0; i < layout->glyph_count; i++)
		require(vitr_glyph_render(fonts, layout->glyphs[i].font, layout->glyphs[i].id, 1, 0,
					  &bitmap, &error));
	printf("%-44s %7.2f ms\n", what, (now() - start) * 1e3);
}

static void time_numbers(const char *what, const char *family, int different)
{
	static char numbers[NUMBERS][16];
	for (int i = 0; i < NUMBERS; i++)
		snprintf(numbers[i], sizeof(numbers[i]), "%.1f", i % different * 0.1);
	vitr_text_style style = { .family = family, .size = 28, .weight = 700, .tabular = true };
	double best = INFINITY;
	for (int round = 0; round < ROUNDS; round++) {
		double start = now();
		for (int i = 0; i < NUMBERS; i++)
			lay_out(numbers[i], &style);
		best = fmin(best, now() - start);
	}
	printf("%-44s %7.2f us\n", what, best / NUMBERS * 1e6);
}

static double time_paragraph(const char *unit, size_t bytes)
{
	static char text[VITR_TEXT_MAX_BYTES + 1];
	for (char *next = stpcpy(text, "אa"); next + strlen(unit) <= text + bytes;)
		next = stpcpy(next, unit);
	double best = INFINITY;
	for (int round = 0; round < 2; round++) {
		double start = now();
		lay_out(text,
			&(vitr_text_style){ .max_width = (float)(300 + round), .wrap = true });
		best = fmin(best, now() - start);
	}
	return best;
}

/* Eight times the text would take 64 times as long if any step were quadratic. */
static bool time_grows_linearly(void)
{
	static const char *const units[][2] = {
		{ "words", "word " },
		{ "one word", "x" },
		{ "mixed directions", "א[1]a" },
		{ "open brackets", "(" },
		{ "isolates", "\u2067a\u2069" },
		{ "soft hyphens", "\u00ad" },
		{ "word joiners", "\u2060" },
		{ "accents", "a\u0301\u0301\u0301" },
	};
	bool linear = true;
	for (size_t i = 0; i < VITR_COUNT(units); i++) {
		double eighth = time_paragraph(units[i][1], VITR_TEXT_MAX_BYTES / 8);
		double whole = time_paragraph(units[i][1], VITR_TEXT_MAX_BYTES);
		printf("the longest text, of %-23s %7.0f ms, %.1f times an eighth (target: under 16)\n",
		       units[i][0], whole * 1e3, whole / eighth);
		linear &= whole < 16 * eighth;
	}
	return linear;
}

int main(void)
{
	fonts = vitr_fonts_create(NULL, &error);
	require(fonts);
	time_first("the first text, shaped and drawn", "Plant overview", 400);
	time_first("the first in another weight", "Plant overview", 700);
	time_first("the first that needs a fallback", "שלום", 400);
	time_numbers("a new number in Inter", "Inter", NUMBERS);
	time_numbers("a new number in DejaVu Sans", "DejaVu Sans", NUMBERS);
	time_numbers("a recent string", "Inter", 50);
	bool met = time_grows_linearly();
	vitr_fonts_destroy(fonts);
	return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
