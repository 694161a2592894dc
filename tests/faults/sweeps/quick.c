/* The part of the sweeps that `make check` can afford. */
#include "faults/sweeps/sweep.h"
#include "faults/sweeps/trial.h"

/* Two frames of the stack reach the caller of vitr_alloc(). */
static const int DEPTH = 2;

START_TEST(each_kind_of_fault_is_survived)
{
	/* Fewer would mean that the program no longer makes a call that is stood in for. */
	ck_assert_uint_ge(sweep_stories((fault_kind)_i, DEPTH, QUICK), 3);
}
END_TEST

START_TEST(no_history_is_lost)
{
	ck_assert_uint_gt(sweep_history((fault_kind)_i, DEPTH), 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = sweep_suite("quick sweeps");
	TCase *tests = add_sweep_case(suite, "quick");
	tcase_add_loop_test(tests, no_history_is_lost, DISK_FULL, KILLED + 1);
	if (runs_natively(each_kind_of_fault_is_survived, "a faster machine"))
		tcase_add_loop_test(tests, each_kind_of_fault_is_survived, NO_MEMORY, FILE_CUT + 1);
	return suite;
}
