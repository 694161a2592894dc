/* The Raspberry Pis' devices, odd panels, and drivers that lack something. */
#include <drm_fourcc.h>

#include "faults/kiosk.h"

static const fake_card v3d = { .driver = "v3d", .renders = true };

static void show_on(fake_machine setup, vitr_output_desc desc)
{
	start(setup, desc);
	run_for(1);
}

static void assert_named(const char *name)
{
	vitr_output_info info = vitr_output_get_info(output);
	ck_assert_str_eq(info.name, name);
}

static fake_machine pi_3_with(fake_mode first, fake_mode second)
{
	fake_machine pi = machine_with(vc4_card());
	pi.videocore_iv = pi.cards[0].renders = true;
	pi.cards[0].heads[0].modes[0] = first;
	pi.cards[0].heads[0].modes[1] = second;
	pi.cards[0].heads[1] = (fake_head){ 0 };
	return pi;
}

static fake_card spi_card(void)
{
	return (fake_card){ "ili9486",
			    { connected(DRM_MODE_CONNECTOR_SPI) },
			    .sends_damage = true };
}

START_TEST(a_pi_3_fills_a_mode_that_is_past_its_gpus_limit)
{
	fake_mode mode =
		_i ? (fake_mode){ 3840, 2160, 30, true } : (fake_mode){ 2560, 1600, 60, true };
	show_on(pi_3_with(mode, (fake_mode){ 0 }), (vitr_output_desc){ 0 });
	assert_mode(0, 0, mode.width, mode.height, mode.hz);
	assert_card(0, 0);
	ck_assert_int_eq(vitr_renderer_get_info(renderer).gles_version, 2);
	ck_assert_uint_le(fake_property(0, 0, "SRC_W") >> 16, 2048);
}
END_TEST

START_TEST(a_television_that_prefers_4k_at_30_hz_gets_1080p_at_60)
{
	fake_machine pi = pi_3_with((fake_mode){ 3840, 2160, 30, true },
				    (fake_mode){ 1920, 1080, 60, false });
	pi.videocore_iv = _i;
	show_on(pi, (vitr_output_desc){ 0 });
	assert_mode(0, 0, 1920, 1080, 60);
	assert_card(0, 0);
}
END_TEST

START_TEST(a_mode_that_will_not_start_gives_way_to_a_slower_one)
{
	fake_machine pi =
		pi_3_with((fake_mode){ 640, 360, 60, true }, (fake_mode){ 320, 180, 60, false });
	pi.cards[0].widest_mode = 320;
	start(pi, (vitr_output_desc){ 0 });
	run_for(30);
	assert_mode(0, 0, 320, 180, 60);
	assert_card(0, 0);

	machine.cards[0].widest_mode = 0;
	fake_plug(0, 0, false);
	run_for(1);
	fake_plug(0, 0, true);
	run_for(1);
	assert_mode(0, 0, 640, 360, 60);
}
END_TEST

START_TEST(a_pi_4s_cards_may_come_in_either_order)
{
	fake_machine pi = { 0 };
	pi.cards[_i] = vc4_card();
	pi.cards[!_i] = v3d;
	show_on(pi, (vitr_output_desc){ 0 });
	assert_named("HDMI-A-1");
	assert_card(_i, 0);
	ck_assert_int_eq(warnings, 0);
}
END_TEST

START_TEST(a_gpu_that_comes_after_the_display_takes_over_the_drawing)
{
	show_on((fake_machine){ .cards = { vc4_card() }, .gpu_is_apart = true },
		(vitr_output_desc){ 0 });
	fake_card late = v3d;
	late.no_permission = true;
	fake_add_card(1, &late);
	run_for(0.1);
	ck_assert(machine.in_software);

	machine.cards[1].no_permission = false;
	run_for(1);
	ck_assert(!machine.in_software);
	set_ground(0x00ff00);
	run_for(1);
	assert_color(fake_pixel(0, 0, WIDTH - 1, HEIGHT - 1), 0x00ff00);
	ck_assert_int_eq(fake_count_holdings().devices, 1);
}
END_TEST

START_TEST(the_only_panel_may_be_on_the_last_of_three_cards)
{
	fake_card dsi = { "drm-rp1-dsi", .heads = { connected(DRM_MODE_CONNECTOR_DSI) } };
	fake_machine pi = { .cards = { v3d, vc4_card(), _i ? spi_card() : dsi } };
	pi.cards[1].heads[0].connection = DRM_MODE_DISCONNECTED;
	show_on(pi, (vitr_output_desc){ 0 });
	assert_named(_i ? "SPI-1" : "DSI-1");
	assert_card(2, 0);
}
END_TEST

START_TEST(an_spi_panel_mirrors_hdmi_on_another_card)
{
	show_on((fake_machine){ .cards = { vc4_card(), spi_card() } },
		(vitr_output_desc){ .mirror = true });
	assert_card(0, 0);
	assert_card(1, 0);
}
END_TEST

START_TEST(composite_is_used_only_if_nothing_is_connected)
{
	fake_card card = vc4_card();
	card.heads[0] = connected(DRM_MODE_CONNECTOR_Composite);
	card.heads[0].connection = DRM_MODE_UNKNOWNCONNECTION;
	card.heads[1].connection = _i ? DRM_MODE_CONNECTED : DRM_MODE_DISCONNECTED;
	show_on(machine_with(card), (vitr_output_desc){ 0 });
	assert_card(0, _i);
	assert_color(fake_pixel(0, !_i, 0, 0), DARK);
}
END_TEST

START_TEST(a_bar_panel_needs_no_preferred_mode_and_no_size)
{
	fake_card card = vc4_card();
	card.heads[0].modes[0] = (fake_mode){ 320, 1480, 60, false };
	card.heads[0].no_physical_size = true;
	show_on(machine_with(card), (vitr_output_desc){ 0 });
	assert_mode(0, 0, 320, 1480, 60);
	assert_card(0, 0);
}
END_TEST

START_TEST(an_fbdev_driver_is_named_as_the_cause)
{
	fake_boot(&(fake_machine){ 0 });
	fake_write_file("/dev/fb0", "");
	assert_refused(try_to_open((vitr_output_desc){ 0 }), "an fbdev driver, not a DRM one");
}
END_TEST

START_TEST(a_lack_of_permission_is_not_waited_for)
{
	fake_machine pi = machine_with(vc4_card());
	pi.cards[0].no_permission = true;
	fake_boot(&pi);
	assert_refused(try_to_open((vitr_output_desc){ .wait = true }), "usermod -aG video");
}
END_TEST

START_TEST(legacy_kms_shows_one_frame_after_another)
{
	fake_card card = vc4_card();
	card.legacy_only = true;
	show_on(machine_with(card), (vitr_output_desc){ 0 });
	assert_card(0, 0);
	for (int color = 1; color <= 3; color++) {
		set_ground(color);
		run_for(0.04);
		assert_color(fake_pixel(0, 0, WIDTH - 1, 0), color);
	}
	ck_assert_int_eq(machine.cards[0].heads[0].modesets, 1);
}
END_TEST

START_TEST(tiles_are_used_unless_something_refuses_them)
{
	fake_card card = vc4_card();
	card.refuses_modifier_surfaces = _i == 1;
	card.refuses_modifier_framebuffers = _i == 2;
	card.refuses_tiled_scanout = _i == 3;
	show_on(machine_with(card), (vitr_output_desc){ 0 });
	assert_card(0, 0);
	ck_assert_uint_eq(fake_scanout_modifier(0, 0),
			  _i ? DRM_FORMAT_MOD_LINEAR : DRM_FORMAT_MOD_BROADCOM_VC4_T_TILED);
}
END_TEST

START_TEST(a_small_picture_is_enlarged_only_by_a_plane_that_can)
{
	fake_card card = vc4_card();
	card.scales = _i != 1;
	card.legacy_only = _i == 2;
	show_on(machine_with(card),
		(vitr_output_desc){ .render_width = WIDTH / 2, .render_height = HEIGHT });
	assert_card(0, 0);
	int drawn = _i ? WIDTH : WIDTH / 2;
	ck_assert_int_eq(vitr_output_get_info(output).width, drawn);
	ck_assert_int_eq((int)(fake_property(0, 0, "SRC_W") >> 16), drawn);
}
END_TEST

START_TEST(the_boot_splash_gives_way_with_no_black_frame)
{
	fake_card card = vc4_card();
	card.splash = true;
	card.legacy_only = _i;
	start(machine_with(card), (vitr_output_desc){ 0 });
	assert_color(fake_pixel(0, 0, 0, 0), SPLASH_COLOR);
	run_for(1);
	assert_card(0, 0);
	close_renderer();
	assert_color(fake_pixel(0, 0, 0, 0), SPLASH_COLOR);
	ck_assert_int_eq(machine.cards[0].heads[0].blanks, 0);
}
END_TEST

START_TEST(a_named_connector_is_waited_for_until_its_card_comes)
{
	show_on(machine_with(vc4_card()), (vitr_output_desc){ .name = "SPI-1", .wait = true });
	run_for(60);
	ck_assert_int_eq(warnings, 1);
	assert_contains(last_warning, "SPI-1: no such connector yet; so far there are HDMI-A-1");
	fake_card panel = spi_card();
	fake_add_card(1, &panel);
	run_for(1);
	assert_card(1, 0);
}
END_TEST

START_TEST(a_link_to_a_card_is_waited_for)
{
	show_on(machine_with(vc4_card()),
		(vitr_output_desc){ .device = "/dev/dri/by-path/platform-none-card",
				    .wait = true });
	assert_contains(last_warning, "no such device yet; so far there are /dev/dri/card0");
}
END_TEST

START_TEST(a_name_that_no_card_could_bring_is_not_waited_for)
{
	fake_machine pi = machine_with(vc4_card());
	fake_boot(&pi);
	vitr_output_desc desc = { .name = _i ? "HDMI-1" : "HDMI-A-9", .wait = true };
	assert_refused(try_to_open(desc), "no such connector; choose from HDMI-A-1");
}
END_TEST

START_TEST(a_new_card_is_mirrored_once_udev_has_given_it_its_group)
{
	show_on(machine_with(vc4_card()), (vitr_output_desc){ .mirror = true });
	fake_card panel = spi_card();
	panel.no_permission = true;
	fake_add_card(1, &panel);
	run_for(2);
	machine.cards[1].no_permission = false;
	run_for(2);
	assert_card(0, 0);
	assert_card(1, 0);
}
END_TEST

START_TEST(a_card_that_stays_forbidden_does_not_keep_the_loop_awake)
{
	fake_machine pi = { .cards = { vc4_card(), spi_card() } };
	pi.cards[1].no_permission = true;
	show_on(pi, (vitr_output_desc){ .mirror = true });
	run_for(15);
	ck_assert(!fake_timer_is_armed());
	assert_card(0, 0);
}
END_TEST

START_TEST(a_replug_ends_a_fall_back_that_is_no_longer_needed)
{
	fake_card card = vc4_card();
	card.refuses_tiled_scanout = true;
	show_on(machine_with(card), (vitr_output_desc){ 0 });
	fake_plug(0, 0, false);
	run_for(1);
	machine.cards[0].refuses_tiled_scanout = _i;
	fake_plug(0, 0, true);
	set_ground(0x00ff00);
	run_for(1);
	assert_color(fake_pixel(0, 0, WIDTH - 1, 0), 0x00ff00);
	ck_assert_uint_eq(fake_scanout_modifier(0, 0),
			  _i ? DRM_FORMAT_MOD_LINEAR : DRM_FORMAT_MOD_BROADCOM_VC4_T_TILED);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = kiosk_suite("boards", &tests);
	tcase_add_loop_test(tests, a_pi_3_fills_a_mode_that_is_past_its_gpus_limit, 0, 2);
	tcase_add_loop_test(tests, a_television_that_prefers_4k_at_30_hz_gets_1080p_at_60, 0, 2);
	tcase_add_loop_test(tests, a_pi_4s_cards_may_come_in_either_order, 0, 2);
	tcase_add_test(tests, a_gpu_that_comes_after_the_display_takes_over_the_drawing);
	tcase_add_loop_test(tests, the_only_panel_may_be_on_the_last_of_three_cards, 0, 2);
	tcase_add_test(tests, a_mode_that_will_not_start_gives_way_to_a_slower_one);
	tcase_add_test(tests, an_spi_panel_mirrors_hdmi_on_another_card);
	tcase_add_loop_test(tests, composite_is_used_only_if_nothing_is_connected, 0, 2);
	tcase_add_test(tests, a_bar_panel_needs_no_preferred_mode_and_no_size);
	tcase_add_test(tests, an_fbdev_driver_is_named_as_the_cause);
	tcase_add_test(tests, a_lack_of_permission_is_not_waited_for);
	tcase_add_test(tests, legacy_kms_shows_one_frame_after_another);
	tcase_add_loop_test(tests, tiles_are_used_unless_something_refuses_them, 0, 4);
	tcase_add_loop_test(tests, a_small_picture_is_enlarged_only_by_a_plane_that_can, 0, 3);
	tcase_add_loop_test(tests, the_boot_splash_gives_way_with_no_black_frame, 0, 2);
	tcase_add_test(tests, a_named_connector_is_waited_for_until_its_card_comes);
	tcase_add_test(tests, a_link_to_a_card_is_waited_for);
	tcase_add_loop_test(tests, a_name_that_no_card_could_bring_is_not_waited_for, 0, 2);
	tcase_add_test(tests, a_new_card_is_mirrored_once_udev_has_given_it_its_group);
	tcase_add_test(tests, a_card_that_stays_forbidden_does_not_keep_the_loop_awake);
	tcase_add_loop_test(tests, a_replug_ends_a_fall_back_that_is_no_longer_needed, 0, 2);
	return suite;
}
