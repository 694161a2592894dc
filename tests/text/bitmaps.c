/* Glyph bitmaps, judged by their area, their centre and their bounds. */
#include <math.h>
#include <vitrine/support.h>

#include "text/sample.h"

/* Of the alpha, in device pixels from the origin. */
typedef struct blot {
	double area, x, y, lean;
} blot;

static vitr_glyph_bitmap render(const vitr_glyph *glyph, float scale, float offset)
{
	vitr_glyph_bitmap bitmap;
	assert_text_ok(vitr_glyph_render(fonts, glyph->font, glyph->id, scale, offset, &bitmap,
					 &text_error));
	ck_assert_int_eq(bitmap.color, glyph->color);
	return bitmap;
}

static blot measure(const vitr_glyph *glyph, float scale, float offset)
{
	vitr_glyph_bitmap bitmap = render(glyph, scale, offset);
	double area = 0, x = 0, y = 0, xy = 0, yy = 0;
	for (int i = 0; i < bitmap.width * bitmap.height; i++) {
		double alpha = bitmap.pixels[bitmap.color ? 4 * i + 3 : i] / 255.0;
		int column = bitmap.left + i % bitmap.width, row = bitmap.top + i / bitmap.width;
		area += alpha;
		x += alpha * (column + 0.5);
		y += alpha * (row + 0.5);
		xy += alpha * (column + 0.5) * (row + 0.5);
		yy += alpha * (row + 0.5) * (row + 0.5);
	}
	return (blot){ area, x / area, y / area, -(xy - x * y / area) / (yy - y * y / area) };
}

static const char *const subjects[] = { "o", "😀" };

START_TEST(an_offset_moves_the_ink_by_as_much)
{
	const vitr_glyph *glyph = lay_out(subjects[_i], STYLE(.size = 14))->glyphs;
	blot whole = measure(glyph, 1, 0);
	for (int quarters = 1; quarters < 4; quarters++) {
		blot moved = measure(glyph, 1, (float)quarters / 4);
		ck_assert_double_eq_tol(moved.x - whole.x, quarters / 4.0, 0.05);
		ck_assert_double_eq_tol(moved.area / whole.area, 1, 0.02);
	}
}
END_TEST

START_TEST(scaling_keeps_the_shape)
{
	static const float scales[] = { 0.6F, 1.09F, 2.5F, 6 };
	const vitr_glyph *glyph = lay_out(subjects[_i], STYLE(.size = 100))->glyphs;
	blot plain = measure(glyph, 1, 0);
	for (size_t i = 0; i < VITR_COUNT(scales); i++) {
		blot scaled = measure(glyph, scales[i], 0);
		ck_assert_double_eq_tol(scaled.area / scales[i] / scales[i] / plain.area, 1, 0.01);
		ck_assert_double_eq_tol(scaled.x / scales[i], plain.x, 0.1);
		ck_assert_double_eq_tol(scaled.y / scales[i], plain.y, 0.1);
	}
}
END_TEST

START_TEST(an_emoji_is_premultiplied_rgba)
{
	vitr_glyph_bitmap heart = render(lay_out("❤️", NULL)->glyphs, _i ? 20 : 1, 0.5F);
	for (int i = 0; i < heart.width * heart.height * 4; i++)
		if (heart.pixels[i] > heart.pixels[i | 3])
			ck_abort_msg("pixel %d is brighter than its alpha", i / 4);
	const uint8_t *middle =
		heart.pixels + 4 * (heart.height / 2 * heart.width + heart.width / 2);
	ck_assert(middle[0] > 200 && middle[1] < 100 && middle[2] < 100 && middle[3] == 255);
}
END_TEST

START_TEST(small_text_has_sharp_horizontal_edges)
{
	for (int size = 10; size <= 24; size++) {
		vitr_glyph_bitmap z = render(
			lay_out("z", STYLE(.size = (float)size, .weight = 700))->glyphs, 1, 0);
		ck_assert_int_eq(z.top + z.height, 0);
		ck_assert_int_gt(z.pixels[z.width / 2], 240);
		ck_assert_int_gt(z.pixels[(z.height - 1) * z.width + z.width / 2], 240);
	}
}
END_TEST

START_TEST(missing_bold_and_italic_are_imitated)
{
	use_no_system_fonts();
	assert_text_ok(vitr_fonts_add(fonts, font_file("DejaVu Sans:style=Book"), &text_error));
	blot plain = measure(lay_out("I", STYLE(.size = 100))->glyphs, 1, 0);
	blot bold = measure(lay_out("I", STYLE(.size = 100, .weight = 700))->glyphs, 1, 0);
	blot italic = measure(lay_out("I", STYLE(.size = 100, .italic = true))->glyphs, 1, 0);
	ck_assert_double_gt(bold.area, 1.3 * plain.area);
	ck_assert_double_eq_tol(bold.x, plain.x, 0.1);
	ck_assert_double_eq_tol(plain.lean, 0, 0.01);
	ck_assert_double_eq_tol(italic.lean, 0.2, 0.01);
}
END_TEST

static void assert_within_ink(const vitr_glyph_layout *layout, float scale)
{
	for (size_t i = 0; i < layout->glyph_count; i++) {
		const vitr_glyph *glyph = &layout->glyphs[i];
		vitr_glyph_bitmap b = render(glyph, scale, 0.75F);
		float left = (glyph->ink.left - glyph->x) * scale + 0.75F - (float)b.left;
		float top = (glyph->ink.top - glyph->y) * scale - (float)b.top;
		float right =
			(float)(b.left + b.width) - (glyph->ink.right - glyph->x) * scale - 0.75F;
		float bottom = (float)(b.top + b.height) - (glyph->ink.bottom - glyph->y) * scale;
		ck_assert_msg(fmaxf(fmaxf(left, right), fmaxf(top, bottom)) <= VITR_INK_MARGIN,
			      "character %u at %g px passes its box by %g, %g, %g, %g",
			      glyph->cluster, scale * 16, left, top, right, bottom);
		ck_assert(glyph->ink.left >= layout->ink.left &&
			  glyph->ink.right <= layout->ink.right &&
			  glyph->ink.top >= layout->ink.top &&
			  glyph->ink.bottom <= layout->ink.bottom);
	}
}

/* The canvas repaints only these boxes, so ink outside them would be left behind. */
START_TEST(bitmaps_stay_within_their_ink_boxes)
{
	static const char text[] = "AVWMfjgQ@%/|_,ÅÉỄç√ سلامٌ שָׁ क्षि्र น้ำ 直龍한 😀🇯🇵";
	const vitr_glyph_layout *layout =
		lay_out(text, STYLE(.family = _i & 4 ? "DejaVu Sans" : NULL,
				    .weight = _i & 1 ? 900 : 400, .italic = _i & 2));
	for (int size = 6; size < 700; size += size < 50 ? 1 : size)
		assert_within_ink(layout, (float)size / 16);
}
END_TEST

START_TEST(sizes_past_the_limits_are_empty_or_refused)
{
	const vitr_glyph *glyph = lay_out("H", STYLE(.size = VITR_TEXT_MAX_SIZE))->glyphs;
	ck_assert_int_gt(render(glyph, 1, 0).height, 1400);
	ck_assert_int_eq(render(glyph, 0, 0).height, 0);
	vitr_glyph_bitmap bitmap;
	assert_text_refused(
		vitr_glyph_render(fonts, glyph->font, glyph->id, 2, 0, &bitmap, &text_error),
		"4000 pixels to the em");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = text_suite("bitmaps", &tests);
	bool emoji = has_font("Noto Color Emoji", "emoji");
	tcase_add_loop_test(tests, an_offset_moves_the_ink_by_as_much, 0, 1 + emoji);
	tcase_add_loop_test(tests, scaling_keeps_the_shape, 0, 1 + emoji);
	tcase_add_loop_test(tests, an_emoji_is_premultiplied_rgba, 0, 2 * emoji);
	tcase_add_test(tests, small_text_has_sharp_horizontal_edges);
	tcase_add_test(tests, missing_bold_and_italic_are_imitated);
	tcase_add_loop_test(tests, bitmaps_stay_within_their_ink_boxes, 0, 8);
	tcase_add_test(tests, sizes_past_the_limits_are_empty_or_refused);
	return suite;
}
