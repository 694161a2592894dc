/* Flips that fail, come late or never end; clocks that have run for long; and partial repaints. */
#include <errno.h>
#include <math.h>
#include <unistd.h>

#include "faults/kiosk.h"

#define PERIOD (1.0 / 60)

/* Changes the ground for every frame. */
typedef struct animation {
	int calls;
	double seconds;		  /* of the last call */
	double shortest, longest; /* of the steps since these were reset */
	int64_t called_ns, longest_silence_ns;
} animation;

static fake_card *const card = &machine.cards[0];
static animation motion;

static void animate(void *user, vitr_output *shown_on, double seconds)
{
	animation *self = user;
	if (self->calls++ > 0) {
		self->shortest = fmin(self->shortest, seconds - self->seconds);
		self->longest = fmax(self->longest, seconds - self->seconds);
		self->longest_silence_ns =
			VITR_MAX(self->longest_silence_ns, machine.now_ns - self->called_ns);
	}
	self->seconds = seconds;
	self->called_ns = machine.now_ns;
	if (shown_on == output)
		set_ground(self->calls);
	vitr_output_request_frame(shown_on);
}

static void forget_steps(animation *self)
{
	self->shortest = INFINITY;
	self->longest = 0;
}

static void start_moving(void)
{
	vitr_output_on_frame(output, animate, &motion);
	vitr_output_request_frame(output);
	run_for(0.2);
	forget_steps(&motion);
}

static void start_animation(bool legacy)
{
	fake_machine pi = machine_with(vc4_card());
	pi.cards[0].legacy_only = legacy;
	start(pi, (vitr_output_desc){ 0 });
	start_moving();
}

/* A new frame reaches the screen at each refresh, and time steps by just that. */
static void assert_smooth_for(double seconds)
{
	int frames = card->heads[0].frames;
	forget_steps(&motion);
	run_for(seconds);
	ck_assert_double_eq_tol(card->heads[0].frames - frames, seconds / PERIOD, 1.5);
	ck_assert_double_eq_tol(motion.shortest, PERIOD, 1e-5);
	ck_assert_double_eq_tol(motion.longest, PERIOD, 1e-5);
	int seen = fake_pixel(0, 0, WIDTH - 1, 0);
	ck_assert_msg(seen <= motion.calls && seen >= motion.calls - 2, "frame %d of %d is shown",
		      seen, motion.calls);
}

static uint64_t missed(void)
{
	return vitr_output_get_info(output).frames_missed;
}

START_TEST(time_is_smooth_where_clocks_and_counters_wrap)
{
	static const int64_t uptimes_ms[] = { 20000, INT64_C(1) << 31, INT64_C(1) << 32,
					      INT64_C(365) * 86400 * 1000 };
	fake_machine pi = machine_with(vc4_card());
	pi.cards[0].first_sequence = _i == 0 ? UINT32_MAX - 90 : 0;
	start(pi, (vitr_output_desc){ 0 });
	int64_t started_ns = machine.now_ns;
	run_for(1);
	/* Both the uptime and the renderer's own clock pass the mark. */
	for (int own = 0; own < 1 + (_i > 0); own++) {
		vitr_output_on_frame(output, NULL, NULL);
		run_for(0.1);
		fake_sleep_until(uptimes_ms[_i] * VITR_NS_PER_MS + own * started_ns -
				 VITR_NS_PER_S / 2);
		start_moving();
		assert_smooth_for(0.6);
		ck_assert_double_eq_tol(motion.seconds, (double)(machine.now_ns - started_ns) / 1e9,
					3 * PERIOD);
	}
	ck_assert_uint_eq(missed(), 0);
	stop();
}
END_TEST

START_TEST(a_panel_with_no_vblank_is_held_to_its_rate)
{
	fake_card panel = { "ili9486",
			    { connected(DRM_MODE_CONNECTOR_SPI) },
			    .sends_damage = true };
	start(machine_with(panel), (vitr_output_desc){ 0 });
	start_moving();
	assert_smooth_for(1);
}
END_TEST

START_TEST(an_idle_screen_arms_no_timer)
{
	start(machine_with(vc4_card()), (vitr_output_desc){ 0 });
	run_for(0.1);
	ck_assert(!fake_timer_is_armed());
	int calls = machine.calls;
	ck_assert_int_eq(run_for(86400), 1);
	ck_assert_int_eq(machine.calls, calls);
	ck_assert_int_eq(card->heads[0].frames, 1);
	stop();
}
END_TEST

START_TEST(a_late_flip_is_counted_in_refreshes)
{
	start_animation(_i);
	ck_assert_uint_eq(missed(), 0);
	card->refreshes_late = 3;
	run_for(0.3);
	ck_assert_uint_eq(missed(), 3);
	ck_assert_double_gt(motion.shortest, 0);
	assert_smooth_for(0.2);
}
END_TEST

START_TEST(refused_flips_are_tried_again)
{
	static const int errnos[] = { EBUSY, EINVAL, ENOMEM };
	start_animation(_i & 1);
	card->flip_errno = errnos[_i / 2];
	card->flips_to_refuse = 5;
	run_for(1);
	ck_assert_int_eq(card->flips_to_refuse, 0);
	ck_assert_uint_gt(missed(), 0);
	assert_smooth_for(0.2);
}
END_TEST

START_TEST(the_last_frame_before_a_rest_is_not_lost)
{
	start(machine_with(vc4_card()), (vitr_output_desc){ 0 });
	run_for(1);
	card->flip_errno = EINVAL;
	card->flips_to_refuse = _i ? 20 : 1;
	set_ground(0x00ff00);
	run_for(90);
	assert_color(fake_pixel(0, 0, WIDTH - 1, 0), 0x00ff00);
	ck_assert_int_eq(warnings, _i);
	ck_assert(!fake_timer_is_armed());
}
END_TEST

START_TEST(a_swallowed_event_does_not_stop_the_picture)
{
	start_animation(_i);
	card->events_to_swallow = 1;
	run_for(1.5);
	ck_assert_uint_gt(missed(), 0);
	assert_smooth_for(0.2);
}
END_TEST

/* As with a television in standby. */
START_TEST(the_loop_goes_on_while_no_flip_ends)
{
	start_animation(false);
	card->stalled = true;
	for (int i = 0; i < 400; i++) {
		int64_t before_ns = machine.now_ns;
		run_for(0.1);
		ck_assert_int_lt(machine.now_ns - before_ns, VITR_NS_PER_S / 5);
		usleep(100); /* workers run in real time */
	}
	ck_assert_int_lt(motion.longest_silence_ns, 2 * VITR_NS_PER_S);
	ck_assert_int_lt(machine.now_ns - motion.called_ns, 2 * VITR_NS_PER_S);
	ck_assert_int_eq(warnings, 1);
	card->stalled = false;
	int frames = card->heads[0].frames;
	for (int i = 0; i < 10000 && card->heads[0].frames < frames + 10; i++) {
		run_for(0.1);
		usleep(1000);
	}
	assert_smooth_for(0.2);
}
END_TEST

START_TEST(two_outputs_keep_their_own_rates)
{
	fake_card both = vc4_card();
	both.heads[1] = connected(DRM_MODE_CONNECTOR_HDMIA);
	both.heads[1].modes[0].hz = 50;
	start(machine_with(both), (vitr_output_desc){ 0 });
	vitr_output *second = vitr_output_create(renderer, &(vitr_output_desc){ 0 }, &last_error);
	assert_ok(second && vitr_output_show_scene(second, scene, &last_error));
	animation other = { 0 };
	vitr_output_on_frame(second, animate, &other);
	vitr_output_request_frame(second);
	start_moving();
	forget_steps(&other);
	int frames = card->heads[1].frames;
	assert_smooth_for(1);
	ck_assert_int_le(abs(card->heads[1].frames - frames - 50), 1);
	ck_assert_double_eq_tol(other.shortest, 0.02, 1e-5);
	ck_assert_double_eq_tol(other.longest, 0.02, 1e-5);
	vitr_output_destroy(second);
}
END_TEST

/* A square that leaves a trail on any buffer that is repainted too little. */
static struct drm_mode_rect draw_square(vitr_canvas *canvas, int step)
{
	int x = 4 + 10 * step, y = 4 + 3 * step;
	vitr_canvas_begin(canvas, vitr_rgb(GROUND));
	vitr_canvas_rect(canvas, (vitr_rect){ (float)x, (float)y, 6, 6 },
			 vitr_solid(vitr_rgb(MARK)));
	assert_ok(vitr_canvas_end(canvas, &last_error));
	return (struct drm_mode_rect){ x, y, x + 6, y + 6 };
}

static void assert_only_square(struct drm_mode_rect square)
{
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int x = i % WIDTH, y = i / WIDTH;
		bool inside = x >= square.x1 && x < square.x2 && y >= square.y1 && y < square.y2;
		if (fake_pixel(0, 0, x, y) != (inside ? MARK : GROUND))
			ck_abort_msg("(%d, %d) is %06x", x, y, fake_pixel(0, 0, x, y));
	}
}

START_TEST(only_damage_is_repainted_and_sent)
{
	fake_machine pi = machine_with(vc4_card());
	pi.buffers = 2 + _i / 2;
	pi.cards[0].sends_damage = _i & 1;
	fake_boot(&pi);
	assert_ok(try_to_open((vitr_output_desc){ 0 }));
	vitr_canvas *canvas = vitr_canvas_create(renderer, NULL, &last_error);
	assert_ok(canvas && vitr_output_show_canvas(output, canvas, &last_error));
	for (int step = 0; step < 9; step++) {
		struct drm_mode_rect square = draw_square(canvas, step);
		run_for(0.1);
		assert_only_square(square);
		struct drm_mode_rect sent = card->heads[0].damage;
		if (card->sends_damage && step > 0)
			ck_assert(sent.x2 > 0 &&
				  (sent.x2 - sent.x1) * (sent.y2 - sent.y1) <= WIDTH * HEIGHT / 4);
	}
	ck_assert_int_eq(machine.last_buffer_age, pi.buffers);
	vitr_canvas_destroy(canvas);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = kiosk_suite("pacing", &tests);
	tcase_add_loop_test(tests, time_is_smooth_where_clocks_and_counters_wrap, 0, 4);
	tcase_add_test(tests, a_panel_with_no_vblank_is_held_to_its_rate);
	tcase_add_test(tests, an_idle_screen_arms_no_timer);
	tcase_add_loop_test(tests, a_late_flip_is_counted_in_refreshes, 0, 2);
	tcase_add_loop_test(tests, refused_flips_are_tried_again, 0, 6);
	tcase_add_loop_test(tests, the_last_frame_before_a_rest_is_not_lost, 0, 2);
	tcase_add_loop_test(tests, a_swallowed_event_does_not_stop_the_picture, 0, 2);
	tcase_add_test(tests, the_loop_goes_on_while_no_flip_ends);
	tcase_add_test(tests, two_outputs_keep_their_own_rates);
	tcase_add_loop_test(tests, only_damage_is_repainted_and_sent, 0, 4);
	return suite;
}
