#include "display/pacer.h"
#include "support/random.h"
#include "support/suite.h"

#define MS INT64_C(1000000)
#define PERIOD (20 * MS)
#define YEAR (MS * 1000 * 3600 * 24 * 365)

static double next_frame_time(const vitr_pacer *pacer, int64_t now_ns)
{
	return (double)(vitr_pacer_predict_ns(pacer, now_ns) - YEAR) / 1e9;
}

/* At 50 Hz, with its first frame seen at `time_ns`. */
static vitr_pacer started_pacer(int64_t time_ns, uint32_t sequence)
{
	vitr_pacer pacer = vitr_pacer_start(50);
	vitr_pacer_queued(&pacer, time_ns);
	vitr_pacer_shown(&pacer, time_ns, sequence, time_ns);
	return pacer;
}

START_TEST(the_prediction_is_the_refresh_at_which_the_frame_is_seen)
{
	vitr_pacer pacer = started_pacer(YEAR, 7);
	ck_assert_double_eq(next_frame_time(&pacer, YEAR + MS), 0.02);
	vitr_pacer_queued(&pacer, YEAR + 5 * MS);
	ck_assert_double_eq(next_frame_time(&pacer, YEAR + 6 * MS), 0.04);
	vitr_pacer_shown(&pacer, YEAR + PERIOD, 8, YEAR + PERIOD + MS);
	ck_assert_double_eq(next_frame_time(&pacer, YEAR + PERIOD + MS), 0.04);
	ck_assert_int_eq(vitr_pacer_earliest_flip_ns(&pacer), 0);

	/* Idle time passes too. */
	ck_assert_double_eq_tol(next_frame_time(&pacer, 2 * YEAR + MS), 31536000.02, 1e-6);
}
END_TEST

START_TEST(flips_that_end_at_once_keep_to_the_rate_without_drift)
{
	vitr_pacer pacer = started_pacer(YEAR, 0);
	for (int64_t frame = 1; frame <= 1000; frame++) {
		ck_assert_int_eq(vitr_pacer_earliest_flip_ns(&pacer), YEAR + frame * PERIOD);
		int64_t woken_ns = vitr_pacer_earliest_flip_ns(&pacer) + 3 * MS;
		vitr_pacer_queued(&pacer, woken_ns);
		ck_assert_double_eq_tol(next_frame_time(&pacer, woken_ns),
					0.02 * (double)(frame + 1), 1e-9);
		vitr_pacer_shown(&pacer, woken_ns, 0, woken_ns);
	}

	/* A stall earns no burst of frames. */
	vitr_pacer_queued(&pacer, 2 * YEAR);
	vitr_pacer_shown(&pacer, 2 * YEAR, 0, 2 * YEAR);
	ck_assert_int_eq(vitr_pacer_earliest_flip_ns(&pacer), 2 * YEAR + PERIOD);
}
END_TEST

START_TEST(time_never_runs_back_whatever_the_driver_reports)
{
	uint64_t seed = 1;
	int64_t now_ns = YEAR;
	uint32_t sequence = 0;
	vitr_pacer pacer = started_pacer(now_ns, sequence);
	double last = 0;
	for (int step = 0; step < 10000; step++) {
		now_ns += (int64_t)random_between(&seed, 0, 2 * PERIOD) * (step % 3);
		sequence += (uint32_t)random_bits(&seed) % 2;
		if (pacer.pending)
			vitr_pacer_shown(&pacer,
					 now_ns + (int64_t)random_between(&seed, -PERIOD, MS),
					 sequence, now_ns);
		else
			vitr_pacer_queued(&pacer, now_ns);
		double time = next_frame_time(&pacer, now_ns);
		ck_assert_double_ge(time, last);
		ck_assert_double_le(time, (double)(now_ns - YEAR + 3 * PERIOD) / 1e9);
		last = time;
	}
}
END_TEST

/* Both in milliseconds of uptime, and in the kernel's count of vblanks. */
START_TEST(steps_stay_even_where_32_bit_counters_wrap)
{
	int64_t time_ns = (INT64_C(1) << (31 + _i)) * MS - 50 * PERIOD;
	uint32_t sequence = UINT32_MAX - 50;
	vitr_pacer pacer = started_pacer(time_ns, sequence);
	for (int frame = 0; frame < 100; frame++) {
		ck_assert_int_eq(vitr_pacer_predict_ns(&pacer, time_ns + MS), time_ns + PERIOD);
		vitr_pacer_queued(&pacer, time_ns + 2 * MS);
		time_ns += PERIOD;
		vitr_pacer_shown(&pacer, time_ns, ++sequence, time_ns);
		ck_assert(pacer.has_vblank);
	}
}
END_TEST

START_TEST(a_timed_frame_is_begun_one_refresh_ahead)
{
	vitr_pacer pacer = started_pacer(YEAR, 7);
	int64_t begin_ns = vitr_pacer_begin_ns(&pacer, YEAR + 1001 * MS);
	ck_assert_int_eq(vitr_pacer_predict_ns(&pacer, begin_ns), YEAR + 1020 * MS);
	ck_assert_int_eq(vitr_pacer_predict_ns(&pacer, begin_ns - 1), YEAR + 1000 * MS);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("pacing", &tests);
	tcase_add_test(tests, the_prediction_is_the_refresh_at_which_the_frame_is_seen);
	tcase_add_test(tests, flips_that_end_at_once_keep_to_the_rate_without_drift);
	tcase_add_test(tests, time_never_runs_back_whatever_the_driver_reports);
	tcase_add_loop_test(tests, steps_stay_even_where_32_bit_counters_wrap, 0, 2);
	tcase_add_test(tests, a_timed_frame_is_begun_one_refresh_ahead);
	return suite;
}
