/* Particles on a display: when they wake the loop, and a lost context. */
#include "faults/kiosk.h"

static vitr_emitter *emitter;

static void on_frame(void *user, vitr_output *shown_on, double seconds)
{
	(void)user;
	double due = vitr_emitter_animate(emitter, seconds);
	if (isfinite(due))
		vitr_output_request_frame_at(shown_on, due);
}

static void start_emitting(double rate, bool meshes)
{
	start(machine_with(vc4_card()), (vitr_output_desc){ .moving_resolution = 1 });
	vitr_emitter_desc desc = {
		rate, 0.2, .origin = { 0, 0, 1 }, .radius = 0.5, .sizes = { 0.5 }, .size_count = 1
	};
	if (meshes) {
		desc.mesh = add_node(mesh_of(cube()), NULL, VITR_IDENTITY);
		vitr_node_set_visible(desc.mesh, false);
	}
	emitter = vitr_emitter_create(add_node(NULL, NULL, VITR_IDENTITY), &desc, &last_error);
	assert_ok(emitter);
	vitr_output_on_frame(output, on_frame, NULL);
	vitr_output_request_frame(output);
}

static int frames_in(double seconds)
{
	int before = machine.cards[0].heads[0].frames;
	run_for(seconds);
	return machine.cards[0].heads[0].frames - before;
}

START_TEST(the_loop_sleeps_once_the_last_has_gone)
{
	start_emitting(50, false);
	run_for(0.1);
	ck_assert_int_eq(frames_in(0.5), 30);
	assert_ok(vitr_emitter_set_rate(emitter, 0, vitr_output_get_time(output), &last_error));
	ck_assert_int_le(frames_in(1), 14);
	assert_card(0, 0);
	ck_assert(!fake_timer_is_armed());
	ck_assert_int_eq(run_for(60), 1);
}
END_TEST

/* One is born each ten seconds, and lives for twelve frames. */
START_TEST(it_sleeps_between_rare_births)
{
	start_emitting(0.1, false);
	run_for(1);
	ck_assert_int_eq(frames_in(8), 0);
	ck_assert_double_eq_tol(frames_in(2), 13, 1.1);
	ck_assert_int_le(run_for(8), 2);
}
END_TEST

static uint64_t screen_sum(void)
{
	uint64_t sum = 0;
	for (int i = 0; i < WIDTH * HEIGHT; i++)
		sum = sum * 31 + (uint64_t)fake_pixel(0, 0, i % WIDTH, i / WIDTH);
	return sum;
}

START_TEST(they_outlive_the_context)
{
	start_emitting(50, _i);
	run_for(0.1);
	vitr_emitter_set_speed(emitter, 0, vitr_output_get_time(output));
	run_for(0.1);
	uint64_t before = screen_sum();
	fake_lose_contexts(LOSS_SEEN_BY_GL);
	set_ground(0);
	run_for(0.5);
	ck_assert_uint_ne(screen_sum(), before);
	set_ground(GROUND);
	run_for(0.5);
	ck_assert_uint_eq(screen_sum(), before);
	vitr_emitter_destroy(emitter);
	run_for(0.1);
	ck_assert_uint_ne(screen_sum(), before);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = kiosk_suite("waking", &tests);
	tcase_add_test(tests, the_loop_sleeps_once_the_last_has_gone);
	tcase_add_test(tests, it_sleeps_between_rare_births);
	tcase_add_loop_test(tests, they_outlive_the_context, 0, 2);
	return suite;
}
