#include <limits.h>
#include <vitrine/loop.h>

#include "support/suite.h"

START_TEST(the_wait_doubles_up_to_its_limit)
{
	const int64_t waits[] = { 30, 30, 60, 120, 200, 200 };
	for (unsigned failures = 0; failures < 6; failures++)
		ck_assert_int_eq(vitr_back_off_ns(failures, 30, 200), waits[failures]);
	ck_assert_int_eq(vitr_back_off_ns(1, 300, 200), 200);
	ck_assert_int_eq(vitr_back_off_ns(UINT_MAX, 3, INT64_MAX), INT64_MAX);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("back-off", &tests);
	tcase_add_test(tests, the_wait_doubles_up_to_its_limit);
	return suite;
}
