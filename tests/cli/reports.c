/* The commands that print: inspect, bench, check and displays. */
#include <jansson.h>
#include <stdlib.h>
#include <time.h>

#include "cli/program.h"

static json_t *run_for_json(const char *arguments)
{
	json_error_t error;
	json_t *report = json_loads(run_vitrine_cleanly(arguments)->out, 0, &error);
	ck_assert_msg(report, "%s: %s", arguments, error.text);
	return report;
}

static double number(const json_t *report, const char *key)
{
	const json_t *value = json_object_get(report, key);
	ck_assert_msg(json_is_number(value), "%s is not a number", key);
	return json_number_value(value);
}

static double now_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

START_TEST(inspect_counts_the_square)
{
	json_t *report = run_for_json("inspect --json square.gltf");
	ck_assert_double_eq(number(report, "vertices"), 4);
	ck_assert_double_eq(number(report, "triangles"), 2);
	ck_assert_double_eq(number(report, "vertex_bytes"), 4 * 24);
	ck_assert_double_eq(number(report, "index_bytes"), 6 * 2);
	ck_assert_double_eq(number(report, "texture_bytes"), 0);
	ck_assert_double_eq(number(report, "draws"), 1);
	ck_assert_double_le(number(report, "max_position_error"), 1.0 / 32767);
	ck_assert_double_le(number(report, "max_normal_error_degrees"), 0.01);
	json_decref(report);

	const char *table = run_vitrine_cleanly("inspect square.gltf")->out;
	assert_contains(table, "Vertex memory       96 bytes\n");
	assert_contains(table, "-1,-1,0 to 1,1,0\n");
}
END_TEST

START_TEST(empty_model_has_no_bounds)
{
	write_text("empty.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{}]}");
	const outcome *result = run_vitrine("inspect empty.gltf --json");
	ck_assert_int_eq(result->status, 0);
	assert_contains(result->out, "\"bounds\": null");
}
END_TEST

START_TEST(bench_times_fit_in_the_run)
{
	double start_ms = now_ms();
	json_t *report = run_for_json("bench square.gltf --size 64x48 --frames 9 --json");
	double elapsed_ms = now_ms() - start_ms;

	double first = number(report, "first_frame_ms"), median = number(report, "frame_ms_median");
	ck_assert_double_gt(first, 0);
	ck_assert_double_gt(median, 0);
	ck_assert_double_ge(number(report, "frame_ms_p99"), median);
	ck_assert_double_lt(first + 5 * median, elapsed_ms);
	ck_assert_double_eq(number(report, "frames"), 9);
	ck_assert_double_eq(number(report, "width"), 64);
	ck_assert_double_eq(number(report, "draws"), 2); /* with the ground's shadow */
	ck_assert_double_eq(number(report, "uploaded_bytes_per_frame"), 0);
	ck_assert_double_gt(number(report, "pss_kib"), 1024);
	json_decref(report);

	assert_contains(run_vitrine_cleanly("bench square.gltf --size 64x48")->out,
			"Frames              120\n");
}
END_TEST

START_TEST(check_needs_no_gpu)
{
	setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json", 1);
	ck_assert_int_eq(run_vitrine("inspect square.gltf")->status, 1);
	ck_assert_str_eq(run_vitrine_cleanly("check square.gltf")->out, "square.gltf: ok\n");
}
END_TEST

START_TEST(check_lists_every_fault)
{
	ck_assert_int_eq(run_shell("sed -e 's/\"POSITION\": 0/\"POSITION\": 7/' "
				   "-e 's/\"camera\": 0/\"camera\": 9/' square.gltf >bad.gltf"),
			 0);
	const outcome *result = run_vitrine("check bad.gltf");
	ck_assert_int_eq(result->status, 1);
	assert_contains(result->err, "bad.gltf: meshes[0].primitives[0].attributes.POSITION: ");
	assert_contains(result->err, "bad.gltf: nodes[1].camera: ");
	ck_assert_str_eq(result->out, "");
}
END_TEST

START_TEST(warnings_stay_out_of_the_json)
{
	ck_assert_int_eq(run_shell("sed 's/Used\": \\[/&\"EXT_odd\", /' square.gltf >odd.gltf"), 0);
	const outcome *result = run_vitrine("inspect odd.gltf --json");
	ck_assert_int_eq(result->status, 0);
	assert_contains(result->err, "warning: odd.gltf: ");
	assert_contains(result->err, "EXT_odd");
	json_t *report = json_loads(result->out, 0, NULL);
	ck_assert_double_eq(number(report, "triangles"), 2);
	json_decref(report);
}
END_TEST

START_TEST(displays_lists_devices_or_says_why_not)
{
	json_t *report = run_for_json("displays --json");
	const json_t *devices = json_object_get(report, "devices");
	ck_assert(json_is_array(devices));
	const json_t *first_line = json_array_size(devices) > 0
					   ? json_object_get(json_array_get(devices, 0), "path")
					   : json_object_get(report, "problem");
	ck_assert(json_is_string(first_line));
	const char *listing = run_vitrine_cleanly("displays")->out;
	assert_contains(listing, json_string_value(first_line));
	json_decref(report);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("reports", &tests);
	tcase_add_checked_fixture(tests, enter_new_folder, NULL);
	tcase_add_test(tests, inspect_counts_the_square);
	tcase_add_test(tests, empty_model_has_no_bounds);
	tcase_add_test(tests, bench_times_fit_in_the_run);
	tcase_add_test(tests, check_needs_no_gpu);
	tcase_add_test(tests, check_lists_every_fault);
	tcase_add_test(tests, warnings_stay_out_of_the_json);
	tcase_add_test(tests, displays_lists_devices_or_says_why_not);
	return suite;
}
