#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include "display/flip.h"
#include "support/random.h"
#include "support/suite.h"

#define MS INT64_C(1000000)
#define PERIOD (20 * MS)
#define YEAR (MS * 1000 * 3600 * 24 * 365)

/* At 50 Hz, with its first frame seen at `time_ns`. */
static vitr_pacer started_pacer(int64_t time_ns, uint32_t sequence)
{
	vitr_pacer pacer = vitr_pacer_start(50);
	vitr_pacer_queued(&pacer, time_ns);
	ck_assert_double_eq(vitr_pacer_next_frame_time(&pacer, time_ns), 0);
	vitr_pacer_shown(&pacer, time_ns, sequence, time_ns);
	return pacer;
}

START_TEST(the_prediction_is_the_refresh_at_which_the_frame_is_seen)
{
	vitr_pacer pacer = started_pacer(YEAR, 7);
	ck_assert_double_eq(vitr_pacer_next_frame_time(&pacer, YEAR + MS), 0.02);
	vitr_pacer_queued(&pacer, YEAR + 5 * MS);
	ck_assert_double_eq(vitr_pacer_next_frame_time(&pacer, YEAR + 6 * MS), 0.04);
	vitr_pacer_shown(&pacer, YEAR + PERIOD, 8, YEAR + PERIOD + MS);
	ck_assert_double_eq(vitr_pacer_next_frame_time(&pacer, YEAR + PERIOD + MS), 0.04);
	ck_assert_int_eq(vitr_pacer_earliest_flip_ns(&pacer), 0);

	/* Idle time passes too. */
	ck_assert_double_eq_tol(vitr_pacer_next_frame_time(&pacer, 2 * YEAR + MS), 31536000.02,
				1e-6);
}
END_TEST

START_TEST(flips_that_end_at_once_keep_to_the_rate_without_drift)
{
	vitr_pacer pacer = started_pacer(YEAR, 0);
	for (int64_t frame = 1; frame <= 1000; frame++) {
		ck_assert_int_eq(vitr_pacer_earliest_flip_ns(&pacer), YEAR + frame * PERIOD);
		int64_t woken_ns = vitr_pacer_earliest_flip_ns(&pacer) + 3 * MS;
		vitr_pacer_queued(&pacer, woken_ns);
		ck_assert_double_eq_tol(vitr_pacer_next_frame_time(&pacer, woken_ns),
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
		double time = vitr_pacer_next_frame_time(&pacer, now_ns);
		ck_assert_double_ge(time, last);
		ck_assert_double_le(time, (double)(now_ns - YEAR + 3 * PERIOD) / 1e9);
		last = time;
	}
}
END_TEST

static volatile sig_atomic_t interruptions;

static void count_interruption(int number)
{
	(void)number;
	interruptions++;
}

/* A pipe stands in for the card. */
START_TEST(a_missing_flip_times_out_through_signals_and_a_late_one_is_taken)
{
	int card[2];
	ck_assert_int_eq(pipe(card), 0);
	vitr_pacer pacer = vitr_pacer_start(60);
	vitr_pacer_queued(&pacer, 0);

	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = count_interruption }, NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){ { 0, 1000 }, { 0, 1000 } }, NULL);
	vitr_error error;
	ck_assert(!vitr_flip_wait(card[0], &pacer, 100, &error));
	setitimer(ITIMER_REAL, &(struct itimerval){ 0 }, NULL);
	ck_assert_str_eq(error.message, "a frame was not shown within 0.1 s; is the display on?");
	ck_assert_int_gt(interruptions, 0);

	const struct drm_event_vblank event = { { DRM_EVENT_FLIP_COMPLETE, sizeof(event) },
						.user_data = (uintptr_t)&pacer,
						.tv_usec = 250,
						.sequence = 9 };
	ck_assert_int_eq(write(card[1], &event, sizeof(event)), sizeof(event));
	ck_assert(vitr_flip_wait(card[0], &pacer, 100, &error));
	ck_assert_int_eq(pacer.shown_ns, 250000);
	close(card[0]);
	close(card[1]);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("pacing", &tests);
	tcase_add_test(tests, the_prediction_is_the_refresh_at_which_the_frame_is_seen);
	tcase_add_test(tests, flips_that_end_at_once_keep_to_the_rate_without_drift);
	tcase_add_test(tests, time_never_runs_back_whatever_the_driver_reports);
	tcase_add_test(tests, a_missing_flip_times_out_through_signals_and_a_late_one_is_taken);
	return suite;
}
