/* Gestures from fingers and mice. */
#include <math.h>

#include "rig.h"
#include "support/random.h"

static rig *r;

static void set_up(void)
{
	r = rig_open(NULL);
	plug(r, 0, "panel");
}

static void tear_down(void)
{
	rig_close(r);
}

#define down(slot, x, y) finger(r, 0, VITR_RAW_TOUCH_DOWN, slot, x, y)
#define move(slot, x, y) finger(r, 0, VITR_RAW_TOUCH_MOVE, slot, x, y)
#define up(slot) finger(r, 0, VITR_RAW_TOUCH_UP, slot, 0, 0)
#define assert_near(a, b) ck_assert_double_eq_tol(a, b, 1e-6)

static void tap(double x, double y)
{
	down(0, x, y);
	pass_ms(r, 60);
	up(0);
}

/* From the middle, in steps of 10 ms, and does not lift. */
static void stroke(double dx, double dy, int ms)
{
	down(0, 400, 240);
	for (int t = 10; t <= ms; t += 10) {
		pass_ms(r, 10);
		move(0, 400 + dx * t / ms, 240 + dy * t / ms);
	}
}

START_TEST(a_rolling_finger_taps_where_it_landed)
{
	stroke(7, 0, 50);
	up(0);
	ck_assert_str_eq(r->words, "down up tap ");
	assert_near(last_of(r, VITR_EVENT_TAP)->x, 400);
	assert_near(last_of(r, VITR_EVENT_UP)->x, 407);
	ck_assert_ptr_eq(last_of(r, VITR_EVENT_TAP)->output, output_number(0));
	ck_assert_int_eq(vitr_seat_deadline(&r->seat), VITR_NEVER);
}
END_TEST

START_TEST(the_slop_is_in_millimetres)
{
	static const struct {
		double sensor_mm, pixels;
		const char *words;
	} cases[] = {
		{ 0, 9, "down drag( " }, /* the display's 4 pixels a millimetre */
		{ 50, 31, "down " },	 { 50, 33, "down drag( " },
		{ 4, 9, "down drag( " }, /* not believable */
		{ 1500, 2.9, "down " },	 /* never under 3 pixels */
	};
	for (int i = 0; i < 5; i++) {
		rig_clear(r);
		vitr_identity info = { "sized", "", "", .width_mm = cases[i].sensor_mm };
		feed(r, i + 1, (vitr_raw){ .type = VITR_RAW_ADDED, .info = info });
		finger(r, i + 1, VITR_RAW_TOUCH_DOWN, 0, 100, 100);
		finger(r, i + 1, VITR_RAW_TOUCH_MOVE, 0, 100, 100 + cases[i].pixels);
		ck_assert_str_eq(r->words, cases[i].words);
	}
}
END_TEST

START_TEST(a_double_tap_is_quick_and_close)
{
	tap(100, 100);
	pass_ms(r, 300);
	tap(120, 100);
	tap(120, 100);
	ck_assert_str_eq(r->words, "down up tap down up tap double down up tap ");
	pass_ms(r, 400);
	tap(120, 100);
	tap(160, 100);
	ck_assert_uint_eq(count_of(r, VITR_EVENT_DOUBLE_TAP), 1);
}
END_TEST

START_TEST(a_long_press_is_no_tap_and_may_drag)
{
	down(0, 100, 100);
	pass_ms(r, 590);
	ck_assert_str_eq(r->words, "down ");
	pass_ms(r, 20);
	up(0);
	down(0, 100, 100);
	pass_ms(r, 5000);
	move(0, 300, 100);
	up(0);
	ck_assert_str_eq(r->words, "down long up down long drag( up drag) ");
}
END_TEST

START_TEST(a_swipe_has_direction_and_velocity)
{
	static const double ways[4][2] = { { -200, 30 }, { 200, -30 }, { 30, -200 }, { -30, 200 } };
	stroke(ways[_i][0], ways[_i][1], 200);
	up(0);
	ck_assert_str_eq(r->words, "down drag( up drag) swipe ");
	const vitr_event *swipe = last_of(r, VITR_EVENT_SWIPE);
	ck_assert_int_eq(swipe->direction, _i);
	assert_near(swipe->velocity_x, ways[_i][0] / 0.2);
	assert_near(last_of(r, VITR_EVENT_DRAG)->velocity_y, ways[_i][1] / 0.2);
}
END_TEST

START_TEST(a_slow_short_or_halted_drag_is_no_swipe)
{
	stroke(200, 0, 1000);
	up(0);
	stroke(30, 0, 20);
	up(0);
	stroke(200, 0, 100);
	pass_ms(r, 150);
	up(0);
	ck_assert_uint_eq(count_of(r, VITR_EVENT_SWIPE), 0);
	assert_near(last_of(r, VITR_EVENT_DRAG)->velocity_x, 0);
	double total = 0;
	for (size_t i = 0; i < r->count; i++)
		total += r->events[i].type == VITR_EVENT_DRAG ? r->events[i].dx : 0;
	assert_near(total, 430);
}
END_TEST

START_TEST(a_pinch_has_centre_and_scale)
{
	stroke(-100, 0, 50);
	down(1, 400, 240);
	down(2, 10, 10);
	move(2, 90, 90);
	move(1, 450, 440);
	const vitr_event *pinch = last_of(r, VITR_EVENT_PINCH);
	assert_near(pinch->scale, 2.5);
	assert_near(pinch->x, 375);
	assert_near(pinch->y, 340);
	assert_near(pinch->dx, 25);
	up(2);
	up(0);
	up(1);
	ck_assert_str_eq(r->words, "down drag( down drag) pinch( down up up pinch) up ");
}
END_TEST

START_TEST(a_gesture_is_cancelled_with_its_device_or_screen)
{
	stroke(100, 0, 50);
	vitr_seat_set_glasses(&r->seat, &(vitr_glasses){ { plain_glass("HDMI-A-1", 0) }, 1 }, 0);
	ck_assert_str_eq(r->words, "down drag( ");
	vitr_seat_set_glasses(&r->seat, &(vitr_glasses){ { plain_glass("HDMI-A-2", 1) }, 1 }, 0);
	ck_assert_ptr_null(last_of(r, VITR_EVENT_DRAG)->output);
	move(0, 10, 10);
	up(0);
	ck_assert_str_eq(r->words, "down drag( cancel drag! ");

	rig_clear(r);
	down(0, 100, 100);
	down(1, 200, 100);
	feed(r, 0, (vitr_raw){ .type = VITR_RAW_REMOVED });
	ck_assert_str_eq(r->words, "down down pinch( cancel cancel pinch! ");
}
END_TEST

START_TEST(only_the_left_button_makes_gestures)
{
	for (unsigned code = BTN_LEFT; code <= BTN_RIGHT; code++) {
		feed(r, 0, (vitr_raw){ .type = VITR_RAW_BUTTON, .code = code, .down = true });
		feed(r, 0, (vitr_raw){ .type = VITR_RAW_MOTION, .at = { 20, 10 } });
		pass_ms(r, 200);
		feed(r, 0, (vitr_raw){ .type = VITR_RAW_BUTTON, .code = code });
	}
	ck_assert_str_eq(r->words, "down drag( up drag) down up ");
	ck_assert_int_eq(last_of(r, VITR_EVENT_UP)->button, VITR_BUTTON_RIGHT);
	assert_near(last_of(r, VITR_EVENT_UP)->x, 440);
}
END_TEST

static void act_at_random(uint64_t *seed)
{
	uint64_t bits = random_bits(seed);
	vitr_raw raw = { .code = bits >> 8 & 3, .down = bits >> 16 & 1 };
	raw.at = (vitr_spot){ random_between(seed, -0.1, 1.1), random_between(seed, -0.1, 1.1) };
	raw.type = (vitr_raw_type)(VITR_RAW_BUTTON + bits % 7);
	raw.code += raw.type == VITR_RAW_BUTTON ? BTN_LEFT : 0;
	feed(r, 0, raw);
	pass_ms(r, (int)(bits >> 24 & 127));
	vitr_glasses glasses = { { plain_glass("HDMI-A-1", 0) }, 1 };
	glasses.all[0].present = (bits >> 32) % 40 != 0;
	vitr_seat_set_glasses(&r->seat, &glasses, r->now_ns);
}

START_TEST(whatever_happens_each_beginning_has_one_end)
{
	uint64_t seed = (uint64_t)_i;
	for (int step = 0; step < 1000; step++)
		act_at_random(&seed);
	feed(r, 0, (vitr_raw){ .type = VITR_RAW_REMOVED });

	int contacts = 0;
	const vitr_event *open = NULL;
	for (const vitr_event *e = r->events; e < r->events + r->count; e++) {
		contacts += (e->type == VITR_EVENT_DOWN) - (e->type == VITR_EVENT_UP) -
			    (e->type == VITR_EVENT_CANCEL);
		ck_assert(contacts >= 0 && isfinite(e->x + e->dy + e->scale + e->velocity_x));
		if (e->type != VITR_EVENT_DRAG && e->type != VITR_EVENT_PINCH)
			continue;
		ck_assert(e->phase == VITR_PHASE_BEGIN ? !open : open && open->type == e->type);
		open = e->phase <= VITR_PHASE_UPDATE ? e : NULL;
	}
	ck_assert(contacts == 0 && !open);
	ck_assert_uint_gt(count_of(r, VITR_EVENT_PINCH), 10);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("gestures", &tests);
	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_add_test(tests, a_rolling_finger_taps_where_it_landed);
	tcase_add_test(tests, the_slop_is_in_millimetres);
	tcase_add_test(tests, a_double_tap_is_quick_and_close);
	tcase_add_test(tests, a_long_press_is_no_tap_and_may_drag);
	tcase_add_loop_test(tests, a_swipe_has_direction_and_velocity, 0, 4);
	tcase_add_test(tests, a_slow_short_or_halted_drag_is_no_swipe);
	tcase_add_test(tests, a_pinch_has_centre_and_scale);
	tcase_add_test(tests, a_gesture_is_cancelled_with_its_device_or_screen);
	tcase_add_test(tests, only_the_left_button_makes_gestures);
	tcase_add_loop_test(tests, whatever_happens_each_beginning_has_one_end, 0, 10);
	return suite;
}
