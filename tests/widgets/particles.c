/* The model widget's `particles`. In parts.gltf the Valve's top is at pixel (80, 90). */
#include <stdio.h>

#include "widgets/stand.h"

#define BLUE vitr_rgb(0x0000ff)
#define YELLOW vitr_rgb(0xffff00)

/* A copy of white.png, 20 pixels wide, that goes right at 40 pixels a second. */
#define TILE \
	"preset: sparks, image: white.png, size: 0.5, velocity: [1, 0, 0], gravity: [0, 0, 0], " \
	"spread: 0, radius: 0, offset: [0, 1, 0]"

static const char *with(const char *particles)
{
	static char yaml[1500];
	write_png(scratch_path("white.png"), 4, 4, 0xffffff);
	snprintf(yaml, sizeof(yaml),
		 "{ type: model, file: '%s', card: false, camera: Front, shadow: false, "
		 "nodes: { Valve: { particles: %s } } }",
		 source_path("tests/widgets/parts.gltf"), particles);
	return yaml;
}

static void stand_with(const char *particles)
{
	stand("%s", with(particles));
	host.still = true;
	describe();
	host.still = false;
}

START_TEST(they_leave_the_node_and_follow_the_data)
{
	feed("{\"on\": \"on\", \"c\": \"#0000ff\"}");
	stand_with("{ " TILE ", running: '{{ d.on }}', color: '{{ d.c }}' }");
	vitr_rect box = box_of(look(), BLUE, false);
	ck_assert_double_eq_tol(vitr_middle_y(box), 50, 1.1);
	ck_assert_double_eq_tol(box.x, 70, 3);
	ck_assert_double_eq(due, host.seconds);

	feed("{\"on\": \"off\", \"c\": \"#ffff00\"}");
	vitr_rect same = box_of(look(), YELLOW, false);
	ck_assert(vitr_same_bytes(&box, &same, sizeof(box)));
	set_time(2);
	ck_assert_int_eq(count_color(look(), YELLOW), 0);
	ck_assert(isinf(due));
	feed("{\"on\": true, \"c\": \"#ffff00\"}");
	set_time(2.1);
	ck_assert_double_lt(box_of(look(), YELLOW, false).width, 25);
	ck_assert_int_gt(count_color(look(), YELLOW), 200);
	ck_assert_str_eq(warnings, "");
}
END_TEST

START_TEST(stale_or_missing_data_holds_them_still_and_grey)
{
	feed("50");
	stand_with("{ " TILE ", rate: '{{ d }}', color: '#0000ff' }");
	if (_i == 0)
		feed_stale("50");
	else
		feed(_i == 1 ? NULL : "1e9");
	picture image = look();
	ck_assert(count_color(image, BLUE) == 0 && isinf(due));
	ck_assert(!is_color(image, 84, 50, theme.background));
	ck_assert(_i < 2 ? !*warnings : strstr(warnings, "the limit for these is 100000") != NULL);
	feed("50");
	ck_assert(count_color(look(), BLUE) > 200 && isfinite(due));
}
END_TEST

START_TEST(copies_of_a_part_go_along_a_path_at_the_speed_given)
{
	feed("1");
	stand_with(
		"{ preset: flow, mesh: Pump, color: red, rate: 0.01, life: 4s, speed: '{{ d }}', "
		"path: [[-2, 2, 0], [2, 2, 0]] }");
	set_time(1);
	ck_assert(!is_color(look(), 120, 20, theme.background));
	feed("2");
	set_time(2);
	picture image = look();
	ck_assert(is_color(image, 160, 20, theme.background));
	ck_assert(!is_color(image, 200, 20, theme.background));
}
END_TEST

static const char *const faults[][2] = {
	{ "smoke", "steam" },
	{ "{ rate: 3 }", "preset" },
	{ "{ preset: steam, velocity: [1, 2] }", "'velocity' needs [x, y, z]" },
	{ "{ preset: steam, color: [red, red, red, red, red] }", "up to 4" },
	{ "{ preset: flow, path: [[0, 0, 0], [1, 1]] }", "each [x, y, z]" },
	{ "{ preset: flow, mesh: Pumb }", "did you mean 'Pump'" },
	{ "{ preset: flow, mesh: Pump, image: white.png }", "not both" },
};

START_TEST(faults_are_named)
{
	ck_assert_ptr_null(load_widget(with("[steam, { preset: flow, color: [good, bad] }]")));
	assert_contains(load_widget(with(faults[_i][0])), faults[_i][1]);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = stand_suite("particles", &tests);
	tcase_add_test(tests, they_leave_the_node_and_follow_the_data);
	tcase_add_loop_test(tests, stale_or_missing_data_holds_them_still_and_grey, 0, 3);
	tcase_add_test(tests, copies_of_a_part_go_along_a_path_at_the_speed_given);
	tcase_add_loop_test(tests, faults_are_named, 0, VITR_COUNT(faults));
	return suite;
}
