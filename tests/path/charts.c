/* Lines and areas of charts, and seeded random paths, against Cairo. */
#include <math.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "path/figure.h"
#include "support/random.h"

#define WORST 0.35
#define MEAN 0.05

enum { MAX_POINTS = 4000 };

typedef struct series {
	const char *name;
	size_t count;
	double wave, noise; /* in pixels */
	bool steps;
	size_t most_vertices;
} series;

static const series charts[] = {
	{ "dashboard", 238, 1.68, 0, .most_vertices = 2 * 238 },
	{ "calm", 238, 0.1, 0, .most_vertices = 2 * 238 },
	{ "sparse", 14, 0, 50, .most_vertices = 1000 },
	{ "jitter", 600, 1, 2, .most_vertices = 10 * 220 },
	{ "noisy", 300, 0.5, 30, .most_vertices = 20 * 220 },
	{ "dense", 3000, 1, 15, .most_vertices = 10 * 220 },
	{ "steps", 60, 0, 40, .steps = true },
	{ "overflowing", 238, 4, 0, .steps = false },
};

static void make_series(vitr_path_point *points, const series *s)
{
	uint64_t seed = 1;
	for (size_t i = 0; i < s->count; i++) {
		double along = (double)i / (double)(s->count - 1), n = 237 * along;
		double value = 28 * sin(0.021 * n + 2) + 12 * sin(0.11 * n + 1) + 4 * sin(0.53 * n);
		points[i].x = (float)(10 + 219.2 * along);
		points[i].y =
			(float)(80 - s->wave * value + random_between(&seed, -s->noise, s->noise));
		if (s->steps && i > 0)
			points[i] = i % 2 ? (vitr_path_point){ points[i].x, points[i - 1].y }
					  : (vitr_path_point){ points[i - 1].x, points[i].y };
	}
}

START_TEST(chart_lines_match_cairo)
{
	static const vitr_stroke pens[] = {
		{ 2, .join = VITR_JOIN_BEVEL },
		{ 1, .cap = VITR_CAP_SQUARE },
		{ 5, .cap = VITR_CAP_ROUND, .join = VITR_JOIN_ROUND },
	};
	static vitr_path_point points[MAX_POINTS];
	const series *s = &charts[_i / 3];
	char name[64];
	snprintf(name, sizeof(name), "line-%s-%d", s->name, _i % 3);
	make_series(points, s);
	figure f = { name, outline_through(points, s->count, false), pens[_i % 3],
		     .most_vertices = _i % 3 == 0 ? s->most_vertices : 0 };
	assert_like_cairo(&f, WORST, MEAN);
}
END_TEST

START_TEST(chart_areas_match_cairo)
{
	static vitr_path_point points[MAX_POINTS];
	const series *s = &charts[_i];
	char name[64];
	snprintf(name, sizeof(name), "area-%s", s->name);
	make_series(points, s);
	points[s->count] = (vitr_path_point){ points[s->count - 1].x, 150 };
	points[s->count + 1] = (vitr_path_point){ points[0].x, 150 };
	figure f = { name, outline_through(points, s->count + 2, true),
		     .most_vertices = 2 * s->most_vertices };
	assert_like_cairo(&f, WORST, MEAN);
}
END_TEST

/* Large and tiny, partly out of view, and on a coarse grid, where edges coincide. */
static const char *random_outline(uint64_t *seed, size_t count, bool closed)
{
	static vitr_path_point points[MAX_POINTS];
	static const double sizes[] = { 12, 70, 70, 200 },
			    grids[] = { 1.0 / 64, 1.0 / 64, 0.5, 10 };
	double size = sizes[random_bits(seed) % 4], grid = grids[random_bits(seed) % 4];
	for (size_t i = 0; i < count; i++) {
		points[i].x = (float)(120 + grid * round(random_between(seed, -size, size) / grid));
		points[i].y = (float)(80 + grid * round(random_between(seed, -size, size) / grid));
	}
	return outline_through(points, count, closed);
}

START_TEST(random_polygons_match_cairo)
{
	uint64_t seed = (uint64_t)_i;
	char name[64];
	snprintf(name, sizeof(name), "polygon-%d", _i);
	size_t count = _i % 50 == 49 ? 300 : 3 + (size_t)(random_bits(&seed) % 14);
	figure f = { name, random_outline(&seed, count, true), .rule = (vitr_fill_rule)(_i % 2) };
	assert_like_cairo(&f, WORST, MEAN);
}
END_TEST

START_TEST(random_polylines_match_cairo)
{
	uint64_t seed = 1000 + (uint64_t)_i;
	char name[64];
	snprintf(name, sizeof(name), "polyline-%d", _i);
	size_t count = 2 + (size_t)(random_bits(&seed) % 7);
	figure f = { name, random_outline(&seed, count, _i % 4 == 0 && count > 2),
		     .stroke = { (float)exp(random_between(&seed, 0, 3)), (vitr_cap)(_i % 3),
				 .join = (vitr_join)(_i / 3 % 3) } };
	if (_i % 5 == 0) {
		f.stroke.dash_count = 2;
		f.stroke.dashes[0] = (float)random_between(&seed, 3, 40);
		f.stroke.dashes[1] = (float)random_between(&seed, 1, 20);
	}
	assert_like_cairo(&f, WORST, MEAN);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("charts", &tests);
	tcase_add_loop_test(tests, chart_lines_match_cairo, 0, 3 * VITR_COUNT(charts));
	tcase_add_loop_test(tests, chart_areas_match_cairo, 0, VITR_COUNT(charts));
	tcase_add_loop_test(tests, random_polygons_match_cairo, 0, 150);
	tcase_add_loop_test(tests, random_polylines_match_cairo, 0, 200);
	return suite;
}
