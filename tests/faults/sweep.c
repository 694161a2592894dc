/* Fails each call to KMS, GBM and EGL in turn, through start, frames, a replug and exit. */
#include "faults/kiosk.h"

static fake_machine layout(int which)
{
	fake_machine pi = machine_with(vc4_card());
	pi.cards[0].splash = true;
	pi.cards[0].legacy_only = which == 1;
	pi.cards[0].heads[1] = (fake_head){ 0 };
	if (which == 2)
		pi.cards[1] = (fake_card){ "ili9486",
					   { connected(DRM_MODE_CONNECTOR_SPI) },
					   .sends_damage = true };
	return pi;
}

/* Leaves time for every retry. */
static void assert_ground(int color)
{
	run_for(30);
	for (int card = 0; card < MAX_CARDS && machine.cards[card].driver; card++) {
		int seen = fake_pixel(card, 0, WIDTH / 2, HEIGHT / 2);
		if (seen != color)
			ck_abort_msg(
				"call %d, %s (0x%x), failed: card %d shows %06x, not %06x; last warning: %s",
				machine.failing_call, machine.failed_name, machine.failed_request,
				card, seen, color, last_warning);
	}
}

static void live(void)
{
	assert_ok(vitr_output_show_scene(output, scene, &last_error));
	for (int color = 1; color <= 3; color++) {
		set_ground(color);
		assert_ground(color);
	}
	fake_plug(0, 0, false);
	run_for(1);
	fake_plug(0, 0, true);
	assert_ground(3);
}

/* Returns how many calls were made. */
static int tell(int which, int failing_call)
{
	fake_machine pi = layout(which);
	pi.failing_call = failing_call;
	fake_boot(&pi);
	last_error = (vitr_error){ 0 };
	if (try_to_open((vitr_output_desc){ .mirror = which == 2 }))
		live();
	else
		ck_assert_msg(machine.failed_name && last_error.message[0], "%s",
			      last_error.message);
	stop();
	return machine.calls;
}

START_TEST(each_call_fails_in_turn)
{
	int calls = tell(_i, 0);
	ck_assert_int_gt(calls, 50);
	for (int call = 1; call <= calls; call++) {
		tell(_i, call);
		ck_assert_ptr_nonnull(machine.failed_name);
	}
}
END_TEST

START_TEST(two_hundred_replugs_hold_no_more_than_two)
{
	start(layout(0), (vitr_output_desc){ 0 });
	fake_holdings early = { 0 };
	for (int i = 0; i < 200; i++) {
		machine.cards[0].heads[0].modes[0].height = HEIGHT + i % 2 * 16;
		fake_plug(0, 0, false);
		run_for(1);
		fake_plug(0, 0, true);
		run_for(1);
		assert_card(0, 0);
		if (i == 1)
			early = fake_count_holdings();
	}
	fake_holdings late = fake_count_holdings();
	ck_assert_mem_eq(&late, &early, sizeof(late));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = kiosk_suite("sweep", &tests);
	tcase_set_timeout(tests, 600); /* sanitizers make each context slow */
	tcase_add_loop_test(tests, each_call_fails_in_turn, 0, 3);
	tcase_add_test(tests, two_hundred_replugs_hold_no_more_than_two);
	return suite;
}
