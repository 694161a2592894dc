/* What vitr_input_open() refuses, before it touches any device. */
#include <vitrine/vitrine.h>

#include "support/suite.h"

static void refuse_event(void *user, const vitr_event *event)
{
	(void)user;
	ck_abort_msg("an event of type %d", event->type);
}

START_TEST(a_headless_renderer_leaves_the_keyboard_alone)
{
	vitr_error error;
	vitr_renderer_desc desc = { .output = { .headless = true, .width = 16, .height = 16 } };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	ck_assert_msg(renderer, "%s", error.message);

	ck_assert_ptr_null(vitr_input_open(renderer, NULL, &error));
	assert_contains(error.message, "`handle` is required");
	vitr_input *input =
		vitr_input_open(renderer, &(vitr_input_desc){ .handle = refuse_event }, &error);
	ck_assert_ptr_null(input);
	ck_assert_int_eq(error.code, VITR_ERROR_NO_DISPLAY);
	assert_contains(error.message, "headless");

	vitr_input_close(input);
	vitr_renderer_destroy(renderer);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("open", &tests);
	tcase_add_test(tests, a_headless_renderer_leaves_the_keyboard_alone);
	return suite;
}
