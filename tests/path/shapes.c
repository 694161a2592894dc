/* Chosen shapes, against Cairo. */
#include <math.h>
#include <vitrine/support.h>

#include "path/figure.h"

#define WORST 0.3
#define MEAN 0.04

#define STAR "M120 8 L165 150 L45 62 L195 62 L75 150 Z"
#define ZIGZAG "M20 130 L50 30 L80 120 L130 100 L100 60 L210 40 L150 140"
#define LOOP "M20 140 C320 -20 -80 -20 220 140"
#define ROUND .cap = VITR_CAP_ROUND, .join = VITR_JOIN_ROUND
#define DASHES(...) .dashes = { __VA_ARGS__ }, .dash_count = VITR_COUNT(((float[]){ __VA_ARGS__ }))

static const figure fills[] = {
	{ "disc", .outline = "O120.3 80.2 68 68", .most_vertices = 110 },
	{ "dots",
	  .outline =
		  "O20 20 1 1 O40.3 20 2 2 O60 20.5 3 3 O90 20 8 8 O130 30 16 16 O180 30 17 17" },
	{ "ellipse", .outline = "E120 80 100 30 25 0 360 Z", .most_vertices = 130 },
	{ "rounded", .outline = "R20.5 20.25 200 120 24", .most_vertices = 90 },
	{ "diamond", .outline = "M120 10 L200 80 L120 150 L40 80", .most_vertices = 9 },
	{ "needle", .outline = "M10 78 L230 60 L12 84" },
	{ "sliver",
	  .outline =
		  "M10 20 L230 130 L230 130.4 L10 20.4 M10 140.3 L200 140.3 L200 140.6 L10 140.6" },
	{ "star", .outline = STAR, .most_vertices = 250 },
	{ "star-even-odd", .outline = STAR, .rule = VITR_FILL_EVEN_ODD },
	{ "pie", .outline = "M120 80 A120 80 70 -50 290 Z" },
	{ "ring", .outline = "A120 80 70 0 360 Z M160 80 A120 80 40 0 -360 Z" },
	{ "nested", .outline = "R20 20 200 120 9 R40.5 40.5 160 80 0 O120 80 20 20",
	  .rule = VITR_FILL_EVEN_ODD },
	{ "touching",
	  .outline =
		  "M20 20 L130.3 20 L90.6 140 L20 140 Z M130.3 20 L220 30 L220 140 L90.6 140 Z" },
	{ "touching-opposed",
	  .outline = "M20 20.5 L200 70.2 L20 140 Z M20 20.5 L200 70.2 L220 10 Z" },
	{ "twice", .outline = "M30 20 L200 50 L90 140 Z M30 20 L200 50 L90 140 Z" },
	{ "cancelled",
	  .outline = "R10 10 30 30 0 M30 60 L200 50 L90 140 Z M30 60 L200 50 L90 140 Z",
	  .rule = VITR_FILL_EVEN_ODD },
	{ "bow-tie", .outline = "M20 20 L220 140 L220 20 L20 140" },
	{ "level-crossing", .outline = "M90 50 L70 170 L160 120 L170 10 L320 40 Z" },
	{ "spike", .outline = "M20 20 L100 20 L100 80 L220 100 L100 80 L100 140 L20 140" },
	{ "loop", .outline = LOOP },
	{ "heart",
	  .outline =
		  "M120 50 C120 0 30 10 50 70 Q65 105 120 150 Q175 105 190 70 C210 10 120 0 120 50" },
	{ "after-close", .outline = "M20 20 L100 30 L30 90 Z L220 90 L200 150" },
	{ "clipped", .outline = "M-300 -90 L500 100 L100 900 L130 60 L-50 140 Z O240 0 50 50" },
	{ "horizon", .outline = "O120 5080 5000 5000" },
	{ "skewed", .outline = "O0 0 30 30 R-10 -10 20 20 0", .rule = VITR_FILL_EVEN_ODD,
	  .transform = { 3, 0.5F, -1, -1.8F, 120, 80 } },
};

static const figure strokes[] = {
	{ "gauge", .outline = "A120 80 68 135 270", .stroke = { 12, ROUND }, .most_vertices = 100 },
	{ "gauge-butt", .outline = "A120 80 62 135 270", .stroke.width = 24, .most_vertices = 126 },
	{ "gauge-wide", .outline = "A120 80 50 20 -250", .stroke = { 44, .cap = VITR_CAP_SQUARE } },
	{ "gauge-meeting", .outline = "A120 80 60 -90 352", .stroke = { 14, ROUND } },
	{ "gauge-full", .outline = "A120 80 60 -90 360", .stroke.width = 14, .most_vertices = 100 },
	{ "gauge-segments", .outline = "A120 80 62 135 270", .stroke = { 16, DASHES(11, 3) } },
	{ "circle", .outline = "O120 80 70 70", .stroke.width = 1, .most_vertices = 110 },
	{ "frame", .outline = "R20 20 200 120 0", .stroke.width = 6, .most_vertices = 8 },
	{ "frame-round", .outline = "R20.3 20.6 200 120 0", .stroke = { 10, ROUND } },
	{ "frame-rounded", .outline = "R20.5 20.5 200 120 12", .stroke.width = 1,
	  .most_vertices = 70 },
	{ "segment", .outline = "M20 30 L220 120", .stroke.width = 3, .most_vertices = 8 },
	{ "tick", .outline = "M60 80 L100 120 L180 30", .stroke = { 9, ROUND },
	  .most_vertices = 36 },
	{ "chevron", .outline = "M100 30 L150 80 L100 130",
	  .stroke = { 14, .cap = VITR_CAP_SQUARE, .join = VITR_JOIN_BEVEL } },
	{ "miter", .outline = ZIGZAG, .stroke.width = 10 },
	{ "miter-limit", .outline = ZIGZAG,
	  .stroke = { 10, .cap = VITR_CAP_SQUARE, .miter_limit = 2.5F } },
	{ "round", .outline = ZIGZAG, .stroke = { 17, ROUND } },
	{ "bevel", .outline = ZIGZAG, .stroke = { 7, .join = VITR_JOIN_BEVEL } },
	{ "thin", .outline = ZIGZAG, .stroke.width = 1 },
	{ "reversal", .outline = "M40 40 L200 60 L40 40 M40 120 L200 120 L100 120",
	  .stroke = { 12, ROUND } },
	{ "crossing", .outline = LOOP, .stroke.width = 12 },
	{ "cusp", .outline = "M40 130 C200 20 40 20 200 130", .stroke = { 14, ROUND } },
	{ "wave", .outline = "M10 80 C60 -20 90 180 130 80 Q170 0 230 100", .stroke.width = 2 },
	{ "bare-controls", .outline = "M30 130 C30 130 100 0 210 60 C210 60 150 140 150 140",
	  .stroke.width = 9 },
	{ "star-outline", .outline = STAR, .stroke.width = 5 },
	{ "grid",
	  .outline = "M10 40.5 L230 40.5 M10 100 L230 100 M60.5 10 L60.5 150 M170 10 L170 150",
	  .stroke.width = 1 },
	{ "points",
	  .outline = "M40 40 L40 40 M100.3 40.6 Z M160 40 M30 100 L30 100 L90 120 L90 120",
	  .stroke = { 11, ROUND } },
	{ "dashed", .outline = "M10 80.5 L230 80.5", .stroke = { 1, DASHES(4, 4) },
	  .most_vertices = 8 * 28 },
	{ "dashed-corners", .outline = ZIGZAG,
	  .stroke = { 6, DASHES(22, 7, 3), .dash_offset = 9 } },
	{ "dashed-closed", .outline = "R30 30 180 100 0",
	  .stroke = { 8, DASHES(50, 15), .dash_offset = 20 } },
	{ "dashed-backwards", .outline = LOOP,
	  .stroke = { 4, ROUND, DASHES(12, 9), .dash_offset = -50 } },
	{ "dotted", .outline = "O120 80 100 60", .stroke = { 6, ROUND, DASHES(0, 13) } },
	{ "dotted-square", .outline = "M20 20 L220 130",
	  .stroke = { 8, .cap = VITR_CAP_SQUARE, DASHES(0, 20) } },
	{ "dashed-clipped",
	  .outline = "M-900 20 L100 60 C900 -900 900 900 140 100 A120 400 290 -100 -350",
	  .stroke = { 4, DASHES(14, 6) } },
	{ "closed-clipped", .outline = "M120 30 L600 80 L120 130 L-300 200 Z", .stroke.width = 12 },
	{ "turned", .outline = "A0 0 20 0 200 L10 -20", .stroke = { 3, ROUND },
	  .transform = { 2, 1.5F, 1.5F, -2, 120, 80 } },
	{ "stretched", .outline = "R-20 -20 40 40 8", .stroke = { 5, DASHES(17, 4) },
	  .transform = { 4, 0.4F, -0.7F, 1.5F, 120, 80 } },
};

START_TEST(fills_match_cairo)
{
	assert_like_cairo(&fills[_i], WORST, MEAN);
}
END_TEST

START_TEST(strokes_match_cairo)
{
	assert_like_cairo(&strokes[_i], WORST, MEAN);
}
END_TEST

START_TEST(a_shift_of_one_pixel_would_fail)
{
	figure f = _i < 2 ? fills[0] : strokes[0];
	const raster *reference = draw_with_cairo(&f);
	f.transform = (vitr_path_transform){ 1, 0, 0, 1, (float)(_i % 2), (float)(1 - _i % 2) };
	difference d = compare_rasters(draw_figure(&f, 8), reference);
	ck_assert_double_gt(d.worst, 3 * WORST);
	ck_assert_double_gt(d.mean, 10 * MEAN);
}
END_TEST

/* Cairo leaves a hole here, though the pen passes over every point. */
START_TEST(a_pen_wider_than_its_circle_paints_a_disc)
{
	figure circle = { "circle", "O120 80 6 6", .stroke.width = 30 };
	figure disc = { "disc", .outline = "O120 80 21 21" };
	difference d = compare_rasters(draw_figure(&circle, 8), draw_with_cairo(&disc));
	ck_assert_double_le(d.worst, WORST);
	ck_assert_double_le(d.mean, MEAN);
}
END_TEST

/* It is spread over a pixel's width, so it has Cairo's ink but not quite its profile. */
START_TEST(a_curved_hairline_follows_cairo)
{
	assert_like_cairo(&(figure){ "hairline", LOOP, .stroke.width = 0.3F }, 0.15, 0.08);
}
END_TEST

START_TEST(edges_between_pixels_are_sharp)
{
	static const figure aligned[] = {
		{ "box", .outline = "R10 20 100 50 0", .most_vertices = 9 },
		{ "bar", .outline = "R10 20 2 50 0", .most_vertices = 4 },
		{ "steps", .outline = "M10 10 L200 10 L200 50 L60 50 L60 140 L10 140",
		  .most_vertices = 16 },
		{ "rule", .outline = "M10 20.5 L200 20.5", .stroke.width = 1, .most_vertices = 8 },
		{ "border", .outline = "R10 20 100 50 0", .stroke.width = 2, .most_vertices = 8 },
		{ "cross", .outline = "M10 80 L200 80 M90 10 L90 150",
		  .stroke = { 4, .cap = VITR_CAP_SQUARE } },
	};
	for (size_t i = 0; i < VITR_COUNT(aligned); i++)
		assert_like_cairo(&aligned[i], 0.002, 0.001);
}
END_TEST

START_TEST(tiny_shapes_keep_their_weight)
{
	float size = 0.3F * (float)(_i + 1), x = 50 + 0.37F * (float)_i, y = 50 + 0.61F * (float)_i;
	vitr_path_transform place = { size, 0, 0, size, x, y };
	const struct {
		figure f;
		double area;
	} shapes[] = {
		{ { "disc", .outline = "O0 0 0.5 0.5", .transform = place }, M_PI_4 },
		{ { "triangle", .outline = "M0 0 L1 0 L0 1", .transform = place }, 0.5 },
		{ { "round dot", .outline = "M0 0 Z", .stroke = { 1, ROUND }, .transform = place },
		  M_PI_4 },
		{ { "square dot", .outline = "M0 0 Z", .stroke = { 1, .cap = VITR_CAP_SQUARE },
		    .transform = place },
		  1 },
		{ { "butt dot", .outline = "M0 0 Z", .stroke.width = 1, .transform = place }, 0 },
	};
	for (size_t i = 0; i < VITR_COUNT(shapes); i++) {
		double ink = total_ink(draw_figure(&shapes[i].f, 8)),
		       area = shapes[i].area * size * size;
		ck_assert_msg(fabs(ink - area) <= 0.05 * area + 0.01, "%s of size %g: %g, not %g",
			      shapes[i].f.name, size, ink, area);
	}
}
END_TEST

START_TEST(hairlines_fade_and_never_break)
{
	float width = 0.05F + 0.1F * (float)_i, rise = 15 * (float)_i;
	vitr_path_point ends[] = { { 10, 10.3F }, { 230, 10.3F + rise } };
	figure f = { "hairline", outline_through(ends, 2, false), .stroke.width = width };
	const raster *r = draw_figure(&f, 4);
	double expected = width * hypot(220, rise) / 220;
	for (int x = 12; x < 228; x++) {
		double ink = 0;
		for (int y = 0; y < HEIGHT; y++)
			ink += r->coverage[y][x];
		ck_assert_double_eq_tol(ink, expected, 0.14 * expected);
	}
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("shapes", &tests);
	tcase_add_loop_test(tests, fills_match_cairo, 0, VITR_COUNT(fills));
	tcase_add_loop_test(tests, strokes_match_cairo, 0, VITR_COUNT(strokes));
	tcase_add_loop_test(tests, a_shift_of_one_pixel_would_fail, 0, 4);
	tcase_add_test(tests, a_pen_wider_than_its_circle_paints_a_disc);
	tcase_add_test(tests, a_curved_hairline_follows_cairo);
	tcase_add_test(tests, edges_between_pixels_are_sharp);
	tcase_add_loop_test(tests, tiny_shapes_keep_their_weight, 0, 16);
	tcase_add_loop_test(tests, hairlines_fade_and_never_break, 0, 10);
	return suite;
}
