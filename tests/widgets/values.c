/* Themes, and the widgets that show a value or text. */
#include <stdio.h>

#include "screen/widgets/measure.h"
#include "widgets/stand.h"

static double luminance(vitr_color color)
{
	const double channels[] = { color.red, color.green, color.blue };
	const double weights[] = { 0.2126, 0.7152, 0.0722 };
	double sum = 0;
	for (int i = 0; i < 3; i++)
		sum += weights[i] * (channels[i] <= 0.04045
					     ? channels[i] / 12.92
					     : pow((channels[i] + 0.055) / 1.055, 2.4));
	return sum;
}

/* As WCAG defines it. */
static double contrast(vitr_color a, vitr_color b)
{
	return (fmax(luminance(a), luminance(b)) + 0.05) /
	       (fmin(luminance(a), luminance(b)) + 0.05);
}

START_TEST(themes_have_contrast_and_take_the_users_colours)
{
	static const char *const themes[] = { "dark", "light", "{ background: '#f5ecd7' }",
					      "{ background: navy }" };
	for (size_t i = 0; i < VITR_COUNT(themes); i++) {
		stand("{ type: stat, value: 1 }\ntheme: %s", themes[i]);
		ck_assert_double_ge(contrast(theme.text, theme.card), 7);
		ck_assert_double_ge(contrast(theme.muted, theme.card), 4.5);
		for (const char *const *name =
			     VITR_WORDS("red", "green", "blue", "yellow", "orange", "amber",
					"purple", "pink", "teal", "cyan", "grey", "faint");
		     *name; name++) {
			vitr_color color;
			ck_assert(vitr_theme_color(&theme, *name, &color));
			ck_assert_msg(contrast(color, theme.card) >= 3, "%s in %s", *name,
				      themes[i]);
			ck_assert_double_ge(contrast(color, vitr_color_on(color)), 3);
		}
	}
	stand("{ type: bar, value: 100 }\ntheme: { card: '#402010', accent: '#00ff80' }");
	picture image = look();
	ck_assert(is_color(image, WIDTH / 2.0, 6, vitr_rgb(0x402010)));
	ck_assert_int_gt(count_color(image, vitr_rgb(0x00ff80)), 1000);
	ck_assert_float_eq(vitr_theme_scale(&theme, 2160, 3840), 3);
}
END_TEST

START_TEST(a_bar_and_a_gauge_fill_to_the_value)
{
	stand("{ type: bar, card: false, value: '{{ d }}', min: 20, max: 60, thresholds: [{ above: 55 }, { above: 50, color: warning }] }");
	feed("30");
	vitr_rect fill = box_of(look(), theme.accent, false);
	ck_assert_double_eq_tol(fill.x + fill.width, WIDTH / 4.0, 1.5);
	feed("52");
	ck_assert(is_color(look(), 100, vitr_middle_y(fill), theme.warning));
	feed("1e9");
	ck_assert(is_color(look(), WIDTH - 3, vitr_middle_y(fill), theme.bad));

	/* The dial sweeps 252 degrees, evenly about the top. */
	stand("{ type: gauge, card: false, value: '{{ d }}' }");
	feed("100");
	vitr_rect dial = box_of(look(), theme.accent, false);
	double radius = 0.925 * dial.width / 2, x = vitr_middle_x(dial),
	       y = dial.y + dial.width / 2;
	feed("30");
	picture image = look();
	for (int value = 0; value <= 100; value += 5) {
		double angle = (value * 2.52 - 126) * M_PI / 180;
		ck_assert_msg(is_color(image, x + radius * sin(angle), y - radius * cos(angle),
				       value <= 30 ? theme.accent : theme.track),
			      "at %d", value);
	}
	feed("\"broken\"");
	ck_assert(widget->missing && count_color(look(), theme.accent) == 0);
	assert_contains(load_widget("{ type: gauge, value: 1, min: 200 }"),
			"min (200) must be less than max (100)");
}
END_TEST

START_TEST(a_stat_changes_only_with_its_figure_and_knows_its_trend)
{
	stand("{ type: stat, value: '{{ d }}', decimals: 1 }");
	ck_assert(feed("71.31"));
	ck_assert(!feed("71.31") && !feed("71.32"));
	ck_assert(feed("71.36") && feed_stale("71.36"));
	stand("{ type: stat, value: '{{ d | round(2) }}' }");
	feed("71.3");
	ck_assert_str_eq(((vitr_measure *)widget)->figure.text, "71.30");

	host.scale = 1.5F;
	feed("50");
	stand("{ type: stat, title: T, value: '{{ d }}', window: 90s, better: lower }");
	set_time(30);
	feed("58");
	picture image = look();
	ck_assert(count_color(image, theme.bad) > 0 && count_color(image, theme.good) == 0);
	set_time(60);
	feed("41");
	image = look();
	ck_assert(count_color(image, theme.good) > 0 && count_color(image, theme.bad) == 0);

	/* A word that is not known must not pass for good. */
	stand("{ type: status, value: '{{ d }}', states: { on: blue, jam: { color: red, text: Jam } } }");
	const struct {
		const char *json;
		vitr_color color;
	} states[] = { { "\"Running\"", theme.good },	{ "\"FAULT\"", theme.bad },
		       { "\"jam\"", theme.bad },	{ "true", theme.accent },
		       { "\"melting\"", theme.accent }, { "0", theme.faint } };
	for (size_t i = 0; i < VITR_COUNT(states); i++) {
		feed(states[i].json);
		ck_assert_msg(count_color(look(), states[i].color) > 300, "%s", states[i].json);
	}
}
END_TEST

START_TEST(text_fits_and_clocks_wake_on_the_stroke)
{
	cell = RECT(100, 20, 90, 160);
	stand("{ type: text, card: false, text: Unbreakable }");
	vitr_rect ink = box_of(look(), theme.background, true);
	ck_assert(ink.x >= 100 && ink.x + ink.width <= 190 && ink.width > 70 && ink.height < 16);
	stand("{ type: stat, card: false, value: 1234567 }");
	ink = box_of(look(), theme.background, true);
	ck_assert(ink.x >= 100 && ink.x + ink.width <= 190 && ink.width > 70);
	ck_assert(!((vitr_measure *)widget)->figure.cut);
	ck_assert(!((vitr_measure *)widget)->figure.shortened);
	stand("{ type: stat, card: false, value: 123456789012 }");
	ink = box_of(look(), theme.background, true);
	ck_assert(ink.x >= 100 && ink.x + ink.width <= 190 && ink.height > 12);
	ck_assert(((vitr_measure *)widget)->figure.shortened);

	set_time(17.25);
	stand("{ type: clock }");
	describe();
	ck_assert_double_eq(due, 60);
	stand("{ type: clock, format: '%%-S s' }");
	describe();
	ck_assert_double_eq(due, 18);
	cell = RECT(0, 0, 200, 200);
	set_time(3 * 3600 + 45 * 60);
	stand("{ type: clock, card: false, style: analog }");
	picture image = look();
	ck_assert(is_color(image, 100 - 65, 100, theme.text));
	ck_assert(is_color(image, 100 + 40 * sin(M_PI * 0.625), 100 - 40 * cos(M_PI * 0.625),
			   theme.text));
}
END_TEST

START_TEST(an_offline_sensor_shows_as_missing)
{
	static const char *const offline[] = { "{}",
					       "{\"t\": null}",
					       "{\"t\": \"\"}",
					       "{\"t\": \"unavailable\"}",
					       "{\"t\": \"unknown\"}",
					       "{\"t\": \"NaN\"}" };
	for (const char *const *type = VITR_WORDS("stat", "gauge", "bar", "slider"); *type;
	     type++) {
		stand("{ type: %s, value: '{{ d.t * 1.8 + 32 }}', unit: °F }", *type);
		for (size_t i = 0; i < VITR_COUNT(offline); i++) {
			feed("{\"t\": \"0\"}");
			ck_assert_str_eq(((vitr_measure *)widget)->figure.text, "32");
			feed(offline[i]);
			ck_assert_str_eq(((vitr_measure *)widget)->figure.text, "—");
			ck_assert(widget->missing && count_color(look(), theme.accent) == 0);
		}
	}
}
END_TEST

START_TEST(an_old_condition_makes_its_widget_stale)
{
	stand("{ type: text, text: All clear, if: '{{ d }}' }");
	feed("true");
	ck_assert_int_gt(count_color(look(), theme.text), 100);
	ck_assert(feed_stale("true"));
	ck_assert(count_color(look(), theme.text) == 0 && widget->stale);
}
END_TEST

START_TEST(a_table_prints_times_however_they_come)
{
	stand("{ type: table, rows: '{{ d }}', columns: [{ field: 0, format: '%%H:%%M' }] }");
	feed("[1773489600, 1773489600000, \"2026-03-14T13:00:00+01:00\"]");
	picture varied = look();
	feed("[1773489600, 1773489600, 1773489600]");
	ck_assert_int_eq(picture_distance(varied, look()), 0);
	feed("[1773489600, 1773489600, 1773489660]");
	ck_assert_int_gt(picture_distance(varied, look()), 50);
}
END_TEST

enum { QR_SIDE = 21 };

static bool is_masked(int mask, int x, int y)
{
	const int sums[] = { (x + y) % 2,
			     y % 2,
			     x % 3,
			     (x + y) % 3,
			     (y / 2 + x / 3) % 2,
			     x * y % 2 + x * y % 3,
			     (x * y % 2 + x * y % 3) % 2,
			     ((x + y) % 2 + x * y % 3) % 2 };
	return sums[mask] == 0;
}

/* Reads version 1 in byte mode, as a scanner would, with no error correction. */
static void decode_qr(bool dark[QR_SIDE][QR_SIDE], char *text)
{
	int mask = (dark[8][2] << 2 | dark[8][3] << 1 | dark[8][4]) ^ 5, count = 0;
	bool bits[QR_SIDE * QR_SIDE], upward = true;
	for (int right = QR_SIDE - 1; right > 0; right -= right == 8 ? 3 : 2, upward = !upward) {
		for (int i = 0; i < 2 * QR_SIDE; i++) {
			int x = right - i % 2, y = upward ? QR_SIDE - 1 - i / 2 : i / 2;
			if (y != 6 && !(y < 9 && (x < 9 || x > 12)) && !(x < 9 && y > 12))
				bits[count++] = dark[y][x] != is_masked(mask, x, y);
		}
	}
	ck_assert(count == 208 && !bits[0] && bits[1] && !bits[2] && !bits[3]);
	uint8_t bytes[16] = { 0 };
	for (int i = 0; i < 8 * 15; i++)
		bytes[i / 8] = (uint8_t)(bytes[i / 8] << 1 | bits[4 + i]);
	snprintf(text, 16, "%.*s", bytes[0], (const char *)bytes + 1);
}

START_TEST(a_qr_code_scans)
{
	stand("{ type: qr, text: 'go/{{ d }}' }");
	feed("\"Tür-42\"");
	picture image = look();
	vitr_rect paper = box_of(image, WHITE, false);
	float module = paper.width / (QR_SIDE + 8);
	ck_assert(module == floorf(module) && module >= 4 && paper.height == paper.width);
	bool dark[QR_SIDE][QR_SIDE];
	for (int y = 0; y < QR_SIDE; y++)
		for (int x = 0; x < QR_SIDE; x++)
			dark[y][x] = !is_color(image, paper.x + (x + 4.5) * module,
					       paper.y + (y + 4.5) * module, WHITE);
	char text[16];
	decode_qr(dark, text);
	ck_assert_str_eq(text, "go/Tür-42");
	feed(NULL);
	ck_assert_int_eq(count_color(look(), WHITE), 0);
}
END_TEST

START_TEST(a_caption_moves_aside_for_a_code_in_a_low_cell)
{
	cell.height = 130;
	stand("{ type: qr, text: go }");
	vitr_rect alone = box_of(look(), WHITE, false);
	stand("{ type: qr, text: go, caption: Scan to join }");
	picture image = look();
	vitr_rect paper = box_of(image, WHITE, false), words = box_of(image, theme.muted, false);
	ck_assert(paper.width == alone.width && paper.width >= 3 * (QR_SIDE + 8));
	ck_assert(words.width > 0 && words.x > paper.x + paper.width);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = stand_suite("values", &tests);
	tcase_add_test(tests, themes_have_contrast_and_take_the_users_colours);
	tcase_add_test(tests, a_bar_and_a_gauge_fill_to_the_value);
	tcase_add_test(tests, a_stat_changes_only_with_its_figure_and_knows_its_trend);
	tcase_add_test(tests, text_fits_and_clocks_wake_on_the_stroke);
	tcase_add_test(tests, a_qr_code_scans);
	tcase_add_test(tests, a_caption_moves_aside_for_a_code_in_a_low_cell);
	tcase_add_test(tests, an_offline_sensor_shows_as_missing);
	tcase_add_test(tests, a_table_prints_times_however_they_come);
	tcase_add_test(tests, an_old_condition_makes_its_widget_stale);
	return suite;
}
