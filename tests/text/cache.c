/* Hashes, holds and memory. */
#include <stdio.h>

#include "support/allocations.h"
#include "text/fonts.h"
#include "text/sample.h"

static const char *number(int value)
{
	static char text[32];
	snprintf(text, sizeof(text), "%.1f", value / 10.0);
	return text;
}

static void churn(int first, int count)
{
	for (int i = first; i < first + count; i++)
		if (!vitr_fonts_layout(fonts, number(i), NULL, &text_error))
			ck_abort_msg("%s", text_error.message);
}

static const vitr_text_style styles[] = {
	{ 0 },
	{ .family = "de" },
	{ .language = "de" },
	{ .features = "zero" },
	{ .size = 16.25F },
	{ .weight = 500 },
	{ .italic = true },
	{ .tabular = true },
	{ .letter_spacing = 1 },
	{ .line_height = 1 },
	{ .direction = VITR_TEXT_DIRECTION_RTL },
	{ .align = VITR_TEXT_ALIGN_END },
	{ .max_width = 1 },
	{ .wrap = true },
	{ .max_lines = 1 },
	{ .ellipsis = true },
};

START_TEST(only_equal_text_and_style_hash_alike)
{
	uint64_t hashes[VITR_COUNT(styles)];
	for (size_t i = 0; i < VITR_COUNT(styles); i++) {
		hashes[i] = vitr_fonts_layout(fonts, "10", &styles[i], NULL)->hash;
		for (size_t j = 0; j < i; j++)
			ck_assert_uint_ne(hashes[i], hashes[j]);
	}
	churn(0, 1000);
	ck_assert_uint_ne(lay_out("01", NULL)->hash, hashes[0]);
	ck_assert_uint_eq(lay_out("10", STYLE(.size = 16, .weight = 400, .family = ""))->hash,
			  hashes[0]);
}
END_TEST

START_TEST(new_text_keeps_the_last_style)
{
	for (size_t i = 0; i < VITR_COUNT(styles); i++) {
		vitr_text *text = vitr_text_create(fonts, "old", &styles[i], &text_error);
		assert_text_ok(vitr_text_set(text, "newer", NULL, &text_error));
		ck_assert_ptr_eq(vitr_text_layout(text), lay_out("newer", &styles[i]));
		ck_assert_float_eq(vitr_text_measure(text).width, width_of("newer", &styles[i]));
		vitr_text_destroy(text);
	}
}
END_TEST

START_TEST(a_held_layout_outlives_its_text_and_fonts)
{
	vitr_text *text = vitr_text_create(fonts, "Hi", NULL, &text_error);
	const vitr_glyph_layout *layout = vitr_text_layout(text);
	vitr_glyph first = layout->glyphs[0];
	vitr_layout_hold(layout);
	assert_text_ok(vitr_text_set(text, "other", NULL, &text_error));
	vitr_text_destroy(text);
	churn(0, 2000);
	use_no_system_fonts();

	ck_assert_uint_eq(layout->glyph_count, 2);
	ck_assert_uint_eq(layout->glyphs[0].id, first.id);
	vitr_glyph_bitmap bitmap;
	assert_text_ok(
		vitr_glyph_render(layout->fonts, first.font, first.id, 1, 0, &bitmap, &text_error));
	ck_assert_int_gt(bitmap.height, 10);
	vitr_layout_release(layout);
}
END_TEST

/* As the canvas does it: each frame's layouts are held until the next frame is done. */
START_TEST(a_steady_dashboard_allocates_nothing)
{
	enum { MOST = 1000, WARM_UP = 3 };
	static const vitr_glyph_layout *frames[2][MOST];
	int values = _i ? MOST : 20;
	vitr_text *clock = vitr_text_create(fonts, "0", STYLE(.size = 26), &text_error);
	long before = 0;
	for (int frame = 0; frame < 30000 / values; frame++) {
		if (frame == WARM_UP)
			before = allocations;
		const vitr_glyph_layout **now = frames[frame % 2], **last = frames[1 - frame % 2];
		for (int i = 0; i < values; i++) {
			now[i] = vitr_fonts_layout(fonts, number(frame * values + i), NULL, NULL);
			vitr_layout_hold(now[i]);
		}
		for (int i = 0; i < values; i++) {
			vitr_layout_release(last[i]);
			last[i] = NULL;
		}
		assert_text_ok(vitr_text_set(clock, number(frame), NULL, &text_error));
	}
	ck_assert_int_gt(before, 0);
	ck_assert_int_eq(allocations, before);
	for (int i = 0; i < 2 * MOST; i++)
		vitr_layout_release(frames[i / MOST][i % MOST]);
	vitr_text_destroy(clock);
}
END_TEST

START_TEST(a_label_in_use_is_not_shaped_again)
{
	vitr_fonts_layout(fonts, "Power", NULL, NULL);
	for (int frame = 0; frame < 100; frame++) {
		churn(frame * 50, 50);
		uint64_t face_uses = fonts->faces.clock;
		vitr_fonts_layout(fonts, "Power", NULL, NULL);
		ck_assert_uint_eq(fonts->faces.clock, face_uses);
	}
}
END_TEST

START_TEST(the_cache_shrinks_after_a_burst)
{
	static vitr_text *texts[5000];
	for (int i = 0; i < 5000; i++)
		texts[i] = vitr_text_create(fonts, number(i), NULL, NULL);
	for (int i = 0; i < 5000; i++)
		vitr_text_destroy(texts[i]);
	churn(5000, 1);
	size_t blocks = fonts->cache.block_count;
	ck_assert_uint_le(blocks, 512);

	for (size_t bytes = 20000; bytes < 20003; bytes++)
		width_of(repeated("a", bytes), NULL);
	churn(5001, 1);
	ck_assert_uint_eq(fonts->cache.block_count, blocks + 1);
	ck_assert_uint_lt(fonts->setter.glyph_capacity, 1000);
}
END_TEST

static bool set_and_draw(vitr_fonts *own, vitr_error *error)
{
	/* Long enough for blocks of which few are stocked. */
	char utf8[1024];
	snprintf(utf8, sizeof(utf8), "😀 שלום\n%s", repeated("words ", 900));
	vitr_text *text = vitr_text_create(own, utf8, STYLE(.max_width = 200, .wrap = true), error);
	if (!text)
		return false;
	const vitr_glyph *glyph = &vitr_text_layout(text)->glyphs[4];
	vitr_glyph_bitmap bitmap;
	bool ok = vitr_glyph_render(own, glyph->font, glyph->id, 1, 0, &bitmap, error);
	vitr_text_destroy(text);
	return ok;
}

START_TEST(every_failed_allocation_is_reported_and_survived)
{
	size_t failures = 0;
	for (;; failures++) {
		vitr_error error = { 0 };
		allocations_left = (long)failures;
		vitr_fonts *own = vitr_fonts_create(NULL, &error);
		bool ok = own && set_and_draw(own, &error), failed = allocations_left < 0;
		allocations_left = -1;
		ck_assert_int_eq(ok, !failed);
		assert_text_ok(!own || set_and_draw(own, &text_error));
		vitr_fonts_destroy(own);
		if (ok)
			break;
		ck_assert_int_eq(error.code, VITR_ERROR_MEMORY);
	}
	ck_assert_uint_gt(failures, 15);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = text_suite("cache", &tests);
	tcase_add_test(tests, only_equal_text_and_style_hash_alike);
	tcase_add_test(tests, new_text_keeps_the_last_style);
	tcase_add_test(tests, a_held_layout_outlives_its_text_and_fonts);
	tcase_add_loop_test(tests, a_steady_dashboard_allocates_nothing, 0, 2);
	tcase_add_test(tests, a_label_in_use_is_not_shaped_again);
	tcase_add_test(tests, the_cache_shrinks_after_a_burst);
	tcase_add_test(tests, every_failed_allocation_is_reported_and_survived);
	return suite;
}
