/* How `vitrine show` moves its camera. */
#include "screen/widgets/orbit.h"

#include <math.h>

#include "support/suite.h"

#define assert_near(a, b) ck_assert_double_eq_tol(a, b, 1e-6)
#define send(seconds, ...) vitr_orbit_handle(&o, &(vitr_event){ __VA_ARGS__ }, 360, seconds)

static const vitr_camera front = { { 1, 2, 7 }, { 1, 2, 3 }, { 0, 1, 0 }, 35, 0 };
static vitr_orbit o;

/* Half a degree a pixel. */
static void drag(double seconds, double dx, double dy, double velocity_x)
{
	send(seconds, .type = VITR_EVENT_DOWN);
	send(seconds, .type = VITR_EVENT_DRAG, .dx = dx, .dy = dy);
	send(seconds, .type = VITR_EVENT_UP);
	send(seconds, .type = VITR_EVENT_DRAG, .phase = VITR_PHASE_END, .velocity_x = velocity_x);
}

/* Draws as `show` does, and returns how many frames that took. */
static int run_until(double seconds, double hz)
{
	int frames = 0;
	for (double next; (next = vitr_orbit_next_change(&o) + 1 / hz) < seconds; frames++)
		vitr_orbit_advance(&o, next);
	vitr_orbit_advance(&o, seconds);
	return frames;
}

START_TEST(the_slow_turn_rests_after_a_touch_and_resumes)
{
	vitr_orbit_init(&o, &front, true);
	run_until(2, 60);
	assert_near(o.turn, 30);
	ck_assert(!send(2, .type = VITR_EVENT_MOVE));
	send(2, .type = VITR_EVENT_DOWN);
	ck_assert_int_eq(run_until(100, 60), 0);
	send(100, .type = VITR_EVENT_CANCEL);
	ck_assert_int_eq(run_until(108, 60), 0);
	assert_near(o.turn, 30);
	run_until(110.75, 60); /* easing in costs 0.75 s */
	assert_near(o.turn, 60);
}
END_TEST

START_TEST(a_fling_coasts_as_far_at_any_frame_rate_and_stops)
{
	int hz = _i ? 60 : 7;
	vitr_orbit_init(&o, &front, false);
	drag(0, 20, 0, 400);
	ck_assert_int_lt(run_until(1000, hz), 3 * hz);
	ck_assert_double_eq_tol(o.turn, 10 + 200 * 0.45, 0.5);
	ck_assert(isinf(vitr_orbit_next_change(&o)));
}
END_TEST

START_TEST(a_given_camera_orbits_its_target)
{
	vitr_orbit_init(&o, &front, false);
	drag(0, 180, 60, 0);
	send(0, .type = VITR_EVENT_PINCH, .phase = VITR_PHASE_BEGIN, .scale = 1);
	send(0, .type = VITR_EVENT_PINCH, .phase = VITR_PHASE_UPDATE, .scale = 1.5);
	send(0, .type = VITR_EVENT_PINCH, .phase = VITR_PHASE_END, .scale = 2);
	/* The model follows the finger, so the eye goes left by 90 degrees and up by 30. */
	vitr_camera camera = vitr_orbit_camera(&o);
	assert_near(camera.eye[0], 1 - sqrt(3));
	assert_near(camera.eye[1], 3);
	assert_near(camera.eye[2], 3);
	assert_near(camera.up[0], 0.5);
}
END_TEST

START_TEST(the_view_has_limits_and_a_double_tap_resets_it)
{
	vitr_orbit_init(&o, &front, false);
	drag(0, 700, 5000, 0);
	send(0, .type = VITR_EVENT_WHEEL, .dy = -1000);
	send(0, .type = VITR_EVENT_KEY_DOWN, .key = "Left");
	vitr_turntable table = vitr_orbit_turntable(&o);
	assert_near(table.turn_degrees, 345);
	assert_near(table.tilt_degrees, 89);
	assert_near(table.zoom, 8);

	send(1, .type = VITR_EVENT_DOUBLE_TAP);
	run_until(1.1, 60);
	ck_assert(o.turn > -15 && o.turn < 0);
	ck_assert_int_lt(run_until(100, 60), 70);
	ck_assert_double_eq(vitr_orbit_camera(&o).eye[2], 7);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("orbit", &tests);
	tcase_add_test(tests, the_slow_turn_rests_after_a_touch_and_resumes);
	tcase_add_loop_test(tests, a_fling_coasts_as_far_at_any_frame_rate_and_stops, 0, 2);
	tcase_add_test(tests, a_given_camera_orbits_its_target);
	tcase_add_test(tests, the_view_has_limits_and_a_double_tap_resets_it);
	return suite;
}
