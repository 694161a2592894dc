/* The GL context is lost or replaced. The picture must be that of a machine where it was not. */

#include "faults/kiosk.h"
#include "gpu/content.h"
#include "gpu/gpu.h"

typedef enum upset {
	RESET_SEEN_BY_GL,
	RESET_SEEN_BY_EGL,
	CARD_RETURNS,
	FIRST_CARD_COMES_LATE
} upset;

typedef struct shot {
	int pixels[WIDTH * HEIGHT];
} shot;

/* Drawn only in the old context, whose names the new one gives out again. */
typedef struct bystander {
	vitr_scene *scene;
	vitr_texture *texture;
	vitr_material *material;
	vitr_mesh *mesh, *points;
	vitr_canvas *canvas;
} bystander;

static vitr_canvas *canvas;
static vitr_picture *photo;
static vitr_texture *checks;

static bystander draw_bystander(void)
{
	bystander self = { .scene = vitr_scene_create(renderer, &last_error) };
	self.texture = vitr_texture_create(
		renderer, &(vitr_texture_desc){ .pixels = &GREEN.r, .width = 1, .height = 1 },
		&last_error);
	vitr_material_desc own = shaded_by(
		NULL,
		"uniform sampler2D u_map; void main() { gl_FragColor = texture2D(u_map, vec2(0.5)); }");
	self.material = vitr_material_create(renderer, &own, &last_error);
	vitr_mesh_desc shape = cube();
	self.mesh = vitr_mesh_create(renderer, &shape, &last_error);
	self.points = vitr_mesh_create_dynamic(
		renderer,
		&(vitr_dynamic_mesh_desc){ &point_format, 1, &(point){ { 2 } },
					   .primitive = VITR_POINTS },
		&last_error);
	self.canvas = vitr_canvas_create(renderer, NULL, &last_error);
	assert_ok(self.scene && self.texture && self.material && self.mesh && self.points &&
		  self.canvas);
	assert_ok(vitr_material_set_texture(self.material, "u_map", self.texture, &last_error));
	for (int i = 0; i < 2; i++)
		assert_ok(vitr_node_create(self.scene,
					   &(vitr_node_desc){ .mesh = i ? self.mesh : self.points,
							      .material = self.material },
					   &last_error));

	vitr_canvas_begin(self.canvas, vitr_rgb(0));
	vitr_canvas_scene(self.canvas, (vitr_rect){ 0, 0, WIDTH, HEIGHT }, self.scene, NULL);
	vitr_canvas_label(self.canvas, 0, 12, "Old", NULL, vitr_rgb(0xffffff));
	assert_ok(vitr_canvas_end(self.canvas, &last_error));
	assert_ok(vitr_output_show_canvas(output, self.canvas, &last_error));
	run_for(0.1);
	return self;
}

static void destroy_bystander(const bystander *self)
{
	vitr_canvas_destroy(self->canvas);
	vitr_scene_destroy(self->scene);
	vitr_mesh_destroy(self->mesh);
	vitr_mesh_destroy(self->points);
	vitr_material_destroy(self->material);
	vitr_texture_destroy(self->texture);
}

static void describe_canvas(int background)
{
	const vitr_stop stops[] = { { 0, vitr_rgb(0xff8000) }, { 1, vitr_rgb(0x0080ff) } };
	const vitr_gradient gradient = { .end_x = 32, .stops = stops, .stop_count = 2 };
	vitr_canvas_begin(canvas, vitr_rgb((uint32_t)background));
	vitr_canvas_scene(canvas, (vitr_rect){ 32, 0, 64, 64 }, scene, NULL);
	vitr_canvas_picture(canvas, (vitr_rect){ 0, 0, 16, 16 }, photo, NULL);
	vitr_canvas_texture(canvas, (vitr_rect){ 16, 0, 16, 16 }, checks, NULL);
	vitr_canvas_label(canvas, 0, 32, "71°", NULL, vitr_rgb(0xffffff));
	vitr_canvas_group(canvas, 0.5F);
	vitr_canvas_rect(canvas, (vitr_rect){ 0, 40, 32, 16 },
			 (vitr_paint){ .gradient = &gradient });
	vitr_canvas_circle(canvas, 16, 52, 10, vitr_solid(vitr_rgb(MARK)));
	vitr_canvas_restore(canvas);
	assert_ok(vitr_canvas_end(canvas, &last_error));
}

static void show_everything(bool on_canvas)
{
	/* One red pixel beside a blue one. */
	static const char gif[] =
		"GIF89a\2\0\1\0\x80\0\0\xff\0\0\0\0\xff,\0\0\0\0\2\0\1\0\0\2\2\x44\x0a\0;";
	add_one_of_everything();
	if (!on_canvas) {
		assert_ok(vitr_output_show_scene(output, scene, &last_error));
		return;
	}
	canvas = vitr_canvas_create(renderer, NULL, &last_error);
	photo = vitr_picture_create(
		renderer, &(vitr_picture_desc){ .encoded = gif, .encoded_size = sizeof(gif) - 1 },
		&last_error);
	assert_ok(canvas && photo);
	checks = texture_of((pixel[]){ RED, GREEN, BLUE, WHITE }, 2, 2);
	describe_canvas(GROUND);
	assert_ok(vitr_output_show_canvas(output, canvas, &last_error));
}

static void settle(void)
{
	run_for(5);
	if (photo)
		assert_ok(vitr_picture_wait(photo, &last_error));
	run_for(1);
}

/* Has all of it drawn again, to the same picture. */
static void redraw(void)
{
	for (int away = 1; away >= 0; away--) {
		assert_ok(vitr_scene_set_turntable(scene, &(vitr_turntable){ .turn_degrees = away },
						   &last_error));
		if (canvas)
			describe_canvas(GROUND + away);
		settle();
	}
}

static shot take_shot(void)
{
	shot seen;
	for (int i = 0; i < WIDTH * HEIGHT; i++)
		seen.pixels[i] = fake_pixel(0, 0, i % WIDTH, i / WIDTH);
	return seen;
}

static void assert_screen_is(const shot *expected)
{
	shot seen = take_shot();
	for (int i = 0; i < WIDTH * HEIGHT; i++)
		if (seen.pixels[i] != expected->pixels[i])
			ck_abort_msg("(%d, %d) is %06x, not %06x; last warning: %s", i % WIDTH,
				     i / WIDTH, seen.pixels[i], expected->pixels[i], last_warning);
}

static void finish(void)
{
	vitr_canvas_destroy(canvas);
	vitr_picture_destroy(photo);
	canvas = NULL;
	photo = NULL;
	stop();
}

static shot undisturbed_picture(bool on_canvas, bool videocore_iv)
{
	fake_boot(&(fake_machine){ { vc4_card() }, .videocore_iv = videocore_iv });
	assert_ok(try_to_open((vitr_output_desc){ 0 }));
	show_everything(on_canvas);
	settle();
	shot seen = take_shot();
	finish();
	int edges = 0;
	for (int i = 1; i < WIDTH * HEIGHT; i++)
		edges += seen.pixels[i] != seen.pixels[i - 1];
	ck_assert_int_gt(edges, WIDTH * HEIGHT / 10);
	if (on_canvas)
		assert_color(seen.pixels[WIDTH * 8], MARK);
	return seen;
}

static void suffer(upset what, bool on_canvas, bool to_gles_2, const shot *expected)
{
	const fake_card card = vc4_card();
	fake_boot(&(fake_machine){
		.cards = { what == FIRST_CARD_COMES_LATE ? (fake_card){ 0 } : card } });
	assert_ok(try_to_open((vitr_output_desc){ .wait = true }));
	bystander early = draw_bystander(), late = draw_bystander();
	show_everything(on_canvas);
	settle();

	machine.videocore_iv = to_gles_2;
	if (what <= RESET_SEEN_BY_EGL) {
		fake_lose_contexts(what == RESET_SEEN_BY_EGL ? LOSS_SEEN_BY_EGL : LOSS_SEEN_BY_GL);
		destroy_bystander(&early);
		/* Only a frame finds out. */
		assert_ok(vitr_scene_set_turntable(scene, &(vitr_turntable){ .zoom = 1 },
						   &last_error));
	} else {
		if (what != FIRST_CARD_COMES_LATE)
			fake_remove_card(0);
		run_for(5);
		destroy_bystander(&early);
		fake_add_card(0, &card);
	}
	settle();
	assert_screen_is(expected);
	ck_assert_int_eq(vitr_renderer_get_info(renderer).gles_version, to_gles_2 ? 2 : 3);
	ck_assert_int_eq(fake_count_holdings().contexts, 1);

	destroy_bystander(&late);
	redraw();
	assert_screen_is(expected);
	finish();
}

/* The canvas holds the scene as a view, so the scene alone takes fewer turns. */
START_TEST(the_picture_returns_and_handles_stay_valid)
{
	static const struct {
		bool on_canvas, to_gles_2;
		upset first, last;
	} cases[] = {
		{ true, false, RESET_SEEN_BY_GL, FIRST_CARD_COMES_LATE },
		{ true, true, RESET_SEEN_BY_EGL, CARD_RETURNS },
		{ false, false, RESET_SEEN_BY_EGL, RESET_SEEN_BY_EGL },
		{ false, true, RESET_SEEN_BY_GL, RESET_SEEN_BY_GL },
	};
	shot expected = undisturbed_picture(cases[_i].on_canvas, cases[_i].to_gles_2);
	for (upset what = cases[_i].first; what <= cases[_i].last; what++)
		suffer(what, cases[_i].on_canvas, cases[_i].to_gles_2, &expected);
}
END_TEST

/* The balls recede, so they take several levels; a closer look then needs chunks that are new. */
START_TEST(levels_of_detail_return)
{
	enum { BALLS = 160 };
	static vitr_matrix places[BALLS];
	static vitr_part_desc parts[BALLS];
	const vitr_camera views[] = { { .eye = { 0, 6, 14 } }, { .eye = { 0, 1, 2 } } };
	shot expected[2];
	for (int upsets = 0; upsets < 2; upsets++) {
		fake_boot(&(fake_machine){ { vc4_card() }, .videocore_iv = _i });
		assert_ok(try_to_open((vitr_output_desc){ 0 }));
		vitr_mesh_desc mesh = ball();
		for (int i = 0; i < BALLS; i++) {
			places[i] = placed(3 * (i % 5) - 6, 0, -0.6 * (i - i % 5), 1);
			parts[i] = (vitr_part_desc){ .mesh = &mesh, .transform = places[i].m };
		}
		ck_assert_uint_gt(vitr_model_get_info(add_model(parts, BALLS)).level_bytes, 0);
		assert_ok(vitr_output_show_scene(output, scene, &last_error));
		for (int i = 0; i < 2; i++) {
			set_camera(views[i]);
			settle();
			if (!upsets) {
				expected[i] = take_shot();
				continue;
			}
			assert_screen_is(&expected[i]);
			fake_lose_contexts(i ? LOSS_SEEN_BY_EGL : LOSS_SEEN_BY_GL);
			vitr_detail same = vitr_detail_defaults(); /* to ask for a frame */
			assert_ok(vitr_scene_set_detail(scene, &same, &last_error));
			const vitr_gpu *gpu = ((vitr_content *)scene)->gpu;
			unsigned before = gpu->generation;
			settle();
			ck_assert_uint_gt(gpu->generation, before);
			assert_screen_is(&expected[i]);
		}
		stop();
	}
	ck_assert(!vitr_same_bytes(&expected[0], &expected[1], sizeof(shot)));
}
END_TEST

START_TEST(a_card_may_return_under_another_number_with_a_flip_pending)
{
	const fake_card card = vc4_card();
	start(machine_with(card), (vitr_output_desc){ 0 });
	run_for(1);
	set_ground(0);
	run_for(0.001);
	fake_remove_card(0);
	fake_add_card(_i, &card);
	set_ground(GROUND);
	run_for(5);
	assert_card(_i, 0);
}
END_TEST

START_TEST(the_simple_loop_outlasts_a_reset_and_a_missing_card)
{
	const fake_card card = vc4_card();
	start(machine_with(card), (vitr_output_desc){ 0 });
	for (int frame = 0; frame < 60; frame++) {
		if (frame == 10)
			fake_lose_contexts(LOSS_SEEN_BY_EGL);
		if (frame == 20)
			fake_remove_card(0);
		if (frame == 30)
			fake_add_card(0, &card);
		assert_ok(vitr_renderer_draw(renderer, scene, &last_error));
	}
	assert_ok(vitr_renderer_finish(renderer, &last_error));
	assert_card(0, 0);
	ck_assert_double_gt(vitr_renderer_get_time(renderer), 50 / 60.0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = kiosk_suite("recovery", &tests);
	tcase_add_loop_test(tests, the_picture_returns_and_handles_stay_valid, 0, 4);
	tcase_add_loop_test(tests, a_card_may_return_under_another_number_with_a_flip_pending, 0,
			    2);
	tcase_add_loop_test(tests, levels_of_detail_return, 0, 2);
	tcase_add_test(tests, the_simple_loop_outlasts_a_reset_and_a_missing_card);
	return suite;
}
