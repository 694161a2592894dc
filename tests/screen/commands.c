/* The command line, given a screen file. */
#include "cli/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <vitrine/support.h>

#define RENDER "render s.yml --size 240x136 --now 2025-06-02T09:00:00 "

static const char SCREEN[] = "turn_every: 10s\n"
			     "data: { tank: { command: [sh, -c, 'touch ran; echo 40'] } }\n"
			     "pages:\n"
			     "  - title: Level\n"
			     "    widgets: [{ type: chart, value: '{{ tank }}' }]\n"
			     "  - title: Second\n"
			     "    widgets: [{ type: gauge, value: '{{ tank }}' }]\n";

START_TEST(render_is_repeatable_and_leaves_no_trace)
{
	write_text("s.yml", SCREEN);
	setenv("STATE_DIRECTORY", "state", 1);
	run_vitrine_cleanly(RENDER "--set tank=40 --time 11 -o timed.png");
	run_vitrine_cleanly(RENDER "--set tank=41 --page 2 -o other.png");
	ck_assert_int_ne(access("ran", F_OK), 0);
	run_vitrine_cleanly(RENDER "--page Second -o named.png");
	ck_assert_int_eq(access("ran", F_OK), 0);
	ck_assert_int_eq(run_shell("cmp -s timed.png named.png"), 0);
	ck_assert_int_eq(run_shell("cmp -s other.png named.png"), 1);
	ck_assert_int_ne(access("state", F_OK), 0);
}
END_TEST

START_TEST(render_spares_a_picture_that_the_screen_names)
{
	run_vitrine_cleanly("render square.gltf --size 8x8 -o logo.png");
	write_text("s.yml", "pages: [{ widgets: [{ type: image, file: logo.png }] }]\n");
	assert_contains(run_vitrine("render s.yml -o logo.png")->err, "logo.png: is an input");
}
END_TEST

START_TEST(bad_arguments_are_named)
{
	static const char *const cases[][2] = {
		{ "--set tnak=1", "no source or variable 'tnak'; did you mean 'tank'?" },
		{ "--set tank=full", "--set tank: not JSON" },
		{ "--set tank=1 --page Levle", "no page 'Levle'; did you mean 'Level'?" },
		{ "--set tank=1 --now tomorrow", "--now: 'tomorrow' is not a date" },
	};
	char arguments[128];
	write_text("s.yml", SCREEN);
	snprintf(arguments, sizeof(arguments), "render s.yml -o out.png %s", cases[_i][0]);
	const outcome *result = run_vitrine(arguments);
	ck_assert_int_eq(result->status, 1);
	assert_contains(result->err, cases[_i][1]);
	ck_assert_int_ne(access("out.png", F_OK), 0);
}
END_TEST

START_TEST(check_runs_nothing_and_lists_every_fault)
{
	write_text("s.yml", SCREEN);
	ck_assert_str_eq(run_vitrine_cleanly("check s.yml")->out, "s.yml: ok\n");
	ck_assert_int_ne(access("ran", F_OK), 0);
	write_text("cut.png", "\x89PNG\r\n\x1a\n");
	write_text("s.yml", "time_zone: Europe/Berln\n"
			    "locale: xx_XX\n"
			    "display: { sleep_during: 22-6 }\n"
			    "pages:\n"
			    "  - widgets:\n"
			    "    - { type: button, on_tap: { run: reboot now } }\n"
			    "    - { type: button, on_tap: { run: ['{{ value }}'] } }\n"
			    "    - { type: button, on_tap: { pin: abcd } }\n"
			    "    - { type: button, on_tap: Nowhere }\n"
			    "    - { type: button, on_tap: { set: { nothing: 1 } } }\n"
			    "    - { type: text, text: a, repeat: 3 }\n"
			    "    - { type: image, file: cut.png }\n");
	const outcome *result = run_vitrine("check s.yml");
	ck_assert_int_eq(result->status, 1);
	static const int lines[] = { 1, 2, 3, 6, 7, 8, 9, 10, 11, 12 };
	for (size_t i = 0; i < VITR_COUNT(lines); i++) {
		char place[32];
		snprintf(place, sizeof(place), "s.yml:%d:", lines[i]);
		assert_contains(result->err, place);
	}
}
END_TEST

START_TEST(the_examples_are_sound)
{
	static const char *const names[] = { "demo", "factory", "home", "showroom" };
	char arguments[1024];
	snprintf(arguments, sizeof(arguments), "check '%s'",
		 source_path("examples/%s.yaml", names[_i]));
	run_vitrine_cleanly(arguments);
}
END_TEST

START_TEST(timestamps_are_judged_by_the_date_that_is_given)
{
	write_text("tank.json", "{\"level\": 40, \"at\": \"2025-06-02T08:59:00Z\"}");
	write_text("s.yml", "time_zone: UTC\ndata: { tank: { file: tank.json, timestamp: at } }\n"
			    "pages: [{ widgets: [{ type: gauge, value: '{{ tank.level }}' }] }]\n");
	run_vitrine_cleanly(RENDER "--set 'tank={\"level\": 40}' -o fresh.png");
	run_vitrine_cleanly(RENDER "-o then.png");
	run_vitrine("render s.yml --size 240x136 --now 2025-06-02T10:00:00 -o later.png");
	ck_assert_int_eq(run_shell("cmp -s fresh.png then.png"), 0);
	ck_assert_int_eq(run_shell("cmp -s fresh.png later.png"), 1);
}
END_TEST

START_TEST(inspect_lists_each_page_and_runs_nothing)
{
	write_text("s.yml", SCREEN);
	const char *out = run_vitrine_cleanly("inspect s.yml")->out;
	assert_contains(out, "Level (widgets: 1, draws: ");
	assert_contains(out, "Second (widgets: 1, draws: ");
	ck_assert_ptr_null(strstr(out, "draws: 0"));
	assert_contains(run_vitrine_cleanly("inspect s.yml --json")->out, "\"tank\"");
	ck_assert_int_ne(access("ran", F_OK), 0);
}
END_TEST

START_TEST(bench_draws_every_frame)
{
	write_text("s.yml", SCREEN);
	const outcome *result =
		run_vitrine_cleanly("bench s.yml --set tank=1 --size 160x90 --frames 3 --json");
	assert_contains(result->out, "\"frames\": 3,");
	ck_assert_ptr_null(strstr(result->out, "\"draws\": 0,"));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("screen files", &tests);
	tcase_add_checked_fixture(tests, enter_new_folder, NULL);
	tcase_add_test(tests, render_is_repeatable_and_leaves_no_trace);
	tcase_add_test(tests, render_spares_a_picture_that_the_screen_names);
	tcase_add_loop_test(tests, bad_arguments_are_named, 0, 4);
	tcase_add_test(tests, check_runs_nothing_and_lists_every_fault);
	tcase_add_loop_test(tests, the_examples_are_sound, 0, 4);
	tcase_add_test(tests, timestamps_are_judged_by_the_date_that_is_given);
	tcase_add_test(tests, inspect_lists_each_page_and_runs_nothing);
	tcase_add_test(tests, bench_draws_every_frame);
	return suite;
}
