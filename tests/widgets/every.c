/* What holds for every flat widget that shows data. */
#include <stdio.h>

#include "widgets/stand.h"

static const struct {
	const char *keys, *value, *zero;
	bool moves;
} kinds[] = {
	{ "text, text: '{{ d }}'", "\"Hello\"", "0", false },
	{ "stat, value: '{{ d }}', unit: kW, caption: Now, trend: 1, icon: bolt", "42", "0",
	  false },
	{ "stat, value: '{{ d[0] }}', values: '{{ d }}'", "[1, 3, 2]", "[0, 0]", false },
	{ "gauge, value: '{{ d }}', unit: '%', thresholds: [80]", "42", "0", false },
	{ "bar, value: '{{ d }}', thresholds: [{ below: 5 }]", "42", "0", false },
	{ "chart, values: '{{ d }}', thresholds: [{ above: 2, label: Top }]", "[1, 3, 2]", "[0, 0]",
	  false },
	{ "chart, values: '{{ d }}', style: bar", "{\"a\": 1, \"b\": 2}", "[0, 0]", false },
	{ "chart, value: '{{ d }}'", "42", "0", true },
	{ "table, rows: '{{ d }}'", "[{\"Name\": \"HH\", \"n\": 1}]", "[]", false },
	{ "status, value: '{{ d }}'", "true", "0", false },
	{ "icon, icon: '{{ d }}', text: Door", "\"home\"", "0", false },
	{ "ticker, text: '{{ d }}'", "[\"One\", \"Two\"]", "0", true },
	{ "qr, text: '{{ d }}', caption: Scan", "\"link\"", "0", false },
	{ "button, icon: home, active: '{{ d }}'", "true", "0", false },
	{ "switch, value: '{{ d }}'", "true", "0", false },
	{ "slider, value: '{{ d }}'", "42", "0", false },
	{ "clock, color: '{{ d }}'", "\"green\"", "\"red\"", true },
};

static int fresh_pixels(picture image)
{
	return count_color(image, theme.accent) + count_color(image, theme.good) +
	       count_color(image, theme.text) + count_color(image, WHITE);
}

START_TEST(stale_and_missing_never_look_fresh_or_zero)
{
	host.scale = 1.3F;
	host.still = true;
	for (size_t i = 0; i < VITR_COUNT(kinds); i++) {
		const char *keys = kinds[i].keys;
		feed(NULL);
		stand("{ title: T, type: %s }", keys);
		picture missing = look();
		ck_assert_msg(widget->mark.width > 0 && !widget->stale, "%s", keys);
		ck_assert_msg(fresh_pixels(missing) == 0, "%s", keys);

		ck_assert(feed_stale(kinds[i].value));
		picture image = look();
		ck_assert_msg(count_color(image, theme.warning) > 20, "%s", keys);
		ck_assert_msg(fresh_pixels(image) == 0, "%s", keys);

		ck_assert(feed(kinds[i].zero));
		ck_assert_msg(picture_distance(missing, look()) > 50, "%s", keys);

		feed(kinds[i].value);
		image = look();
		ck_assert_msg(fresh_pixels(image) > 20 && count_color(image, theme.warning) == 0,
			      "%s", keys);
		ck_assert_msg(widget->mark.width == 0, "%s", keys);
	}
}
END_TEST

/* Counts every allocation of this thread, in any library. */
static _Thread_local long allocations;

#define EXPORTED __attribute__((visibility("default")))
#ifdef __SANITIZE_ADDRESS__
EXPORTED void __sanitizer_malloc_hook(const volatile void *memory, size_t size);
void __sanitizer_malloc_hook(const volatile void *memory, size_t size)
{
	(void)memory;
	(void)size;
	allocations++;
}
#else
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);

EXPORTED void *malloc(size_t size)
{
	allocations++;
	return __libc_malloc(size);
}

EXPORTED void *calloc(size_t nmemb, size_t size)
{
	allocations++;
	return __libc_calloc(nmemb, size);
}

EXPORTED void *realloc(void *ptr, size_t size)
{
	allocations++;
	return __libc_realloc(ptr, size);
}
#endif

START_TEST(a_steady_widget_sleeps_allocates_nothing_and_is_one_draw)
{
	for (size_t i = 0; i < VITR_COUNT(kinds); i++) {
		feed(kinds[i].value);
		long start = allocations;
		stand("{ title: T, type: %s }", kinds[i].keys);
		ck_assert_int_gt(allocations, start);
		for (int frame = 0; frame < 4; frame++)
			describe();
		vitr_canvas_repaint(canvas);
		redraw();
		ck_assert_msg(draws() == 1, "%s: %zu draws", kinds[i].keys, draws());
		ck_assert_msg(isinf(due) != kinds[i].moves, "%s", kinds[i].keys);
		ck_assert_msg(!feed(kinds[i].value), "%s", kinds[i].keys);

		start = allocations;
		for (int frame = 0; frame < 10; frame++) {
			set_time(host.seconds + 0.02);
			describe();
		}
		long made = allocations - start;
		ck_assert_msg(made == 0, "%s: %ld allocations", kinds[i].keys, made);
	}
}
END_TEST

START_TEST(no_value_or_size_loses_the_frame)
{
	static const char *const values[] = {
		"1e308",
		"-1e-308",
		"[1e308, -1e308]",
		"[5, 5]",
		"[7]",
		"[]",
		"{}",
		"[[], {}, null, [[1]]]",
		"[[1e12, 1], [9e12, 2]]",
		"[[1e99, 1], [1e99, 2]]",
		"{\"\": {\"\": \"\\n\"}}",
		"\"\\n\\n\"",
		"\"שלום\\tעולם 👩‍👩‍👧\"",
		"[1e-300, 2e-300]",
	};
	static const float sizes[][2] = { { 5, 5 },   { 12, 300 }, { 300, 12 },
					  { 40, 40 }, { 150, 90 }, { 3840, 2160 } };
	char *endless = calloc(300001, 1);
	memset(endless, '\t', 300000);
	json_t *long_text = json_string(endless);
	free(endless);
	for (size_t i = 0; i < VITR_COUNT(kinds); i++) {
		stand("{ title: 'A title that is long', type: %s }", kinds[i].keys);
		for (size_t v = 0; v < VITR_COUNT(values) + 1; v++) {
			feed(v < VITR_COUNT(values) ? values[v] : kinds[i].value);
			for (size_t s = 0; s < VITR_COUNT(sizes); s++) {
				cell = RECT(0, 0, sizes[s][0], sizes[s][1]);
				describe();
				if (isnan(due))
					ck_abort_msg("%s is due at no time", kinds[i].keys);
			}
		}
		cell = RECT(0, 0, 150, 90);
		feed_reading(vitr_reading_of(long_text, false));
		describe();

		/* And it keeps to its cell. */
		feed(kinds[i].value);
		cell = RECT(100, 60, 70, 44);
		vitr_rect ink = box_of(look(), theme.background, true);
		ck_assert_msg(vitr_same_bytes(&ink, &cell, sizeof(ink)), "%s", kinds[i].keys);
	}
	json_decref(long_text);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = stand_suite("every", &tests);
	tcase_add_test(tests, stale_and_missing_never_look_fresh_or_zero);
	tcase_add_test(tests, a_steady_widget_sleeps_allocates_nothing_and_is_one_draw);
	tcase_add_test(tests, no_value_or_size_loses_the_frame);
	return suite;
}
