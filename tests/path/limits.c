/* Bad input, extreme input and memory. */
#include <math.h>
#include <stdlib.h>
#include <vitrine/support.h>

#include "path/figure.h"
#include "support/allocations.h"
#include "support/random.h"

static vitr_path *path;
static vitr_tessellator *tessellator;
static vitr_path_job job;
static vitr_error error;
static raster picture;

static void set_up(void)
{
	path = vitr_path_create(&error);
	tessellator = vitr_tessellator_create(&error);
	picture = (raster){ .subpixel_bits = 8 };
	job = (vitr_path_job){
		.transform = { .xx = 1, .yy = 1 }, { 0, 0, WIDTH, HEIGHT }, rasterize, &picture
	};
}

static void tear_down(void)
{
	vitr_path_destroy(path);
	vitr_tessellator_destroy(tessellator);
}

/* A NULL stroke fills. */
static bool draw(const vitr_stroke *stroke)
{
	return vitr_path_get_view(path, &job.path, &error) &&
	       (stroke ? vitr_tessellate_stroke(tessellator, &job, stroke, &error)
		       : vitr_tessellate_fill(tessellator, &job, VITR_FILL_NONZERO, &error));
}

static void assert_refusal(const vitr_stroke *stroke, const char *message)
{
	ck_assert(!draw(stroke));
	ck_assert_int_eq(error.code, VITR_ERROR_INPUT);
	assert_contains(error.message, message);
}

static void add_noise(size_t count, float width, float height)
{
	uint64_t seed = count;
	for (size_t i = 0; i < count; i++)
		vitr_path_line_to(path, 10 + width * (float)i / (float)count,
				  (float)random_between(&seed, 10, 10 + height));
}

/* Takes every route through the tessellator. */
static bool draw_everything(void)
{
	const vitr_stroke dashed = { 3, VITR_CAP_ROUND, .dashes = { 9, 5 }, .dash_count = 2 };
	picture = (raster){ .subpixel_bits = 8 };
	vitr_path_clear(path);
	vitr_path_ellipse(path, 100, 80, 50, 40);
	if (!draw(NULL) || !draw(&(vitr_stroke){ .width = 3 }) || !draw(&dashed))
		return false;
	vitr_path_clear(path);
	add_noise(150, 200, 20);
	if (!draw(&(vitr_stroke){ .width = 2 }))
		return false;
	vitr_path_cubic_to(path, 900, 100, -500, 300, 20, 20);
	vitr_path_close(path);
	return draw(NULL) && draw(&dashed);
}

START_TEST(a_warm_tessellator_allocates_nothing)
{
	ck_assert(draw_everything());
	uint64_t first = picture.hash;
	allocations = 0;
	ck_assert(draw_everything());
	ck_assert_int_eq(allocations, 0);
	ck_assert_uint_eq(picture.hash, first);
}
END_TEST

START_TEST(every_failed_allocation_is_reported_and_survived)
{
	ck_assert(draw_everything());
	uint64_t expected = picture.hash;
	size_t failing = 1;
	for (;; failing++) {
		tear_down();
		error.code = VITR_OK;
		allocations = 0;
		allocations_left = (long)failing - 1;
		set_up();
		bool ok = path && tessellator && draw_everything();
		allocations_left = -1;
		ck_assert_int_eq(ok, allocations < (long)failing);
		if (ok)
			break;
		ck_assert_int_eq(error.code, VITR_ERROR_MEMORY);
		if (path && tessellator) {
			ck_assert(draw_everything());
			ck_assert_uint_eq(picture.hash, expected);
		}
	}
	ck_assert_uint_gt(failing, 20);
}
END_TEST

START_TEST(the_first_fault_of_a_path_is_kept_until_it_is_cleared)
{
	vitr_path_move_to(path, 1, NAN);
	vitr_path_arc(path, 1, 1, -1, 0, 1);
	vitr_path_rectangle(path, 0, 0, 10, 10);
	assert_refusal(NULL, "path: a coordinate, size or angle is not a finite number");
	vitr_path_clear(path);
	vitr_path_rounded_rectangle(path, 0, 0, 10, 10, -1);
	assert_refusal(NULL, "path: a radius is negative");
	vitr_path_clear(path);
	vitr_path_polyline(
		path, (vitr_array){ (double[]){ 0, 0, 1, 1e300 }, VITR_TYPE_DOUBLE, .count = 2 });
	assert_refusal(NULL, "path: points[1] of a polyline is not a finite number");
	vitr_path_clear(path);
	vitr_path_polyline(path, (vitr_array){ "abcd", VITR_TYPE_UINT8, .count = 2 });
	assert_refusal(NULL, "must be float or double");
	vitr_path_clear(path);
	vitr_path_polyline(path, (vitr_array){ (float[]){ 0, 0 }, .count = SIZE_MAX });
	assert_refusal(NULL, "path: it has more than 4194304 points");
	vitr_path_clear(path);
	ck_assert(vitr_path_check(path, NULL));
	ck_assert(draw(NULL) && draw(&(vitr_stroke){ 0 }));
	ck_assert_uint_eq(picture.batches, 0);
}
END_TEST

START_TEST(a_bad_stroke_or_transform_is_named)
{
	vitr_path_rectangle(path, 10, 10, 50, 50);
	assert_refusal(&(vitr_stroke){ .width = -1 }, "stroke.width: -1 is not a length");
	assert_refusal(&(vitr_stroke){ .width = 1e9F }, "stroke.width: it comes to 1e+09 pixels");
	assert_refusal(&(vitr_stroke){ .miter_limit = NAN }, "stroke.miter_limit");
	assert_refusal(&(vitr_stroke){ .dash_count = 17 }, "stroke.dash_count: 17 is more than 16");
	assert_refusal(&(vitr_stroke){ .dashes = { 1, -2 }, .dash_count = 2 }, "stroke.dashes[1]");
	assert_refusal(&(vitr_stroke){ .dash_offset = INFINITY }, "stroke.dash_offset");
	job.transform.y0 = NAN;
	assert_refusal(NULL, "path: its transform is not finite");
}
END_TEST

START_TEST(a_polyline_reads_doubles_with_a_stride)
{
	const double rows[][3] = { { 10, 10, NAN }, { 50, 10, NAN }, { 10, 40, NAN } };
	vitr_path_polyline(path, (vitr_array){ rows, VITR_TYPE_DOUBLE, 3, sizeof(rows[0]) });
	ck_assert(draw(NULL));
	ck_assert_double_eq_tol(total_ink(&picture), 600, 1);
}
END_TEST

START_TEST(a_box_may_be_given_from_any_corner_with_any_radius)
{
	vitr_path_rounded_rectangle(path, 110, 60, -100, -40, 1000);
	ck_assert(draw(NULL));
	ck_assert_double_eq_tol(total_ink(&picture), 60 * 40 + M_PI * 20 * 20, 4);
	ck_assert_float_eq_tol(picture.coverage[40][11], 1, 1e-3F);
}
END_TEST

START_TEST(an_arc_is_bounded_by_its_own_part_of_the_circle)
{
	vitr_path_arc(path, 100, 100, 50, (float)M_PI_4, (float)M_PI_2);
	ck_assert(vitr_path_get_view(path, &job.path, NULL));
	vitr_path_box box = vitr_path_bounds(
		&job.path, &(vitr_stroke){ 4, .join = VITR_JOIN_ROUND }, &job.transform);
	ck_assert_mem_eq(&box, (&(vitr_path_box){ 61, 131, 139, 154 }), sizeof(box));
}
END_TEST

START_TEST(huge_shapes_cost_only_what_shows)
{
	float huge = powf(10, (float)(6 + 8 * _i));
	vitr_path_ellipse(path, 0, 0, huge, huge);
	ck_assert(draw(NULL) && draw(&(vitr_stroke){ .dashes = { 1 }, .dash_count = 1 }));
	ck_assert_double_eq_tol(total_ink(&picture), WIDTH * HEIGHT, 0.1);
	ck_assert_uint_le(picture.vertices, 16);

	picture = (raster){ .subpixel_bits = 8 };
	vitr_path_clear(path);
	vitr_path_move_to(path, -huge, 80);
	vitr_path_line_to(path, huge, 80);
	vitr_path_cubic_to(path, huge, huge, -huge, huge, -huge, 200);
	ck_assert(draw(&(vitr_stroke){ 2, .dashes = { 4 }, .dash_count = 1 }));
	ck_assert_double_eq_tol(total_ink(&picture), WIDTH, 0.5);
	/* Eight a dash, in the clip and a margin of 13 pixels for miters. */
	ck_assert_uint_le(picture.vertices, 8 * ((WIDTH + 2 * 13) / 8 + 1));
}
END_TEST

START_TEST(dashes_too_fine_to_see_make_a_fainter_line)
{
	vitr_path_move_to(path, 20, 80);
	vitr_path_line_to(path, 220, 80);
	ck_assert(draw(&(vitr_stroke){ 2, .dashes = { 1e-20F, 3e-20F }, .dash_count = 2 }));
	ck_assert_double_eq_tol(total_ink(&picture), 100, 1);
	ck_assert_uint_eq(picture.vertices, 8);
}
END_TEST

START_TEST(too_much_work_is_refused_before_it_starts)
{
	for (int i = 0; i < 200000; i++)
		vitr_path_line_to(path, (float)(i % 2 * 200), (float)(i % 2 * 150 + i % 3));
	assert_refusal(NULL, "rows of pixels; the limit is 20000000");
	ck_assert_uint_eq(picture.batches, 0);
}
END_TEST

START_TEST(a_chart_s_vertices_depend_on_its_width_and_not_its_points)
{
	add_noise(200000, 200, 100);
	ck_assert(draw(&(vitr_stroke){ 2, .join = VITR_JOIN_BEVEL }));
	ck_assert_uint_lt(picture.vertices, 5 * 200);
	ck_assert_double_eq_tol(total_ink(&picture), 202 * 100, 200);
}
END_TEST

static bool refuse_batch(void *user, const vitr_path_batch *batch, vitr_error *cause)
{
	(void)batch;
	((raster *)user)->batches++;
	return vitr_fail(cause, VITR_ERROR_MEMORY, "no room");
}

START_TEST(a_failing_sink_stops_the_job)
{
	for (int i = 0; i < 2000; i++)
		vitr_path_ellipse(path, (float)(i * 37 % 2400) / 10, (float)(i % 160), 1, 1);
	ck_assert(draw(NULL));
	ck_assert_uint_gt(picture.batches, 2);
	picture.batches = 0;
	job.sink = refuse_batch;
	ck_assert(!draw(NULL));
	ck_assert_str_eq(error.message, "no room");
	ck_assert_uint_eq(picture.batches, 1);
}
END_TEST

static float wild_number(uint64_t *seed)
{
	static const float special[] = { 0, 1, 0.5F, 80, 1e-30F, 1e-3F, 16384, 1e7F, 1e19F, 3e38F };
	if (random_bits(seed) % 4 > 0)
		return (float)random_between(seed, 0, 200);
	return special[random_bits(seed) % VITR_COUNT(special)] *
	       (random_bits(seed) % 4 ? 1.0F : -1.0F);
}

static void add_wild_verb(uint64_t *seed)
{
	float v[7];
	for (size_t i = 0; i < VITR_COUNT(v); i++)
		v[i] = wild_number(seed);
	uint64_t kind = random_bits(seed) % 8;
	if (kind == 0)
		vitr_path_move_to(path, v[0], v[1]);
	else if (kind == 1)
		vitr_path_close(path);
	else if (kind == 2)
		vitr_path_cubic_to(path, v[0], v[1], v[2], v[3], v[4], v[5]);
	else if (kind == 3)
		vitr_path_elliptical_arc(path, v[0], v[1], fabsf(v[2]), fabsf(v[3]), v[4], v[5],
					 v[6]);
	else
		vitr_path_line_to(path, v[0], v[1]);
}

/* The rasterizer checks each batch, and the sanitizers check the rest. */
START_TEST(wild_numbers_draw_soundly_or_are_refused)
{
	uint64_t seed = (uint64_t)_i;
	for (int round = 0; round < 100; round++) {
		vitr_path_clear(path);
		for (int i = 0; i < 2 + round % 5; i++)
			add_wild_verb(&seed);
		vitr_stroke stroke = { .cap = (vitr_cap)(round % 3),
				       .join = (vitr_join)(round / 3 % 3),
				       .dash_count = round % 7 < 2 ? 2 : 0 };
		float *lengths[] = { &stroke.width, &stroke.miter_limit, stroke.dashes,
				     stroke.dashes + 1 };
		for (size_t i = 0; i < VITR_COUNT(lengths); i++)
			*lengths[i] = fabsf(wild_number(&seed)) / 20;
		job.transform = (vitr_path_transform){ .xx = 1, .yy = 1 };
		float *entries[] = { &job.transform.xx, &job.transform.yx, &job.transform.yy,
				     &job.transform.x0 };
		for (size_t i = 0; i < VITR_COUNT(entries); i++)
			*entries[i] =
				random_bits(&seed) % 8 ? *entries[i] : wild_number(&seed) / 100;
		picture = (raster){ .subpixel_bits = 8 };
		if (!draw(round % 4 ? &stroke : NULL))
			ck_assert_msg(!strncmp(error.message, "path: ", 6) ||
					      !strncmp(error.message, "stroke.", 7),
				      "round %d: %s", round, error.message);
		for (int i = 0; i < WIDTH * HEIGHT; i++) {
			if (picture.coverage[i / WIDTH][i % WIDTH] > 1.02F)
				ck_abort_msg("round %d: pixel %d is drawn twice", round, i);
		}
	}
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("limits", &tests);
	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_add_test(tests, a_warm_tessellator_allocates_nothing);
	tcase_add_test(tests, every_failed_allocation_is_reported_and_survived);
	tcase_add_test(tests, the_first_fault_of_a_path_is_kept_until_it_is_cleared);
	tcase_add_test(tests, a_bad_stroke_or_transform_is_named);
	tcase_add_test(tests, a_polyline_reads_doubles_with_a_stride);
	tcase_add_test(tests, a_box_may_be_given_from_any_corner_with_any_radius);
	tcase_add_test(tests, an_arc_is_bounded_by_its_own_part_of_the_circle);
	tcase_add_loop_test(tests, huge_shapes_cost_only_what_shows, 0, 5);
	tcase_add_test(tests, dashes_too_fine_to_see_make_a_fainter_line);
	tcase_add_test(tests, too_much_work_is_refused_before_it_starts);
	tcase_add_test(tests, a_chart_s_vertices_depend_on_its_width_and_not_its_points);
	tcase_add_test(tests, a_failing_sink_stops_the_job);
	tcase_add_loop_test(tests, wild_numbers_draw_soundly_or_are_refused, 0, 20);
	return suite;
}
