/* Dynamic resolution, and a lost context, on a fake machine with a fake clock. */
#include "renderer/renderer.h"

#include "faults/kiosk.h"
#include "shadows/set.h"

static fake_card *const card = &machine.cards[0];

static struct {
	bool moving;
	int calls;
	double pixel_cost, other_cost; /* of a frame at full resolution, in refreshes */
	double debt;
} show;

static double resolution(void)
{
	return vitr_output_get_info(output).resolution;
}

/* A change that leaves the test card looking the same. */
static void nudge(void)
{
	set_camera(
		(vitr_camera){ .eye = { 0, 0, 10 + ++show.calls % 2 }, .orthographic_height = 2 });
}

static void animate(void *user, vitr_output *shown_on, double seconds)
{
	(void)user, (void)seconds;
	if (!show.moving)
		return;
	nudge();
	show.debt += fmax(show.other_cost + show.pixel_cost * pow(resolution(), 2) - 1, 0);
	card->refreshes_late += (int)show.debt;
	show.debt -= floor(show.debt);
	vitr_output_request_frame(shown_on);
}

static void start_moving(void)
{
	show.moving = true;
	vitr_output_on_frame(output, animate, NULL);
	vitr_output_request_frame(output);
}

enum { LONE, IN_CANVAS, ON_VIDEOCORE_IV };

static void start_as(int way, vitr_output_desc desc)
{
	fake_machine pi = machine_with(vc4_card());
	pi.videocore_iv = way & ON_VIDEOCORE_IV;
	start(pi, desc);
	if (way & IN_CANVAS) {
		vitr_canvas *canvas = vitr_canvas_create(renderer, NULL, &last_error);
		assert_ok(canvas);
		vitr_canvas_begin(canvas, vitr_rgb(0));
		vitr_canvas_scene(canvas, (vitr_rect){ 0, 0, WIDTH, HEIGHT }, scene, NULL);
		assert_ok(vitr_canvas_end(canvas, &last_error));
		assert_ok(vitr_output_show_canvas(output, canvas, &last_error));
		vitr_canvas_destroy(canvas);
	}
	run_for(1);
}

static double frames_a_second(double seconds)
{
	int frames = card->heads[0].frames;
	run_for(seconds);
	return (card->heads[0].frames - frames) / seconds;
}

static void assert_sharpens_and_sleeps(void)
{
	show.moving = false;
	run_for(0.3);
	ck_assert_double_eq(resolution(), 1);
	assert_card(0, 0);
	ck_assert(!fake_timer_is_armed());
	ck_assert_int_eq(run_for(60), 1);
}

START_TEST(a_view_is_drawn_small_while_it_moves_and_then_sharpens)
{
	start_as(_i, (vitr_output_desc){ .moving_resolution = 0.5 });
	start_moving();
	run_for(0.2);
	ck_assert_double_eq(resolution(), 0.5);
	/* Enlarged twice, the mark's last pixel is a quarter ground. */
	ck_assert_int_eq(fake_pixel(0, 0, WIDTH / 2 - 1, 0) & 0xff, (GROUND & 0xff) / 4);
	assert_color(fake_pixel(0, 0, WIDTH / 2 - 2, HEIGHT / 2 - 2), MARK);
	assert_color(fake_pixel(0, 0, WIDTH / 2 + 1, 0), GROUND);
	assert_sharpens_and_sleeps();

	/* Ten changes a second are data, not motion. */
	for (int i = 0; i < 5; i++) {
		nudge();
		ck_assert_double_eq(frames_a_second(0.1), 10);
		ck_assert_double_eq(resolution(), 1);
		ck_assert(!fake_timer_is_armed());
	}
}
END_TEST

START_TEST(a_draft_keeps_the_rotation_and_the_margins)
{
	start_as(LONE, (vitr_output_desc){ .rotation_degrees = 90,
					   .margins = { .top = 16 },
					   .moving_resolution = 0.5 });
	start_moving();
	run_for(0.2);
	ck_assert_double_eq(resolution(), 0.5);
	assert_color(fake_pixel(0, 0, (WIDTH - 16) / 2 + 1, 0), MARK);
	assert_color(fake_pixel(0, 0, WIDTH - 18, HEIGHT / 2 - 2), MARK);
	assert_color(fake_pixel(0, 0, (WIDTH - 16) / 2 - 2, 0), GROUND);
	assert_color(fake_pixel(0, 0, WIDTH - 15, 0), GROUND);

	assert_refused(vitr_output_configure(output, &(vitr_output_desc){ .moving_resolution = 50 },
					     &last_error),
		       "moving_resolution: 50 is not from 0.1 to 1");
}
END_TEST

START_TEST(a_slow_gpu_gets_the_most_that_it_can_keep_up_with)
{
	start_as(_i, (vitr_output_desc){ 0 });
	show.pixel_cost = 3.5; /* 17 frames a second, as a Pi 3's is bounded */
	start_moving();
	run_for(0.7);
	ck_assert_double_eq_tol(resolution(), 0.5, 1e-9);
	ck_assert_double_gt(frames_a_second(10), 58);

	show.pixel_cost = 0.9;
	run_for(12);
	ck_assert_double_eq(resolution(), 1);
	show.pixel_cost = 1.8;
	run_for(0.8);
	ck_assert_double_eq_tol(resolution(), M_SQRT1_2, 1e-9);
	assert_sharpens_and_sleeps();
}
END_TEST

START_TEST(a_hiccup_or_a_cost_that_is_not_in_pixels_leaves_it_sharp)
{
	start_as(LONE, (vitr_output_desc){ 0 });
	start_moving();
	run_for(0.3);
	card->refreshes_late = 20;
	run_for(0.8);
	ck_assert_double_eq(resolution(), 1);
	show.other_cost = 2;
	run_for(2);
	for (int i = 0; i < 10; i++) {
		run_for(0.2);
		ck_assert_double_eq(resolution(), 1);
	}
}
END_TEST

START_TEST(two_displays_sharpen_once)
{
	fake_machine pi = machine_with(vc4_card());
	pi.cards[0].heads[1] = connected(DRM_MODE_CONNECTOR_HDMIA);
	pi.cards[0].heads[1].modes[0].hz = 24;
	start(pi, (vitr_output_desc){ .mirror = true, .moving_resolution = 0.5 });
	start_moving();
	run_for(0.5);
	show.moving = false;
	int frames = card->heads[0].frames;
	run_for(0.3);
	/* Two drafts were on their way. */
	ck_assert_int_le(card->heads[0].frames - frames, 3);
	assert_card(0, 1);
	assert_sharpens_and_sleeps();
}
END_TEST

START_TEST(starting_and_stopping_makes_no_new_buffers)
{
	fake_machine pi = machine_with(vc4_card());
	fake_boot(&pi);
	vitr_renderer_desc desc = { .output.moving_resolution = 0.5,
				    .quality = VITR_QUALITY_MEDIUM };
	renderer = vitr_renderer_create(&desc, &last_error);
	assert_ok(renderer);
	output = vitr_renderer_get_output(renderer);
	clear_scene();
	set_ground(GROUND);
	assert_ok(vitr_output_show_scene(output, scene, &last_error));
	run_for(0.1);
	int surfaces = fake_count_holdings().surfaces, calls[3];
	bool two_windows = renderer->surface_samples > 1;
	for (int round = 0; round < 3; round++) {
		int before = machine.calls;
		start_moving();
		run_for(0.2);
		ck_assert_double_eq(resolution(), 0.5);
		assert_color(fake_pixel(0, 0, 0, 0), GROUND);
		show.moving = false;
		run_for(0.3);
		ck_assert_double_eq(resolution(), 1);
		/* Drafts need a window of their own only beside a multisampled one. */
		ck_assert_int_eq(fake_count_holdings().surfaces > surfaces, two_windows);
		calls[round] = machine.calls - before;
	}
	ck_assert_int_le(calls[1], calls[0] - two_windows);
	ck_assert_int_eq(calls[2], calls[1]);
	ck_assert_int_eq(card->heads[0].modesets, 1);
}
END_TEST

START_TEST(the_blocking_call_draws_in_full)
{
	start_as(LONE, (vitr_output_desc){ .moving_resolution = 0.5 });
	for (int i = 0; i < 5; i++) {
		nudge();
		draw_frame();
	}
	assert_ok(vitr_renderer_finish(renderer, &last_error));
	assert_card(0, 0);
}
END_TEST

static void read_screen(int *pixels)
{
	for (int i = 0; i < WIDTH * HEIGHT; i++)
		pixels[i] = fake_pixel(0, 0, i % WIDTH, i / WIDTH);
}

START_TEST(lamps_shadows_and_drawn_textures_outlive_the_context)
{
	start_as(_i * ON_VIDEOCORE_IV, (vitr_output_desc){ .moving_resolution = 0.5 });
	vitr_texture_desc desc = { .scene = scene, .width = 16, .height = 16 };
	vitr_material_desc monitor = unlit(1, 1, 1);
	monitor.maps[VITR_MAP_BASE_COLOR].texture =
		keep_texture(vitr_texture_create(renderer, &desc, &last_error));
	clear_scene();
	build_set(1);
	set_ground(GROUND);
	add_node(mesh_of(square()), material_of(monitor), placed(0.4, 0, 0.5, 0.4));
	add_sun(50);
	add_light(vitr_light_defaults(VITR_LIGHT_POINT), placed(-1, 0, 1, 1));
	set_shadows((vitr_shadows){ .sun = true, .ground = true, .cascades = 1 });
	assert_ok(vitr_output_show_scene(output, scene, &last_error));
	start_moving();
	run_for(0.1);
	show.moving = false;
	assert_ok(vitr_scene_set_turntable(scene, &(vitr_turntable){ 0 }, &last_error));
	run_for(1);
	static int before[WIDTH * HEIGHT], after[WIDTH * HEIGHT];
	read_screen(before);

	start_moving();
	run_for(0.1);
	fake_lose_contexts(LOSS_SEEN_BY_GL);
	run_for(0.2);
	ck_assert_double_eq(resolution(), 0.5);
	show.moving = false;
	assert_ok(vitr_scene_set_turntable(scene, &(vitr_turntable){ 0 }, &last_error));
	run_for(1);
	read_screen(after);
	ck_assert(vitr_same_bytes(before, after, sizeof(before)));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = kiosk_suite("drafts", &tests);
	tcase_add_loop_test(tests, a_view_is_drawn_small_while_it_moves_and_then_sharpens, 0, 4);
	tcase_add_test(tests, a_draft_keeps_the_rotation_and_the_margins);
	tcase_add_loop_test(tests, a_slow_gpu_gets_the_most_that_it_can_keep_up_with, 0, 2);
	tcase_add_test(tests, a_hiccup_or_a_cost_that_is_not_in_pixels_leaves_it_sharp);
	tcase_add_test(tests, two_displays_sharpen_once);
	tcase_add_test(tests, starting_and_stopping_makes_no_new_buffers);
	tcase_add_test(tests, the_blocking_call_draws_in_full);
	tcase_add_loop_test(tests, lamps_shadows_and_drawn_textures_outlive_the_context, 0, 2);
	return suite;
}
