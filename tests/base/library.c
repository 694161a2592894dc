#include <math.h>

#include "late/library.h"
#include "support/suite.h"

double no_such_function(void);

#define REAL(X) X(cb, rt) X(hy, pot)
#define ABSENT(X) X(cb, rt) X(no_such_, function)

static int starts;

static void count_start(void *handle)
{
	ck_assert_ptr_nonnull(handle);
	starts++;
}

START_TEST(functions_are_found_and_the_library_starts_once)
{
	struct {
		REAL(VITR_LIBRARY_POINTER)
	} maths;
	vitr_library library = VITR_LIBRARY("libm.so.6", "libc6", REAL, &maths, count_start);
	starts = 0;
	ck_assert(vitr_library_load(&library, NULL) && vitr_library_load(&library, NULL));
	ck_assert_int_eq(starts, 1);
	ck_assert_double_eq_tol(maths.rt(27), 3, 1e-9);
	ck_assert_double_eq_tol(maths.pot(3, 4), 5, 1e-9);
}
END_TEST

START_TEST(a_missing_library_names_its_package_and_is_tried_again)
{
	void *pointers[2];
	vitr_library library = VITR_LIBRARY("libnone.so.1", "libnone1", REAL, pointers, NULL);
	vitr_error error;
	ck_assert(!vitr_library_load(&library, &error));
	ck_assert_int_eq(error.code, VITR_ERROR_SYSTEM);
	ck_assert_str_eq(error.message, "cannot load libnone.so.1: cannot open shared object file: "
					"No such file or directory; install libnone1");
	library.soname = "libm.so.6";
	ck_assert(vitr_library_load(&library, NULL));
}
END_TEST

START_TEST(a_missing_function_is_named_and_nothing_starts)
{
	void *pointers[2];
	vitr_library library = VITR_LIBRARY("libm.so.6", "libc6", ABSENT, pointers, count_start);
	vitr_error error;
	starts = 0;
	ck_assert(!vitr_library_load(&library, &error));
	ck_assert_ptr_nonnull(strstr(error.message, "undefined symbol: no_such_function"));
	ck_assert_int_eq(starts, 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("library", &tests);
	tcase_add_test(tests, functions_are_found_and_the_library_starts_once);
	tcase_add_test(tests, a_missing_library_names_its_package_and_is_tried_again);
	tcase_add_test(tests, a_missing_function_is_named_and_nothing_starts);
	return suite;
}
